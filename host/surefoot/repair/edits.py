"""The ways in which one spelling of a locator could be changed into another, the smallest first."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from surefoot.dialects import css, literals, playwright, selenium, xpath
from surefoot.errors import NotExpressible
from surefoot.model.locator import Locator
from surefoot.repair.lookups import selenium_lookup, strategy_named
from surefoot.repair.scripts import Script, parse_script
from surefoot.repair.scripts.expressions import Expr
from surefoot.repair.scripts.strings import opening
from surefoot.repair.scripts.values import Link
from surefoot.repair.scripts.vocabulary import snake

_PLAYWRIGHT = {
    "python": playwright.PYTHON,
    "javascript": playwright.TYPESCRIPT,
    "typescript": playwright.TYPESCRIPT,
    "csharp": playwright.CSHARP,
    "java": playwright.JAVA,
}
_SELENIUM = {"python": selenium.PYTHON, "java": selenium.JAVA}
_PAGE_OF = {"python": ".page", "csharp": ".Page"}
_ONLY_ON_PAGES = ("query_selector", "wait_for_selector", "eval_on_selector", "drag_and_drop", "$")
_JAVA_PACKAGES = {
    "AriaRole": "com.microsoft.playwright.options",
    **dict.fromkeys(["Page", "Locator", "FrameLocator"], "com.microsoft.playwright"),
}


class Edit(Struct, frozen=True, order=True):
    start: int
    end: int
    text: str


class Place(Struct, frozen=True):
    """The links that spell one locator in a script."""

    script: Script
    source: bytes
    links: tuple[Link, ...]

    def text(self, expr: Expr) -> str:
        return self.source[expr.start : expr.end].decode(errors="replace")


def playwright_edits(place: Place, new: Locator) -> Iterator[list[Edit]]:
    last = place.links[-1]
    code, new_links = _playwright_code(place, new)
    is_selector = len(place.links) == 1 and (last.form == "shorthand" or _method(last.expr) == "locator")
    if is_selector and last.selector and last.selector_at and _has_one_argument(last):
        is_held = last.selector.spelled is not last.selector_at
        if is_held or [_method(each.expr) for each in new_links] == ["locator"]:
            given = new_links[0].selector if len(new_links) == 1 else None
            is_given = given and _method(new_links[0].expr) == "locator"
            selector = str(given.value) if given and is_given else _as_selector(new)
            if not str(last.selector.value).startswith("xpath="):
                selector = re.sub(r"^xpath=(?=\(*//)", "", selector)
            for at in (last.selector.spelled, last.selector_at):
                yield [Edit(at.start, at.end, _literal(place, selector, is_selector=True))]
            return
    if last.form == "shorthand":
        yield _without_shorthand(place, code[_name_start(new_links[0].expr) :].decode())
        return
    kept = 0
    while (
        kept < min(len(place.links), len(new_links)) - 1 and place.links[kept].calls == new_links[kept].calls
    ):
        kept += 1
    first = _first_inline(place.links)
    for start in dict.fromkeys([kept, first] if first <= kept else []):
        rest = code[_name_start(new_links[start].expr) :].decode()
        yield [Edit(_name_start(place.links[start].expr), last.expr.end, rest)]
    yield _from_the_root(place, "." + code[_name_start(new_links[0].expr) :].decode())


def selenium_edits(place: Place, new: Locator) -> Iterator[list[Edit]]:
    """The script switches to frames by itself, so the locator's frames are left out."""
    if place.script.language not in _SELENIUM:
        raise NotExpressible("Surefoot writes Selenium in Python and Java only. Change this locator by hand.")
    finds = selenium.lookups(new)
    before = [call for link in place.links[:-1] for call in link.calls if call.method != "shadow_root"]
    if before == [selenium_lookup(*each).calls[0] for each in finds[:-1]]:
        yield from _pair_edits(place, *finds[-1])
        return
    if new.scope and not new.hosts and before == [*selenium_lookup(*selenium.lookup(new.scope)).calls]:
        by, value = selenium.lookup([new.target])
        if not value.startswith("("):
            yield from _pair_edits(place, by, f".{value}" if value.startswith("/") else value)
    if not (found_by := place.links[-1].found_by) or _method(found_by) != "find_element":
        raise NotExpressible("The new locator takes several look-ups, and this place holds only one.")
    language = replace(_SELENIUM[place.script.language], literal=partial(_literal, place, is_selector=True))
    yield _from_the_root(place, selenium.write(language, replace(new, frames=())).removeprefix("driver"))


