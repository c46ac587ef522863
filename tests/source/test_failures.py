import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from surefoot.dialects.conversion import selenium_lookup as by
from surefoot.source.failures import failing_lookups, read_failures
from surefoot.source.scripts import parse_lookup, parse_script

ERRORS = Path(__file__).parent / "errors"


def log(name):
    return (ERRORS / name).read_text(encoding="utf-8")


def read(text):
    return [(each.lookup, each.kind) for each in read_failures(text)]


def pw(written):
    lookup = parse_lookup(written)
    assert lookup
    return lookup


CAPTURED = {
    "playwright-python.txt": [
        (pw('get_by_role("button", name="Save")'), "missing"),
        (pw("""locator('input[name="q"]')"""), "missing"),
        (pw("""locator("//a[@id='x']")"""), "missing"),
        (pw('locator("#gone")'), "missing"),
        (
            pw("""get_by_role("row").filter(has_text="it's").get_by_label("Qty", exact=True).nth(0)"""),
            "missing",
        ),
        (pw('frame_locator("#f").get_by_test_id("pay")'), "missing"),
        (pw('get_by_role("button", name="Edit")'), "ambiguous"),
        (pw('locator("#off")'), "not_actionable"),
        (pw('get_by_text("Saved")'), "missing"),
        (pw('locator("#off")'), "wrong_state"),
        (pw('locator("#:r1:")'), "invalid"),
    ],
    "playwright-js.txt": [
        (pw('get_by_role("button", name="Save")'), "missing"),
        (pw("""locator("input[name='q']")"""), "missing"),
        (pw('get_by_text("Edit")'), "ambiguous"),
        (pw('get_by_test_id("toast")'), "missing"),
    ],
    "selenium-python.txt": [
        (by("id", "save"), "missing"),
        (by("name", "q"), "missing"),
        (by("class name", "btn"), "missing"),
        (by("xpath", '//a[@id="x"]'), "missing"),
        (by("link text", "Home"), "missing"),
        (None, "invalid"),
        (None, "missing"),
        (None, "not_actionable"),
    ],
}
DRESSINGS = {
    "Windows console": lambda text: "\ufeff" + text.encode().decode("cp437").replace("\n", "\r\n"),
    "plain": lambda text: text,
    "crlf": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "colour": lambda text: re.sub(r"(?m)^(.+)$", "\x1b[2m\\1\x1b[22m", text),
    "pytest": lambda text: re.sub(r"(?m)^", "E       ", text),
    "ci": lambda text: re.sub(r"(?m)^", "2025-03-01T10:00:00.1234567Z ", text),
}


@pytest.mark.parametrize("dressing", DRESSINGS)
@pytest.mark.parametrize("name", CAPTURED)
def test_reads_every_failure_of_a_captured_log_and_nothing_else(name, dressing):
    assert read(DRESSINGS[dressing](log(name))) == CAPTURED[name]


CLOSE = pw('get_by_role("button", name="close")')
JAVA_WAIT = "org.openqa.selenium.TimeoutException: Expected condition failed: waiting for "
TRIED = "(tried for 10 second(s) with 500 milliseconds interval)"


