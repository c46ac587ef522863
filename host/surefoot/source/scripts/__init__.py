"""Reads the locators and statements of Playwright and Selenium scripts, without running them."""

import re
from operator import itemgetter
from pathlib import Path

from tree_sitter import Node, Parser

from surefoot.errors import InputError
from surefoot.files import read_text
from surefoot.model.lookup import Lookup
from surefoot.source.scripts.calls import Reader
from surefoot.source.scripts.cypress import CypressReader
from surefoot.source.scripts.expressions import Expr
from surefoot.source.scripts.frameworks import Framework, framework_of, names_playwright
from surefoot.source.scripts.grammars import grammar
from surefoot.source.scripts.languages import SUFFIXES, Language
from surefoot.source.scripts.lowering import Lowering
from surefoot.source.scripts.script import LocatorUse, Script, Statement
from surefoot.source.scripts.seleniumbase import SeleniumBaseReader

__all__ = [
    "SUFFIXES",
    "LocatorUse",
    "Script",
    "Statement",
    "parse_lookup",
    "parse_script",
    "read_script",
    "strings_in",
]

_READERS: dict[Framework, type[Reader]] = {"cypress": CypressReader, "seleniumbase": SeleniumBaseReader}
# An escape is passed over outside strings too, or each one in an unclosed string would start a new search.
_TEXT_OR_START = re.compile(
    r"""(\\.|'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*")|(?<![\w.])(?=(?:get_?by\w+|(?:frame_?)?locator)\()""",
    re.IGNORECASE | re.DOTALL,
)


def read_script(path: Path, *, for_scoring: bool = False) -> Script:
    if not (language := SUFFIXES.get(path.suffix.lower())):
        raise InputError(f"{path} is not a script that Surefoot reads. Give one of: {', '.join(SUFFIXES)}.")
    return parse_script(read_text(path, keep_form=True), language, path, for_scoring=for_scoring)


def parse_script(
    text: str, language: Language, path: Path | None = None, *, for_scoring: bool = False
) -> Script:
    """`for_scoring` adds the locators of Cypress and SeleniumBase. Never judge or rewrite such a script."""
    source, root = _parsed(text, language, path)
    lowering = Lowering(source, language)
    try:
        tree = lowering.block(root)
        assert isinstance(tree, Expr)
        framework = framework_of(tree, source, language)
        reader = (_READERS[framework] if framework and for_scoring else Reader)(
            source, language, lowering.changing
        )
        reader.may_be_playwright = not framework or names_playwright(source)
        reader.read_all(tree)
    except RecursionError:
        raise InputError(f"{path or 'The script'} is nested too deeply to be read. Split it up.") from None
    return Script(
        path,
        language,
        text,
        reader.line_at(_first_error(root).start_byte) if root.has_error else None,
        tuple(use for _, use in sorted(reader.uses, key=itemgetter(0))),
        tuple(statement for _, statement in sorted(reader.statements, key=itemgetter(0))),
    )


def strings_in(script: Script, text: str) -> list[Expr]:
    """The literals that are this text, whole."""
    source, root = _parsed(script.text, script.language, script.path)
    found, pending = [], [Lowering(source, script.language).block(root)]
    while pending:
        if isinstance(expr := pending.pop(), Expr) and expr.form != "join":
            found += [expr] * (expr.form == "literal" and expr.value == text)
            pending += expr.parts
    return found


def parse_lookup(written: str) -> Lookup | None:
    """A Playwright locator as a failure message prints it, with no `page.` in front."""
    # Locators inside it, as in `filter(has=get_by_text("a"))`, have no page either.
    code = _TEXT_OR_START.sub(lambda found: found[1] or "page.", written.strip())
    is_csharp = re.match(r"[A-Z]", written.strip())
    candidates: tuple[Language, ...] = (
        ("csharp",) if is_csharp else ("python", "javascript", "java", "csharp")
    )
    for each in candidates if code.startswith("page.") else ():
        script = parse_script(f"x = {code};", each)
        whole = [use for use in script.uses if use.written == code and not use.action]
        if script.syntax_error_line is None and whole and whole[0].lookup:
            return whole[0].lookup
    return None


def _parsed(text: str, language: Language, path: Path | None) -> tuple[bytes, Node]:
    # The grammars do not know a lone CR as a line end. Offsets stay those of the file.
    source = re.sub(b"\r(?!\n)", b"\n", text.encode(errors="surrogatepass"))
    is_tsx = path is not None and path.suffix.lower() == ".tsx"
    return source, Parser(grammar("tsx" if is_tsx else language)).parse(source).root_node


def _first_error(node: Node) -> Node:
    while faulty := next((child for child in node.children if child.has_error), None):
        node = faulty
    return node