def _pair_edits(place: Place, by: str, value: str) -> Iterator[list[Edit]]:
    link = place.links[-1]
    assert link.strategy and link.selector and link.selector_at
    was = strategy_named(str(link.strategy.value))
    if by == "id" and was == "css selector":
        by, value = "css", f"#{value}"
    for kept, pattern in (("name", r'\[name="([\w-]+)"\]'), ("class name", r"\.([\w-]+)")):
        if was == kept and by == "css" and (named := re.fullmatch(pattern, value)):
            by, value = kept, named[1]
    written = _literal(place, value, is_selector=by in ("css", "xpath"))
    for how, what in ((link.strategy.spelled, link.selector.spelled), (link.strategy_at, link.selector_at)):
        strategy = [] if strategy_named(by) == was else [_strategy_edit(place, how, by)]
        yield [*strategy, Edit(what.start, what.end, written)]


def _strategy_edit(place: Place, at: Expr | None, by: str) -> Edit:
    link = place.links[-1]
    full = strategy_named(by) or by
    if at is None or at is link.expr:
        callee, arguments = link.expr.parts[0], link.expr.parts[-1]
        assert isinstance(callee, Expr) and isinstance(arguments, Expr)
        if link.form == "annotation" and isinstance(entry := arguments.parts[0], Expr):
            return Edit(entry.start, entry.start + len(entry.name), by)
        suffixed = f"{callee.name.partition('_by_')[0]}_by_{full.replace(' ', '_')}"
        name = full.replace(" s", "S") if link.form == "by" else suffixed
        return Edit(_name_start(link.expr), callee.end, name)
    if at.form == "member" and link.strategy and at is link.strategy.spelled:
        name = by if link.form == "annotation" else full.replace(" ", "_")
        return Edit(_name_start(at), at.end, name.upper())
    return Edit(at.start, at.end, _literal(place, full))


def _playwright_code(place: Place, new: Locator) -> tuple[bytes, tuple[Link, ...]]:
    """The new locator in the script's style, with its links."""

    def written(language: playwright.Language) -> tuple[bytes, tuple[Link, ...]]:
        code = f"x = {playwright.write(language, new)}"
        uses = parse_script(f"{code};", place.script.language).uses
        if not uses or not uses[0].lookup:
            raise NotExpressible("The new locator cannot be read back as Playwright code.")
        return code.encode(), uses[0].found.links

    language = _PLAYWRIGHT[place.script.language]
    links = written(language)[1]
    selectors = {each.selector.value for each in links if each.selector and _method(each.expr) == "locator"}
    words = {
        each
        for link in links
        for call in link.calls
        for each in (*call.arguments, *dict(call.options).values())
    }

    def literal(text: str) -> str:
        return _literal(place, text, is_selector=text in selectors and text not in words)

    styled = replace(language, literal=literal, page=_root_text(place) or language.page)
    if place.script.language == "java":
        styled = replace(
            styled,
            role=lambda role: _qualified(place, language.role(role)),
            options=lambda options, owner: language.options(options, _qualified(place, owner)),
        )
    elif place.script.language != "csharp":
        styled = replace(styled, role=literal)
    return written(styled)


def _qualified(place: Place, name: str) -> str:
    """A Java class that the script does not import is named in full, so that no other line changes."""
    owner = name.partition(".")[0]
    package = _JAVA_PACKAGES[owner]
    imports = ["".join(map(str, each.shape)) for each in place.script.statements if each.kind == "import"]
    is_known = not imports or any(each.endswith((f"{package}.{owner}", f"{package}.*")) for each in imports)
    return name if is_known else f"{package}.{name}"


