"""What the popup shows. It is kept in a file, because both the popup and the host come and go."""

import threading
from contextlib import suppress
from pathlib import Path

import msgspec

from surefoot import folders
from surefoot.chains.chain import Chain
from surefoot.dialects import dialect_named
from surefoot.errors import InputError
from surefoot.files import write_atomically
from surefoot.messaging.log import log


class PopupState(msgspec.Struct, frozen=True):
    dialect: str = "playwright-python"
    last_pick: Chain | None = None


class StateFile:
    """The state, from memory once it is read, so that a full disk costs only the next host its copy."""

    def __init__(self, profile: str = "") -> None:
        unowned = folders.home() / "popup.json"
        self._path = unowned.with_stem(f"popup-{profile}") if profile else unowned
        with suppress(OSError):
            if not self._path.exists():
                unowned.rename(self._path)  # The first release kept one file for all browsers.
        self._updating = threading.Lock()
        self.current = _read(self._path)

    def update(self, **changes: object) -> None:
        with self._updating:
            self.current = msgspec.structs.replace(self.current, **changes)
            try:
                write_atomically(self._path, msgspec.json.encode(self.current).decode(), private=True)
            except InputError as error:
                log().error("The popup's state was not saved: %s", error)


def _read(path: Path) -> PopupState:
    try:
        state = msgspec.json.decode(path.read_bytes(), type=PopupState)
        dialect_named(state.dialect)  # Another release may have written it.
        return state
    except FileNotFoundError:
        return PopupState()
    except (OSError, ValueError) as error:
        log().error("Ignored %s: %s", path, error)
        return PopupState()
