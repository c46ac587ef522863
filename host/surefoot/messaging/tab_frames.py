"""A tab's frames, reached by calling back into the extension."""

from __future__ import annotations

from msgspec import Struct
from msgspec.structs import replace

from surefoot.browsers.page import ask_for
from surefoot.messaging.connection import Connection
from surefoot.model.facts import Capture, ElementFacts

TOP_FRAME_ID = 0


class ExtensionFrame(Struct, frozen=True):
    """A `surefoot.browsers.page.Frame`."""

    connection: Connection
    tab: int
    frame_id: int = TOP_FRAME_ID
    holder: tuple[ExtensionFrame, int] | None = None
    """The frame around this one, and the ref of its frame element there."""

    def call(self, method: str, *args: object) -> str:
        return self.connection.call(self.tab, self.frame_id, method, args)

    def enter(self, ref: int) -> ExtensionFrame:
        frame_id = ask_for(int, self, "enter", ref)
        return replace(self, frame_id=frame_id, holder=(self, ref))

    def capture(self, ref: int, settings: dict[str, object]) -> Capture:
        facts = ask_for(ElementFacts, self, "describeRef", ref, settings)
        if self.holder is None:
            return Capture(facts)
        parent, frame_ref = self.holder
        around = parent.capture(frame_ref, settings)
        return Capture(facts, (*around.frames, around.element))

    def open_root(self, ref: int) -> None:
        """Nothing to do: an extension sees closed shadow roots."""
