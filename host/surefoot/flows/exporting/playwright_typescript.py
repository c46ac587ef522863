"""A flow as a spec for @playwright/test."""

from collections.abc import Sequence
from textwrap import indent

from surefoot.dialects import playwright
from surefoot.dialects.literals import typescript
from surefoot.flows.exporting.page_scripts import IN_TYPESCRIPT
from surefoot.flows.exporting.plan import Exported, Move, Section, moves_of, write_moves
from surefoot.flows.exporting.playwright import Statements, Syntax, page_name
from surefoot.flows.exporting.playwright_typescript_functions import DEFINITIONS
from surefoot.flows.exporting.source import Values, base_url_of, used
from surefoot.flows.steps import OpenTab, Select
from surefoot.settings import load_settings

_NODE_IMPORTS = "import { existsSync } from 'node:fs';\nimport path from 'node:path';"
_BROWSER = """\
// An installed Chrome or Chromium, or else Playwright's. If your config chooses the browser, delete this.
const folders = (process.env.PATH ?? '').split(path.delimiter);
const installed = ['google-chrome', 'google-chrome-stable', 'chromium', 'chromium-browser']
  .flatMap((name) => folders.map((folder) => path.join(folder, name)))
  .find((file) => existsSync(file));
test.use({
  launchOptions: { executablePath: process.env.BROWSER_PATH || installed },
  viewport: { width: 1280, height: 900 },
  actionTimeout: TIMEOUT,
  navigationTimeout: 3 * TIMEOUT,
});"""
_NO_LIMIT = "test.setTimeout(0); // Each step has its own limit."
_TYPES = ("Dialog", "JSHandle", "Locator", "Page")
_PLAYWRIGHT_NAMES = {"expect": "expect", "test": "test", **{name: f"type {name}" for name in _TYPES}}
_OPENINGS = {
    "tab": "const tab = followTabs(page);",
    "settle": "await page.context().addInitScript(WATCH_WORK);",
}


def write(sections: Sequence[Section], files: str) -> Exported:
    base_url, settings = base_url_of(sections), load_settings()
    named = {0}

    def lines(move: Move) -> list[str]:
        values = Values(move.section, base_url, playwright.TYPESCRIPT, "variable({})", "variable({}, {})")
        code = Statements(_SYNTAX, values, settings).of(move)
        if move.step.tab not in named:
            source = "page.context().newPage()" if isinstance(move.step, OpenTab) else f"tab({move.step.tab})"
            code.insert(0, f"const {page_name(move.step.tab)} = await {source};")
        named.add(move.step.tab)
        return code

    body, warnings = write_moves(
        moves_of(sections), lines, lambda message: f"throw new Error({typescript(message)});"
    )
    body = [_NO_LIMIT, *used(_OPENINGS, "\n".join(body)), *body]
    statements = indent("\n".join(body), "  ")
    test = f"test({typescript(sections[-1].flow.name)}, async ({{ page }}) => {{\n{statements}\n}});"
    definitions = {
        "BASE_URL": f"const BASE_URL = (process.env.BASE_URL ?? {typescript(base_url)})"
        r".replace(/\/+$/, '');",
        "fileNamed": "const fileNamed = (name: string) => "
        f"path.resolve(path.dirname(test.info().file), {typescript(files)}, name);",
        **DEFINITIONS,
        **IN_TYPESCRIPT,
    }
    code = "\n\n".join(["const TIMEOUT = 10_000;", _BROWSER, *used(definitions, test), test])
    imports = f"import {{ {', '.join(used(_PLAYWRIGHT_NAMES, code))} }} from '@playwright/test';"
    return Exported(f"{_NODE_IMPORTS}\n{imports}\n\n{code}\n", warnings)


def _block(function: str, arguments: Sequence[str], name: str, lines: Sequence[str]) -> list[str]:
    opening = f"await {function}({', '.join(arguments)}, async ({name}) => {{"
    return [opening, *(f"  {line}" for line in lines), "});"]


def _options(step: Select, chosen: list[str]) -> str:
    options = [f"{{ {step.by}: {each} }}" for each in chosen]
    return options[0] if len(options) == 1 else f"[{', '.join(options)}]"


_SYNTAX = Syntax(
    style=playwright.TYPESCRIPT,
    statement="await {};",
    awaited="(await {})",
    block=_block,
    answers="[{}]",
    options=_options,
    file="fileNamed({})",
    wait_for_address="waitForURL((url) => withoutQuery(url.href) === withoutQuery({}))",
    size="{{ width: {}, height: {} }}",
    either="{}.or({})",
)
