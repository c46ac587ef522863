// What comes before every action: the last one's effect, and whatever the user did to reach the element.

const actions = {
  /** Ends the last action. */
  finish() {
    typing.finish();
    readBack.finish();
  },
  /** Reports the size, scrolls and hovers that replay needs before it can find the element. @param {Element} element */
  leadTo(element) {
    viewport.report();
    const openers = hovering.openersOf(element);
    scrolling.reportFor(openers[0] ?? element);
    for (const each of openers)
      reporting.report({ kind: "picked", ...reporting.sight(each), purpose: "hover" });
  },
  /** @param {Element} element @param {string} [key] */
  begin(element, key) {
    hovering.noteAction(element);
    scrolling.noteAction(key);
  },
};
