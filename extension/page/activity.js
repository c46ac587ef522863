// Follows the requests and timers that an action starts, because they may bring the next screen.
//
// Work is the action's if it starts just after an input, or just after other work of the action ends. Work that
// background work starts is background too, so a page that polls is not taken for one that loads.
//
// Replay also runs this file alone, before a page's own scripts. So it uses nothing from the other files.

/** @type {() => Activity} Starts watching at the first call in a document. */
function watchActivity() {
  const KEY = Symbol.for("surefoot.activity");
  if (Object.hasOwn(window, KEY)) return Reflect.get(window, KEY);
  // Frameworks react to an event a few tasks later.
  const REACTION_MS = 100;
  // Longer timers end sessions and refresh data. So do those that every input starts anew.
  const [LONGEST_TIMER_MS, LONGEST_RESTARTED_MS] = [15000, 1000];
  const [later, cancel, now] = [setTimeout.bind(window), clearTimeout.bind(window), Date.now];

  /** @type {Activity} */
  let state = { open: new Set(), seen: new Set(), screen: [], actedOn: null, causedAt: now(), later };
  try {
    state = Reflect.get(top ?? window, KEY) ?? state;
  } catch {
    // Only frames of one origin share it.
  }
  Object.defineProperty(window, KEY, { value: state });

  /** @type {Work["cause"]} */
  let cause = null;
  let [causeEnd, inBackground] = [0, false];
  const resume = (/** @type {Work["cause"]} */ given) => {
    if (given === "input") state.causedAt = now() + REACTION_MS;
    if (!given && !inBackground) later(() => (inBackground = false));
    inBackground = !given;
    if (!given) return;
    cause = cause === "input" ? cause : given;
    cancel(causeEnd);
    causeEnd = later(() => (cause = null), REACTION_MS);
  };
  /** @type {(kind: Work["kind"], name: unknown, options?: { counts?: boolean, repeats?: boolean }) => Work} */
  const begin = (kind, name, { counts = true, repeats = false } = {}) => {
    const isLoading = kind === "request" && document.readyState !== "complete";
    /** @type {Work} */
    const work = { kind, window, cause: cause ?? (isLoading ? "load" : null), repeats };
    if (counts && !inBackground && work.cause && (kind === "request" || work.cause === "input")) {
      work.repeats ||= state.seen.has(name);
      state.seen.add(name);
      state.open.add(work);
    }
    return work;
  };
  const wake = (/** @type {Work} */ work) => resume(state.open.has(work) ? work.cause : null);
  const end = (/** @type {Work} */ work) => {
    wake(work);
    state.open.delete(work);
  };
  /** @type {(url: any, options?: { repeats: boolean }) => Work} */
  const request = (url, options) =>
    begin("request", String(url?.url ?? url).replace(/[?#].*|\d+/g, ""), options);
  /** @type {(owner: any, name: string, around: (real: Function, given: any[], self: any) => unknown) => void} */
  const wrap = (owner, name, around) => {
    if (typeof owner[name] !== "function") return;
    owner[name] = new Proxy(owner[name], {
      apply: (real, self, given) =>
        around((/** @type {unknown[]} */ ...rest) => Reflect.apply(real, self, rest), given, self),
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
  /** @type {number | null} The delay of the timer that this task has just cleared. */
  let cleared = null;
  for (const name of ["setTimeout", "setInterval"]) {
    wrap(window, name, (real, [callback, delay, ...rest]) => {
      if (typeof callback !== "function") return real(callback, delay, ...rest);
      const [repeats, ms] = [name === "setInterval", Number(delay) || 0];
      const longest = cleared === ms ? LONGEST_RESTARTED_MS : LONGEST_TIMER_MS;
      const work = begin("timer", ms, { counts: ms <= longest, repeats });
      /** @this {unknown} @param {unknown[]} given */
      function fire(...given) {
        (repeats ? wake : end)(work);
        if (!repeats) timers.delete(id);
        return callback.apply(this, given);
      }
      const id = real(fire, delay, ...rest);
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
      queueMicrotask(() => (cleared = null));
      return real(id);
    });
  }

  /** @type {(work: Work, promise: Promise<unknown>) => Promise<unknown>} */
  const until = (work, promise) => promise.finally(() => end(work));
  wrap(window, "fetch", (real, given) => until(request(given[0]), real(...given)));
  for (const name of ["arrayBuffer", "blob", "json", "text"])
    wrap(Response.prototype, name, (real, _, { url }) => until(request(`body of ${url}`), real()));
  const addresses = new WeakMap();
  wrap(XMLHttpRequest.prototype, "open", (real, given, xhr) => {
    state.open.delete(addresses.get(xhr)?.work);
    addresses.set(xhr, { url: given[1] });
    return real(...given);
  });
  wrap(XMLHttpRequest.prototype, "send", (real, given, xhr) => {
    const address = addresses.get(xhr) ?? {};
    const work = request(address.url);
    address.work = work;
    const listening = new AbortController();
    const finish = () => {
      listening.abort();
      end(work);
    };
    const options = { capture: true, signal: listening.signal };
    xhr.addEventListener("readystatechange", () => xhr.readyState === xhr.DONE && finish(), options);
    try {
      return real(...given);
    } catch (error) {
      finish();
      throw error;
    }
  });
  wrap(WebSocket.prototype, "send", (real, given, socket) => {
    real(...given);
    const work = request(socket.url, { repeats: true }); // Not every message gets an answer.
    socket.addEventListener("message", () => end(work), { capture: true, once: true });
  });
  // Bundlers load the next screen's code like this.
  const LOADS = "script[src]:is(:not([type]), [type=module], [type$=javascript]), link[rel=modulepreload]";
  new MutationObserver((changes) => {
    if (cause !== "input") return;
    for (const node of changes.flatMap((each) => [...each.addedNodes])) {
      if (!(node instanceof Element && Element.prototype.matches.call(node, LOADS))) continue;
      const work = request(Reflect.get(node, "src") ?? Reflect.get(node, "href"), { repeats: true });
      for (const type of ["load", "error"]) node.addEventListener(type, () => end(work), { once: true });
    }
  }).observe(document, { childList: true, subtree: true });
  return state;
}
