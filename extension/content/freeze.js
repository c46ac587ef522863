// Freezes one frame: the page does not learn that the pointer or the focus has moved, so its menus stay open.

/** @returns {() => void} Ends the freeze. */
function freezePage() {
  const WITHHELD = [
    ...["pointer", "mouse"].flatMap((device) =>
      ["over", "enter", "move", "out", "leave"].map((what) => device + what),
    ),
    ...["focus", "focusin", "blur", "focusout", "keydown", "keyup"],
    ...["wheel", "scroll", "resize", "visibilitychange"],
  ];

  /** @type {(Document | ShadowRoot)[]} */
  const roots = [document];
  /** @type {Element[]} */
  const inView = [];
  for (const root of roots) {
    for (const element of allFitting(root, `:not(${OVERLAY_TAG})`)) {
      const inner = anyShadowRootOf(element);
      if (inner) roots.push(inner);
      const { left, right, top, bottom } = boxOf(element);
      const isNear = right >= 0 && bottom >= 0 && left <= innerWidth && top <= innerHeight;
      if (isNear && checkVisibility(element, {})) inView.push(element);
    }
  }

  /** Outermost first. @param {string} state */
  const elementsIn = (state) => roots.flatMap((root) => allFitting(root, state));
  const hovered = elementsIn(":hover");
  const focused = elementsIn(":focus").at(-1);
  const styles = holdStyles(inView, roots);

  /** Restoring reads every style in view, so it waits until one of these loses its state. */
  let unchanged = [
    ...hovered.map((element) => ({ element, state: ":hover" })),
    ...(focused ? [{ element: focused, state: ":focus" }] : []),
  ];

  /** @param {Event} event */
  function withhold(event) {
    if (!event.isTrusted) return;
    event.stopPropagation(); // Not at once: the picker listens on the window too.
    const count = unchanged.length;
    unchanged = unchanged.filter(({ element, state }) => fits(element, state));
    if (unchanged.length < count) styles.restore();
  }

  /** Tells the page what it has missed, or a menu would stay open for good. */
  function catchUp() {
    const left = hovered.filter((each) => !fits(each, ":hover")).reverse();
    const relatedTarget = elementsIn(":hover").at(-1);
    const rising = { bubbles: true, composed: true, relatedTarget };
    for (const [device, Kind] of Object.entries({ pointer: PointerEvent, mouse: MouseEvent })) {
      const pointerType = "mouse";
      left[0]?.dispatchEvent(new Kind(`${device}out`, Object.assign({ pointerType }, rising)));
      for (const each of left)
        each.dispatchEvent(new Kind(`${device}leave`, Object.assign({ pointerType }, { relatedTarget })));
    }
    if (focused && !fits(focused, ":focus")) {
      focused.dispatchEvent(new FocusEvent("blur", { composed: true }));
      focused.dispatchEvent(new FocusEvent("focusout", { bubbles: true, composed: true }));
    }
  }

  const ending = new AbortController();
  // A move within one shadow root never reaches the window.
  for (const target of [window, ...roots.slice(1)]) {
    for (const type of WITHHELD) {
      target.addEventListener(type, withhold, { capture: true, passive: true, signal: ending.signal });
    }
  }
  if (window === window.top) pageOverlay.showBanner("Page frozen. Esc leaves.");

  return () => {
    ending.abort();
    styles.release();
    pageOverlay.showBanner("");
    catchUp();
  };
}
