"""A tab's frames, reached by calling back into the extension."""

from __future__ import annotations

from dataclasses import dataclass, replace

import msgspec

from surefoot.messaging.connection import Connection

TOP_FRAME_ID = 0


@dataclass(frozen=True)
class ExtensionFrame:
    """A `surefoot.browsers.page.Frame`."""

    connection: Connection
    tab: int
    frame_id: int = TOP_FRAME_ID

    def call(self, method: str, *args: object) -> str:
        return self.connection.call(self.tab, self.frame_id, method, args)

    def enter(self, ref: int) -> ExtensionFrame:
        return replace(self, frame_id=msgspec.json.decode(self.call("enter", ref), type=int))

    def open_root(self, ref: int) -> None:
        """Nothing to do: an extension sees closed shadow roots."""
