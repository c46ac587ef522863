"""Says what differs where a test failed and no locator is to blame."""

import re
from collections.abc import Iterator
from urllib.parse import urlsplit

from rich.text import Text

from surefoot.characters import folded, shortened
from surefoot.claims.model import Claims, HasText, State
from surefoot.dialects.playwright_selectors import playwright_lookup
from surefoot.model.fingerprint import Description, short_name
from surefoot.traces.calls import TracedCall
from surefoot.traces.page import TracedPages
from surefoot.traces.snapshots import Moment

_LONGEST_QUOTE = 160
_MOST_LINES = 6
_RECEIVED = re.compile(r'unexpected value "(.*)"', re.DOTALL)
_OBSTACLE = re.compile(
    r"element is (?:not \w+|outside of the viewport)|intercepts pointer events|did not find some options"
    r"|locator resolved to (?:hidden|visible)"
)
_OBSTACLES = {
    "intercepts pointer events": "another element covers it",
    "did not find some options": "it lacks the option",
    "locator resolved to hidden": "it is hidden",
    "locator resolved to visible": "it is still shown",
}
_SIGNS = {
    "is headed": "h1, dialog h2, [role=dialog] h2 >> visible=true",
    "says": "[role=alert], [role=status], [class*=error i]:not(input, :has(input)), .alert >> visible=true",
}


def error_page(pages: TracedPages, moment: Moment) -> str:
    """Empty for an ordinary page."""
    if moment.snapshot.url.startswith("chrome-error:"):
        return "The page did not load: the browser shows its error page."
    status = pages.trace.network.status_of(moment)
    return f"The page is an error page: its status is {status}." if status >= 400 else ""


def what_differs(call: TracedCall, element: Description | None) -> str:
    """For a call that found its element, or that needs none."""
    received = next((found[1] for line in reversed(call.log) if (found := _RECEIVED.fullmatch(line))), None)
    subject = f"the {short_name(element)}" if element else "the element" if call.selector else "the page"
    verb, _, what = call.expectation.removeprefix("to.").removesuffix(".array").partition(".")
    expects = f"the test expects {'anything but ' * bool(call.params.get('isNot'))}"
    if what.startswith("value"):
        return f"The value differs: {subject} does not hold what the test expects."
    if what == "count":
        return f"The count differs: {expects}{call.params.get('expectedNumber')}, and finds {received or 0}."
    if verb == "be":
        return f"The state differs: {expects}{what}, and {subject} is {received or 'not there'}."
    if verb and (expected := [each.text for each in call.expected_texts]):
        has = f"{subject} has {_quoted(received)}" if received is not None else "nothing is found"
        texts = ", ".join(map(_quoted, expected))
        return f"The {what.replace('.', ' ')} differs: {expects}{texts}, and {has}."
    if obstacle := next((found[0] for line in reversed(call.log) if (found := _OBSTACLE.search(line))), None):
        state = _OBSTACLES.get(obstacle, obstacle.replace("element", "it"))
        return f"The state differs: {subject} was found, but {state}."
    # The log that follows an error would quote what was typed.
    return opening_of(call.error or call.runner_error) or "The test ran out of time in this call."


def expected_claims(call: TracedCall) -> Claims:
    """What a check expects of its element, as far as a snapshot can show it."""
    if call.expectation == "to.be.checked" and "checked" not in str(call.params.get("expectedValue", "")):
        return (State("checked", ":checked, [aria-checked=true]"),)
    if call.expectation != "to.have.text":
        return ()
    return tuple(
        HasText(
            each.text,
            match="pattern" if each.string is None else "part" if each.match_substring else "whole",
            ignores_case=bool(each.ignore_case) or "i" in each.regex_flags,
        )
        for each in call.expected_texts
    )


def opening_of(error: str) -> str:
    lines = filter(str.strip, Text.from_ansi(error).plain.partition("Call log:")[0].splitlines())
    return "\n".join([shortened(each, 400) for each in lines][:_MOST_LINES])


def about_the_page(pages: TracedPages, moment: Moment, since: float) -> Iterator[str]:
    """What a person would look at first. `since` is when the test last acted."""
    signs = [f"The page is {_path(moment.snapshot.url)}"]
    for verb, selector in _SIGNS.items():
        shown = [pages.described(each) for each in (pages.matches(playwright_lookup(selector)) or [])[:4]]
        texts = [*dict.fromkeys(_quoted(each.text) for each in shown if each.text)]
        signs += [f"It {verb} {' and '.join(texts[:2])}"] if texts else []
    yield ". ".join(signs) + "."
    for each in pages.trace.network.server_errors(since, moment.time)[:3]:
        request = f"{each.request.method} {_path(each.request.url)}"
        yield f"The server answered {request} with {each.response.status}."


def _quoted(text: str) -> str:
    return f'"{shortened(folded(text), _LONGEST_QUOTE)}"'


def _path(url: str) -> str:
    """A query may hold what was typed."""
    return shortened(urlsplit(url).path if url.startswith("http") else url.partition("?")[0], _LONGEST_QUOTE)
