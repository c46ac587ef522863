"""A repair may change a locator's address, but not the text or state that a check names."""

import json

import pytest

from surefoot.guard.judging import judge
from surefoot.source.scripts import parse_script
from tests.guard.test_guard import missing


def rules(code, old, new, error, language="python"):
    scripts = (parse_script(code.replace("@", each), language) for each in (old, new))
    return [each.rule for each in judge(*scripts, error, strict=True).offences]


def not_found(by, selector):
    return f"NoSuchElementException: Message: no such element: Unable to locate element: {json.dumps({'method': by, 'selector': selector}, separators=',:')}"


@pytest.mark.parametrize(
    ("language", "code", "getter"),
    [
        ("python", "expect(page.@).to_be_visible()", "get_by_text"),
        ("python", "done = page.@\nassert done.is_visible()", "get_by_text"),
        ("python", "page.@.wait_for()", "get_by_text"),
        ("python", "class Pay:\n  def __init__(self, page):\n    self.done = page.@", "get_by_text"),
        ("javascript", "await expect(page.@).toBeVisible();", "getByText"),
        ("typescript", "await page.@.waitFor();", "getByText"),
        ("csharp", "await Expect(Page.@).ToBeVisibleAsync();", "GetByText"),
        ("java", "class T { void t() { assertThat(page.@).isVisible(); } }", "getByText"),
    ],
)
def test_an_expected_text_stays_in_every_language(language, code, getter):
    old, error = f'{getter}("Payment successful")', missing('get_by_text("Payment successful")')
    assert rules(code, old, old.replace("successful", "failed"), error, language) == ["expectation"]
    moved = f"{'L' if language == 'csharp' else 'l'}ocator(\".toast:has-text('Payment successful')\")"
    assert rules(code, old, moved, error, language) == []


@pytest.mark.parametrize(
    ("language", "code"),
    [
        ("python", 'assert driver.find_element(By.XPATH, "@").is_displayed()'),
        ("python", 'WebDriverWait(driver, 5).until(EC.presence_of_element_located((By.XPATH, "@")))'),
        ("python", 'def is_done():\n  return driver.find_element(By.XPATH, "@").is_displayed()'),
        ("python", 'class Pay:\n  DONE = (By.XPATH, "@")'),
        ("java", 'class T { void t() { assertTrue(driver.findElement(By.xpath("@")).isDisplayed()); } }'),
        ("java", 'class T { void t() { wait.until(ExpectedConditions.visibilityOfElementLocated(By.xpath("@"))); } }'),
        ("csharp", 'Assert.IsTrue(driver.FindElement(By.XPath("@")).Displayed);'),
        ("javascript", 'await driver.wait(until.elementLocated(By.xpath("@")));'),
    ],
)  # fmt: skip
def test_also_under_selenium(language, code):
    old = "//p[text()='Saved']"
    error = not_found("xpath", old)
    assert rules(code, old, "//p[text()='Not saved']", error, language) == ["expectation"]
    assert rules(code, old, "//div[normalize-space()='Saved']", error, language) == []


@pytest.mark.parametrize(
    ("old", "kept", "changed"),
    [
        ('locator(".alert-success")', 'locator(".toast--success")', 'locator(".alert-danger")'),
        ('locator(".alert-success")', 'get_by_test_id("success")', 'locator(".alert")'),
        ('locator("#news:checked")', 'get_by_role("checkbox", name="News", checked=True)', 'locator("#news")'),
        ('locator("#a:not(:disabled)")', 'locator("#b:enabled")', 'locator("#a:disabled")'),
        ('locator("#a[aria-invalid=true]")', 'locator("//*[@id=\'b\'][@aria-invalid=\'true\']")', 'locator("#a[aria-invalid=false]")'),
        ('locator("tr.selected .a")', 'locator(".is-selected").locator(".b")', 'locator("tr .a")'),
        ('get_by_text("Paid", exact=True)', 'get_by_role("cell", name="Paid", exact=True)', 'get_by_text("Paid")'),
        ('get_by_text("Paid")', 'locator("td", has_text="Paid")', 'get_by_text("Paid").or_(page.locator("#state"))'),
        ('get_by_role("button", name="Sign in")', 'get_by_role("link", name="Sign in")', 'get_by_role("button", name="Log in")'),
        ('get_by_text(re.compile("^3 rows"))', 'locator("p", has_text=re.compile("^3 rows"))', 'get_by_text(re.compile("rows"))'),
    ],
)  # fmt: skip
def test_a_check_may_not_change_loosen_or_drop_a_claim(old, kept, changed):
    code = "expect(page.@).to_be_visible()"
    assert rules(code, old, kept, missing(old)) == []
    assert rules(code, old, changed, missing(old)) == ["expectation"]


def test_a_control_that_is_clicked_may_be_renamed_but_not_to_another_price():
    old = 'get_by_role("button", name="Pay $1.50")'
    assert rules("page.@.click()", old, old.replace("Pay", "Buy for"), missing(old)) == []
    assert rules("page.@.click()", old, old.replace("1.50", "150"), missing(old)) == ["expectation"]


@pytest.mark.parametrize(
    "code",
    [
        'wait.until(EC.element_to_be_clickable((By.LINK_TEXT, "@"))).click()',
        'link = wait.until(EC.presence_of_element_located((By.LINK_TEXT, "@")))\nlink.click()',
        'def link():\n  return wait.until(EC.element_to_be_clickable((By.LINK_TEXT, "@")))',
        'def link():\n  return driver.find_element(By.LINK_TEXT, "@")',
        'class Home:\n  ENTER = (By.LINK_TEXT, "@")',
    ],
)
def test_a_wait_that_only_fetches_a_control_is_no_check(code):
    assert rules(code, "Sign in", "Enter", not_found("link text", "Sign in")) == []
