"""Follows, in the page, the requests and timers that an action starts: they may bring the next screen.

Work is the action's if it starts just after an input, or just after other work of the action ends. Work that
background work starts is background too, so a page that polls is not taken for one that loads.
"""

from contextlib import suppress
from typing import Literal

import msgspec
from msgspec import Struct
from selenium.common import WebDriverException
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.remote.webelement import WebElement

from surefoot.browsers.via_selenium import SeleniumFrame
from surefoot.errors import BrowserError
from surefoot.flows.replaying.in_page import UNSHADOWED


class Work(Struct, frozen=True):
    kind: Literal["request", "timer"]
    cause: Literal["input", "load"]
    repeats: bool
    """It is not the first of its kind since the last action, so there may be no end to them."""


class Activity(Struct, frozen=True, rename="camel"):
    work: tuple[Work, ...]
    quiet_seconds: float
    """Since the page came, or an input or its work could last have started more."""
    is_old: bool
    """The element stood on the page before the last action."""
    was_acted_on: bool


_WATCHER = """(() => {
  const KEY = Symbol.for("surefoot.activity");
  if (Object.hasOwn(window, KEY)) return window[KEY];
  // Frameworks react to an event a few tasks later.
  const REACTION_MS = 100;
  // Longer timers end sessions and refresh data. So do those that every input starts anew.
  const [LONGEST_TIMER_MS, LONGEST_RESTARTED_MS] = [15000, 1000];
  const [later, cancel, now] = [setTimeout.bind(window), clearTimeout.bind(window), Date.now];

  let state = {open: new Set(), seen: new Set(), screen: [], causedAt: now(), later};
  try { state = top[KEY] ?? state } catch {}  // Frames of one origin share it.
  Object.defineProperty(window, KEY, {value: state});

  let [cause, causeEnd, inBackground] = [null, 0, false];
  const resume = (given) => {
    if (given === "input") state.causedAt = now() + REACTION_MS;
    if (!given && !inBackground) later(() => { inBackground = false });
    inBackground = !given;
    if (!given) return;
    cause = cause === "input" ? cause : given;
    cancel(causeEnd);
    causeEnd = later(() => { cause = null }, REACTION_MS);
  };
  const begin = (kind, name, {counts = true, repeats = false} = {}) => {
    const isLoading = kind === "request" && document.readyState !== "complete";
    const work = {kind, window, cause: cause ?? (isLoading ? "load" : null)};
    if (counts && !inBackground && work.cause && (kind === "request" || work.cause === "input")) {
      work.repeats = repeats || state.seen.has(name);
      state.seen.add(name);
      state.open.add(work);
    }
    return work;
  };
  const wake = (work) => resume(state.open.has(work) ? work.cause : null);
  const end = (work) => { wake(work); state.open.delete(work) };
  const request = (url, options) =>
    begin("request", String(url?.url ?? url).replace(/[?#].*|\\d+/g, ""), options);
  const wrap = (owner, name, around) => {
    if (typeof owner[name] !== "function") return;
    owner[name] = new Proxy(owner[name], {
      apply: (real, self, given) => around((...rest) => Reflect.apply(real, self, rest), given, self),
    });
  };

  const inputs = ["pointerover", "pointerdown", "pointerup", "click", "keydown", "keyup", "drop", "popstate"];
  for (const type of inputs) addEventListener(type, (event) => event.isTrusted && resume("input"), true);
  // Replay itself sends these for lists and dates.
  for (const type of ["input", "change"]) addEventListener(type, () => resume("input"), true);
  addEventListener("load", () => resume("load"));
  addEventListener("pagehide", () => {
    for (const work of state.open) if (work.window === window) state.open.delete(work);
  });

  const timers = new Map();
  let cleared = null;
  for (const name of ["setTimeout", "setInterval"]) {
    wrap(window, name, (real, [callback, delay, ...rest]) => {
      if (typeof callback !== "function") return real(callback, delay, ...rest);
      const [repeats, ms] = [name === "setInterval", Number(delay) || 0];
      const longest = cleared === ms ? LONGEST_RESTARTED_MS : LONGEST_TIMER_MS;
      const work = begin("timer", ms, {counts: ms <= longest, repeats});
      const id = real(function (...given) {
        (repeats ? wake : end)(work);
        if (!repeats) timers.delete(id);
        return callback.apply(this, given);
      }, delay, ...rest);
      timers.set(id, [work, ms]);
      return id;
    });
  }
  for (const name of ["clearTimeout", "clearInterval"]) {
    wrap(window, name, (real, [id]) => {
      const [work, ms] = timers.get(id) ?? [];
      timers.delete(id);
      state.open.delete(work);
      cleared = ms;
      queueMicrotask(() => { cleared = null });
      return real(id);
    });
  }

  const until = (work, promise) => promise.finally(() => end(work));
  wrap(window, "fetch", (real, given) => until(request(given[0]), real(...given)));
  for (const name of ["arrayBuffer", "blob", "json", "text"])
    wrap(Response.prototype, name, (real, _, {url}) => until(request(`body of ${url}`), real()));
  const addresses = new WeakMap();
  wrap(XMLHttpRequest.prototype, "open", (real, given, xhr) => {
    state.open.delete(addresses.get(xhr)?.work);
    addresses.set(xhr, {url: given[1]});
    return real(...given);
  });
  wrap(XMLHttpRequest.prototype, "send", (real, given, xhr) => {
    const address = addresses.get(xhr) ?? {};
    const work = (address.work = request(address.url));
    const listening = new AbortController();
    const finish = () => { listening.abort(); end(work) };
    const options = {capture: true, signal: listening.signal};
    xhr.addEventListener("readystatechange", () => xhr.readyState === xhr.DONE && finish(), options);
    try { return real(...given) } catch (error) { finish(); throw error }
  });
  wrap(WebSocket.prototype, "send", (real, given, socket) => {
    real(...given);
    const work = request(socket.url, {repeats: true});  // Not every message gets an answer.
    socket.addEventListener("message", () => end(work), {capture: true, once: true});
  });
  // Bundlers load the next screen's code like this.
  const LOADS = "script[src]:is(:not([type]), [type=module], [type$=javascript]), link[rel=modulepreload]";
  new MutationObserver((changes) => {
    if (cause !== "input") return;
    for (const node of changes.flatMap((each) => [...each.addedNodes])) {
      if (!(node instanceof Element && Element.prototype.matches.call(node, LOADS))) continue;
      const work = request(node.src ?? node.href, {repeats: true});
      for (const type of ["load", "error"]) node.addEventListener(type, () => end(work), {once: true});
    }
  }).observe(document, {childList: true, subtree: true});
  return state;
})()"""