@pytest.mark.parametrize(
    ("text", "lookup", "kind"),
    [
        ('System.TimeoutException : Timeout 30000ms exceeded.\nCall log:\n  - waiting for GetByRole(AriaRole.Button, new() { Name = "close" })', CLOSE, "missing"),
        ('com.microsoft.playwright.TimeoutError: Error {\n  message=\'Timeout 500ms exceeded.\n  name=\'TimeoutError\n}\nCall log:\n- - waiting for getByRole(AriaRole.BUTTON, new Page.GetByRoleOptions().setName("close"))', CLOSE, "missing"),
        ('PlaywrightException: Error {\n  message=\'Error: strict mode violation: locator("a") resolved to 2 elements:\n    1) <a>x</a> aka getByText("x")\n}\nCall log:\n- - waiting for locator("a")', pw('locator("a")'), "ambiguous"),
        ('=========================== logs ===========================\nwaiting for selector "#old"\n====', pw('locator("#old")'), "missing"),
        ('Call log:\n  - waiting for locator("#a") to be visible', pw('locator("#a")'), "missing"),
        ('Call log:\n  - waiting for locator("#a") to be visible\n    5 × locator resolved to hidden <p id="a">', pw('locator("#a")'), "not_actionable"),
        ('Call log:\n  - waiting for locator("#a") to be hidden', pw('locator("#a")'), "wrong_state"),
        ('Call log:\n  - waiting for get_by_text("has to be visible")', pw('get_by_text("has to be visible")'), "missing"),
        ("Error: expect(locator).toHaveCount(expected) failed\nLocator: locator('li')\nCall log:\n  - waiting for locator('li')\n    9 × locator resolved to 0 elements", pw('locator("li")'), "missing"),
        ("Error: expect(locator).toHaveCount(expected) failed\nLocator: locator('li')\nCall log:\n  - waiting for locator('li')\n    9 × locator resolved to 3 elements", pw('locator("li")'), "wrong_state"),
        ("Error: expect(locator).toHaveText(expected)\n\nLocator: locator('h2')\nExpected string: \"a\"\nReceived string: \"Element not found: #x\"", pw('locator("h2")'), "wrong_state"),
        (f"{JAVA_WAIT}visibility of element located by By.xpath: //a[@id='x'] {TRIED}", by("xpath", "//a[@id='x']"), "missing"),
        (f"{JAVA_WAIT}element to be clickable: By.cssSelector: #a > b {TRIED}", by("css selector", "#a > b"), "missing"),
        (f"{JAVA_WAIT}element found by By.linkText: Edit profile to be clickable, but the element was not found\n{TRIED}", by("link text", "Edit profile"), "missing"),
        (f"{JAVA_WAIT}element found by By.id: save to be clickable, but the element was disabled\n{TRIED}", by("id", "save"), "not_actionable"),
        (f'{JAVA_WAIT}element found by By.tagName: h1 to have text "A", but was: "B"\n{TRIED}', by("tag name", "h1"), "wrong_state"),
        (f"{JAVA_WAIT}element to no longer be visible: By.id: busy {TRIED}", by("id", "busy"), "wrong_state"),
        ('[ERROR] org.openqa.selenium.NoSuchElementException: \nno such element: Unable to locate element: {"method":"css selector","selector":"#save\\-draft"}', by("id", "save-draft"), "missing"),
        ("NoSuchElementException: Message: Unable to locate element: [id=\"save\"]; For documentation on this error, please visit: x", by("id", "save"), "missing"),
    ],
)  # fmt: skip
def test_reads_the_other_languages_and_versions(text, lookup, kind):
    assert read(text) == [(lookup, kind)]


def test_blames_only_the_target_of_a_drag_whose_source_was_found():
    text = 'Call log:\n - waiting for locator("#a")\n - locator resolved to <p>\n - waiting for locator("#b")'
    assert [each.lookup for each in read_failures(text) if each.is_locator_fault] == [pw('locator("#b")')]


def test_takes_no_locator_from_source_code_or_captured_output():
    text = """____ test_a ____
    def test_a(page):
        '''
        Element not found: #docstring
        '''
>       page.locator("#a").click()
E       TimeoutError: Locator.click: Timeout 1ms exceeded.
E       Call log:
E         - waiting for locator("#a")
---- Captured stdout call ----
Element not found: #logged
"""
    assert read(text) == [(pw('locator("#a")'), "missing")]


@pytest.mark.parametrize(
    ("text", "frames"),
    [
        ("Error: Element not found: #a\n    at Shop.pay (C:\\e2e\\shop.ts:9:3)\n    at e2e/a.spec.ts:4:7", [("e2e/a.spec.ts", 4), ("C:\\e2e\\shop.ts", 9)]),
        ("Exception: Element not found: #a\n\tat shop.Page.pay(Page.java:9)\n\tat shop.T.t(T.java:4)", [("T.java", 4), ("Page.java", 9)]),
        ("Exception : Element not found: #a\n   at Shop.T.Pays() in /src/T.cs:line 4", [("/src/T.cs", 4)]),
        ('  File "t.py", line 4, in t\n    pay()\n  File "p.py", line 9, in pay\n    go()\nException: Element not found: #a', [("t.py", 4), ("p.py", 9)]),
    ],
)  # fmt: skip
def test_lists_frames_outermost_first_in_every_language(text, frames):
    assert [list(each.lines) for each in read_failures(text)] == [frames]


