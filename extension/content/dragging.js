// Follows the pointer from a press to its release, and tells where a drag ended.

/** Pixels from the top left corner. @type {(box: DOMRect, x: number, y: number) => object | undefined} */
function spotIn({ left, top, width, height }, x, y) {
  const rounded = (/** @type {number} */ pixels) => Math.round(pixels * 10) / 10;
  if (Math.min(width, height) < 1) return undefined;
  return { x: rounded(x - left), y: rounded(y - top), size: [width, height].map(rounded) };
}

/**
 * @param {Element} dragged
 * @param {PointerEvent} press
 * @param {boolean} isSurface Every pixel counts on it, as on a slider or a canvas.
 */
function followDrag(dragged, { clientX: startX, clientY: startY }, isSurface) {
  const [LEAST_MOVE_PX, LEAST_DRAG_PX] = [3, 12];
  const MOST_POINTS = 200;

  const spot = spotIn(boxOf(dragged), startX, startY);
  /** From the press. @type {[number, number][]} */
  let path = [];
  /** Where everything stood before a sortable list made room. @type {Map<Element, DOMRect> | null} */
  let layout = null;
  let hasScrolled = false;

  /** @type {(box: DOMRect | undefined, x: number, y: number) => boolean} */
  const holds = (box, x, y) => !!box && box.left <= x && x < box.right && box.top <= y && y < box.bottom;
  /** @param {Element} element */
  const isDragged = (element) => element === dragged || isInside(element, dragged);
  /** @param {Element} element */
  function hasMoved(element) {
    const [then, now] = [layout?.get(element), boxOf(element)];
    return !then || (!hasScrolled && Math.hypot(then.x - now.x, then.y - now.y) > 1);
  }

  /** Drops the points that lie on a straight line. @param {MouseEvent} event */
  function move({ clientX, clientY }) {
    const [x, y] = [Math.round(clientX - startX), Math.round(clientY - startY)];
    if (!layout && Math.hypot(x, y) < LEAST_MOVE_PX) return;
    if (!layout) {
      layout = new Map(
        (isSurface ? [dragged] : selectDeep(document, "*")).map((each) => [each, boxOf(each)]),
      );
      endPass();
    }
    const [[ax, ay], [bx, by] = [x, y]] = [[0, 0], ...path].slice(-2);
    const detour = Math.hypot(bx - ax, by - ay) + Math.hypot(x - bx, y - by) - Math.hypot(x - ax, y - ay);
    if (detour < 0.01) path.pop();
    path.push([x, y]);
    if (path.length > MOST_POINTS) path = path.filter((_, place) => place % 2 === 0);
  }

  /** What stood at that point before the drag. @type {(x: number, y: number) => Element | undefined} */
  function destinationAt(x, y) {
    const under = [pointerTargets.at(x, y), ...document.elementsFromPoint(x, y)];
    const still = under.find((each) => each && !isDragged(each) && !hasMoved(each));
    if (!still) return undefined;
    const displaced = [...(hasScrolled ? [] : (layout ?? []))].findLast(
      ([each, box]) => holds(box, x, y) && isConnected(each) && isInside(each, still) && hasMoved(each),
    );
    const destination = displaced?.[0] ?? still;
    const heldItBefore = !hasScrolled && holds(layout?.get(destination), startX, startY);
    return isDragged(destination) || heldItBefore || fits(destination, "html, body")
      ? undefined
      : destination;
  }

  return {
    move,
    noteScroll() {
      hasScrolled = true;
    },
    /**
     * @param {MouseEvent} release
     * @param {(hit: Element) => Element} meantBy
     * @returns {RecordedEvent | null} Null if it was a click, or a selection of text.
     */
    end(release, meantBy) {
      move(release);
      const { clientX: x, clientY: y } = release;
      const reach = Math.max(0, ...path.map((point) => Math.hypot(...point)));
      if (reach < (isSurface ? LEAST_MOVE_PX : LEAST_DRAG_PX)) return null;
      const along = { kind: "dragged", spot, path };
      if (isSurface) return along;
      const stayed = release.type === "pointerup" && isConnected(dragged) && !hasMoved(dragged);
      const slidWithinAControl = isControl(dragged) && pointerTargets.covers(dragged, x, y);
      const selects = getSelection()?.type === "Range" && getSelection()?.containsNode(dragged, true);
      if (stayed && (slidWithinAControl || selects)) return null;
      const hit = destinationAt(x, y);
      if (!hit) return along;
      const destination = meantBy(hit);
      const box = (!hasScrolled && layout?.get(destination)) || boxOf(destination);
      return { kind: "dropped", ...reporting.sight(destination), spot, to_spot: spotIn(box, x, y) };
    },
  };
}
