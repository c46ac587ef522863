// How the pointer came to what it pressed: a sign of how sure the user was.

const pointerApproach = (() => {
  const REMEMBERED_MS = 2000;
  const HESITATION_MS = 800;
  // The path's length over the straight line, from which it is a search.
  const DETOUR = 2;
  const LEAST_SEARCH_PX = 200;

  /** @type {{x: number, y: number, at: number}[]} */
  let trail = [];

  return {
    /** @param {PointerEvent} event */
    follow({ clientX: x, clientY: y, timeStamp: at }) {
      trail = [...trail.filter((point) => at - point.at < REMEMBERED_MS), { x, y, at }];
    },
    /** Ends the trail. @param {Element} element @param {number} now */
    to(element, now) {
      const points = trail;
      trail = [];
      if (points.length === 0) return undefined;
      const { left, right, top, bottom } = boxOf(element);
      const inside = points.map(({ x, y }) => left <= x && x < right && top <= y && y < bottom);
      const entries = points.filter((_, place) => inside[place] && !inside[place - 1]);
      /** @type {(from: number, to: number) => number} */
      const gap = (from, to) => Math.hypot(points[to].x - points[from].x, points[to].y - points[from].y);
      const length = points.slice(1).reduce((sum, _, place) => sum + gap(place, place + 1), 0);
      if (entries.length > 1) return "corrective";
      if (length > Math.max(LEAST_SEARCH_PX, DETOUR * gap(0, points.length - 1))) return "searching";
      return entries.length > 0 && now - entries[0].at > HESITATION_MS ? "hesitant" : "direct";
    },
  };
})();
