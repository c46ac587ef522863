"""Reading users' text files, and writing ours whole or not at all."""

import os
import shutil
import threading
from pathlib import Path

from surefoot.errors import InputError

LARGEST_FILE_MB = 500


def real_path(path: Path) -> Path:
    """Unlike Path.resolve, this does not raise on a loop of links."""
    return Path(os.path.realpath(path))


def read_text(path: Path, *, keep_form: bool = False, remedy: str = "Save it as UTF-8.") -> str:
    """UTF-8, with its line ends as they are. `keep_form` also keeps a byte-order mark, for writing back."""
    try:
        if path.stat().st_size > LARGEST_FILE_MB * 10**6:
            raise InputError(
                f"{path} is larger than {LARGEST_FILE_MB} MB. Check the name, or split the file."
            )
        return path.read_bytes().decode("utf-8" if keep_form else "utf-8-sig")
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not UTF-8 (at byte {error.start}). {remedy}") from None


def write_atomically(path: Path, text: str | bytes, *, private: bool = False) -> None:
    """On any failure the old file stays whole. A new `private` file is for its owner alone."""
    content = text.encode(errors="backslashreplace") if isinstance(text, str) else text
    real = real_path(path)
    draft = real.parent / f".{os.getpid()}.{threading.get_ident()}.tmp"
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(content)  # A pipe or a device, such as /dev/stdout, must not be replaced.
            return
        real.parent.mkdir(parents=True, exist_ok=True)
        draft.touch(mode=0o600 if private else 0o666)
        try:
            with draft.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            if real.exists():
                shutil.copymode(real, draft)
            draft.replace(real)
        finally:
            draft.unlink(missing_ok=True)
    except FileExistsError as error:
        raise InputError(f"{path} cannot be written: {error.filename} is a file, not a folder.") from error
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}.") from error
