// Scrolls for replay: to a recorded position, or until an element is clear of sticky bars.

const FLOATING = /absolute|fixed|sticky/;
const RESTING_PLACES = [0.5, 0.3, 0.7, 0.1, 0.9];

/** @type {(element: Element, point: () => Point, share: number) => void} Puts the point at that share of each pane. */
function scrollPanes(element, point, share) {
  for (const pane of panesAround(element)) {
    if (pane !== viewportElement() && !SCROLLS.test(styleOf(pane).overflow)) continue;
    const [[x, y], [left, top, right, bottom]] = [point(), openingOf(pane)];
    const by = { left: x - left - (right - left) * share, top: y - top - (bottom - top) * share };
    pane.scrollBy({ ...by, behavior: "instant" });
  }
}

/** @type {(elements: Element[]) => () => void} Gives a function that scrolls their panes back to where they are now. */
function noteScrolling(elements) {
  const panes = elements.flatMap((each) => [...panesAround(each)]);
  const places = panes.map((pane) => ({ left: pane.scrollLeft, top: pane.scrollTop }));
  return () => {
    for (const [index, pane] of panes.entries()) pane.scrollTo({ ...places[index], behavior: "instant" });
  };
}

/**
 * Scrolls as far towards the position as the content goes. Without an element, the page scrolls.
 * @type {(element: Element | null, left: number, top: number) => () => { isThere: boolean, extent: Point }}
 */
function scrollTowards(element, left, top) {
  const isPage = !element || fits(element, "html") || (fits(element, "body") && !isOwnPane(element));
  const pane = isPage ? viewportElement() : element;
  watchActivity();
  dispatchEvent(new Event("surefoot-input"));
  pane.scrollTo({ left, top, behavior: "instant" });
  return () => ({
    isThere: Math.hypot(pane.scrollLeft - left, pane.scrollTop - top) < 2,
    extent: [pane.scrollWidth, pane.scrollHeight],
  });
}

/** @type {(body: Element) => boolean} Otherwise its overflow is the page's. */
const isOwnPane = (body) =>
  styleOf(topElementOf(document)).overflow !== "visible" && styleOf(body).overflow !== "visible";

/** @type {(pointer: Point) => Point} Where the pointer keeps no toast, tip or menu open. */
function restingPlace(pointer) {
  const places = RESTING_PLACES.flatMap((down) =>
    RESTING_PLACES.map((across) => {
      const [x, y] = [Math.floor(innerWidth * across), Math.floor(innerHeight * down)];
      const hit = elementAt(document, x, y);
      const lineage = hit ? drawnLineageOf(hit) : [];
      const layers = lineage.filter((each) => FLOATING.test(styleOf(each).position));
      const harms = [layers.some((each) => fits(each, ":hover")), layers.length > 0, lineage.some(isControl)];
      const nearness = 1 / (2 + Math.hypot(x - pointer[0], y - pointer[1]));
      return { x, y, harm: harms.filter(Boolean).length + nearness };
    }),
  );
  const [{ x, y }] = places.sort((one, other) => one.harm - other.harm);
  return [x, y];
}
