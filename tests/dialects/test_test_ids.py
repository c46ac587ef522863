"""A project whose Playwright reads test ids from `data-qa`."""

import re

import pytest

import surefoot
from surefoot.browsers.search_context import WholePage
from surefoot.browsers.via_playwright import PlaywrightFrame
from surefoot.chains.chain import Chain
from surefoot.claims.from_locator import claims_of
from surefoot.dialects.links import links_by_frame
from surefoot.dialects.playwright_test_ids import read_with
from surefoot.flows.exporting import export_flow
from surefoot.flows.flow import Flow
from surefoot.flows.steps import Click, Target
from surefoot.messaging.trials import find_by_links
from surefoot.model.locator import Locator, Markup, TestId
from surefoot.settings import load_settings
from surefoot.source.claims import claims_of_lookup
from surefoot.source.scripts import parse_lookup

PAGE = """<b data-qa=pay>One</b><b data-testid=pay>Two</b><b data-testid=old>Three</b>
    <p data-testid=box><button><i data-qa=star></i></button></p>"""


@pytest.fixture
def shop(playwright_page):
    playwright_page.goto("about:blank")
    playwright_page.set_content(PAGE)
    return playwright_page


@pytest.fixture
def configure(home, playwright_api):
    def both():
        home.mkdir(exist_ok=True)
        (home / "surefoot.toml").write_text('playwright_test_id_attribute = "data-qa"')
        playwright_api.selectors.set_test_id_attribute("data-qa")

    yield both
    playwright_api.selectors.set_test_id_attribute("data-testid")


def test_the_code_finds_the_element_whichever_attribute_it_has(shop, configure):
    configure()
    written = set()
    for target in shop.query_selector_all("b, button"):
        chain = Chain.from_json(surefoot.capture(shop, target).to_json())
        for code in (each.code() for each in chain.for_dialect("playwright-python") if each.matches == 1):
            assert eval(code, {"page": shop}).evaluate("(found, wanted) => found === wanted", target), code
            written.add(code)
    assert {'page.get_by_test_id("pay")', """page.locator('[data-testid="pay"]')"""} <= written


def test_a_flow_that_was_recorded_before_the_setting_exports_code_that_works(shop, configure):
    chain = surefoot.capture(shop, shop.get_by_text("Three"))
    flow = Flow(name="pay", steps=(Click(target=Target(chain=chain)),))
    assert 'get_by_test_id("old")' in export_flow(flow, "playwright-python")
    configure()
    assert """locator('[data-testid="old"]')""" in export_flow(flow, "playwright-python")


@pytest.mark.parametrize(
    "code",
    [
        'page.get_by_test_id("old")',
        'page.get_by_test_id("star")',
        'page.get_by_test_id(re.compile("^st"))',
        'page.locator("button").filter(has=page.get_by_test_id("star"))',
    ],
)
def test_a_tests_own_code_is_counted_as_playwright_counts_it(shop, configure, code):
    configure()
    links = links_by_frame(read_with(load_settings(), parse_lookup(code)))
    _, refs = find_by_links(PlaywrightFrame(shop.main_frame), links)
    assert len(refs) == eval(code, {"page": shop, "re": re}).count()


def test_repair_sees_which_test_id_is_broken(shop, configure):
    configure()
    frame = PlaywrightFrame(shop.main_frame)
    assert WholePage(frame, parse_lookup('page.get_by_test_id("star")'), load_settings()).finds_now()
    assert not WholePage(frame, parse_lookup('page.get_by_test_id("old")'), load_settings()).finds_now()


def test_a_claim_is_about_the_projects_attribute(configure):
    configure()
    claims = claims_of_lookup(parse_lookup('page.locator("li").filter(has=page.get_by_test_id("error"))'))
    assert claims
    assert claims == claims_of(Locator(Markup("li", holding=TestId("error", "data-qa"))))


def test_the_attribute_counts_as_a_test_id_without_being_listed(tmp_path):
    (file := tmp_path / "surefoot.toml").write_text('playwright_test_id_attribute = "QA-Hook"')
    assert "qa-hook" in load_settings(file).test_id_attributes
