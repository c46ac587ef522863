// Numbers a search's matches for as long as the popup lists them, which its port tells.

chrome.runtime.onConnect.addListener((port) => {
  /** @param {number} ref */
  function stillThere(ref) {
    try {
      return framePage.element(ref);
    } catch {
      return null;
    }
  }

  port.onMessage.addListener((/** @type {{refs: number[], current: number}} */ { refs, current }) => {
    const elements = refs.map(stillThere);
    pageOverlay.showNumbered(elements, current);
    if (refs.length > 0 && !elements.some(Boolean)) port.disconnect(); // They are another document's.
  });
  port.onDisconnect.addListener(() => {
    void chrome.runtime.lastError;
    pageOverlay.fadeNumbered();
  });
});
