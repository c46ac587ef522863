"""Edits that turn one Playwright locator into another."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from msgspec.structs import replace

from surefoot.dialects import css, playwright, xpath
from surefoot.dialects.syntax import without_needless_prefix
from surefoot.errors import NotExpressible
from surefoot.model.locator import Locator
from surefoot.model.lookup import Call
from surefoot.source.edits.places import (
    Edit,
    Place,
    first_inline,
    from_the_root,
    method_of,
    name_start,
    quoted,
    root_text,
)
from surefoot.source.scripts import parse_script
from surefoot.source.scripts.languages import LANGUAGES
from surefoot.source.scripts.values import Link

_ONLY_ON_PAGES = ("query_selector", "wait_for_selector", "eval_on_selector", "drag_and_drop", "$")
_JAVA_PACKAGES = {
    "AriaRole": "com.microsoft.playwright.options",
    **dict.fromkeys(["Page", "Locator", "FrameLocator"], "com.microsoft.playwright"),
}


def playwright_edits(place: Place, new: Locator) -> Iterator[list[Edit]]:
    last = place.links[-1]
    code, new_links = _playwright_code(place, new)
    is_selector = len(place.links) == 1 and (last.form == "shorthand" or method_of(last.expr) == "locator")
    if is_selector and last.selector and last.selector_at and _has_one_argument(last):
        is_held = last.selector.spelled is not last.selector_at
        if is_held or [method_of(each.expr) for each in new_links] == ["locator"]:
            given = new_links[0].selector if len(new_links) == 1 else None
            is_given = given and method_of(new_links[0].expr) == "locator"
            selector = str(given.value) if given and is_given else _as_selector(new)
            if not str(last.selector.value).startswith("xpath="):
                selector = without_needless_prefix(selector)
            for at in (last.selector.spelled, last.selector_at):
                yield [Edit(at.start, at.end, quoted(place, selector, is_selector=True))]
            return
    if last.form == "shorthand":
        yield _without_shorthand(place, code[name_start(new_links[0].expr) :].decode())
        return
    first = first_inline(place.links)
    # `frame_locator` is one link in the script, and two in the new code.
    starts = {_calls_before(new_links, at): at for at in range(len(new_links))}
    known = [at for at in range(first, len(place.links)) if all(link.calls for link in place.links[:at])]
    kept = [at for at in known if _calls_before(place.links, at) in starts]
    for start in dict.fromkeys(kept[-1:] + kept[:1]):
        rest = code[name_start(new_links[starts[_calls_before(place.links, start)]].expr) :].decode()
        yield [Edit(name_start(place.links[start].expr), last.expr.end, rest)]
    yield from_the_root(place, "." + code[name_start(new_links[0].expr) :].decode())


def _calls_before(links: Sequence[Link], end: int) -> tuple[Call, ...]:
    return tuple(call for link in links[:end] for call in link.calls)


def _playwright_code(place: Place, new: Locator) -> tuple[bytes, tuple[Link, ...]]:
    """The new locator in the script's style, with its links."""

    def written(language: playwright.PlaywrightStyle) -> tuple[bytes, tuple[Link, ...]]:
        code = f"x = {playwright.write(language, new)}"
        uses = parse_script(f"{code};", place.script.language).uses
        if not uses or not uses[0].lookup:
            raise NotExpressible("The new locator cannot be read back as Playwright code.")
        return code.encode(), uses[0].found.links

    language = LANGUAGES[place.script.language].playwright_code
    links = written(language)[1]
    selectors = {each.selector.value for each in links if each.selector and method_of(each.expr) == "locator"}
    words = {each for link in links for call in link.calls for each in call.values}

    def literal(text: str) -> str:
        return quoted(place, text, is_selector=text in selectors and text not in words)

    styled = replace(
        language, literal=literal, page=(not place.receiver and root_text(place)) or language.page
    )
    if place.script.language == "java":
        styled = replace(
            styled,
            role=lambda role: _qualified(place, language.role(role)),
            options=lambda options, owner: language.options(
                options, _qualified(place, re.sub(r"^Page\b", place.receiver or "Page", owner))
            ),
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
    if method_of(call).startswith(_ONLY_ON_PAGES) or has_page_options or not at or at is not call.parts[1]:
        raise NotExpressible("This call takes a string, where only CSS or XPath can stand.")
    comma = re.match(rb"\s*,\s*", place.source[at.end : call.end])
    start = name_start(call)
    return [Edit(start, start, f"{chain}."), Edit(at.start, at.end + (comma.end() if comma else 0), "")]


def _has_one_argument(link: Link) -> bool:
    return link.form == "shorthand" or len(link.expr.parts) == 2
