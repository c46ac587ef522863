"""Playwright counts each locator as we do. In parity.json, the attribute `zz` marks the targets."""

import json
from pathlib import Path

import pytest

import surefoot

PAGES = json.loads(Path(__file__).with_name("parity.json").read_text("utf-8"))
IS_IT = "(all, wanted) => all.map(each => each === wanted)"


@pytest.mark.parametrize("name", PAGES)
def test_playwright_finds_what_we_counted(playwright_page, name):
    playwright_page.goto("about:blank")
    playwright_page.set_content(PAGES[name])
    targets = playwright_page.query_selector_all("[zz]")
    assert targets
    for target in targets:
        ranked = surefoot.capture(playwright_page, target).for_dialect("playwright-python")
        assert ranked[0].matches == 1
        for each in ranked:
            found = eval(each.code(), {"page": playwright_page}).evaluate_all(IS_IT, target)
            assert (any(found), len(found)) == (True, each.matches), each.code()
