// What the service worker, and the host through it, may ask of this frame.

/** @type {(message: {method: string, args: any[]}, sender: unknown, respond: (reply: Reply) => void) => true} */
const answerExtension = (() => {
  /** @type {ReturnType<typeof startPicker> | null} */
  let picker = null;
  /** @type {PageSettings} */
  let settings;
  /** @type {Purpose | "repick" | null} */
  let purpose = null;
  /** Ends the freeze, if there is one. @type {(() => void) | null} */
  let thaw = null;

  function stopPicking() {
    picker?.stop();
    picker = null;
    thaw?.();
    thaw = null;
    recorder.standAside(false);
  }

  function leave() {
    stopPicking(); // Here too, so that Esc works even if the extension has gone.
    tellExtension({ type: "left" });
  }

  /** @param {Element} picked */
  function takeForStep(picked) {
    // Not through the recorder: the flow may be open with no recording running.
    if (purpose === "repick")
      tellExtension({ type: "repicked", element: framePage.describe(picked, settings) });
    else if (purpose) recorder.pick(picked, purpose);
  }

  /** @type {Record<string, (...args: any[]) => unknown>} */
  const methods = {
    ...framePage,
    greet: frameGreetings.send,
    describeRef: (ref, given) =>
      framePage.describe(framePage.element(ref), given ?? reporting.settings() ?? settings),
    highlight: (refs) => pageOverlay.showMatches(refs.map(framePage.element)),
    startPicking(givenSettings, givenPurpose) {
      picker?.stop();
      [settings, purpose] = [givenSettings, givenPurpose];
      recorder.standAside(true);
      picker = startPicker(settings, leave, purpose && takeForStep);
    },
    freeze() {
      thaw ??= freezePage();
    },
    isFrozen: () => thaw !== null,
    pickingPurpose: () => purpose,
    finishTyping() {
      actions.finish();
      return reporting.typingStored();
    },
    expectUrl: recorder.expectUrl,
    stopPicking,
    isPicking: () => picker !== null,
    dropTargetOlderThan: (time) => picker?.dropTargetOlderThan(time),
    pressKey: (key) => picker?.pressKey(key),
    showDialect: (dialect) => pickCard.showIn(dialect),
    showOutcome: (outcome) => picker?.showOutcome(outcome),
  };

  // A page that comes back from the back/forward cache should not still swallow clicks.
  window.addEventListener("pagehide", (event) => event.isTrusted && stopPicking());

  return ({ method, args }, _sender, respond) => {
    new Promise((resolve) => resolve(methods[method](...args))).then(
      (result) => respond({ result }),
      ({ message }) => respond({ problem: { code: "page", message } }),
    );
    return true;
  };
})();

chrome.runtime.onMessage.addListener(answerExtension);
