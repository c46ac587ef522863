"""Reading users' text files, and writing ours whole or not at all."""

import os
import shutil
import threading
from pathlib import Path

from surefoot.errors import InputError


def read_text(path: Path, *, keep_form: bool = False) -> str:
    """UTF-8, with its line ends as they are. `keep_form` also keeps a byte-order mark, for writing back."""
    try:
        return path.read_bytes().decode("utf-8" if keep_form else "utf-8-sig")
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not UTF-8 (at byte {error.start}). Save it as UTF-8.") from None


def write_atomically(path: Path, text: str | bytes, *, private: bool = False) -> None:
    """On any failure the old file stays whole. A new `private` file is for its owner alone."""
    real = path.resolve()
    draft = real.with_name(f".{os.getpid()}.{threading.get_ident()}.tmp")
    try:
        real.parent.mkdir(parents=True, exist_ok=True)
        draft.touch(mode=0o600 if private else 0o666)
        try:
            with draft.open("wb") as file:
                file.write(text.encode(errors="backslashreplace") if isinstance(text, str) else text)
                file.flush()
                os.fsync(file.fileno())
            if real.exists():
                shutil.copymode(real, draft)
            draft.replace(real)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}.") from error
