// Which element the pointer or an arrow key means, through shadow roots.

const pointerTargets = (() => {
  const DISABLED = ":disabled, [aria-disabled=true], .disabled";

  /** @param {Element} element @param {number} x @param {number} y */
  function covers(element, x, y) {
    const { left, right, top, bottom } = boxOf(element);
    return left <= x && x < right && top <= y && y < bottom;
  }

  /** @param {Element} hit @param {number} x @param {number} y @returns {Element} */
  function innermost(hit, x, y) {
    const root = anyShadowRootOf(hit);
    const inner = root?.elementsFromPoint(x, y).find((each) => rootOf(each) === root);
    if (inner) return innermost(inner, x, y);
    // Style sheets often make a disabled control transparent to the pointer.
    const disabled = allFitting(root ?? hit, DISABLED).find(
      (each) => covers(each, x, y) && getComputedStyle(each).pointerEvents === "none" && isShown(each),
    );
    return disabled ?? hit;
  }

  /** @param {Element} element */
  function isShown(element) {
    const { width, height } = boxOf(element);
    return (width > 0 || height > 0) && checkVisibility(element, { visibilityProperty: true });
  }

  /** The children that can be seen; a wrapper with no box gives way to its own. @type {(parent: Element) => Element[]} */
  const shownChildrenOf = (parent) =>
    [...(anyShadowRootOf(parent)?.children ?? []), ...childrenOf(parent)]
      .filter((child) => tagOf(child) !== OVERLAY_TAG)
      .flatMap((child) => (isShown(child) ? [child] : shownChildrenOf(child)));

  /** @param {Element} element @returns {Element | null} */
  function shownParentOf(element) {
    const parent = parentOf(element);
    return parent && !isShown(parent) ? shownParentOf(parent) : parent;
  }

  return {
    covers,
    parentOf: shownParentOf,
    /** @param {Element} element @returns {Element | undefined} */
    firstChildOf: (element) => shownChildrenOf(element)[0],
    /** @param {Element} element @param {1 | -1} step @returns {Element | undefined} */
    siblingOf(element, step) {
      const parent = shownParentOf(element);
      const siblings = parent ? shownChildrenOf(parent) : [];
      return siblings[siblings.indexOf(element) + step];
    },
    /** @param {number} x @param {number} y */
    at(x, y) {
      const hit = document.elementsFromPoint(x, y).find((each) => tagOf(each) !== OVERLAY_TAG);
      return hit ? innermost(hit, x, y) : null;
    },
    focused() {
      let focused = document.activeElement;
      for (let inner = focused; inner; inner = anyShadowRootOf(inner)?.activeElement ?? null) focused = inner;
      return focused;
    },
  };
})();
