// Holds back a press that would miss. The page may shift after replay has aimed, as when the pointer leaves a menu.

const EVENTS_OF_A_PRESS = setOf(
  "pointerdown mousedown pointerup mouseup click auxclick dblclick contextmenu",
);

/** @type {{ hasMissed?: boolean, listening: AbortController } | null} */
let pressGuard = null;

/** @type {(element: Element, needs: Needs) => void} */
function guardPress(element, needs) {
  /** @type {typeof pressGuard} */
  const guard = { listening: new AbortController() };
  pressGuard = guard;
  const place = placeOf(element);
  /** @type {(event: MouseEvent) => boolean} One that is drawn anew or covered where it stands is taken as hit. */
  const misses = ({ clientX: x, clientY: y }) => {
    if (!isConnected(element) || placeOf(element) === place) return false;
    const points = surfacesOf(element).map((surface) => ({ surface, x, y, box: boxOf(surface) }));
    const isHit =
      (!needs.spot || isOneAction(element)) && Array.isArray(freePointAmong(element, points, needs));
    endPass();
    return !isHit;
  };
  const judge = (/** @type {Event} */ event) => {
    if (!event.isTrusted) return;
    guard.hasMissed ??= misses(/** @type {MouseEvent} */ (event));
    if (!guard.hasMissed) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  const options = { capture: true, signal: guard.listening.signal };
  for (const type of EVENTS_OF_A_PRESS) addEventListener(type, judge, options);
}

/** Ends the guard, and says whether it held the press back. */
function endPressGuard() {
  const guard = pressGuard;
  pressGuard = null;
  guard?.listening.abort();
  return guard?.hasMissed === true;
}
