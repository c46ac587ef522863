"""Pieces of source code that the Python and TypeScript exporters share."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from textwrap import indent

from msgspec import Struct

from surefoot.dialects import literals, playwright
from surefoot.errors import NotExpressible
from surefoot.flows.exporting.page_scripts import IN_PYTHON
from surefoot.flows.exporting.plan import Section, default_of, pieces, pixels
from surefoot.flows.flow import QUERY, absolute_url
from surefoot.flows.steps import AnswerDialog, Spot, Value, Variable

_TEXT_AND_COMMENTS = re.compile(
    r"""\"\"\"[\s\S]*?\"\"\"|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`[^`]*`|(?:#|//|/\*).*"""
)
_FREE_NAME = re.compile(r"(?<![.\w])\w+")
_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*:", re.IGNORECASE)
_ABSOLUTE_PATH = re.compile(r"[/\\]|[A-Za-z]:")
_LONGEST_NAME = 60


class Values(Struct, frozen=True):
    """Writes a flow's values as expressions."""

    section: Section
    base_url: str
    """What the test's BASE_URL stands for. A set-up flow may have another."""
    style: playwright.PlaywrightStyle = playwright.PYTHON
    required: str = "os.environ[{}]"
    optional: str = "os.environ.get({}, {})"
    """How a variable is read, without a default and with one."""

    def text(self, value: Value) -> str:
        return " + ".join(map(self._piece, pieces(value)))

    def url(self, value: Value) -> str:
        start, *rest = pieces(value)
        own_base = self.section.flow.base_url.rstrip("/")
        if isinstance(start, str) and own_base not in ("", self.base_url.rstrip("/")):
            return self.text((_joined(own_base, start), *rest))
        if isinstance(start, str) and _SCHEME.match(start):
            return self.text(value)
        if isinstance(start, str) and start.startswith("/") and not start.startswith("//"):
            return f"BASE_URL + {self.text(value)}"
        return f"absolute({self.text(value)})"

    def file(self, name: Value) -> str:
        """Its path from the exported flow's folder."""
        start, *rest = pieces(name)
        if self.section.folder == "." or (isinstance(start, str) and _ABSOLUTE_PATH.match(start)):
            return self.text(name)
        folder = f"{self.section.folder}/"
        return self.text((folder + start, *rest) if isinstance(start, str) else (folder, start, *rest))

    def answer(self, dialog: AnswerDialog) -> list[str]:
        """With what the dialog must say, if that is checked."""
        typed = dialog.text if dialog.accept else None
        answer = self.style.boolean(dialog.accept) if typed is None else self.text(typed)
        return [answer, self.text(dialog.message)] if dialog.message else [answer]

    def _piece(self, piece: str | Variable) -> str:
        literal = self.style.literal
        if isinstance(piece, str):
            return literal(piece)
        default = default_of(self.section.flow, piece)
        if default is None:
            return self.required.format(literal(piece.variable))
        return self.optional.format(literal(piece.variable), literal(default))


def base_url_of(sections: Sequence[Section]) -> str:
    return next(filter(None, (each.flow.base_url for each in reversed(sections))), "")


def numbers(*values: float) -> str:
    """A list, in Python and JavaScript alike."""
    return str(list(map(pixels, values)))


def spot_code(spot: Spot) -> str:
    return numbers(spot.x, spot.y, *(spot.size or ()))


def path_code(path: Iterable[tuple[float, float]]) -> str:
    return f"[{', '.join(numbers(*point) for point in path)}]"


def _joined(base_url: str, url: str) -> str:
    try:
        return absolute_url(base_url + "/", url)
    except ValueError as error:
        raise NotExpressible(f"Its address cannot be read: {error}.") from None


def by_name(source: str) -> dict[str, str]:
    """Each function in the source, with its decorator or comment."""
    functions = re.split(r"\n\n(?=\S)", source.strip())
    return {re.findall(r"^(?:def|(?:async )?function) (\w+)", each, re.M)[0]: each for each in functions}


def used(definitions: Mapping[str, str], code: str) -> list[str]:
    """The definitions that the code names, directly or through one another, in their own order."""
    names: set[str] = set()
    unread = [code]
    while unread:
        named = set(_FREE_NAME.findall(_TEXT_AND_COMMENTS.sub("", unread.pop())))
        new = (named & definitions.keys()) - names
        names |= new
        unread += [definitions[name] for name in new]
    return [text for name, text in definitions.items() if name in names]


_STANDARD_IMPORTS = {
    "os": "import os",
    "re": "import re",
    "shutil": "import shutil",
    "sys": "import sys",
    "time": "import time",
    "contextmanager": "from contextlib import contextmanager",
    "suppress": "from contextlib import suppress",
    "Path": "from pathlib import Path",
    "urljoin": "from urllib.parse import urljoin",
}
_PYTHON_FUNCTIONS = by_name(f"""
def installed_browser():
    names = ["google-chrome", "google-chrome-stable", "chromium", "chromium-browser"]
    return os.environ.get("BROWSER_PATH") or next(filter(None, map(shutil.which, names)), None)

def without_query(url):
    return re.sub("{QUERY}", "", url)

def absolute(url):
    is_path = url.startswith("/") and not url.startswith("//")
    return BASE_URL + url if is_path else urljoin(BASE_URL + "/", url)

def way_through(points):
    \"""With points in between, as pages start a drag only after a few moves.\"""
    parts = max(1, 12 // (len(points) - 1))
    return [
        (x + (to_x - x) * part / parts, y + (to_y - y) * part / parts)
        for (x, y), (to_x, to_y) in zip(points, points[1:])
        for part in range(1, parts + 1)
    ]
""")


def python_block(function: str, arguments: Sequence[str], name: str, lines: Sequence[str]) -> list[str]:
    opening = f"with {function}({', '.join(arguments)}){name and f' as {name}'}:"
    return [opening, *(f"    {line}" for line in lines)]


def python_module(
    sections: Sequence[Section],
    files: str,
    *,
    imports: Callable[[str], Iterable[str]],
    definitions: Mapping[str, str],
    parameter: str,
    body: Iterable[str],
) -> str:
    """A pytest module with one test, and only the imports and definitions that it needs."""
    flow, base_url = sections[-1].flow, base_url_of(sections)
    statements = "\n".join([f"# {literals.comment(flow.name)}".rstrip(), *(list(body) or ["pass"])])
    test = f"def test_{_snake_case(flow.name)}({parameter}):\n{indent(statements, '    ')}"
    code = "\n\n\n".join([*used({**_PYTHON_FUNCTIONS, **definitions, **IN_PYTHON}, test), test])
    constants = {
        "BASE_URL": f'BASE_URL = os.environ.get("BASE_URL", {literals.python(base_url)}).rstrip("/")',
        "FILES": "FILES = Path(__file__).parent" + ("" if files == "." else f" / {literals.python(files)}"),
        "TIMEOUT": "TIMEOUT = 10  # seconds",
    }
    code = "\n\n\n".join(filter(None, ["\n".join(used(constants, code)), code]))
    head = ["\n".join(used(_STANDARD_IMPORTS, code)), "\n".join(["import pytest", *imports(code)])]
    return "\n\n".join([*head, code]) + "\n"


def _snake_case(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    return "_".join(re.findall(r"[a-z0-9]+", letters))[:_LONGEST_NAME].rstrip("_") or "flow"
