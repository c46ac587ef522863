"""A flow as a pytest test on Playwright."""

from surefoot.dialects import literals, playwright
from surefoot.flows.exporting.plan import Exported, Move, write_moves
from surefoot.flows.exporting.playwright import Calls, page_name
from surefoot.flows.exporting.source import Values, by_name, python_module, used
from surefoot.flows.flow import Flow
from surefoot.flows.steps import OpenTab, Select

_DEFINITIONS = by_name('''
@pytest.fixture
def page():
    """An installed Chrome or Chromium, or else Playwright's. With pytest-playwright, delete this."""
    with sync_playwright() as playwright:
        path = installed_browser()
        has_own = Path(playwright.chromium.executable_path).exists()
        browser = playwright.chromium.launch(
            executable_path=path,
            channel=None if path or has_own else "chrome",
            headless=not os.environ.get("HEADED"),
        )
        context = browser.new_context(viewport={"width": 1280, "height": 900})
        context.set_default_timeout(TIMEOUT * 1000)
        yield context.new_page()
        browser.close()

def follow_tabs(page):
    """Returns a function that waits for a tab. Tabs count from 0, in the order of opening."""
    tabs = [page]
    page.context.on("page", lambda opened: tabs.append(opened))

    def tab(number):
        while len(tabs) <= number:
            page.context.wait_for_event("page")
        return tabs[number]

    return tab

@contextmanager
def answering(page, *answers):
    """Expects a dialog for each answer: True accepts, False dismisses, and text goes into a prompt."""
    left = list(answers)

    def respond(dialog):
        answer = left.pop(0) if left else False
        if answer is False:
            dialog.dismiss()
        else:
            dialog.accept(dialog.default_value if answer is True else answer)

    page.on("dialog", respond)
    yield
    while left:
        page.wait_for_event("dialog")
    page.remove_listener("dialog", respond)
''')


def write(flow: Flow, files: str) -> Exported:
    values = Values(flow)
    wait_for_address = "wait_for_url(lambda url: without_query(url) == without_query({}))"
    calls = Calls(playwright.PYTHON, values, _options, "FILES / {}", wait_for_address)
    named = {0}

    def lines(move: Move) -> list[str]:
        page, code = page_name(move.step.tab), calls.of(move.step)
        if move.answers and code:
            answers = ", ".join(map(values.answer, move.answers))
            code = [f"with answering({page}, {answers}):", *(f"    {line}" for line in code)]
        if isinstance(move.step, OpenTab):
            code.insert(0, f"{page} = page.context.new_page()")
        elif move.step.tab not in named:
            code.insert(0, f"{page} = tab({move.step.tab})")
        named.add(move.step.tab)
        return code

    body, warnings = write_moves(flow, lines, lambda message: f"pytest.fail({literals.python(message)})")
    body = used({"tab": "tab = follow_tabs(page)"}, "\n".join(body)) + body
    text = python_module(
        flow, files, imports=_imports, definitions=_DEFINITIONS, parameter="page: Page", body=body
    )
    return Exported(text, warnings)


def _options(step: Select, chosen: list[str]) -> str:
    return f"{step.by}={chosen[0] if len(chosen) == 1 else '[' + ', '.join(chosen) + ']'}"


def _imports(code: str) -> list[str]:
    names = used({name: name for name in ("Page", "expect", "sync_playwright")}, code)
    return [f"from playwright.sync_api import {', '.join(names)}"]
