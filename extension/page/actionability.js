// Tells whether an element can be used, and finds the point at which a click reaches it.

// Where to try, as shares of the width and height: the middle, the sides, the corners.
// biome-ignore format: one pair to a line would hide the pattern.
const CLICK_SPOTS = [[0.5, 0.5], [0.1, 0.5], [0.9, 0.5], [0.5, 0.1], [0.5, 0.9], [0.02, 0.02], [0.98, 0.98]];
const DISABLED_CONTROLS = ":is(button, input, select, textarea, option):disabled";
// Where in its pane to scroll an element, as shares of the height and width. Sticky bars may cover most of them.
const PLACES_IN_A_PANE = [0.5, 0.8, 0.2, 0.65, 0.35, 0.95, 0.05];
const AIMED_AT_BY_POINT = "canvas, [role=slider], input[type=range i]";
const LONGEST_SLIVER_PX = 12;
const TALLEST_SKIN_PX = 80;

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

/**
 * The box of a styled control that is drawn over its own transparent or tiny input, and takes its clicks.
 * @type {(element: Element) => Element | undefined}
 */
function skinOf(element) {
  if (!fits(element, "input, select, textarea") || !isRendered(element)) return undefined;
  const { width, height } = boxOf(element);
  const isSliver = Math.min(width, height) <= LONGEST_SLIVER_PX;
  const isSeen = !isSliver && checkVisibility(element, { opacityProperty: true });
  if (isSeen && !fits(element, "[role=combobox]")) return undefined;
  const isSnug = (/** @type {Element} */ each) =>
    boxOf(each).height <= TALLEST_SKIN_PX &&
    !fits(each, "html, body, form") &&
    controlsIn(each, "input, select, textarea").every((field) => field === element);
  return [...ancestorsOf(element).take(MOST_LEVELS_OF_A_WIDGET)].findLast(isSnug);
}

/** @type {(hit: Element, element: Element) => boolean} */
function isSkinOf(hit, element) {
  const [skin, lineage] = [skinOf(element), drawnLineageOf(hit)];
  if (!skin || !lineage.includes(skin)) return false;
  // The button that clears the field, or removes a tag, is no part of its skin.
  return !lineage.slice(0, lineage.indexOf(skin)).some((each) => isControl(each) && !isInside(element, each));
}

/** @type {(element: Element) => Element[]} What may be clicked in its stead, itself first. */
function surfacesOf(element) {
  // Styled checkboxes hide the real one, and then the label is what can be clicked.
  const isToggle = element instanceof HTMLInputElement && fits(element, NATIVE_TOGGLES);
  const own = [element, ...((isToggle && element.labels) || [])].filter(isVisible);
  const skin = skinOf(element);
  if (!skin) return own;
  const isDrawn = (/** @type {Element} */ each) => each !== element && isVisible(each);
  const nearest = ancestorsOf(element).find((each) => each === skin || childrenOf(each).some(isDrawn));
  const beside = childrenOf(nearest ?? skin).filter(
    (each) => isDrawn(each) && gapBetween(each, element) <= 1,
  );
  return [...own, ...beside.filter((each) => isSkinOf(each, element))];
}

/** @type {(element: Element, spot: Spot) => Point | null} Null if the element no longer reaches that far. */
function pointOfSpot(element, { x, y, size }) {
  const box = boxOf(element);
  const [across, down] = size ? [(x * box.width) / size[0], (y * box.height) / size[1]] : [x, y];
  if (across < -1 || down < -1 || across > box.width + 1 || down > box.height + 1) return null;
  /** @type {(start: number, offset: number, end: number) => number} */
  const inside = (start, offset, end) =>
    Math.min(Math.max(Math.round(start + offset), Math.ceil(start)), Math.ceil(end) - 1);
  return [inside(box.left, across, box.right), inside(box.top, down, box.bottom)];
}

