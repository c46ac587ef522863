// How the top frame came to its address. The host decides whether that is a step.

const pageNavigation = (() => {
  // Missing from the compiler's library in part, and null-filled on pages with an opaque origin.
  const history = /** @type {any} */ (window).navigation;
  let movedWhilePaused = false;

  /** @param {string} href @param {Record<string, unknown>} facts */
  function reportArrival(href, facts) {
    if (window !== window.top) return;
    if (reporting.isPaused()) {
      movedWhilePaused = true;
      return;
    }
    const referred = document.referrer !== "";
    // A new tab of the user's own has the new-tab page behind it.
    const opened = () => ({
      opened_by_page: referred || (reporting.hasOpener() && window.history.length === 1),
    });
    reporting.report({ kind: "arrived", url: secrets.guardUrl(href), referred, ...facts }, opened);
  }

  /** @param {any} from @param {any} to */
  const distance = (from, to) => (from?.index >= 0 && to?.index >= 0 ? to.index - from.index : 0);

  /** @param {any} event */
  function navigate({ navigationType, destination, userInitiated }) {
    typing.finish();
    const isBrowserButton = navigationType === "traverse" && userInitiated;
    if (!destination.sameDocument) {
      if (!isBrowserButton && !reporting.isPaused()) reporting.report({ kind: "leaving" });
    } else if (isBrowserButton || reporting.isPaused()) {
      const moved = distance(history.currentEntry, destination);
      reportArrival(destination.url, {
        how: "traverse",
        started: Date.now(),
        place: destination.index,
        moved,
      });
    }
  }

  return {
    /** @param {AbortSignal} signal Ends it. */
    watch(signal) {
      /** @param {Event} event */
      const listener = (event) => event.isTrusted && reporting.isOn() && navigate(event);
      if (window === window.top) history.addEventListener("navigate", listener, { signal });
    },
    /** @param {number} started When the navigation began. */
    arrive(started) {
      const { navigationType: how = "push", from, entry } = history.activation ?? {};
      const moved = how === "traverse" ? distance(from, entry) : 0;
      reportArrival(location.href, { how, started, place: history.currentEntry?.index, moved });
    },
    resume() {
      if (!movedWhilePaused || reporting.isPaused()) return;
      movedWhilePaused = false;
      reportArrival(location.href, { how: "unseen", place: history.currentEntry?.index });
    },
  };
})();
