// Follows the requests and timers that an action starts, because they may bring the next screen.
//
// Work is the action's if it starts just after an input, or just after other work of the action ends. Work that
// background work starts is background too, so a page that polls is not taken for one that loads.
//
// The action's work is also owed, as a save may depend on it, until it repeats what led to it: then it is a poll.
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
  // A person gives up on anything but a save after this long.
  const LONGEST_OWED_MS = 5000;
  const [later, cancel, now] = [setTimeout.bind(window), clearTimeout.bind(window), Date.now];

  /** @type {Activity} */
  let state = {
    open: new Set(),
    owed: new Set(),
    seen: new Set(),
    endless: new Set(),
    screen: [],
    actedOn: null,
    causedAt: now(),
    owedAt: 0,
    later,
  };
  try {
    state = Reflect.get(top ?? window, KEY) ?? state;
  } catch {
    // Only frames of one origin share it.
  }
  Object.defineProperty(window, KEY, { value: state });

  /** @type {Work["cause"]} */
  let cause = null;
  /** @type {Work["lineage"]} */
  let lineage = [];
  let [causeEnd, inBackground, inPoll] = [0, false, false];
  /** @type {(given: Work["cause"], owing?: Work["lineage"]) => void} */
  const resume = (given, owing) => {
    if (given === "input") state.causedAt = now() + REACTION_MS;
    if (owing) [lineage, state.owedAt] = [owing, now() + REACTION_MS];
    if (!owing && !inPoll) later(() => (inPoll = false));
    if (!given && !inBackground) later(() => (inBackground = false));
    [inBackground, inPoll] = [!given, !owing];
    if (!given) return;
    cause = cause === "input" ? cause : given;
    cancel(causeEnd);
    causeEnd = later(() => (cause = null), REACTION_MS);
  };
  /** @type {(kind: Work["kind"], name: unknown, options?: WorkOptions) => Work} */
  const begin = (kind, name, options = {}) => {
    const { counts = true, repeats = false, mayBeOwed = true, follows = false, save, delay = 0 } = options;
    const isLoading = kind === "request" && document.readyState !== "complete";
    /** @type {Work} */
    const work = {
      kind,
      name,
      window,
      cause: cause ?? (isLoading ? "load" : null),
      repeats,
      lineage: follows ? lineage : [...lineage, save ?? name],
      isSave: save !== undefined,
      since: now(),
      delay,
    };
    if (counts && !inBackground && work.cause && (kind === "request" || work.cause === "input")) {
      work.repeats ||= state.seen.has(name);
      state.seen.add(name);
      state.open.add(work);
    }
    const isNew = !(inPoll || lineage.includes(save ?? name) || state.endless.has(name));
    if (mayBeOwed && cause === "input" && isNew && delay <= LONGEST_OWED_MS) {
      state.owed.add(work);
      if (kind === "request" && !work.isSave) later(() => state.owed.delete(work), LONGEST_OWED_MS);
    }
    return work;
  };
  const drop = (/** @type {Work} */ work) => {
    state.open.delete(work);
    state.owed.delete(work);
  };
  const wake = (/** @type {Work} */ work) =>
    state.owed.has(work)
      ? resume(work.cause, work.lineage)
      : resume(state.open.has(work) ? work.cause : null);
  const end = (/** @type {Work} */ work) => {
    wake(work);
    drop(work);
  };
  /** @type {(url: any, options?: WorkOptions) => Work} */
  const request = (url, options) =>
    begin("request", String(url?.url ?? url).replace(/[?#].*|\d+/g, ""), options);
  /** @type {(method: unknown, url: any, body: unknown) => unknown} What tells a save from others. */
  const saveOf = (method, url, body) => {
    if (/^(get|head)$/i.test(String(method ?? "get"))) return undefined;
    return body && typeof body === "object" ? Symbol() : [method, url?.url ?? url, body].join(" ");
  };
  /** @type {(owner: any, name: string, around: (real: Function, given: any[], self: any) => unknown) => void} */
  const wrap = (owner, name, around) => {
    if (typeof owner[name] !== "function") return;
    owner[name] = new Proxy(owner[name], {
      apply: (real, self, given) =>
        around((/** @type {unknown[]} */ ...rest) => Reflect.apply(real, self, rest), given, self),
    });
  };

  const inputs = ["pointerover", "pointerdown", "pointerup", "click", "keydown", "keyup", "drop", "popstate"];
  for (const type of inputs)
    addEventListener(type, (event) => event.isTrusted && resume("input", [type]), true);
  // Replay itself sends these for lists, dates and scrolling.
  for (const type of ["input", "change", "surefoot-input"])
    addEventListener(type, () => resume("input", [type]), true);
  addEventListener("load", () => resume("load"));
  addEventListener("pagehide", () => {
    for (const work of [...state.open, ...state.owed]) if (work.window === window) drop(work);
  });

  const timers = new Map();
  /** @type {number | null} The delay of the timer that this task has just cleared. */
  let cleared = null;
  for (const name of ["setTimeout", "setInterval"]) {
    wrap(window, name, (real, [callback, delay, ...rest]) => {
      if (typeof callback !== "function") return real(callback, delay, ...rest);
      const [repeats, ms] = [name === "setInterval", Number(delay) || 0];
      const longest = cleared === ms ? LONGEST_RESTARTED_MS : LONGEST_TIMER_MS;
      const work = begin("timer", ms, { counts: ms <= longest, repeats, mayBeOwed: !repeats, delay: ms });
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
      drop(work);
      cleared = ms;
      queueMicrotask(() => (cleared = null));
      return real(id);
    });
  }

  /** @type {(work: Work, promise: Promise<unknown>) => Promise<unknown>} */
  const until = (work, promise) => promise.finally(() => end(work));
  wrap(window, "fetch", (real, given) => {
    const [url, options] = given;
    const save = saveOf(options?.method ?? url?.method, url, options?.body);
    // The browser sees a keepalive request through by itself.
    return until(request(url, { save, mayBeOwed: !options?.keepalive }), real(...given));
  });
  for (const name of ["arrayBuffer", "blob", "json", "text"])
    wrap(Response.prototype, name, (real, _, { url }) =>
      until(request(`body of ${url}`, { follows: true }), real()),
    );
  const addresses = new WeakMap();
  wrap(XMLHttpRequest.prototype, "open", (real, given, xhr) => {
    drop(addresses.get(xhr)?.work);
    addresses.set(xhr, { method: given[0], url: given[1] });
    return real(...given);
  });
  wrap(XMLHttpRequest.prototype, "send", (real, given, xhr) => {
    const address = addresses.get(xhr) ?? {};
    const work = request(address.url, { save: saveOf(address.method, address.url, given[0]) });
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
    // Not every message gets an answer.
    const work = request(socket.url, { repeats: true, mayBeOwed: false });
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