/** @type {(element: Element) => boolean} Whether a click does the same wherever on it it falls. */
function isOneAction(element) {
  if (fits(element, AIMED_AT_BY_POINT) || controlsIn(element, AIMED_AT_BY_POINT).length) return false;
  const lineage = [element, ...ancestorsOf(element).take(MOST_LEVELS_OF_A_WIDGET)];
  if (lineage.some((each) => fits(each, AIMED_AT_BY_POINT))) return false;
  return lineage.some(isControl) || isEditable(element) || textContentOf(element).trim() !== "";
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

/**
 * The first of the points at which a click reaches the element.
 * @type {(element: Element, points: { surface: Element, x: number, y: number, box: DOMRect }[], needs: Needs) => Aim}
 */
function freePointAmong(element, points, needs) {
  /** @type {Element | undefined} */
  let cover;
  for (const { surface, x, y, box } of points) {
    const hit = elementAt(rootOf(surface), x, y);
    if (!hit) continue;
    const lineage = drawnLineageOf(hit);
    const within = needs.itself ? lineage.slice(0, Math.max(lineage.indexOf(element), 0)) : [];
    const other = within.find((each) => isAnotherControl(each, element));
    const isDecoration = needs.field && boxOf(hit).height < box.height * 2 + 20;
    const reaches = () => clickReaches(hit, surface, element) || isSkinOf(hit, element);
    if (!other && (!needs.uncovered || isDecoration || reaches())) return [x, y];
    cover ??= other ?? hit;
  }
  if (!cover) return "cannot be scrolled into view";
  const id = attributeOf(cover, "id");
  return `is covered by <${tagOf(cover)}${id && ` id="${id}"`}>`.toWellFormed();
}

/** @type {(element: Element, surfaces: Element[], needs: Needs) => Aim} */
function freePointOn(element, surfaces, needs) {
  if (!needs.spot) {
    const points = surfaces.flatMap((surface) => [...spotsOn(surface)].map((each) => ({ surface, ...each })));
    return freePointAmong(element, points, needs);
  }
  const point = pointOfSpot(element, needs.spot);
  if (!point) return "no longer reaches to the recorded spot";
  const [x, y] = point;
  return freePointAmong(element, [{ surface: element, x, y, box: boxOf(element) }], needs);
}

/** @type {(point: Point, reach: Needs["reach"]) => boolean} Whether a drag from there stays in the viewport. */
const hasRoom = ([x, y], [left, top, right, bottom]) =>
  x + left >= 0 && y + top >= 0 && x + right < innerWidth && y + bottom < innerHeight;

/** @type {(element: Element, surfaces: Element[], needs: Needs, gently: boolean) => Aim} */
function scrollUntilFree(element, surfaces, needs, gently) {
  const surface = needs.spot ? element : surfaces[surfaces.length - 1];
  /** @returns {Point} The middle of what the action touches. */
  const focus = () => {
    const { x, y, width, height } = boxOf(surface);
    const [across, down] = (needs.spot && pointOfSpot(surface, needs.spot)) ?? [
      x + width / 2,
      y + height / 2,
    ];
    const [left, top, right, bottom] = needs.reach;
    return [across + (left + right) / 2, down + (top + bottom) / 2];
  };
  /** @type {(place: ScrollLogicalPosition) => () => void} */
  const toPlace = (place) => () =>
    scrollToElement(surface, { block: place, inline: place, behavior: "instant" });
  const scrolls = [
    toPlace(gently ? "nearest" : "center"),
    ...PLACES_IN_A_PANE.map((share) => () => scrollPanes(surface, focus, share)),
    toPlace("end"),
    toPlace("start"),
  ];
  let aim = freePointOn(element, surfaces, needs);
  if (needs.spot && !pointOfSpot(element, needs.spot)) return aim;
  if (Array.isArray(aim) && hasRoom(aim, needs.reach)) return aim;
  for (const scroll of scrolls) {
    scroll();
    aim = freePointOn(element, surfaces, needs);
    const mayGetRoom = scroll === scrolls[0];
    if (Array.isArray(aim) && (hasRoom(aim, needs.reach) || !mayGetRoom)) break;
  }
  return aim;
}

/**
 * Scrolls the element into view. Gives what is in the way, or a function that aims once the page has been drawn.
 * That gives null for a field that has the focus, and so needs no point.
 * @type {(given: Element, needs: Needs) => string | (() => Aim | null)}
 */
function startAiming(given, needs) {
  if (needs.enabled && isDisabled(given)) return "is disabled";
  const element = drawnAs(given);
  const surfaces = surfacesOf(element);
  if (!surfaces.length) return "is hidden";
  const anywhere = needs.spot && isOneAction(element) ? [{ ...needs, spot: null }] : [];
  const ways = [needs, ...anywhere];
  const aimNow = () => {
    const aims = ways.map((way) => freePointOn(element, surfaces, way));
    return aims.find(Array.isArray) ?? aims[aims.length - 1];
  };
  // Scrolling closes the list of a field, and takes a menu from under the pointer.
  const isTypedInto = needs.action === "keys" && hasFocus(element);
  const wouldDo = anywhere.length > 0 && isControl(element) && Array.isArray(aimNow());
  if (needs.scroll !== "never" && !isTypedInto && !wouldDo) {
    const scrollBack = noteScrolling(surfaces);
    const gently = needs.scroll === "gently";
    if (!ways.some((way) => Array.isArray(scrollUntilFree(element, surfaces, way, gently))) && gently)
      scrollBack();
  }
  const place = () => surfaces.map(placeOf).join();
  const before = place();
  return () => {
    if (!isConnected(element)) return "keeps being replaced";
    if (isTypedInto && hasFocus(element)) return null;
    return place() === before ? aimNow() : "is still moving";
  };
}