# A screen that is drawn again, with a spinner, has new elements that look like the old ones.
_SCREEN = f"""{UNSHADOWED}
  const state = {_WATCHER};
  const looksOf = (each) => [read(each, "localName"), read(each, "id"), call(each, "getAttribute", "name"),
    read(each, "childElementCount") < 4 && read(each, "textContent").slice(0, 80)].join();
  const isOld = (element, looks = looksOf(element)) =>
    state.screen.some(([each, was]) => each === element || (was === looks && !read(each, "isConnected")));"""

_ACTIVITY = f"""(element) => {{{_SCREEN}
  return {{
    work: [...state.open].map(({{kind, cause, repeats}}) => ({{kind, cause, repeats}})),
    quietSeconds: (Date.now() - state.causedAt) / 1000,
    isOld: Boolean(element) && isOld(element),
    wasActedOn: Boolean(element) && state.actedOn === element,
  }};
}}"""

_BEFORE_ACTING = f"""(element) => {{{_SCREEN}
  if (!element || !isOld(element)) state.open.clear();  // The screen that it was to bring has come.
  [state.screen, state.seen, state.actedOn] = [[], new Set(), element];
  const roots = [document];
  try {{ roots[0] = top.document }} catch {{}}
  while (roots.length) {{
    for (const each of roots.pop().querySelectorAll("*")) {{
      const inner = read(each, "localName") === "iframe" ? each.contentDocument : read(each, "shadowRoot");
      if (inner) roots.push(inner);
      const isShown = call(each, "checkVisibility", {{visibilityProperty: true}});
      if (isShown && !call(each, "matches", ":disabled")) state.screen.push([each, looksOf(each)]);
    }}
  }}
}}"""


def watch_new_pages(driver: WebDriver) -> None:
    """In this tab, from before a page's own scripts. Elsewhere the watching starts at the first look."""
    with suppress(WebDriverException, RuntimeError):  # A remote endpoint may not pass the command on.
        driver.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": _WATCHER})


def activity_around(frame: SeleniumFrame, element: WebElement | None) -> Activity:
    if (answer := frame.evaluate(_ACTIVITY, element)) is None:
        raise BrowserError("The page could not be read: it opened a dialog.")
    return msgspec.convert(answer, Activity)


def note_screen(frame: SeleniumFrame, element: WebElement | None) -> None:
    """Just before an action on the element."""
    frame.evaluate(_BEFORE_ACTING, element)


def noting_screen(function: str) -> str:
    """Both in one round trip, for a page that soon replaces the element. It takes [element, argument]."""
    return f"([element, argument]) => (({_BEFORE_ACTING})(element), ({function})(argument))"


def note_screen_at_focus(frame: SeleniumFrame) -> None:
    frame.evaluate(f"() => ({_BEFORE_ACTING})(document.activeElement)", None)


def write_off_work(frame: SeleniumFrame) -> None:
    """What has outlasted one step's time, and whatever it starts, holds up no later step."""
    frame.evaluate(f"() => {_WATCHER}.open.clear()", None)