@pytest.mark.parametrize("name", ["pages.py", "a copy.py"])
@pytest.mark.parametrize("style", ["auto", "short", "native"])
def test_follows_a_real_traceback_to_what_was_missing_and_not_to_what_was_disabled_or_stayed(style, name):
    script = parse_script(log("form-pages.py.txt"), "python", Path(name))
    assert failing_lookups(script, read_failures(log(f"form-pytest-{style}.txt"))) == (
        by("id", "save"),
        by("css selector", ".row"),
        by("css selector", "#:r1:"),
        by("name", "cancel"),
    )


@pytest.mark.parametrize(
    ("code", "lookup"),
    [
        ('page.click("#user")', pw('locator("#user")')),
        ('driver.find_element(By.ID, "user").click()', by("id", "user")),
        ('page.click("#username")', None),
        ('page.click("#user a")', None),
    ],
)
def test_a_bare_selector_matches_either_tool_exactly(code, lookup):
    found = failing_lookups(parse_script(code, "python"), read_failures("Element not found: #user"))
    assert found == ((lookup,) if lookup else ())


def test_the_traceback_tells_which_of_two_selenium_chains_failed():
    code = 'driver.find_element(By.ID, "a").find_element(By.NAME, "q").click()\ndriver.find_element(By.ID, "b").find_element(By.NAME, "q").click()\n'
    text = 'File "t.py", line 2, in t\nNoSuchElementException: Message: no such element: Unable to locate element: {"method":"css selector","selector":"[name="q"]"}'
    (lookup,) = failing_lookups(parse_script(code, "python", Path("t.py")), read_failures(text))
    assert lookup.calls == by("id", "b").calls + by("name", "q").calls


REAL_LINES = [line for name in [*CAPTURED, "form-pytest-auto.txt"] for line in log(name).splitlines()]
CUT_LINES = st.builds(lambda line, at, tail: line[:at] + tail, st.sampled_from(REAL_LINES), st.integers(0, 160), st.text(max_size=3))  # fmt: skip


@given(st.lists(st.sampled_from(REAL_LINES) | CUT_LINES | st.text(), max_size=30))
def test_shuffled_and_cut_logs_read_the_same_in_colour_and_never_raise(lines):
    text = "\n".join(lines).replace("\x1b", "").replace("\ufeff", "")
    failures = read_failures(text)
    assert read_failures(DRESSINGS["colour"](text)) == failures
    failing_lookups(parse_script(log("form-pages.py.txt"), "python", Path("pages.py")), failures)


@given(
    st.text(st.characters(categories=["L", "N", "P", "S"]) | st.just(" "), min_size=1)
    .map(str.strip)
    .filter(bool)
)
def test_any_text_in_a_locator_is_read_back(text):
    quoted = '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'
    ((lookup, kind),) = read(f"TimeoutError: x\nCall log:\n  - waiting for get_by_test_id({quoted})\n")
    assert (lookup.calls[0].arguments, kind) == ((text,), "missing")


def test_reads_standard_error_as_windows_powershell_wraps_it():
    text = """node : Error: Element not found: #save
At line:1 char:1
+ node test.js 2>&1 | Out-File -Encoding utf8 log.txt
    + CategoryInfo          : NotSpecified: (Error: Element not found: #save:String) [], RemoteException
    + FullyQualifiedErrorId : NativeCommandError
"""
    assert read(text) == [(pw('locator("#save")'), "missing")]


@pytest.mark.parametrize("times", ["×", "├ù", "Ã—", "?", "\\xd7"])
def test_a_garbled_count_does_not_turn_a_found_element_into_a_missing_one(times):
    text = f'Call log:\n  - waiting for locator("#a")\n    9 {times} locator resolved to <button disabled>'
    assert read(text) == [(pw('locator("#a")'), "not_actionable")]


def test_an_enormous_line_does_not_hide_the_failure_after_it():
    lines = ["strict mode violation: " * 50_000, "waiting for locator(" + "(" * 3000 + ")" * 3001]
    assert read("\n".join([*lines, "Error: Element not found: #save"]))[-1] == (
        pw('locator("#save")'),
        "missing",
    )
