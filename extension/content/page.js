// The content scripts run after the page script and share its global scope.

/** @param {Element} element */
function anyShadowRootOf(element) {
  return element instanceof HTMLElement ? chrome.dom.openOrClosedShadowRoot(element) : null;
}

const scrollIntoView = unshadowed(Element.prototype, "scrollIntoView");

/** @param {Element | null | undefined} element */
function bringIntoView(element) {
  if (element) scrollIntoView(element, { block: "nearest", inline: "nearest" });
}

const framePage = createPageApi(anyShadowRootOf);

/** @param {{type: string} & Record<string, unknown>} message @returns {Promise<Reply>} */
async function tellExtension(message) {
  try {
    return await chrome.runtime.sendMessage(message);
  } catch {
    return { problem: { code: "internal", message: "Surefoot was reloaded or turned off." } };
  }
}
