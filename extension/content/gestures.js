// Clicks and drags. A click is reported at the press, before the page has reacted to any of it.

const gestures = (() => {
  const BUTTONS = ["left", "middle", "right"];
  const OPENS_A_NATIVE_LIST = "select, select *, input[type=file i]";

  /** @type {{element: Element} | null} */
  let press = null;
  /** While the left button is down. @type {ReturnType<typeof followDrag> | null} */
  let drag = null;
  let isHeld = false;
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
    meant = itemWithin(meant, hit) ?? optionAround(meant) ?? meant;
    endPass();
    return meant;
  }

  /**
   * A list may take the clicks of all its rows, and do something else for each.
   * @type {(list: Element, hit: Element) => Element | undefined}
   */
  function itemWithin(list, hit) {
    if (!isInside(hit, list) || isEditable(list) || fits(list, `svg, ${SLIDERS}`) || hasOneAction(list, null))
      return undefined;
    const between = [hit, ...ancestorsOf(hit)].filter((each) => isInside(each, list));
    return between.find((each) => isItem(each) && ownWordsOf(each)) ?? (boxOf(list).height ? undefined : hit);
  }

  /** An option or a day that has no role: its marks are on a box around its words. @param {Element} element */
  function optionAround(element) {
    const words = tidy(textContentOf(element));
    const isOption = words !== "" && !isControl(element) && isInPopupOfLastField(element);
    const boxes = isOption ? wrappersOf(element).filter((each) => tidy(textContentOf(each)) === words) : [];
    return boxes.find((each) => fits(each, "[title], [aria-selected], td, li"));
  }

  /** Whether a click does the same anywhere on it. @param {Element} element @param {Widget | null} widget */
  const hasOneAction = (element, widget) =>
    (widget?.isOption ? tidy(textContentOf(element)) !== "" : widget?.shows === "choice") ||
    fits(element, "label, a, summary, input, textarea") ||
    (CONTROL_ROLES.has(roleOf(element)) && !/slider|listbox/.test(roleOf(element)) && !isEditable(element));

  /** Whether the widget's name is its best name too. @param {Element} element @param {Widget | null} widget */
  const isPartOf = (element, widget) =>
    !widget?.isOption && (!isControl(element) || element === widget?.control);

  /** @param {MouseEvent} event */
  function release(event) {
    const ending = press && drag?.end(event, meantBy);
    endPass();
    [drag, isHeld] = [null, false];
    if (ending) reporting.report(ending);
  }

  /** @param {Element} element @param {PointerEvent} event */
  function reportPress(element, event) {
    actions.leadTo(element);
    const approach = pointerApproach.to(element, event.timeStamp);
    const sighting = asIfHidden(hovering.openedWithin(element), () => reporting.sight(element, approach));
    const isText = typing.isTextField(element);
    const worked = framePage.widgetOf(element);
    // The search box in a list is no option of it.
    const widget = isText && worked?.isOption ? null : worked;
    // Formatted text cannot be typed anew, so the place of the caret counts.
    const opens =
      !isText || widget?.shows === "choice" || hasAttribute(element, "readonly") || hasFormatting(element);
    const id = reporting.report({
      kind: "pressed",
      ...sighting,
      button: BUTTONS[event.button],
      modifiers: modifiersOf(event),
      spot: hasOneAction(element, widget) ? null : spotIn(boxOf(element), event.clientX, event.clientY),
      control: isPartOf(element, widget) ? framePage.nameOfWidget(widget) : "",
      opens,
    });
    endPass();
    press = { element };
    // A press that only opens a list or places the caret has no effect yet.
    if (widget?.isOption || (!isText && widget?.shows !== "choice")) readBack.follow(id, widget);
    const isSurface =
      isEditable(element) || fits(element, "canvas") || (widget !== null && fits(widget.control, SLIDERS));
    if (event.button === 0 && (!isText || isEditable(element))) drag = followDrag(element, event, isSurface);
    // Not a hidden checkbox: its label is all that can be clicked, so that click is the step.
    typing.handle(element);
    if (isText ? !opens : fits(element, "input")) typing.begin(element, sighting);
  }

  return {
    modifiersOf,
    chooserOpener: () => chooserOpener,
    isHeld: () => isHeld,
    end() {
      [press, drag, isHeld] = [null, null, false];
    },
    /** Also for the click that a script passes on to a hidden file input. @param {Event} event */
    noticeChooser(event) {
      const [source] = event.composedPath();
      if (source instanceof HTMLInputElement && source.type === "file") {
        chooserOpener = press ? framePage.ref(press.element) : undefined;
      }
    },
    listeners: {
      /** @param {PointerEvent} event */
      pointermove(event) {
        pointerApproach.follow(event);
        drag?.move(event);
      },
      dragover: (/** @type {DragEvent} */ event) => drag?.move(event),
      scroll: () => drag?.noteScroll(),
      /** @param {PointerEvent} event */
      pointerdown(event) {
        const hit = pointerTargets.at(event.clientX, event.clientY);
        actions.finish();
        keystrokes.notePress(hit);
        typing.handle(null);
        [press, drag, isHeld] = [null, null, true];
        if (!hit || !BUTTONS[event.button] || isOnScrollbar(event)) return;
        const element = meantBy(hit);
        for (const field of rootOf(element).querySelectorAll("input[type=password i]")) secrets.mark(field);
        if (fits(element, OPENS_A_NATIVE_LIST)) actions.leadTo(element);
        else reportPress(element, event);
        actions.begin(element);
      },
      pointerup: release,
      drop: release,
      dragend: release,
      dblclick: () => press && reporting.report({ kind: "doubled" }),
    },
  };
})();
