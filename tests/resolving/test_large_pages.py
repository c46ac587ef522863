"""On a large page only some candidates are described. The answers must be those of a small one."""

import pytest

import surefoot
from surefoot.matching.prefilter import MOST_DESCRIBED_WHOLE

ROWS = range(MOST_DESCRIBED_WHOLE // 2)


def invoices(numbers, action="<button>Void</button>", footer=""):
    rows = "".join(f"<tr id=r{n * 7919}><td>INV-{n:04}<td>Unpaid<td>{action}" for n in numbers)
    return f"<main><h1>Invoices</h1><table>{rows}</table></main>{footer}"


def button_in_row(page, number):
    return page.driver.find_element("xpath", f"//tr[td='INV-{number:04}']/td[3]/*")


@pytest.fixture
def void_seventh(page):
    page.show(invoices(ROWS))
    return surefoot.capture(page.driver, button_in_row(page, 7))


def test_follows_its_row_to_the_other_end_and_into_other_words(page, void_seventh):
    page.show(invoices(reversed(ROWS), "<a href=#>Void invoice</a>"))
    found = surefoot.resolve(page.driver, void_seventh, timeout=0)
    assert (found.element, found.healed) == (button_in_row(page, 7), True)


def test_refuses_when_its_row_is_gone_and_hundreds_of_twins_remain(page, void_seventh):
    page.show(invoices(n for n in ROWS if n != 7))
    with pytest.raises(surefoot.ElementNotFound, match="INV-0007"):
        surefoot.resolve(page.driver, void_seventh, timeout=0)


def test_finds_a_synonym_that_has_moved_far_away(page):
    page.show("<header><a href=/bye>Sign out</a></header>" + invoices(ROWS, "<a href=#>Void</a>"))
    chain = surefoot.capture(page.driver, page.element("header a"))
    page.show(invoices(ROWS, "<a href=#>Void</a>") + "<nav><a href=/bye?now>Log-out</a></nav>")
    assert surefoot.resolve(page.driver, chain, timeout=0).element == page.element("nav a")


def test_refuses_between_two_far_copies_of_its_row(page, void_seventh):
    page.show(invoices([*ROWS[8:], 7, 7], "<a href=#>Void invoice</a>"))
    with pytest.raises(surefoot.ElementNotFound):
        surefoot.resolve(page.driver, void_seventh, timeout=0)
