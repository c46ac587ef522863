"""The functions that an exported Playwright spec may need, by name. They mirror those for Python."""

from surefoot.flows.exporting.source import by_name
from surefoot.flows.flow import QUERY

_SOURCE = r"""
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

/** Expects a dialog for each answer, and perhaps its text. True accepts, false dismisses, and text is typed. */
async function answering(page: Page, answers: [boolean | string, string?][], action: () => Promise<void>) {
  const said: string[] = [];
  const respond = (dialog: Dialog) => {
    const answer = answers[said.length]?.[0] ?? false;
    said.push(dialog.message());
    if (answer === false) return dialog.dismiss();
    return dialog.accept(answer === true ? dialog.defaultValue() : answer);
  };
  page.on('dialog', respond);
  await action();
  await expect.poll(() => said.length).toBeGreaterThanOrEqual(answers.length);
  page.off('dialog', respond);
  const words = (text: string) => text.trim().split(/\s+/);
  answers.forEach(([, wanted], place) => wanted && expect(words(said[place])).toEqual(words(wanted)));
}

/** Waits for requests, for timers of up to so many seconds, and then for that long a quiet. */
async function settle(page: Page, { quiet, timers }: { quiet: number; timers: number }) {
  const deadline = Date.now() + TIMEOUT;
  const isSettled = () => page.evaluate(IS_SETTLED, [quiet, timers]).catch(() => page.isClosed());
  while (Date.now() < deadline && !(await isSettled())) await pause(50);
}

function pause(milliseconds: number) {
  return new Promise((done) => setTimeout(done, milliseconds));
}

function inPage(source: string) {
  return new Function('element', 'argument', `return (${source})(element, argument)`) as (...given: any[]) => any;
}

/** Repeats a script in the page while it answers with a text, which says what is in the way. */
async function until(look: () => Promise<JSHandle>): Promise<JSHandle> {
  let answer!: JSHandle;
  await expect(async () => {
    answer = await look();
    const obstacle = await answer.jsonValue();
    if (typeof obstacle === 'string') throw new Error(obstacle);
  }).toPass({ timeout: TIMEOUT, intervals: [50] });
  return answer;
}

/** The element that these alternatives agree on. With a name, the first of them goes by that name. */
async function oneOf(locators: Locator[], rules: { name?: string; text?: string; firstBinds?: boolean; hidden?: boolean } = {}) {
  const answer = await until(async () => {
    const matches = await Promise.all(locators.map((each) => each.elementHandles()));
    if (!matches.flat().length) throw new Error(`Nothing matches ${locators}.`);
    return matches.flat()[0].evaluateHandle(AGREED, { matches, firstIsNamed: true, ...rules });
  });
  const [place, nth] = await answer.jsonValue();
  return locators[place].nth(nth);
}

/** The element that the pointer really hits, such as a styled checkbox's label, and where. */
async function aim(locator: Locator, purpose: string, spot?: number[], stay = false) {
  const answer = await until(async () => {
    const found = await locator.evaluateHandle(AIM, { purpose, spot, stay });
    // A menu or a toast stays while the pointer rests on it.
    if ((await found.jsonValue()) === 'The element is covered by what the pointer rests on.' && purpose !== 'drop') await locator.page().mouse.move(0, 0);
    return found;
  });
  const place = await answer.jsonValue();
  return place && { ...place, surface: (await answer.getProperty('surface')).asElement() };
}

async function click(locator: Locator, { spot, ...options }: { spot?: number[] } & Parameters<Locator['click']>[0] = {}) {
  const place = await aim(locator, 'click', spot);
  await place?.surface.click({ position: place.position, ...options });
}

async function pointOn(locator: Locator, purpose: string, spot?: number[], stay = false): Promise<[number, number]> {
  const place = await aim(locator, purpose, spot, stay);
  const box = await place?.surface.boundingBox();
  return box && [box.x + place.offset.x, box.y + place.offset.y];
}

async function hover(locator: Locator) {
  await locator.page().mouse.move(...(await pointOn(locator, 'hover')));
}

/** With points in between, as pages start a drag only after a few moves. */
async function moveThrough(page: Page, points: number[][]) {
  const parts = Math.max(1, Math.floor(12 / (points.length - 1)));
  for (const [index, [toX, toY]] of points.slice(1).entries()) {
    const [x, y] = points[index];
    for (let part = 1; part <= parts; part++) {
      await page.mouse.move(x + ((toX - x) * part) / parts, y + ((toY - y) * part) / parts);
      await pause(15);
    }
  }
}

async function drag(locator: Locator, goal: Locator, { spot, goalSpot }: { spot?: number[]; goalSpot?: number[] } = {}) {
  const { mouse } = locator.page();
  await aim(goal, 'drop', goalSpot);
  const [x, y] = await pointOn(locator, 'drag', spot);
  let end = await pointOn(goal, 'drop', goalSpot, true); // A sortable list shifts once the drag has begun.
  await mouse.move(x, y);
  await mouse.down();
  if (!end) {
    await mouse.move(x + 12, y, { steps: 3 });
    end = await pointOn(goal, 'drop', goalSpot);
  }
  await moveThrough(locator.page(), [[x, y], end]);
  await pause(100);
  await mouse.move(...end);
  await mouse.up();
}

async function dragBy(locator: Locator, way: number[][], { spot }: { spot?: number[] } = {}) {
  const { mouse } = locator.page();
  const [x, y] = await pointOn(locator, 'drag', spot);
  await mouse.move(x, y);
  await mouse.down();
  await moveThrough(locator.page(), [[x, y], ...way.map(([right, down]) => [x + right, y + down])]);
  await mouse.up();
}

async function scroll(locator: Locator, position: number[]) {
  await locator.evaluate(SCROLL, position);
}

/** Types over the field's text, key by key. */
async function fill(locator: Locator, text: string, { append = false, byKeys = false } = {}) {
  const { keyboard } = locator.page();
  const answer = await until(() => locator.evaluateHandle(START_TYPING, { text, append }));
  const start = await answer.jsonValue();
  if (!start) return;
  const field = await answer.getProperty('field');
  if (start.selectsByKeys) await keyboard.press('ControlOrMeta+a');
  if (!text && !append) await keyboard.press('Delete');
  // A tab or a line break must not act as a key, and an editor would indent each typed line.
  for (const [part, keys] of text.includes('\n') ? [[text]] : text.matchAll(/([ -~]+)|[^ -~]+/g)) await (keys ? keyboard.type(part) : keyboard.insertText(part));
  if (!append && !byKeys && (await field.evaluate(WAS_GARBLED, text).catch(() => false))) await keyboard.insertText(text);
}

/** Fails unless the control shows this afterwards. Its locator may no longer match by then. */
async function endingWith(locator: Locator, shows: string, text: string, action: (control: Locator) => Promise<void>) {
  const held = (await locator.elementHandle())!;
  await action(locator);
  // The step may have led to another page.
  const read = () => held.evaluate(SHOWS, { shows, text, ifAny: true }).catch(() => true);
  await expect.poll(read, { timeout: TIMEOUT }).toBe(true);
}

async function setChecked(locator: Locator, checked: boolean) {
  const text = String(checked);
  if ((await locator.evaluate(SHOWS, { shows: 'tick', text })) !== true) await endingWith(locator, 'tick', text, click);
}

async function expectChecked(locator: Locator, checked: boolean) {
  await until(() => locator.evaluateHandle(SHOWS, { shows: 'tick', text: String(checked) }));
}

async function expectSelected(locator: Locator, by: string, option: string | number, selected: boolean) {
  await until(() => locator.evaluateHandle(IS_CHOSEN, { by, option, selected }));
}
"""
DEFINITIONS = by_name(_SOURCE.replace("QUERY", QUERY))
