"""Separates a statement's waits and timeouts from what the statement does."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from surefoot.model.lookup import Lookup
from surefoot.source.scripts import Statement
from surefoot.source.scripts.values import Token
from surefoot.source.scripts.vocabulary import PRESENCE, PRESENCE_OF_ALL, is_wait, snake

_MENTIONS_WAITING = re.compile(r"time|wait|until|sleep|delay|visible|attached|enabled|editable")
_TAKES_A_TIME = re.compile(
    r"sleep|delay|wait_for_timeout|implicitly_wait|web_driver_wait|fluent_wait|with_timeout"
    r"|set_(?:default_(?:navigation_)?)?timeout"
)
_DURATIONS = {"of_seconds": 1, "of_millis": 0.001, "of_minutes": 60, "from_seconds": 1}
# An assertion that only waits for the element to be ready.
_READY = re.compile(r"to_be_(?:visible|attached|enabled|editable)")
_READY_IN_JAVA = re.compile(r"is_(?:visible|attached|enabled|editable)")
_HARMLESS = re.compile(
    r"expect|assert_that|all|manage|timeouts|polling_every|ignoring|set_state|promise|.*options|new"
    r"|is_(?:displayed|enabled|visible)|(?:in)?visibility_of.*|presence_of.*|element_to_be_.*|staleness_of"
    r"|(?:url|title)_(?:contains|is|to_be|matches)|text_to_be.*|alert_is_present|url|status|includes|compile"
)
_TIMED_WITHOUT_A_LOCATOR = re.compile(r"goto|navigate|reload|go_back|(?:to_have|has)_(?:url|title)|.*options")
_NUMBER = re.compile(r"(\d[\d_]*(?:\.\d+)?)[lLfFdD]?")
_KEYWORDS = {"await", "lambda", "not", "and", "or", "in", "async"}


def may_wait(statement: Statement) -> bool:
    """A quick test, which spares most statements the others."""
    if not _MENTIONS_WAITING.search(statement.text.lower()):
        return False
    words = [token for token in statement.shape if isinstance(token, str) and token != "await"]
    return bool(_MENTIONS_WAITING.search(" ".join(words).lower()))


def only_waits(tokens: Sequence[Token]) -> bool:
    """It waits or sets a timeout, and calls nothing else that could act."""
    calls = list(_calls(tokens))
    ready = _READY_IN_JAVA if "assert_that" in calls else _READY
    waits = [
        call for call in calls if is_wait(call) or _TAKES_A_TIME.fullmatch(call) or ready.fullmatch(call)
    ]
    return bool(waits) and all(
        call in waits or call in _DURATIONS or _HARMLESS.fullmatch(call) for call in calls
    )


def without_timeouts(tokens: Sequence[Token]) -> tuple[list[Token], list[float]]:
    """Takes out the times, and the options that held nothing else."""
    kept: list[Token] = []
    times: list[float] = []
    inside: list[str] = []
    has_locator = any(isinstance(token, Lookup) for token in tokens)
    for token in tokens:
        if token == "(":
            inside.append(snake(kept[-1]) if kept and isinstance(kept[-1], str) else "")
        elif token == ")" and inside:
            inside.pop()
        elif inside and (number := number_of(token)) is not None:
            call = inside[-1]
            if kept[-2:] in (["timeout", ":"], ["Timeout", ":"]):
                if has_locator or only_waits(tokens) or _TIMED_WITHOUT_A_LOCATOR.fullmatch(call):
                    del kept[-2:]
                    times.append(number or float("inf"))  # Playwright's 0 is no limit.
                    continue
            elif _TAKES_A_TIME.fullmatch(call) or (
                call in _DURATIONS and any(map(_TAKES_A_TIME.fullmatch, inside))
            ):
                times.append(number * _DURATIONS.get(call, 1))
                continue
        kept.append(token)
        if token == ")" and times:
            _drop_empty_options(kept)
    return kept, times


def without_explicit_waits(tokens: list[Token]) -> tuple[list[Token], list[str]]:
    """Turns Selenium's `wait.until(clickable(x)).click()` into `x.click()`, and names the conditions."""
    conditions = []
    for at in reversed([at for at, token in enumerate(tokens) if token == "until"]):
        rest = tokens[at + 2 : at + 9]
        qualifier = 2 * (rest[1:2] == ["."])
        match rest[qualifier : qualifier + 5]:
            case [str(condition), "(", Lookup() as lookup, ")", ")"] if at > 1:
                is_list = snake(condition) in PRESENCE_OF_ALL
                if is_list or snake(condition) in PRESENCE:
                    start = _receiver_start(tokens, at - 1)
                    if only_waits(tokens[start : at + 2]):
                        found: list[Token] = [lookup, ".", "all", "(", ")"] if is_list else [lookup]
                        tokens = [*tokens[:start], *found, *tokens[at + qualifier + 7 :]]
                        conditions.append(condition)
    return tokens, conditions


def number_of(token: Token) -> float | None:
    match = _NUMBER.fullmatch(token) if isinstance(token, str) else None
    return float(match[1].replace("_", "")) if match else None


def _calls(tokens: Sequence[Token]) -> Iterator[str]:
    for name, bracket in pairwise(tokens):
        if bracket == "(" and isinstance(name, str) and name not in _KEYWORDS:
            if name == ")" or name == "]":
                yield name
            elif name[:1].isalpha() or name[:1] in "_$":
                yield snake(name.rpartition(".")[2])


def _receiver_start(tokens: Sequence[Token], dot: int) -> int:
    at = dot
    while at > 0 and tokens[at] == ".":
        at, depth = at - 1, 0
        while at > 0 and (depth or tokens[at] == ")"):
            depth += (tokens[at] == ")") - (tokens[at] == "(")
            at -= 1
    return at - (at > 0 and tokens[at - 1] == "new")


def _drop_empty_options(kept: list[Token]) -> None:
    """At a closing bracket, drops what is left of `{timeout: 1}`, `new() {...}` and `.setTimeout(1)`."""
    match kept[-5:]:
        case [")", ".", "setTimeout", "(", ")"]:
            del kept[-4:]
            return
        case [*_, "{", "}", ")"]:
            del kept[-3:-1]
        case ["new", str(kind), "(", ")", ")"] if not kind or kind.endswith("Options"):
            del kept[-5:-1]
        case _:
            return
    if kept[-2:] == [",", ")"]:
        del kept[-2]
