// Tells whether an element can be used, and finds the point at which a click reaches it.

// Where to try, as shares of the width and height: the middle, the sides, the corners.
// biome-ignore format: one pair to a line would hide the pattern.
const CLICK_SPOTS = [[0.5, 0.5], [0.1, 0.5], [0.9, 0.5], [0.5, 0.1], [0.5, 0.9], [0.02, 0.02], [0.98, 0.98]];
const DISABLED_CONTROLS = ":is(button, input, select, textarea, option):disabled";

/** @type {(element: Element) => Element} An option is drawn by its list. */
const drawnAs = (element) => (fits(element, "option") && closestFitting(element, "select")) || element;

/** @type {(given: Element) => boolean} Whether it is rendered and takes up room. */
function isVisible(given) {
  const element = drawnAs(given);
  if (!isRendered(element)) return false;
  const { display, overflow } = styleOf(element);
  if (display === "contents") {
    const range = new Range();
    range.selectNodeContents(element);
    return range.getClientRects().length > 0;
  }
  /** @type {(each: Element) => boolean} */
  const hasArea = (each) => [...clientRectsOf(each)].some((box) => box.width && box.height);
  return hasArea(element) || (overflow === "visible" && childrenOf(element).some(hasArea));
}

/** @type {(element: Element) => Element[]} The element and what it is drawn in, through slots. */
function drawnLineageOf(element) {
  const around = slotOf(element) ?? parentOf(element);
  return [element, ...(around ? drawnLineageOf(around) : [])];
}

/** @type {(element: Element) => boolean} */
const isDisabled = (element) =>
  drawnLineageOf(element).some((each) => fits(each, DISABLED_CONTROLS)) ||
  closestFitting(element, "[aria-disabled=true]") !== null;

/**
 * A click on a card is not one on its Delete button. One on a snug wrapper of that button is.
 * @type {(inner: Element, element: Element) => boolean}
 */
function isAnotherControl(inner, element) {
  if (!isControl(inner) || (tagOf(element) === "label" && inner === controlLabelledBy(element))) return false;
  const [small, large] = [inner, element].map(boxOf).map(({ width, height }) => width * height);
  return textContentOf(inner).trim() !== textContentOf(element).trim() || small < large / 10;
}

/** @type {(hit: Element, surface: Element, element: Element) => boolean} */
function clickReaches(hit, surface, element) {
  const isLinkInLabel = surface !== element && closestFitting(hit, "a[href], button");
  if (drawnLineageOf(hit).includes(surface) && !isLinkInLabel) return true;
  // Text that is slotted into a shadow root is reported as its host.
  if (hit === hostOf(surface) && firstFitting(surface, "slot")) return true;
  const taker = ancestorsOf(surface).find((each) => isControl(each) || tagOf(each) === "label");
  return styleOf(surface).pointerEvents === "none" && hit === taker;
}

/** @type {(surface: Element) => Generator<{ x: number, y: number, box: DOMRect }>} Those in the viewport. */
function* spotsOn(surface) {
  for (const box of [surface, ...childrenOf(surface)].flatMap((each) => [...clientRectsOf(each)])) {
    const [left, right] = [Math.max(box.left, 0), Math.min(box.right, innerWidth)];
    const [top, bottom] = [Math.max(box.top, 0), Math.min(box.bottom, innerHeight)];
    if (left >= right || top >= bottom) continue;
    for (const [across, down] of CLICK_SPOTS)
      yield {
        x: Math.floor(left + (right - left) * across),
        y: Math.floor(top + (bottom - top) * down),
        box,
      };
  }
}

/** @type {(element: Element, surfaces: Element[], needs: Needs) => Aim} */
function freeSpotOn(element, surfaces, needs) {
  /** @type {Element | undefined} */
  let cover;
  for (const surface of surfaces) {
    for (const { x, y, box } of spotsOn(surface)) {
      const hit = elementAt(rootOf(surface), x, y);
      if (!hit) continue;
      const lineage = drawnLineageOf(hit);
      const within = needs.itself ? lineage.slice(0, Math.max(lineage.indexOf(element), 0)) : [];
      const other = within.find((each) => isAnotherControl(each, element));
      const isDecoration = needs.field && boxOf(hit).height < box.height * 2 + 20;
      if (!other && (!needs.uncovered || isDecoration || clickReaches(hit, surface, element))) return [x, y];
      cover ??= other ?? hit;
    }
  }
  if (!cover) return "cannot be scrolled into view";
  const id = attributeOf(cover, "id");
  return `is covered by <${tagOf(cover)}${id && ` id="${id}"`}>`.toWellFormed();
}

/**
 * Scrolls the element into view. Gives what is in the way, or a function that aims once the page has been drawn.
 * @type {(given: Element, needs: Needs) => string | (() => Aim)}
 */
function startAiming(given, needs) {
  if (needs.enabled && isDisabled(given)) return "is disabled";
  const element = drawnAs(given);
  // Styled checkboxes hide the real one, and then the label is what can be clicked.
  const isToggle = element instanceof HTMLInputElement && fits(element, NATIVE_TOGGLES);
  const surfaces = [element, ...((isToggle && element.labels) || [])].filter(isVisible);
  if (!surfaces.length) return "is hidden";
  for (const block of /** @type {const} */ (["center", "end", "start"])) {
    if (Array.isArray(freeSpotOn(element, surfaces, needs))) break;
    scrollToElement(surfaces[surfaces.length - 1], { block, inline: "center", behavior: "instant" });
  }
  const place = () => JSON.stringify(surfaces.map(boxOf));
  const before = place();
  return () => {
    if (!isConnected(element)) return "keeps being replaced";
    return place() === before ? freeSpotOn(element, surfaces, needs) : "is still moving";
  };
}

/** A tab in the background gets no frames. The timer is the unwatched one, as it is no work of the page. */
const nextFrame = () =>
  new Promise((done) => {
    const { later } = watchActivity();
    requestAnimationFrame(done);
    later(done, 100);
  });
