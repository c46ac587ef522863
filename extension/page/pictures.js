// Canvases and images, whose text only a screenshot shows: which there are, and where on the screen.

const MOST_PICTURES = 100;
const SCROLLS = /auto|scroll/;

/** @typedef {[left: number, top: number, right: number, bottom: number]} Edges */

/** @type {Map<Element, [number, number]>} Where each scroller stood before `reveal` moved it. */
const scrolledFrom = new Map();

/** @type {(element: Element) => boolean} */
function isPicture(element) {
  // A broken image shows its alt text, which is the DOM's.
  if (element instanceof HTMLImageElement) return element.naturalWidth > 0;
  if (fits(element, "canvas, input[type=image i]")) return true;
  const [start, end] = spanOf(element);
  if (end > start || fits(element, "html, body, input, textarea, select")) return false;
  return styleOf(element).backgroundImage.includes("url(");
}

/** @type {(least: [number, number], near: [number, number]) => Element[]} The nearest first. */
function picturesOf([leastWidth, leastHeight], [x, y]) {
  const shown = { visibilityProperty: true, opacityProperty: true };
  return readingOf(document)
    .elements.filter((each) => isPicture(each) && checkVisibility(each, shown))
    .map((picture) => ({ picture, box: boxOf(picture) }))
    .filter(({ box }) => box.width >= leastWidth && box.height >= leastHeight)
    .map(({ picture, box }) => ({
      picture,
      distance: Math.hypot(box.x + box.width / 2 + scrollX - x, box.y + box.height / 2 + scrollY - y),
    }))
    .sort((one, other) => one.distance - other.distance)
    .slice(0, MOST_PICTURES)
    .map(({ picture }) => picture);
}

/** @type {(text: string) => boolean} */
function isOnAControl(text) {
  const says = (/** @type {Element} */ each) => ownWordsOf(each).toLowerCase() === text.toLowerCase();
  return readingOf(document).elements.some((each) => isControl(each) && isRendered(each) && says(each));
}

/** Where the element's own pixels start in the viewport, and their size. A frame's are its document's. */
function placementOf(/** @type {Element} */ element) {
  const box = boxOf(element);
  if (!(element instanceof HTMLElement && fits(element, "iframe, frame"))) {
    return { x: box.x, y: box.y, scale: 1 };
  }
  const scale = box.width / element.offsetWidth || 1;
  const { paddingLeft, paddingTop } = styleOf(element);
  return {
    x: box.x + (element.clientLeft + Number.parseFloat(paddingLeft)) * scale,
    y: box.y + (element.clientTop + Number.parseFloat(paddingTop)) * scale,
    scale,
  };
}

/** @type {(element: Element, part: Edges) => Edges} */
function inViewport(element, [left, top, right, bottom]) {
  const { x, y, scale } = placementOf(element);
  return [x + left * scale, y + top * scale, x + right * scale, y + bottom * scale];
}

/** @type {(element: Element) => Generator<Element>} What cuts it off or scrolls it; the viewport last. */
function* panesAround(element) {
  const root = topElementOf(document);
  const bodyIsViewport = styleOf(root).overflow === "visible";
  let { position } = styleOf(element);
  /** @type {(inner: Element) => Element | null} */
  const around = (inner) => slotOf(inner) ?? parentOf(inner);
  for (let each = around(element); each && each !== root && position !== "fixed"; each = around(each)) {
    const style = styleOf(each);
    if (position === "absolute" && style.position === "static") continue;
    position = style.position;
    const clips = style.overflow !== "visible" && !["inline", "contents"].includes(style.display);
    if (clips && !(each === bodyOf(document) && bodyIsViewport)) yield each;
  }
  yield viewportElement();
}

const viewportElement = () => document.scrollingElement ?? topElementOf(document);

