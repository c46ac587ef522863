"""Small redesigns on which self-healing tools click the wrong thing. The cases are model-labelled."""

import json
from pathlib import Path

import pytest

import surefoot
from tests.page.redrawn import Redrawn

TRAPS = sorted((Path(__file__).parent / "traps").iterdir())


@pytest.fixture(scope="module")
def page(page):
    return Redrawn(page)


@pytest.mark.parametrize("trap", TRAPS, ids=lambda trap: trap.name)
def test_finds_what_is_there_and_refuses_what_is_gone(page, trap):
    def at(xpath):
        return xpath and page.driver.find_element("xpath", xpath)

    cases = json.loads((trap / "cases.json").read_text("utf-8"))
    page.show((trap / "old.html").read_text("utf-8"))
    chains = [surefoot.capture(page.driver, at(case["old"])) for case in cases]
    page.show((trap / "new.html").read_text("utf-8"))
    for case, chain in zip(cases, chains, strict=True):
        try:
            found = surefoot.resolve(page.driver, chain, timeout=0).element
        except surefoot.ElementNotFound:
            found = None
        assert found == at(case["new"]), case["what"]
