// Connects this frame's events to the recording, while there is one.

const recorder = (() => {
  let isPicking = false;
  let hasDescribedFrame = false;

  const passwordsShown = new MutationObserver((changes) => {
    for (const { target, oldValue } of changes) {
      if (oldValue?.toLowerCase() === "password") secrets.mark(/** @type {Element} */ (target));
    }
  });

  /** @param {boolean} isRestored From the back/forward cache. */
  async function refresh(isRestored = false) {
    const isNew = await reporting.refresh();
    typing.forget();
    hasDescribedFrame = false;
    if (!reporting.isOn()) return passwordsShown.disconnect();
    passwordsShown.observe(document, { subtree: true, attributeFilter: ["type"], attributeOldValue: true });
    if (isNew || isRestored) journeys.arrive(isRestored ? Date.now() : performance.timeOrigin);
    else journeys.resume();
  }

  function describeFrame() {
    if (window !== window.top && !hasDescribedFrame) {
      reporting.onceAdmitted(() => tellExtension({ type: "in_use" }));
    }
    hasDescribedFrame = true;
  }

  /** Only what the user did counts: a page can make up any event. @param {string} type @param {(event: any) => unknown} listener */
  function listen(type, listener) {
    /** @param {Event} event */
    const counts = (event) => event.isTrusted && reporting.isOn() && !reporting.isPaused() && !isPicking;
    window.addEventListener(type, (event) => counts(event) && listener(event), true);
  }

  listen("pointerover", describeFrame);
  listen("focusin", describeFrame);
  for (const [type, listener] of Object.entries({ ...gestures.listeners, ...typing.listeners })) {
    listen(type, listener);
  }
  listen("pagehide", typing.finish);
  window.addEventListener("click", gestures.noticeChooser, true);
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
    const text = purpose === "value" ? typing.textOf(element) : tidy(typing.textOf(element));
    if (typing.isTextField(element) || fits(element, "select")) return typing.guarded(element, text);
    return secrets.isIn(text) ? { label: "Expected text" } : text;
  }

  return {
    /** The picker's clicks and keys are no steps. @param {boolean} picking */
    standAside(picking) {
      typing.finish();
      isPicking = picking;
    },
    /** @param {Element} element @param {Purpose} purpose */
    pick(element, purpose) {
      const value = expectedOf(element, purpose);
      reporting.report({ kind: "picked", ...reporting.sight(element), purpose, value });
    },
    expectUrl() {
      typing.finish();
      reporting.report({ kind: "url_expected", url: secrets.guardUrl(location.href) });
    },
  };
})();
