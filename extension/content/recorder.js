// Connects this frame's events to the recording, while there is one.

const recorder = (() => {
  let isPicking = false;
  let hasDescribedFrame = false;
  /** Null while this frame is not recorded. @type {AbortController | null} */
  let watching = null;

  // document.open() empties the document and takes every listener off its window.
  const rewritten = new MutationObserver((changes) => {
    if (changes.some(({ removedNodes }) => removedNodes.length > 0)) startWatching();
  });
  const passwordsShown = new MutationObserver((changes) => {
    for (const { target, oldValue } of changes) {
      if (oldValue?.toLowerCase() === "password") secrets.mark(/** @type {Element} */ (target));
    }
  });

  /** @param {boolean} isRestored From the back/forward cache. */
  async function refresh(isRestored = false) {
    const isNew = await reporting.refresh(stopWatching);
    typing.forget();
    readBack.finish();
    hasDescribedFrame = false;
    if (!reporting.isOn()) return stopWatching();
    if (!watching) startWatching();
    passwordsShown.observe(document, { subtree: true, attributeFilter: ["type"], attributeOldValue: true });
    if (isNew || isRestored) pageNavigation.arrive(isRestored ? Date.now() : performance.timeOrigin);
    else pageNavigation.resume();
    if (isNew || isRestored) viewport.reportAnew();
  }

  function describeFrame() {
    if (window !== window.top && !hasDescribedFrame) {
      reporting.onceAdmitted(() => tellExtension({ type: "in_use" }));
    }
    hasDescribedFrame = true;
  }

  /** A flow that silently lacks a step might pass. @param {(event: Event) => unknown} listener @param {Event} event */
  function reportingFailure(listener, event) {
    try {
      listener(event);
    } catch (error) {
      endPass();
      if (/down|up|drop|input/.test(event.type)) reporting.report({ kind: "lost", original: event.type });
      throw error;
    }
  }

  /** @param {AbortSignal} signal Ends it. */
  function listen(signal) {
    const options = { capture: true, passive: true, signal };
    /** Only what the user did counts: a page can make up any event. @param {Event} event */
    const counts = (event) => event.isTrusted && reporting.isOn() && !reporting.isPaused() && !isPicking;
    /** @type {[string, (event: any) => unknown][]} */
    const listeners = [
      ["pointerover", describeFrame],
      ["focusin", describeFrame],
      ...[gestures, typing, hovering, scrolling, viewport].flatMap((each) => Object.entries(each.listeners)),
      ["pagehide", actions.finish],
    ];
    for (const [type, listener] of listeners) {
      window.addEventListener(type, (event) => counts(event) && reportingFailure(listener, event), options);
    }
    window.addEventListener("click", gestures.noticeChooser, options);
    pageNavigation.watch(signal);
    hovering.watch(signal);
  }

  function startWatching() {
    watching?.abort();
    watching = new AbortController();
    listen(watching.signal);
    rewritten.observe(document, { childList: true });
  }

  function stopWatching() {
    watching?.abort();
    watching = null;
    rewritten.disconnect();
    passwordsShown.disconnect();
    scrolling.forget();
  }

  // At once, to come before the page's own listeners.
  startWatching();
  window.addEventListener("pageshow", (event) => event.isTrusted && event.persisted && refresh(true), true);
  chrome.storage.onChanged.addListener((changes) => "recording" in changes && refresh());
  // A page that Chrome loads ahead of time has not been arrived at yet.
  if (/** @type {any} */ (document).prerendering) {
    document.addEventListener("prerenderingchange", () => refresh(), { once: true });
  } else {
    refresh();
  }

  /** @param {Element} element @param {Purpose} purpose */
  function expectedOf(element, purpose) {
    if (purpose !== "text" && purpose !== "value") return "";
    const text = purpose === "value" ? shownValueOf(element) : tidy(shownValueOf(element));
    if (typing.isTextField(element) || fits(element, "select")) return typing.guarded(element, text);
    return framePage.mask(text) === text && maskedAlone(text) === text ? text : { label: "Expected text" };
  }

  return {
    /** The picker's clicks and keys are no steps. @param {boolean} picking */
    standAside(picking) {
      actions.finish();
      isPicking = picking;
    },
    /** @param {Element} element @param {Purpose} purpose */
    pick(element, purpose) {
      const value = expectedOf(element, purpose);
      viewport.report();
      scrolling.reportFor(element);
      reporting.report({ kind: "picked", ...reporting.sight(element), purpose, value });
    },
    expectUrl() {
      actions.finish();
      reporting.report({ kind: "url_expected", url: secrets.guardUrl(location.href) });
    },
  };
})();
