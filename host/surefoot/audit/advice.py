"""Names the fault of a locator's weakest link, and says what to write instead in the script's own tool."""

from typing import Literal

from msgspec import Struct

from surefoot.chains.assessment import assess_selector
from surefoot.chains.chain import RankedLocator
from surefoot.chains.query_kinds import KindName, kind_of
from surefoot.model.locator import Css, TestId, XPath
from surefoot.model.lookup import Lookup
from surefoot.model.settings import Settings
from surefoot.scoring.patterns import generated_pattern
from surefoot.source.scripts.languages import Language

Fault = Literal["invalid", "generated", "absolute", "position", "vague", "styling", "wording", "markup"]


class Rule(Struct, frozen=True):
    title: str
    advice: str


RULES: dict[Fault, Rule] = {
    "invalid": Rule("The selector does not parse", "Correct it: as written, it finds nothing."),
    "generated": Rule("A name looks generated", "Drop the generated name: use {words}."),
    "absolute": Rule("The path starts at the top of the page", "Name the element itself: {words}."),
    "position": Rule("It picks by position", "Pick by content, not position: {row}."),
    "vague": Rule("A tag, type or role alone", "Say which one is meant: {words}."),
    "styling": Rule("It goes by a class", "Classes change with the styling: use {test_id}."),
    "wording": Rule("It goes by wording", "If the wording may change or recur, use {test_id}."),
    "markup": Rule("It goes by markup", "A test id outlasts this markup: {test_id}."),
}
_BY_KIND: dict[KindName, Fault | None] = {
    "test_id": None,
    "absolute_path": "absolute",
    "path": "position",
    "class": "styling",
    "role": "vague",
    "type": "vague",
    "tag": "vague",
    "role_and_name": "wording",
    "label": "wording",
    "text": "wording",
    "tag_text": "wording",
    "caption": "wording",
}


class _Examples(Struct, frozen=True):
    test_id: str
    words: str
    row: str


def _selenium(css: str, xpath: str) -> _Examples:
    test_id = css.format('"[ATTRIBUTE=…]"')
    return _Examples(test_id, test_id, xpath.format("\"//tr[contains(., '…')]\""))


_JAVASCRIPT = {
    "playwright": _Examples("getByTestId(…)", "getByRole(…, { name: … })", ".filter({ hasText: … })"),
    "selenium": _selenium("By.css({})", "By.xpath({})"),
    "cypress": _Examples("cy.get('[ATTRIBUTE=…]')", "cy.contains(tag, text)", "cy.contains('tr', …)"),
}
_EXAMPLES: dict[Language, dict[str, _Examples]] = {
    "javascript": _JAVASCRIPT,
    "typescript": _JAVASCRIPT,
    "python": {
        "playwright": _Examples("get_by_test_id(…)", "get_by_role(…, name=…)", ".filter(has_text=…)"),
        "selenium": _selenium("By.CSS_SELECTOR, {}", "By.XPATH, {}"),
        "seleniumbase": _Examples('"[ATTRIBUTE=…]"', "'tag:contains(\"…\")'", "'tr:contains(\"…\")'"),
    },
    "java": {
        "playwright": _Examples(
            "getByTestId(…)", "getByRole(…) with setName(…)", "filter(…) with setHasText(…)"
        ),
        "selenium": _selenium("By.cssSelector({})", "By.xpath({})"),
    },
    "csharp": {
        "playwright": _Examples(
            "GetByTestId(…)", "GetByRole(…, new() { Name = … })", ".Filter(new() { HasText = … })"
        ),
        "selenium": _selenium("By.CssSelector({})", "By.XPath({})"),
    },
}


def fault_of(lookup: Lookup, weakest: RankedLocator, settings: Settings) -> Fault | None:
    """None for a fixed test id, which nothing would better."""
    target = weakest.locator.target
    if isinstance(target, Css | XPath):
        selector = f"css={target.selector}" if isinstance(target, Css) else f"xpath={target.expression}"
        assessed = assess_selector(selector, settings, None)
        kind, is_generated = assessed.kind, bool(assessed.selector and assessed.selector.generated)
    else:
        kind = kind_of(target)
        is_generated = isinstance(target, TestId) and bool(generated_pattern(target.value, settings))
    fault = "generated" if is_generated else _BY_KIND.get(kind, "markup")
    # `td` is vague in `find("td").eq(2)`, but it is the position that a person has to replace.
    is_by_place = any(each.method == "nth" or each.selector == ("xpath", "..") for each in lookup.calls)
    return "position" if is_by_place and fault == "vague" else fault


def advice_for(fault: Fault, tool: str, language: Language, settings: Settings) -> str:
    code = _EXAMPLES[language][tool]
    advice = RULES[fault].advice.format(test_id=code.test_id, words=code.words, row=code.row)
    return advice.replace("ATTRIBUTE", next(iter(settings.test_id_attributes), "data-testid"))
