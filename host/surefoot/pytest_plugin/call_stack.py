"""Finds the project's own files among the running frames and the loaded modules."""

import inspect
import sys
from functools import cache
from pathlib import Path
from types import FrameType

_SUREFOOT = Path(__file__).parents[1]


def project_frames(root: Path) -> list[FrameType]:
    """Innermost first, as far as the test or fixture that pytest called."""
    frames, frame = [], inspect.currentframe()
    while frame and frame.f_globals.get("__name__") != "_pytest.runner":
        if project_file(root, frame.f_code.co_filename):
            frames.append(frame)
        frame = frame.f_back
    return frames


def catching_frames(root: Path) -> list[FrameType]:
    """Those that may stop a look-up's error: the project's, and those of a library that it called for it."""
    own = project_frames(root)
    libraries, frame = [], inspect.currentframe()
    while own and frame and frame is not own[0]:
        # What our own code calls is a wait, which gives the look-up another try when it ends.
        if not (_is_ours(frame) or _is_ours(frame.f_back)) and frame.f_code.co_filename.endswith(".py"):
            libraries.append(frame)
        frame = frame.f_back
    return [*libraries, *own]


def _is_ours(frame: FrameType | None) -> bool:
    return frame is not None and frame.f_globals.get("__name__", "").startswith("surefoot.")


def project_lines(root: Path) -> tuple[tuple[str, int], ...]:
    return tuple(
        (str(project_file(root, each.f_code.co_filename)), each.f_lineno) for each in project_frames(root)
    )


@cache
def project_file(root: Path, name: str) -> str | None:
    """The path from the rootdir, if this is the project's own source and not an installed package's."""
    path = Path(name)
    if path.suffix != ".py" or not path.is_absolute() or path.is_relative_to(_SUREFOOT):
        return None
    path, root = path.resolve(), root.resolve()
    if not path.is_relative_to(root):
        return None
    relative = path.relative_to(root)
    return None if {"site-packages", "dist-packages"} & {*relative.parts} else relative.as_posix()


def loaded_modules(root: Path) -> list[str]:
    # A plain getattr would wake lazy modules.
    names = (inspect.getattr_static(each, "__file__", None) for each in list(sys.modules.values()))
    return sorted({file for name in names if isinstance(name, str) and (file := project_file(root, name))})
