// Whether a person who scrolls the page would come to see an element that the browser draws.

const CUTS_OFF = setOf("hidden clip");
const FLOATS = setOf("fixed absolute");
const LEVELS_OF_A_SKIN = 3;
const EVERYWHERE = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };

/** @typedef {typeof EVERYWHERE} Area */

/** @type {(area: Area, x: number, y: number) => boolean} */
const holdsPoint = (area, x, y) => x >= area.left && x <= area.right && y >= area.top && y <= area.bottom;

/** @type {(one: Area, other: Area) => Area} */
const overlapOf = (one, other) => ({
  left: Math.max(one.left, other.left),
  top: Math.max(one.top, other.top),
  right: Math.min(one.right, other.right),
  bottom: Math.min(one.bottom, other.bottom),
});

/**
 * Where its content can be brought into view (`reach`), and where it is in view now (`shown`).
 * @type {(element: Element) => { reach: Area, shown: Area }}
 */
const areasInside = perPass((element) => {
  const around = areasAround(element);
  const { overflowX, overflowY } = styleOf(element);
  if (overflowX === "visible" || fits(element, "html, body")) return around;
  const box = boxOf(element);
  const reach = overlapOf(around.reach, box);
  if (reach.left <= reach.right && reach.top <= reach.bottom) {
    if (!CUTS_OFF.has(overflowX)) Object.assign(reach, { left: -Infinity, right: Infinity });
    if (!CUTS_OFF.has(overflowY)) Object.assign(reach, { top: -Infinity, bottom: Infinity });
  }
  return { reach, shown: overlapOf(around.shown, box) };
});

/** @type {(element: Element) => { reach: Area, shown: Area }} */
function areasAround(element) {
  const { position } = styleOf(element);
  const isPlaced = (/** @type {Element} */ each) => styleOf(each).position !== "static";
  const holder = position === "absolute" ? ancestorsOf(element).find(isPlaced) : parentOf(element);
  if (holder && position !== "fixed") return areasInside(holder);
  const shown = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  const right = topElementOf(document).scrollWidth;
  const left = styleOf(topElementOf(document)).direction === "rtl" ? -right : -scrollX;
  return { reach: position === "fixed" ? shown : { ...EVERYWHERE, left, right }, shown };
}

/** The layers over most of the window. From under a bar or a banner, an element can be scrolled out. */
const backdropsOf = perPass((/** @type {Document} */ page) =>
  methodsOf(page)
    .elementsFromPoint.call(page, innerWidth / 2, innerHeight / 2)
    .filter((layer) => FLOATS.has(styleOf(layer).position))
    .filter((layer) => boxOf(layer).width * boxOf(layer).height > (innerWidth * innerHeight) / 2),
);

/** @type {(element: Element) => boolean} Cut off, off the page, or behind a dialog's backdrop. */
function isOutOfSight(element) {
  const box = boxOf(element);
  const [x, y] = [box.left + box.width / 2, box.top + box.height / 2];
  const { reach, shown } = areasAround(element);
  if (!holdsPoint(reach, x, y)) return true;
  const mayBeBehind = backdropsOf(document).some((layer) => !isInside(element, layer));
  const hit = mayBeBehind && holdsPoint(shown, x, y) && elementAt(rootOf(element), x, y);
  if (!hit || isInside(element, hit)) return false;
  const near = [element, ...ancestorsOf(element).take(LEVELS_OF_A_SKIN)];
  return !near.some((each) => each === hit || (!fits(each, "html, body") && isInside(hit, each)));
}
