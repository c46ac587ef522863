// Pick mode in one frame: it follows the pointer and the keys, and keeps clicks from the page.

/**
 * @param {PageSettings} settings
 * @param {() => void} onLeave Called when the user presses Esc.
 * @param {((picked: Element) => void) | null} takeOne Takes a single pick in the card's place.
 */
function startPicker(settings, onLeave, takeOne) {
  const PRESS_EVENTS = [
    ...["pointerdown", "mousedown", "touchstart", "pointerup", "mouseup", "touchend"],
    ...["click", "auxclick", "dblclick", "contextmenu"],
  ];
  const KEYS = ["Escape", "Enter", "ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"];

  const ending = new AbortController();
  const childFrames = sealChildFrames(ending.signal);
  /** The element under the pointer. @type {Element | null} */
  let hovered = null;
  /** The highlighted element, which the arrow keys move away from the hovered one. @type {Element | null} */
  let target = null;
  /** @type {Element | null} */
  let picked = null;
  /** When this frame took the highlight, which only one frame has. */
  let targetSince = 0;
  /** The way back down, after going up to parents. @type {Element[]} */
  let trail = [];
  /** Whether the press began on the card, which may also appear under a press that picked. */
  let pressedCard = false;

  /** @param {Element | null} element */
  function aimAt(element) {
    if (element && !target) {
      targetSince = Date.now();
      tellExtension({ type: "pointed", at: targetSince });
    }
    target = element;
    pageOverlay.showTarget(element, element ? childFrames.reasonFor(element) || tagOf(element) : "");
  }

  /** @param {PointerEvent} event */
  function hover({ clientX: x, clientY: y }) {
    if (pickCard.takes(x, y)) return;
    pickCard.dodge(x, y);
    const sealedFrame = childFrames.at(x, y);
    const hit = sealedFrame ?? pointerTargets.at(x, y);
    if (hit === hovered && target && !(sealedFrame && target === hit)) return;
    hovered = hit;
    trail = [];
    // An open frame draws its own highlight.
    aimAt(sealedFrame ?? (hit && !childFrames.notice(hit) ? framePage.pickTarget(hit) : null));
  }

  function pick() {
    if (!target || !isConnected(target) || (takeOne && picked)) return;
    picked = target;
    if (takeOne) return takeOne(target);
    try {
      tellExtension({ type: "picked", element: framePage.describe(target, settings) });
    } catch (error) {
      pickCard.show({ problem: { code: "page", message: `This element could not be read. ${error}` } });
    }
  }

  /** @param {PointerEvent} event */
  function press(event) {
    swallow(event);
    const { type, button, clientX: x, clientY: y } = event;
    if (button !== 0) return;
    if (type === "pointerdown") pressedCard = pickCard.takes(x, y);
    if (pressedCard) {
      if (type === "pointerup") pickCard.press(x, y);
    } else if (type === "pointerdown") {
      // Not at the click, which a disabled control never gets.
      hover(event);
      pick();
    }
  }

  /** @param {Element} from @param {string} key */
  function stepFrom(from, key) {
    if (key === "ArrowDown") return trail.pop() ?? pointerTargets.firstChildOf(from);
    if (key === "ArrowUp") {
      const parent = pointerTargets.parentOf(from);
      if (parent) trail.push(from);
      return parent;
    }
    trail = [];
    return pointerTargets.siblingOf(from, key === "ArrowRight" ? 1 : -1);
  }

  /** Acts if this frame has the highlight, and says whether it has. @param {string} key */
  function pressKey(key) {
    if (!target) return false;
    const next = key === "Enter" ? target : stepFrom(target, key);
    if (next) {
      const picks = key === "Enter" || target === picked; // A pick moves along with the highlight.
      aimAt(next);
      if (key !== "ArrowUp") bringIntoView(next);
      if (picks) pick();
    }
    return true;
  }

  /** @param {KeyboardEvent} event */
  async function onKey(event) {
    if (event.key === "Tab" && event.type === "keyup") aimAt(pointerTargets.focused());
    if (!KEYS.includes(event.key) || event.altKey || event.ctrlKey || event.metaKey) return;
    swallow(event);
    if (event.key === "Escape") {
      // At the release, or the page would get that and perhaps close a dialog.
      if (event.type === "keyup") onLeave();
    } else if (event.type === "keydown" && !pressKey(event.key)) {
      const { result: handled } = await tellExtension({ type: "key", key: event.key });
      if (!handled && !ending.signal.aborted) aimAt(pointerTargets.focused());
    }
  }

  /** @param {Event} event */
  function swallow(event) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  /** Only what the user did counts: a page can make up any event. @param {string[]} types @param {(event: any) => void} listener */
  function listen(types, listener) {
    const options = { capture: true, passive: false, signal: ending.signal };
    for (const type of types) {
      window.addEventListener(type, (event) => event.isTrusted && listener(event), options);
    }
  }

  listen(["pointerover", "pointermove"], hover);
  // After the release and its click, which the page must not get either.
  listen(["pointerup", "keyup"], () => takeOne && picked && setTimeout(onLeave));
  listen(PRESS_EVENTS, press);
  listen(["keydown", "keyup"], onKey);
  if (window === window.top) pickCard.show();

  return {
    pressKey,
    /** @param {number} time */
    dropTargetOlderThan(time) {
      if (targetSince < time) aimAt(null);
    },
    /** @param {Reply} outcome */
    showOutcome(outcome) {
      pickCard.show(outcome);
      if (!picked || picked !== target) return;
      const { x, y, width, height } = boxOf(picked);
      pickCard.dodge(x + width / 2, y + height / 2);
    },
    stop() {
      ending.abort();
      aimAt(null);
      pickCard.remove();
    },
  };
}
