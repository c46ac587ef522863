"""A flow as a spec for @playwright/test."""

from textwrap import indent

from surefoot.dialects import playwright
from surefoot.dialects.literals import typescript
from surefoot.flows.exporting.plan import Exported, Move, write_moves
from surefoot.flows.exporting.playwright import Calls, page_name
from surefoot.flows.exporting.source import Values, by_name, used
from surefoot.flows.flow import QUERY, Flow
from surefoot.flows.steps import OpenTab, Select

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
  actionTimeout: 10_000,
});"""
_FUNCTIONS = """
function withoutQuery(url: string) {
  return url.replace(/QUERY/g, '');
}

function variable(name: string, fallback?: string): string {
  const value = process.env[name] ?? fallback;
  if (value === undefined) throw new Error(`Set the environment variable ${name}.`);
  return value;
}

function absolute(url: string): string {
  if (URL.canParse(url)) return url;
  return url.startsWith('/') && !url.startsWith('//') ? BASE_URL + url : new URL(url, BASE_URL + '/').href;
}

/** Returns a function that waits for a tab. Tabs count from 0, in the order of opening. */
function followTabs(page: Page): (number: number) => Promise<Page> {
  const tabs = [page];
  page.context().on('page', (opened) => tabs.push(opened));
  return async (number) => {
    await expect.poll(() => tabs.length).toBeGreaterThan(number);
    return tabs[number];
  };
}

/** Expects a dialog for each answer: true accepts, false dismisses, and text goes into a prompt. */
async function answering(page: Page, answers: (boolean | string)[], action: () => Promise<void>) {
  const left = [...answers];
  const respond = (dialog: Dialog) => {
    const answer = left.shift() ?? false;
    if (answer === false) return dialog.dismiss();
    return dialog.accept(answer === true ? dialog.defaultValue() : answer);
  };
  page.on('dialog', respond);
  await action();
  await expect.poll(() => left.length).toBe(0);
  page.off('dialog', respond);
}
"""
_PLAYWRIGHT_NAMES = {"Dialog": "type Dialog", "expect": "expect", "Page": "type Page", "test": "test"}


def write(flow: Flow, files: str) -> Exported:
    values = Values(flow, playwright.TYPESCRIPT, "variable({})", "variable({}, {})")
    wait_for_address = "waitForURL((url) => withoutQuery(url.href) === withoutQuery({}))"
    calls = Calls(playwright.TYPESCRIPT, values, _options, "fileNamed({})", wait_for_address)
    named = {0}

    def lines(move: Move) -> list[str]:
        page = page_name(move.step.tab)
        code = [f"await {call};" for call in calls.of(move.step)]
        if move.answers and code:
            answers = ", ".join(map(values.answer, move.answers))
            opening = f"await answering({page}, [{answers}], async () => {{"
            code = [opening, *(f"  {line}" for line in code), "});"]
        if move.step.tab not in named:
            source = "page.context().newPage()" if isinstance(move.step, OpenTab) else f"tab({move.step.tab})"
            code.insert(0, f"const {page} = await {source};")
        named.add(move.step.tab)
        return code

    body, warnings = write_moves(flow, lines, lambda message: f"throw new Error({typescript(message)});")
    body = used({"tab": "const tab = followTabs(page);"}, "\n".join(body)) + body
    statements = indent("\n".join(body), "  ")
    test = f"test({typescript(flow.name)}, async ({{ page }}) => {{\n{statements}\n}});"
    definitions = {
        "BASE_URL": f"const BASE_URL = (process.env.BASE_URL ?? {typescript(flow.base_url)})"
        r".replace(/\/+$/, '');",
        "fileNamed": "const fileNamed = (name: string) => "
        f"path.resolve(path.dirname(test.info().file), {typescript(files)}, name);",
        **by_name(_FUNCTIONS.replace("QUERY", QUERY)),
    }
    code = "\n\n".join([_BROWSER, *used(definitions, test), test])
    imports = f"import {{ {', '.join(used(_PLAYWRIGHT_NAMES, code))} }} from '@playwright/test';"
    return Exported(f"{_NODE_IMPORTS}\n{imports}\n\n{code}\n", warnings)


def _options(step: Select, chosen: list[str]) -> str:
    options = [f"{{ {step.by}: {each} }}" for each in chosen]
    return options[0] if len(options) == 1 else f"[{', '.join(options)}]"
