// Tells whether the page is loading, and whether an element was already there before replay's last action.

/** @type {() => string} A sentence, or "" if the page is ready. */
function loadingReason() {
  if (browserErrorCode() !== null) return "The browser shows an error page.";
  const isBusy =
    document.readyState !== "complete" || allFitting(document, "[aria-busy=true]").some(isRendered);
  return isBusy ? "The page is still loading." : "";
}

/** @type {(element: Element) => string} A screen that is drawn again has new elements that look like the old. */
function looksOf(element) {
  const text = childElementCountOf(element) < 4 && textContentOf(element).slice(0, 80);
  return [tagOf(element), attributeOf(element, "id"), attributeOf(element, "name"), text].join();
}

/** @type {(element: Element) => boolean} */
function wasOnLastScreen(element) {
  const looks = looksOf(element);
  return watchActivity().screen.some(
    ([each, was]) => each === element || (was === looks && !isConnected(each)),
  );
}

/** @param {Work} work */
function debtOf({ kind, isSave, lineage, since, delay }) {
  if (kind === "request") return { kind: isSave ? "save" : kind, seconds: (Date.now() - since) / 1000 };
  return { kind: /^(input|key)/.test(String(lineage[0])) ? "debounce" : kind, seconds: delay / 1000 };
}

/** @param {Element | null} element */
function activityAround(element) {
  const { open, owed, causedAt, owedAt, actedOn } = watchActivity();
  return {
    work: [...open].map(({ kind, cause, repeats }) => ({ kind, cause, repeats })),
    debts: [...owed].map(debtOf),
    mayOweMore: Date.now() < owedAt,
    quietSeconds: (Date.now() - causedAt) / 1000,
    isOld: element !== null && wasOnLastScreen(element),
    wasActedOn: element !== null && actedOn === element,
    address: window === top ? location.href : "",
  };
}

/** Whether a request of the last actions is still open. */
const isFetching = () => [...watchActivity().owed].some(({ kind }) => kind === "request");

function writeOffWork() {
  const { open, owed, endless } = watchActivity();
  for (const { kind, name } of owed) if (kind === "request") endless.add(name);
  open.clear();
  owed.clear();
}

/** @type {(element: Element | null) => void} Remembers what can be used now, just before an action on it. */
function noteScreen(element) {
  const state = watchActivity();
  // Otherwise the screen that the open work was to bring has yet to come.
  if (!(element && wasOnLastScreen(element))) state.open.clear();
  [state.screen, state.seen, state.actedOn] = [[], new Set(), element];
  /** @type {ParentNode[]} */
  const roots = [document];
  try {
    roots[0] = (top ?? window).document;
  } catch {
    // The top page is of another origin.
  }
  for (const root of roots) {
    for (const each of allFitting(root, "*")) {
      const inner = tagOf(each) === "iframe" ? Reflect.get(each, "contentDocument") : openRootOf(each);
      if (inner) roots.push(inner);
      if (isRendered(each) && !fits(each, ":disabled")) state.screen.push([each, looksOf(each)]);
    }
  }
}
