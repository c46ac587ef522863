"""Which of a project's files a script may draw on, going by their names."""

import re
from collections.abc import Sequence
from pathlib import PurePath

from surefoot.source.scripts.languages import SUFFIXES

_JAVASCRIPT_IMPORT = re.compile(r"""\b(?:from|import|require)\s*\(?\s*['"]([^'"\n]+)""")
_PYTHON_IMPORT = re.compile(r"^[ \t]*(?:from|import)\s(?:\([^)]*\)|.)*", re.MULTILINE)


def imported_among(file: PurePath, text: str, files: Sequence[str]) -> list[str]:
    """By names alone, since aliases and search paths are set elsewhere. It may give too many."""
    family = _family(file)
    if family == "javascript":
        paths = map(PurePath, _JAVASCRIPT_IMPORT.findall(text))
        names = {path.stem if path.suffix in SUFFIXES else path.name.lstrip("@") for path in paths}
    else:
        # In Java and C#, a class of the same package needs no import.
        names = set(
            re.findall(r"\w+", " ".join(_PYTHON_IMPORT.findall(text)) if family == "python" else text)
        )
    candidates = ((each, PurePath(each)) for each in files)
    return [
        each
        for each, path in candidates
        if (path.parent.name if path.stem in ("index", "__init__") else path.stem) in names
        and _family(path) == family
    ]


def _family(file: PurePath) -> str:
    return SUFFIXES.get(file.suffix.lower(), "").replace("typescript", "javascript")
