"""One call of a traced test, and what it asks of its locator."""

import re
from typing import Any

import msgspec
from msgspec import Struct

from surefoot.source.scripts.vocabulary import USER_ACTIONS, snake
from surefoot.traces.events import StackFrame

# The calls that wait for one element. Lists, isVisible and querySelector take "none" for an answer.
_READINGS = {
    *("aria_snapshot", "get_attribute", "inner_html", "inner_text", "input_value", "text_content"),
    *("is_checked", "is_disabled", "is_editable", "is_enabled", "wait_for_selector", "expect"),
}
_NOT_OF_ONE_ELEMENT = re.compile(r"to\.be\.(hidden|detached)|to\.have\.count|.*\.array")
_GAVE_UP = re.compile(r"timeout|timed out|expect failed", re.IGNORECASE)
_TYPED_IN = {
    **dict.fromkeys(["type", "keyboardType", "keyboardInsertText"], "text"),
    "fill": "value",
    "accept": "promptText",
}


class ExpectedText(Struct, frozen=True, rename="camel"):
    string: str | None = None
    regex_source: str = ""
    regex_flags: str = ""
    match_substring: bool | None = False
    ignore_case: bool | None = False

    @property
    def text(self) -> str:
        return self.regex_source if self.string is None else self.string


class TracedCall(Struct):
    id: str
    method: str
    params: dict[str, Any]
    start: float
    stack: list[StackFrame]
    """Innermost first, with the paths of the machine that ran it."""
    log: list[str] = []
    has_ended: bool = False
    """A test that runs out of time leaves its last call without an end."""
    error: str = ""
    runner_error: str = ""
    """The same error as the test saw it."""

    @property
    def has_failed(self) -> bool:
        return bool(self.error or self.runner_error) or not self.has_ended

    @property
    def selector(self) -> str:
        """Empty for a call to the page as a whole, which older releases give to its root."""
        selector = self.params.get("selector")
        return selector if isinstance(selector, str) and selector != ":root" else ""

    @property
    def is_acted_on(self) -> bool:
        return snake(self.method) in USER_ACTIONS

    @property
    def expectation(self) -> str:
        """Such as `to.have.text`. Empty for other calls."""
        return str(self.params.get("expression", "")) if self.method == "expect" else ""

    @property
    def needs_one_element(self) -> bool:
        """False for a list, and for a check that something is absent or is not so."""
        return (
            bool(self.selector)
            and (self.is_acted_on or snake(self.method) in _READINGS)
            and not (self.params.get("isNot") or self.params.get("state") in ("hidden", "detached"))
            and not _NOT_OF_ONE_ELEMENT.fullmatch(self.expectation)
        )

    @property
    def is_ambiguous(self) -> bool:
        return any("strict mode violation" in each for each in (self.error, self.runner_error))

    @property
    def has_found(self) -> bool:
        return not self.is_ambiguous and any("locator resolved to" in each for each in self.log)

    @property
    def is_locator_fault(self) -> bool:
        """It waited for its one element in vain, or found several."""
        has_waited = not self.has_ended or _GAVE_UP.search(f"{self.error} {self.runner_error}")
        return self.needs_one_element and (self.is_ambiguous or (bool(has_waited) and not self.has_found))

    @property
    def expected_texts(self) -> list[ExpectedText]:
        return msgspec.convert(self.params.get("expectedText") or [], list[ExpectedText])

    @property
    def typed(self) -> str:
        return str(self.params.get(_TYPED_IN.get(self.method, ""), ""))
