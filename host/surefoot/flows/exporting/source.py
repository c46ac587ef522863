"""Pieces of source code that the Python and TypeScript exporters share."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from textwrap import indent

from msgspec import Struct

from surefoot.dialects import literals, playwright
from surefoot.flows.exporting.plan import default_of, pieces
from surefoot.flows.flow import QUERY, Flow
from surefoot.flows.steps import AnswerDialog, Value, Variable

_TEXT_AND_COMMENTS = re.compile(
    r"""\"\"\"[\s\S]*?\"\"\"|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|(?:#|//|/\*).*"""
)
_FREE_NAME = re.compile(r"(?<![.\w])\w+")
_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*:", re.IGNORECASE)
_LONGEST_NAME = 60


class Values(Struct, frozen=True):
    """Writes a flow's values as expressions."""

    flow: Flow
    style: playwright.PlaywrightStyle = playwright.PYTHON
    required: str = "os.environ[{}]"
    optional: str = "os.environ.get({}, {})"
    """How a variable is read, without a default and with one."""

    def text(self, value: Value) -> str:
        return " + ".join(map(self._piece, pieces(value)))

    def url(self, value: Value) -> str:
        start = pieces(value)[0]
        if isinstance(start, str) and _SCHEME.match(start):
            return self.text(value)
        if isinstance(start, str) and start.startswith("/") and not start.startswith("//"):
            return f"BASE_URL + {self.text(value)}"
        return f"absolute({self.text(value)})"

    def answer(self, dialog: AnswerDialog) -> str:
        if dialog.accept and dialog.text is not None:
            return self.text(dialog.text)
        return self.style.boolean(dialog.accept)

    def _piece(self, piece: str | Variable) -> str:
        literal = self.style.literal
        if isinstance(piece, str):
            return literal(piece)
        default = default_of(self.flow, piece)
        if default is None:
            return self.required.format(literal(piece.variable))
        return self.optional.format(literal(piece.variable), literal(default))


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
    "contextmanager": "from contextlib import contextmanager",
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
""")


def python_module(
    flow: Flow,
    files: str,
    *,
    imports: Callable[[str], Iterable[str]],
    definitions: Mapping[str, str],
    parameter: str,
    body: Iterable[str],
) -> str:
    """A pytest module with one test, and only the imports and definitions that it needs."""
    statements = "\n".join([f"# {literals.comment(flow.name)}".rstrip(), *(list(body) or ["pass"])])
    test = f"def test_{_snake_case(flow.name)}({parameter}):\n{indent(statements, '    ')}"
    code = "\n\n\n".join([*used({**_PYTHON_FUNCTIONS, **definitions}, test), test])
    constants = {
        "BASE_URL": f'BASE_URL = os.environ.get("BASE_URL", {literals.python(flow.base_url)}).rstrip("/")',
        "FILES": "FILES = Path(__file__).parent" + ("" if files == "." else f" / {literals.python(files)}"),
        "TIMEOUT": "TIMEOUT = 10  # seconds",
    }
    code = "\n\n\n".join(filter(None, ["\n".join(used(constants, code)), code]))
    head = ["\n".join(used(_STANDARD_IMPORTS, code)), "\n".join(["import pytest", *imports(code)])]
    return "\n\n".join([*head, code]) + "\n"


def _snake_case(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    return "_".join(re.findall(r"[a-z0-9]+", letters))[:_LONGEST_NAME].rstrip("_") or "flow"
