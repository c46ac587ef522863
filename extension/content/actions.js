// What comes before every action: the last one's effect, and whatever the user did to reach the element.

const actions = {
  /** Ends the last action. */
  finish() {
    typing.forget();
    readBack.finish();
  },
  /** Reports the size, scrolls and hovers that replay needs before it can find the element. @param {Element} element */
  leadTo(element) {
    viewport.report();
    const hovers = hovering.openersOf(element);
    scrolling.reportFor(hovers[0]?.opener ?? element);
    for (const { opener, opened } of hovers) {
      const sighting = asIfHidden(opened, () => reporting.sight(opener));
      reporting.report({ kind: "picked", ...sighting, purpose: "hover" });
    }
  },
  /** @param {Element} element @param {string} [key] */
  begin(element, key) {
    hovering.noteAction(element);
    scrolling.noteAction(key);
  },
};
