import re
from typing import get_args

import pytest
from playwright.sync_api import Page

from surefoot.browsers.playwright_context import selector_of
from surefoot.dialects.conversion import PLAYWRIGHT_ROLES
from surefoot.dialects.playwright import lookup_as_code
from surefoot.dialects.playwright_selectors import playwright_lookup
from surefoot.dialects.syntax import is_xpath_to_playwright, split_syntax, without_needless_prefix
from surefoot.source.scripts import parse_lookup


@pytest.mark.parametrize(
    "code",
    [
        r'get_by_role("button", name="Say \"hi\" >> now \\ ]", exact=True)',
        'get_by_role("checkbox", name="true", checked=False, include_hidden=False)',
        'get_by_role("heading", level=2, name="2", include_hidden=True)',
        r"""get_by_role("link", name=re.compile(r"^a[/]'b' >> \d", re.IGNORECASE), exact=True)""",
        'get_by_role("row").filter(has_text="Ann", has_not_text=re.compile("x")).get_by_label("Qty").first',
        'locator("li", has=page.get_by_text("Zoë\\n", exact=True)).get_by_test_id("pay").last',
        'locator("li").filter(has_not=page.locator("//b[.=\'>>\']").nth(1))',
        'frame_locator("#f").get_by_placeholder("Find")',
        'locator("iframe").nth(1).content_frame.get_by_title("/a/", exact=True)',
        'get_by_alt_text("Logo").locator("//b").locator("..").nth(2)',
        'get_by_text("a").or_(page.get_by_test_id(re.compile("b"))).and_(page.locator("text=c"))',
        'locator("form").locator(page.get_by_label("a").first)',
    ],
)
def test_a_locator_reads_the_same_from_its_code_and_from_the_selector_that_playwright_builds(
    playwright_page, code
):
    built = playwright_lookup(selector_of(eval(f"page.{code}", {"page": playwright_page, "re": re})))
    assert built == parse_lookup(code)
    assert parse_lookup(lookup_as_code(built)) == built


@pytest.mark.parametrize(
    "selector", ["//p", "(//p)[1]", "/html/body/p", ".//p", "./html", "(.//p)[1]", 'id("a")']
)
def test_an_xpath_keeps_its_prefix_only_where_playwright_needs_it(playwright_page, selector):
    from playwright.sync_api import Error

    playwright_page.set_content("<p id=a>Text</p>")
    assert split_syntax(selector) == split_syntax(f"xpath={selector}") == ("xpath", selector)
    assert playwright_page.locator(without_needless_prefix(f"xpath={selector}")).count() == 1
    if not is_xpath_to_playwright(selector):
        with pytest.raises(Error):
            playwright_page.locator(selector).count()


@pytest.mark.parametrize("selector", [".a", "a[href='//x']", "id", "#a > b", "css=a"])
def test_css_is_not_taken_for_xpath(selector):
    assert split_syntax(selector) == ("css", selector.removeprefix("css="))


def test_the_roles_that_become_code_are_those_of_playwrights_own_type():
    assert set(get_args(Page.get_by_role.__annotations__["role"])) == PLAYWRIGHT_ROLES