/** @type {(pane: Element) => Edges} */
function openingOf(pane) {
  if (pane === viewportElement()) return [0, 0, pane.clientWidth, pane.clientHeight];
  const box = boxOf(pane);
  const [left, top] = [box.x + pane.clientLeft, box.y + pane.clientTop];
  return [left, top, left + pane.clientWidth, top + pane.clientHeight];
}

/** @type {(element: Element, part: Edges) => boolean} Whether a click on that part's centre reaches it. */
function takesClicks(element, part) {
  const [left, top, right, bottom] = inViewport(element, part);
  const hit = elementAt(rootOf(element), (left + right) / 2, (top + bottom) / 2);
  if (!hit || hit === element || isInside(hit, element)) return hit !== null;
  // Buttons often let clicks fall through their picture.
  return styleOf(element).pointerEvents === "none" && isControl(hit) && isInside(element, hit);
}

/** @type {(element: Element, part: Edges) => boolean} Whether DOM text is drawn over that part. */
function isUnderText(element, part) {
  const [left, top, right, bottom] = inViewport(element, part);
  const range = new Range();
  /** @type {(box: DOMRect) => boolean} */
  const covers = (box) =>
    box.left < right && box.right > left && box.top < (top + bottom) / 2 && box.bottom > (top + bottom) / 2;
  /** @type {(node: Node) => boolean} */
  const isOver = (node) => {
    range.selectNodeContents(node);
    return isText(node) && /\S/.test(node.data) && [...range.getClientRects()].some(covers);
  };
  const owners = new Set(readingOf(document).pieces.map(({ owner }) => owner));
  return [...owners].some(
    (owner) =>
      isRendered(owner) &&
      ((fits(owner, BUTTON_INPUTS) && covers(boxOf(owner))) ||
        [...childNodesOf(owner), ...(access.shadowRootOf(owner)?.childNodes ?? [])].some(isOver)),
  );
}

/** @type {(element: Element, part: Edges, evenIfInView: boolean) => boolean} Whether anything moved. */
function centre(element, part, evenIfInView) {
  let moved = false;
  for (const pane of panesAround(element)) {
    if (pane !== viewportElement() && !SCROLLS.test(styleOf(pane).overflow)) continue;
    const [wanted, opening] = [inViewport(element, part), openingOf(pane)];
    const [left, top] = [0, 1].map((start) => {
      const end = start + 2;
      const isInView = wanted[start] >= opening[start] && wanted[end] <= opening[end];
      return isInView && !evenIfInView
        ? 0
        : (wanted[start] + wanted[end] - opening[start] - opening[end]) / 2;
    });
    const { scrollLeft, scrollTop } = pane;
    pane.scrollBy({ left, top, behavior: "instant" });
    if (pane.scrollLeft === scrollLeft && pane.scrollTop === scrollTop) continue;
    moved = true;
    if (!scrolledFrom.has(pane)) scrolledFrom.set(pane, [scrollLeft, scrollTop]);
  }
  return moved;
}

/**
 * Scrolls a part of the element into this frame's viewport, which `scrollIntoView` does only for the whole.
 * @param {Element} element @param {Edges} part In the element's own pixels.
 */
function reveal(element, part) {
  let moved = centre(element, part, false);
  // It may be under a sticky header.
  if (!takesClicks(element, part)) moved = centre(element, part, true) || moved;
  const openings = [...panesAround(element)].map(openingOf);
  const opening = [Math.max, Math.max, Math.min, Math.min].map((tightest, side) =>
    tightest(...openings.map((each) => each[side])),
  );
  const isReachable = takesClicks(element, part);
  return { ...placementOf(element), opening, moved, isReachable, viewportWidth: innerWidth };
}

/** @param {boolean} keep Whether the page stays where `reveal` left it. */
function endRevealing(keep) {
  for (const [pane, [left, top]] of keep ? [] : scrolledFrom) {
    pane.scrollTo({ left, top, behavior: "instant" });
  }
  scrolledFrom.clear();
}