def _as_selector(new: Locator) -> str:
    with suppress(NotExpressible):
        return css.write(new)
    with suppress(NotExpressible):
        return f"xpath={xpath.write(new)}"
    raise NotExpressible("The selector is held in a string, where only CSS or XPath can stand.")


def _without_shorthand(place: Place, chain: str) -> list[Edit]:
    link = place.links[0]
    at, call = link.selector_at, link.expr
    has_page_options = re.search(r"Page\.?\w+Options", place.text(call))
    if _method(call).startswith(_ONLY_ON_PAGES) or has_page_options or not at or at is not call.parts[1]:
        raise NotExpressible("This call takes a string, where only CSS or XPath can stand.")
    comma = re.match(rb"\s*,\s*", place.source[at.end : call.end])
    start = _name_start(call)
    return [Edit(start, start, f"{chain}."), Edit(at.start, at.end + (comma.end() if comma else 0), "")]


def _from_the_root(place: Place, chain: str) -> list[Edit]:
    """Leaves alone the variable that the locator continues from: others may use it."""
    first = _whole(place.links[_first_inline(place.links)])
    if not (root := _root_text(place)):
        raise NotExpressible("The locator continues from another, and the page is not in reach there.")
    return [Edit(first.start, _whole(place.links[-1]).end, root + chain)]


def _root_text(place: Place) -> str:
    """How the page or driver can be named where the locator ends."""
    links, language = place.links, place.script.language
    root, inline = _receiver(_whole(links[0])), _first_inline(links)
    text = place.text(root) if root else ""
    is_field = language in ("java", "csharp") and any(
        not each.function and each.kind != "control" and text in each.shape
        for each in place.script.statements
    )
    is_near = not inline or links[0].function == links[-1].function
    if root and (is_near or is_field or text.startswith(("self.", "this."))):
        return text
    held = _receiver(_whole(links[inline]))
    if not held or links[inline - 1].calls[-1].method in ("content_frame", "shadow_root"):
        return ""
    if links[-1].form == "method":
        return place.text(held) + _PAGE_OF.get(language, ".page()")
    return f"{place.text(held)}.parent" if language == "python" else ""


def _first_inline(links: Sequence[Link]) -> int:
    """The first link of those that are spelled in one expression with the last."""
    first = len(links) - 1
    while first and _receiver(_whole(links[first])) is _whole(links[first - 1]):
        first -= 1
    return first


def _literal(place: Place, text: str, *, is_selector: bool = False) -> str:
    """In the quotes that the old locator has."""
    language = place.script.language
    spelled = [place.text(each.selector.spelled) for each in reversed(place.links) if each.selector]
    quotes = (opening(each, language)[1] for each in [*spelled, *re.findall("['\"]", place.script.text)[:1]])
    quote = next(filter(None, quotes), '"')[0] if language not in ("java", "csharp") else '"'
    if is_selector and quote == '"' and "'" not in text and "\\" not in text:
        text = text.replace('"', "'")
    written = literals.python(text) if language == "python" else literals.double_quoted(text)

    def requoted(found: re.Match[str]) -> str:
        piece = found[0][1] if found[0] in ("\\'", '\\"') else found[0]
        return f"\\{piece}" if piece == quote or (piece, quote) == ("${", "`") else piece

    return quote + re.sub(r"""\\.|['"`]|\$\{""", requoted, written[1:-1]) + quote


def _has_one_argument(link: Link) -> bool:
    return link.form == "shorthand" or len(link.expr.parts) == 2


def _whole(link: Link) -> Expr:
    return link.found_by or link.expr


def _member(expr: Expr) -> Expr:
    return expr.parts[0] if expr.form == "call" and isinstance(expr.parts[0], Expr) else expr


def _method(expr: Expr) -> str:
    return snake(_member(expr).name)


def _name_start(expr: Expr) -> int:
    return _member(expr).end - len(_member(expr).name.encode())


def _receiver(expr: Expr) -> Expr | None:
    member = _member(expr)
    return member.parts[0] if member.form == "member" and isinstance(member.parts[0], Expr) else None
