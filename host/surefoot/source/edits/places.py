"""The place in a script where a locator is written, with its quotes and its page or driver."""

import re
from collections.abc import Sequence

from msgspec import Struct

from surefoot.dialects import literals
from surefoot.errors import NotExpressible
from surefoot.source.scripts import Script
from surefoot.source.scripts.expressions import Expr
from surefoot.source.scripts.languages import LANGUAGES
from surefoot.source.scripts.strings import opening
from surefoot.source.scripts.values import Link
from surefoot.source.scripts.vocabulary import snake


class Edit(Struct, frozen=True, order=True):
    start: int
    end: int
    text: str


class Place(Struct, frozen=True):
    """The links that spell one locator in a script."""

    script: Script
    source: bytes
    links: tuple[Link, ...]
    receiver: str = ""
    """Playwright's class that the first link is called on, where the script may not show that."""

    def text(self, expr: Expr) -> str:
        return self.source[expr.start : expr.end].decode(errors="replace")


def from_the_root(place: Place, chain: str) -> list[Edit]:
    """Leaves alone the variable that the locator continues from: others may use it."""
    first = _whole(place.links[first_inline(place.links)])
    if not (root := root_text(place)):
        raise NotExpressible("The locator continues from another, and the page is not in reach there.")
    return [Edit(first.start, _whole(place.links[-1]).end, root + chain)]


def root_text(place: Place) -> str:
    """How the page or driver can be named where the locator ends."""
    links, language = place.links, place.script.language
    root, inline = _receiver(_whole(links[0])), first_inline(links)
    text = place.text(root) if root else ""
    is_field = LANGUAGES[language].has_bare_fields and any(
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
        return place.text(held) + LANGUAGES[language].page_of_locator
    return f"{place.text(held)}.parent" if language == "python" else ""


def first_inline(links: Sequence[Link]) -> int:
    """The first link of those that are spelled in one expression with the last."""
    first = len(links) - 1
    while first and _receiver(_whole(links[first])) is _whole(links[first - 1]):
        first -= 1
    return first


def quoted(place: Place, text: str, *, is_selector: bool = False) -> str:
    """In the quotes that the old locator has."""
    spelled = [place.text(each.selector.spelled) for each in reversed(place.links) if each.selector]
    return quoted_like(spelled, place.script, text, is_selector=is_selector)


def quoted_like(spelled: Sequence[str], script: Script, text: str, *, is_selector: bool) -> str:
    """In the quotes of the first of these literals, or else of the script."""
    language = script.language
    quotes = (opening(each, language)[1] for each in [*spelled, *re.findall("['\"]", script.text)[:1]])
    quote = next(filter(None, quotes), '"')[0] if language not in ("java", "csharp") else '"'
    if is_selector and quote == '"' and "'" not in text and "\\" not in text:
        text = text.replace('"', "'")
    written = literals.python(text) if language == "python" else literals.double_quoted(text)

    def requoted(found: re.Match[str]) -> str:
        piece = found[0][1] if found[0] in ("\\'", '\\"') else found[0]
        return f"\\{piece}" if piece == quote or (piece, quote) == ("${", "`") else piece

    return quote + re.sub(r"""\\.|['"`]|\$\{""", requoted, written[1:-1]) + quote


def method_of(expr: Expr) -> str:
    return snake(_member(expr).name)


def name_start(expr: Expr) -> int:
    return _member(expr).end - len(_member(expr).name.encode())


def _whole(link: Link) -> Expr:
    return link.found_by or link.expr


def _member(expr: Expr) -> Expr:
    return expr.parts[0] if expr.form == "call" and isinstance(expr.parts[0], Expr) else expr


def _receiver(expr: Expr) -> Expr | None:
    member = _member(expr)
    return member.parts[0] if member.form == "member" and isinstance(member.parts[0], Expr) else None
