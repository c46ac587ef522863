"""Small pages before and after a redesign, another run or a change of state. The cases are model-labelled.

A case's `new` is the element afterwards, or null. It must be found, unless the case's `outcome` allows less:
"suggested" or "refused". No case allows another element.
"""

import json
from pathlib import Path

import pytest

import surefoot
from tests.page.redrawn import Redrawn

PAIRS = sorted((Path(__file__).parent / "pairs").iterdir())
OUTCOMES = ["wrong", "refused", "suggested", "found"]
IS_IN_ONE_OF = """
const [element, paths] = arguments;
const inPage = element.getRootNode().host ?? element;
return paths.some((path) => document.evaluate(path, document, null, 9).singleNodeValue.contains(inPage));
"""


@pytest.fixture(scope="module")
def page(page):
    return Redrawn(page)


def outcome_of(driver, chain, paths):
    try:
        element = surefoot.resolve(driver, chain, timeout=0).element
    except surefoot.ElementNotFound as refusal:
        first = [each.element for each in refusal.suggestions[:1]]
        return "suggested" if first and driver.execute_script(IS_IN_ONE_OF, *first, paths) else "refused"
    return "found" if driver.execute_script(IS_IN_ONE_OF, element, paths) else "wrong"


@pytest.mark.parametrize("pair", PAIRS, ids=lambda pair: pair.name)
def test_finds_what_is_there_and_refuses_what_is_gone(page, pair):
    cases = json.loads((pair / "cases.json").read_text("utf-8"))
    page.show((pair / "old.html").read_text("utf-8"))
    chains = [surefoot.capture(page.driver, page.driver.find_element("xpath", case["old"])) for case in cases]
    page.show((pair / "new.html").read_text("utf-8"))
    for case, chain in zip(cases, chains, strict=True):
        outcome = outcome_of(page.driver, chain, [case["new"], *case["also"]] if case["new"] else [])
        least = case.get("outcome", "found" if case["new"] else "refused")
        assert OUTCOMES.index(outcome) >= OUTCOMES.index(least), f"{case['what']}: {outcome}"
