"""Valid repairs of generated scripts pass, and fail once any one other thing changes."""

from typing import NamedTuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from surefoot.guard.judging import judge
from surefoot.source.scripts import parse_script


class Style(NamedTuple):
    language: str
    frame: str
    locator: str
    binding: str
    steps: tuple[str, str, str]
    wait: str


STYLES = {
    "playwright-python": Style("python", "def test_a(page):\n%s\n", 'page.locator("#%s")', "%s = %s", ("{}.click()", '{}.fill("{}")', 'expect({}).to_have_text("{}")'), "page.wait_for_timeout(50)"),
    "playwright-typescript": Style("typescript", "test('a', async ({ page }) => {\n%s\n});\n", "page.locator('#%s')", "const %s = %s;", ("await {}.click();", "await {}.fill('{}');", "await expect({}).toHaveText('{}');"), "await page.waitForLoadState();"),
    "playwright-csharp": Style("csharp", "class T { [Test] public async Task A() {\n%s\n} }\n", 'Page.Locator("#%s")', "var %s = %s;", ("await {}.ClickAsync();", 'await {}.FillAsync("{}");', 'await Expect({}).ToHaveTextAsync("{}");'), "await Page.WaitForTimeoutAsync(50);"),
    "playwright-java": Style("java", "class T { @Test void a() {\n%s\n} }\n", 'page.locator("#%s")', "Locator %s = %s;", ("{}.click();", '{}.fill("{}");', 'assertThat({}).hasText("{}");'), "page.waitForLoadState();"),
    "selenium-python": Style("python", "def test_a(driver):\n%s\n", 'driver.find_element(By.ID, "%s")', "%s = %s", ("{}.click()", '{}.send_keys("{}")', 'assert {}.text == "{}"'), "time.sleep(1)"),
    "selenium-java": Style("java", "class T { @Test void a() {\n%s\n} }\n", 'driver.findElement(By.id("%s"))', "WebElement %s = %s;", ("{}.click();", '{}.sendKeys("{}");', 'assertEquals("{1}", {0}.getText());'), "Thread.sleep(50);"),
}  # fmt: skip
WORKING = ["username", "use", "user-2", "save"]


class Line(NamedTuple):
    kind: int
    element: str
    value: str
    is_named: bool
    waits: bool


def lines(elements, kinds=(0, 1, 2)):
    return st.builds(Line, st.sampled_from(kinds), st.sampled_from(elements), st.sampled_from("ab"), st.booleans(), st.booleans())  # fmt: skip


def script(style, steps, *, repaired):
    code = []
    for at, step in enumerate(steps):
        locator = style.locator % ("account" if repaired and step.element == "user" else step.element)
        if repaired and step.waits:
            code.append(style.wait)
        if step.is_named != (repaired and step.waits):
            code.append(style.binding % (f"e{at}", locator))
            locator = f"e{at}"
        code.append(style.steps[step.kind].format(locator, step.value))
    return parse_script(style.frame % "\n".join(f"    {line}" for line in code), style.language)


@pytest.mark.parametrize("name", STYLES)
@settings(max_examples=20)
@given(st.tuples(lines(["user"]), lines(WORKING, [2]), st.lists(lines([*WORKING, "user"]), max_size=5)).flatmap(lambda drawn: st.permutations([*drawn[:2], *drawn[2]])))  # fmt: skip
def test_changing_any_one_working_locator_value_or_assertion_in_a_valid_repair_is_rejected(name, steps):
    original = script(STYLES[name], steps, repaired=False)

    def rules(changed):
        verdict = judge(original, script(STYLES[name], changed, repaired=True), "Element not found: #user")
        return {each.rule for each in verdict.offences}

    assert rules(steps) == set()
    for at, step in enumerate(steps):
        changes = [[], [step._replace(kind=(step.kind + 1) % 3)]]
        if step.kind:
            changes.append([step._replace(value="other")])
        if step.element != "user":
            changes += [
                [step._replace(element=each)] for each in ("new", "user", *WORKING) if each != step.element
            ]
        for change in changes:
            assert rules([*steps[:at], *change, *steps[at + 1 :]]) - {"syntax_error"}
