// Finds the scroll that brought an element into being. Other scrolls are no steps: replay scrolls by itself.

const scrolling = (() => {
  // Sooner after a press or a key, it is the page that scrolls.
  const REACTION_MS = 500;
  const PAGING_KEYS = /^(PageDown|PageUp|Home|End| )$/;

  /** @typedef {{box: Element, sighting: Sighting, changes: MutationObserver}} Scroll One that is not reported yet. */

  /** @type {Map<Element, Scroll>} */
  const scrolls = new Map();
  /** The box that was being scrolled when the element came or changed. @type {WeakMap<Element, Element>} */
  const causes = new WeakMap();
  let [actedAt, scrolledAt] = [0, 0];

  const pageBox = () => document.scrollingElement ?? topElementOf(document);
  const isTopPage = (/** @type {Element} */ box) => box === pageBox() && window === window.top;
  /** @type {(box: Element, name: string) => number} */
  const measure = (box, name) => unshadowed(Element.prototype, name)(box);

  /** A virtual list may hide its overflow, and scroll by script. @param {Element} box */
  const canScroll = (box) =>
    ["Height", "Width"].some((side) => measure(box, `scroll${side}`) > measure(box, `client${side}`) + 1) &&
    measure(box, "clientHeight") > TALLEST_WIDGET_PX / 2 &&
    getComputedStyle(box).overflow !== "visible";

  /** Some lists keep their rows, and write other words into them. @param {MutationRecord} change @returns {Element[]} */
  function changedBy({ target, addedNodes }) {
    const added = [...addedNodes].filter(isElement);
    const holder = isElement(target) ? target : parentOf(target);
    if (added.length > 0 || !holder || (isElement(target) && addedNodes.length === 0)) return added;
    return wrappersOf(holder);
  }

  /** Describes the box while it still shows the rows that replay will find in it. @param {Element} box */
  function follow(box) {
    scrolledAt = performance.now();
    hovering.noteAction(null);
    if (scrolls.has(box)) return;
    const changes = new MutationObserver((records) => {
      if (scrolledAt > actedAt) for (const each of records.flatMap(changedBy)) causes.set(each, box);
    });
    changes.observe(box, { subtree: true, childList: true, characterData: true });
    scrolls.set(box, {
      box,
      changes,
      sighting: isTopPage(box) ? { ref: framePage.ref(box) } : reporting.sight(box),
    });
  }

  return {
    /** Outer boxes first. @param {Element} element */
    reportFor(element) {
      const lineage = [element, ...ancestorsOf(element)].reverse();
      for (const cause of lineage.map((each) => causes.get(each))) {
        const scroll = cause && scrolls.get(cause);
        if (!scroll) continue;
        const { box, sighting, changes } = scroll;
        changes.disconnect();
        scrolls.delete(box);
        const [x, y] = ["scrollLeft", "scrollTop"].map((name) => Math.round(measure(box, name)));
        reporting.report({ kind: "scrolled", ...sighting, x, y, on_page: isTopPage(box) });
      }
    },
    /** @param {string} [key] */
    noteAction(key = "") {
      if (!PAGING_KEYS.test(key)) actedAt = performance.now();
    },
    forget() {
      for (const { changes } of scrolls.values()) changes.disconnect();
      scrolls.clear();
    },
    listeners: {
      /** It comes before any row has changed, and also out of shadow roots. @param {WheelEvent} event */
      wheel(event) {
        const boxes = event.composedPath().filter((each) => each instanceof Element);
        follow(boxes.find((each) => !fits(each, "html") && canScroll(each)) ?? pageBox());
      },
      /** @param {Event} event */
      scroll({ target }) {
        const isUsers =
          scrolledAt > actedAt || performance.now() - actedAt > REACTION_MS || gestures.isHeld();
        if (isUsers) follow(target instanceof Element ? target : pageBox());
      },
    },
  };
})();
