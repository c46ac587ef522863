"""Tells whether a script acts on a locator's element or checks it."""

import re
from itertools import takewhile
from typing import Literal

from surefoot.model.lookup import Lookup
from surefoot.source.scripts import Script, Statement
from surefoot.source.scripts.vocabulary import USER_ACTIONS

Purpose = Literal["action", "check", "unknown"]

_CLICKABLE = {"element_to_be_clickable", "elementToBeClickable", "ElementToBeClickable"}
_CHECKS = re.compile(
    r"(?:not_|(?:to|is|has|get|contains|wait|assert|verify|should|inner|all|query)(?:_|$)).*"
    r"|text|text_content|input_value|count|displayed|.*_located|.*_to_be_.*"
)


def purpose_of(script: Script, lookup: Lookup) -> Purpose:
    """One check among its uses makes it a check. A page object's field is used where we cannot see."""

    def holds(other: object) -> bool:
        return isinstance(other, Lookup) and _contains(other, lookup)

    uses = [use for use in script.uses if holds(use.lookup)]
    statements = [each for each in script.statements if any(map(holds, each.shape))]
    acting_lines = {use.line for use in uses if use.action in USER_ACTIONS}
    # Such a wait only fetches the element: `until(...).click()`, or one whose result is kept for an action.
    fetching_lines = acting_lines | {
        line
        for each in statements
        if (acting_lines and _is_assigned(each)) or ("return" in each.shape and _CLICKABLE & {*each.shape})
        for line in range(each.line, each.end_line + 1)
    }
    actions = {use.action for use in uses if not (use.action == "wait_for" and use.line in fetching_lines)}
    decides = any(
        each.kind == "assertion" or (each.kind == "control" and "return" not in each.shape)
        for each in statements
    )
    if decides or any(map(_CHECKS.fullmatch, actions)):
        return "check"
    return "action" if acting_lines and actions <= USER_ACTIONS | {""} else "unknown"


def _is_assigned(statement: Statement) -> bool:
    return "=" in takewhile(lambda token: token != "(", statement.shape)


def _contains(whole: Lookup, part: Lookup) -> bool:
    """As its start, or in one of its filters."""
    inner = (each for call in whole.calls for each in call.values if isinstance(each, Lookup))
    return whole.calls[: len(part.calls)] == part.calls or any(_contains(each, part) for each in inner)
