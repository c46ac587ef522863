"""Whether a script acts on a locator's element or checks it."""

import re
from typing import Literal

from surefoot.repair.model import Lookup
from surefoot.repair.scripts import Script
from surefoot.repair.scripts.vocabulary import USER_ACTIONS

Purpose = Literal["action", "check", "unknown"]

_CHECKS = re.compile(
    r"(?:not_|(?:to|is|has|get|contains|wait|assert|verify|should|inner|all|query)(?:_|$)).*"
    r"|text|text_content|input_value|count|displayed|.*_located|.*_to_be_.*"
)


def purpose_of(script: Script, lookup: Lookup) -> Purpose:
    """One check among its uses makes it a check. A page object's field is used where we cannot see."""

    def holds(other: object) -> bool:
        return isinstance(other, Lookup) and _contains(other, lookup)

    uses = [use for use in script.uses if holds(use.lookup)]
    acting_lines = {use.line for use in uses if use.action in USER_ACTIONS}
    # Selenium's `until(...).click()` waits only to get the element.
    actions = {use.action for use in uses if not (use.action == "wait_for" and use.line in acting_lines)}
    is_checked = any(
        each.kind in ("assertion", "control") and any(map(holds, each.shape)) for each in script.statements
    )
    if is_checked or any(map(_CHECKS.fullmatch, actions)):
        return "check"
    return "action" if acting_lines and actions <= USER_ACTIONS | {""} else "unknown"


def _contains(whole: Lookup, part: Lookup) -> bool:
    """As its start, or in one of its filters."""
    inner = (each for call in whole.calls for each in call.values if isinstance(each, Lookup))
    return whole.calls[: len(part.calls)] == part.calls or any(_contains(each, part) for each in inner)
