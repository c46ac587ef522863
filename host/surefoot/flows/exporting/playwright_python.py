"""A flow as a pytest test on Playwright."""

from collections.abc import Sequence

from surefoot.dialects import literals, playwright
from surefoot.flows.exporting.plan import Exported, Move, Section, moves_of, write_moves
from surefoot.flows.exporting.playwright import Statements, Syntax, page_name
from surefoot.flows.exporting.playwright_python_functions import DEFINITIONS
from surefoot.flows.exporting.source import Values, base_url_of, python_block, python_module, used
from surefoot.flows.steps import OpenTab, Select
from surefoot.settings import load_settings

_OPENINGS = {"tab": "tab = follow_tabs(page)", "settle": "watch_work(page)"}


def write(sections: Sequence[Section], files: str) -> Exported:
    base_url, settings = base_url_of(sections), load_settings()
    named = {0}

    def lines(move: Move) -> list[str]:
        page, code = (
            page_name(move.step.tab),
            Statements(_SYNTAX, Values(move.section, base_url), settings).of(move),
        )
        if isinstance(move.step, OpenTab):
            code.insert(0, f"{page} = page.context.new_page()")
        elif move.step.tab not in named:
            code.insert(0, f"{page} = tab({move.step.tab})")
        named.add(move.step.tab)
        return code

    body, warnings = write_moves(
        moves_of(sections), lines, lambda message: f"pytest.fail({literals.python(message)})"
    )
    body = used(_OPENINGS, "\n".join(body)) + body
    text = python_module(
        sections, files, imports=_imports, definitions=DEFINITIONS, parameter="page: Page", body=body
    )
    return Exported(text, warnings)


def _options(step: Select, chosen: list[str]) -> str:
    return f"{step.by}={chosen[0] if len(chosen) == 1 else '[' + ', '.join(chosen) + ']'}"


def _imports(code: str) -> list[str]:
    names = used({name: name for name in ("Error", "Page", "expect", "sync_playwright")}, code)
    return [f"from playwright.sync_api import {', '.join(names)}"]


_SYNTAX = Syntax(
    style=playwright.PYTHON,
    statement="{}",
    awaited="{}",
    block=python_block,
    answers="{}",
    options=_options,
    file="FILES / {}",
    wait_for_address="wait_for_url(lambda url: without_query(url) == without_query({}))",
    size='{{"width": {}, "height": {}}}',
    either="{}.or_({})",
)
