// Clicks and drags. A click is reported at the press, before the page has reacted to any of it.

const gestures = (() => {
  const BUTTONS = ["left", "middle", "right"];
  const LEAST_DRAG_PX = 12;
  const OPENS_A_NATIVE_LIST = "select, select *, input[type=file i]";

  /** @type {{element: Element, x: number, y: number, isDown: boolean} | null} */
  let press = null;
  /** @type {number | undefined} */
  let chooserOpener;

  /** @param {MouseEvent | KeyboardEvent} event */
  const modifiersOf = (event) =>
    ["Alt", "Control", "Meta", "Shift"].filter((name) => event.getModifierState(name));

  /** @type {(element: Element, kind: "client" | "scroll") => number[]} */
  const sizeOf = (element, kind) =>
    ["Width", "Height"].map((side) => unshadowed(Element.prototype, kind + side)(element));

  /** @param {PointerEvent} event */
  function isOnScrollbar(event) {
    const box = /** @type {Element} */ (event.composedPath()[0]);
    const [width, height] = sizeOf(box, "client");
    if (box === document.documentElement) return event.clientX >= width || event.clientY >= height;
    const [fullWidth, fullHeight] = sizeOf(box, "scroll");
    const scrolls = fullHeight > height || fullWidth > width;
    return scrolls && width > 0 && (event.offsetX > width || event.offsetY > height);
  }

  /** @param {Element} hit */
  function meantBy(hit) {
    let meant = framePage.pickTarget(hit);
    // Editable content is one field, whichever paragraph is pressed.
    for (const ancestor of ancestorsOf(meant)) {
      if (!isEditable(ancestor)) break;
      meant = ancestor;
    }
    return meant;
  }

  /** A step keeps no spot, and a test clicks an element's middle. @param {Element} element */
  function hasControlInMiddle(element) {
    const { x, y, width, height } = boxOf(element);
    const hit = pointerTargets.at(x + width / 2, y + height / 2);
    const meant = hit ? meantBy(hit) : element;
    const isOne = meant !== element && isInside(meant, element) && isControl(meant);
    endPass();
    return isOne;
  }

  /** What the dragged element was let go over. It may itself follow the pointer. @param {MouseEvent} event */
  function drop({ clientX: x, clientY: y }) {
    if (!press?.isDown) return;
    press.isDown = false;
    const dragged = press.element;
    const top = pointerTargets.at(x, y);
    const under = [...(top ? [top] : []), ...document.elementsFromPoint(x, y)].find(
      (each) => each !== dragged && !isInside(each, dragged),
    );
    // A pointer that slid within the pressed element, which stayed put, still clicked it.
    const slid = pointerTargets.covers(dragged, x, y) && pointerTargets.covers(dragged, press.x, press.y);
    if (under && !slid) reporting.report({ kind: "dropped", ...reporting.sight(meantBy(under)) });
  }

  return {
    modifiersOf,
    chooserOpener: () => chooserOpener,
    end() {
      press = null;
    },
    /** Also for the click that a script passes on to a hidden file input. @param {Event} event */
    noticeChooser(event) {
      const [source] = event.composedPath();
      if (source instanceof HTMLInputElement && source.type === "file") {
        chooserOpener = press ? framePage.ref(press.element) : undefined;
      }
    },
    listeners: {
      pointermove: pointerApproach.follow,
      /** @param {PointerEvent} event */
      pointerdown(event) {
        const { clientX: x, clientY: y } = event;
        const [hit, button] = [pointerTargets.at(x, y), BUTTONS[event.button]];
        typing.finish();
        typing.handle(null);
        press = null;
        if (!hit || !button || isOnScrollbar(event)) return;
        const element = meantBy(hit);
        if (fits(element, OPENS_A_NATIVE_LIST)) return;
        for (const field of rootOf(element).querySelectorAll("input[type=password i]")) secrets.mark(field);
        const sighting = reporting.sight(element, pointerApproach.to(element, event.timeStamp));
        reporting.report({
          kind: "pressed",
          ...sighting,
          button,
          modifiers: modifiersOf(event),
          beside_control: hasControlInMiddle(element),
        });
        press = { element, x, y, isDown: button === "left" };
        // Not a hidden checkbox: its label is all that can be clicked, so that click is the step.
        typing.handle(element);
        if (typing.isTextField(element) || fits(element, "input")) typing.begin(element, sighting);
      },
      /** @param {PointerEvent} event */
      pointerup(event) {
        if (!press) return;
        const isFar = Math.hypot(event.clientX - press.x, event.clientY - press.y) >= LEAST_DRAG_PX;
        const selects = typing.isTextField(press.element) || getSelection()?.type === "Range";
        if (isFar && !selects) drop(event);
        press.isDown = false;
      },
      drop,
      dblclick: () => press && reporting.report({ kind: "doubled" }),
    },
  };
})();
