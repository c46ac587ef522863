"""Locators to and from the selectors of Chrome's Recorder."""

import re
from collections.abc import Sequence
from contextlib import suppress

from surefoot.dialects import literals, selenium, xpath
from surefoot.errors import NotExpressible
from surefoot.model.locator import Css, Label, Locator, Query, Role, Text, XPath

_ANY_FRAME = "iframe, frame"
_ARIA = re.compile(r"""(?P<name>.*?)(?:\[role=["']?(?P<role>[\w-]+)["']?\])?""", re.DOTALL)
# Puppeteer wraps aria/ and xpath/ selectors in CSS, and loses or misreads these on the way.
_LOST_IN_WRAPPING = re.compile(r"[\\\x00-\x1f\ue000-\ue001]")
_LIKELY_ROLES = ("button", "link", "textbox")
_CHROME_ROLES = {"image": "img"}
# Roles that only Chrome's own tree has, such as LabelText, and those of elements that mean nothing.
_NO_ROLE = re.compile(r"[A-Z].*|generic|none|presentation|graphics-.*")
_PLAIN_PART = Css(":is(b, canvas, div, i, label, small, span, svg, svg *, u):not([role])")


def frame_at(index: int) -> Locator:
    """Other tools name a frame by its place among its parent's frames."""
    path = XPath(f"(//iframe | //frame)[{index + 1}]")
    return Locator(Css(_ANY_FRAME, nth=index, stand_in=path))


def frame_index(locator: Locator) -> int | None:
    is_counted = isinstance(locator.target, Css) and locator.target.selector == _ANY_FRAME
    return locator.target.nth if is_counted else None


def selectors(locator: Locator) -> list[list[str]]:
    """Chrome computes some names differently, so a role comes with its stand-in; the player races them."""
    written = []
    match locator:
        case Locator(Role(role=role, name=str(name), exact=True, holding=None, nth=None), (), ()) if (
            re.fullmatch(r"[\w ,.:!?&/-]+", name) and role.isalpha()
        ):
            written.append([f'aria/{name}[role="{role}"]'])
    with suppress(NotExpressible):
        written.append([_selector(by, value) for by, value in _lookups(locator)])
    if not written:
        raise NotExpressible("Chrome's Recorder has no selector for this locator.")
    return written


def script(locator: Locator) -> str:
    """A JavaScript expression for the element, which is null or undefined while there is none."""
    code = ""
    for by, value in _lookups(locator):
        if by == "xpath":
            found = "XPathResult.FIRST_ORDERED_NODE_TYPE"
            code = f"document.evaluate({literals.typescript(value)}, document, null, {found}).singleNodeValue"
        else:
            root = f"{code}?.shadowRoot?" if code else "document"
            code = f"{root}.querySelector({literals.typescript(_selector(by, value))})"
    return code


def parse(chain: Sequence[str]) -> list[Locator]:
    """The locators that one chain of selectors, outermost first, may mean."""
    *outer, last = chain
    if not outer:
        return [Locator(query) for query in _queries(last)]
    # Queries reach into open shadow roots, so a scope serves for an ancestor and for a host alike.
    # Only a host can be written for Selenium, and the Recorder chains CSS for nothing else.
    are_hosts = all(isinstance(_queries(each)[0], Css) and not each.startswith("aria/") for each in chain)
    *around, nearest = map(_queries, outer)
    further = tuple(each[0] for each in around)
    if are_hosts:
        return [Locator(_queries(last)[0], hosts=(*further, nearest[0]))]
    # Nothing lies inside the innermost element with a text, but it may well be the plain part itself.
    texts = [each for each in nearest if isinstance(each, Text) and each.exact]
    scopes = [each for each in nearest if each not in texts]
    parts = [Locator(query, (*further, scope)) for scope in scopes for query in _queries(last)]
    return parts + [Locator(each, further) for each in texts if _queries(last) == [_PLAIN_PART]]


def _queries(selector: str) -> list[Query]:
    prefix, _, body = selector.partition("/")
    match prefix:
        case "aria" if aria := _ARIA.fullmatch(body):
            name, role = aria["name"], aria["role"]
            if role and not _NO_ROLE.fullmatch(role):
                return [Role(_CHROME_ROLES.get(role, role), name or None)]
            if not name:
                return [_PLAIN_PART]
            return [*(Role(each, name) for each in _LIKELY_ROLES), Label(name), Text(name)]
        case "text":
            return [Text(body, exact=False)]
        case "xpath":
            return [XPath(body)]
        case "pierce":
            return [Css(body)]
        case _:
            return [Css(selector)]


def _lookups(locator: Locator) -> list[tuple[selenium.By, str]]:
    if locator.closed_root:
        raise NotExpressible("Chrome's Recorder cannot enter a closed shadow root.")
    return selenium.lookups(locator)


def _selector(by: selenium.By, value: str) -> str:
    if by != "xpath":
        return f"#{value}" if by == "id" else value
    if _LOST_IN_WRAPPING.search(value) or any(map(re.compile(r"[][]").search, xpath.literals_in(value))):
        raise NotExpressible("Chrome's Recorder would misread this XPath.")
    return f"xpath/{value}"
