// Finds the control that an action works, and reads what it shows. The recorder notes that, and replay compares.

/**
 * @typedef {object} Widget
 * @property {"value" | "tick" | "choice"} shows
 * @property {string} name
 * @property {Element} control
 * @property {boolean} isOption The action is in the control's list or calendar.
 * @property {string} [before] What it showed before that opened. Afterwards it may preview what is hovered.
 * @property {() => string} read
 */

const TICKS = "input:is([type=checkbox i], [type=radio i]), [aria-checked], [aria-pressed]";
const SLIDERS = "[role=slider], input[type=range i]";
const CHOOSERS = `select, [role=combobox], [aria-haspopup=listbox], [aria-autocomplete=list],
  button[aria-haspopup=dialog][aria-expanded]`;
const VALUE_FIELDS = `${CHOOSERS}, ${SLIDERS}, ${TYPED_INTO}, [role=textbox], [role=spinbutton],
  input:not(${TICKS}, ${BUTTON_INPUTS}, [type=file i], [type=hidden i], [type=image i])`;
const NO_PART_OF_A_CHOICE = "label, legend, style, [aria-live], [role=log], [role=status], [role=listbox]";
const MOST_LEVELS_OF_A_WIDGET = 4;
const TALLEST_WIDGET_PX = 120;
const FURTHEST_POPUP_PX = 40;

/** The field whose list or calendar may be open. @type {{ field: Element, box: Element, before?: string } | null} */
let lastField = null;

/** @type {(element: Element, selector: string) => Element[]} Without the hidden twins that only submit a value. */
const controlsIn = (element, selector) =>
  selectDeep(element, selector).filter((each) => isRendered(each) && !isAriaHidden(each));

/** @type {(element: Element) => Element[]} The element, and the boxes around it that could be one widget. */
const wrappersOf = (element) =>
  [element, ...ancestorsOf(element).take(MOST_LEVELS_OF_A_WIDGET)].filter(
    (each) => boxOf(each).height <= TALLEST_WIDGET_PX && !fits(each, "html, body, form"),
  );

/** @type {(one: Element, other: Element) => number} */
function gapBetween(one, other) {
  const [a, b] = [one, other].map(boxOf);
  return Math.max(a.left - b.right, b.left - a.right, a.top - b.bottom, b.top - a.bottom, 0);
}

/** @type {(element: Element, opener: Element) => Element[]} The layers that float over the opener's own. */
const layersAround = (element, opener) =>
  [element, ...ancestorsOf(element)].filter(
    (each) => /absolute|fixed/.test(styleOf(each).position) && each !== opener && !isInside(opener, each),
  );

/** @type {(element: Element) => boolean} Whether it is in the list or calendar of the last field. */
function isInPopupOfLastField(element) {
  if (!lastField || !isConnected(lastField.field)) return false;
  const { field, box } = lastField;
  const owned = ["aria-controls", "aria-owns"].flatMap((name) => referredTo(field, name));
  if (owned.some((each) => isInside(element, each) && !fits(each, DIALOGS))) return true;
  const { top, bottom } = boxOf(box);
  // A part of the field itself may float too, but not beyond it.
  const hangsOut = (/** @type {Element} */ layer) =>
    boxOf(layer).top < top - 2 || boxOf(layer).bottom > bottom + 2;
  return layersAround(element, field).some(
    (layer) =>
      hangsOut(layer) &&
      boxOf(layer).width < innerWidth - FURTHEST_POPUP_PX &&
      gapBetween(layer, box) <= FURTHEST_POPUP_PX,
  );
}

/** @type {(field: Element) => Element} Where its chosen options are drawn: the input is often a sliver of that. */
function boxAround(field) {
  const isOwn = (/** @type {Element} */ each) =>
    !fits(each, "label") &&
    !firstFitting(each, "label") &&
    controlsIn(each, VALUE_FIELDS).every((inner) => inner === field || isInside(inner, field));
  return (fits(field, "input, textarea") && wrappersOf(field).findLast(isOwn)) || field;
}

/** @type {(field: Element) => string} */
function shownValueOf(field) {
  if (fits(field, "input, textarea, select")) return /** @type {HTMLInputElement} */ (field).value;
  if (fits(field, SLIDERS)) return attributeOf(field, "aria-valuenow");
  return editContextOf(field)?.text ?? (field instanceof HTMLElement ? linesIn(field) : textContentOf(field));
}

/** @type {(box: Element, frame: DOMRect) => string[]} A list that hangs from the box is left out. */
function textsWithin(box, frame) {
  return [openRootOf(box), box].flatMap((parent) =>
    (parent ? childNodesOf(parent) : []).flatMap((node) => {
      if (!isElement(node)) return isText(node) ? [node.data] : [];
      const { top, bottom, height } = boxOf(node);
      const isOutside = height > 0 && (top >= frame.bottom || bottom <= frame.top);
      if (isOutside || !isRendered(node) || fits(node, NO_PART_OF_A_CHOICE)) return [];
      if (!fits(node, "input, textarea")) return textsWithin(node, frame);
      return isAriaHidden(node) ? [] : [shownValueOf(node)];
    }),
  );
}

/** @type {(field: Element, box: Element) => string} */
function choiceIn(field, box) {
  if (field instanceof HTMLSelectElement)
    return [...field.selectedOptions].map(({ label }) => label).join(", ");
  // An input's text is often drawn a second time, to measure it.
  const texts = fits(box, "input, textarea") ? [shownValueOf(box)] : new Set(textsWithin(box, boxOf(box)));
  return tidy([...texts].join(" "));
}

/** @type {(control: Element) => string} Its label, or the only one near it. A list's own name is often its choice. */
function widgetNameOf(control) {
  const isApart = (/** @type {Element} */ label) => label !== control && !isInside(label, control);
  const nearby = ancestorsOf(control)
    .take(2 * MOST_LEVELS_OF_A_WIDGET)
    .map((each) => allFitting(each, "label"))
    .find((labels) => labels.length > 0);
  const isFree = nearby?.length === 1 && !(/** @type {HTMLLabelElement} */ (nearby[0]).control);
  const [label] = [...labellersOf(control), ...labelsOf(control)].filter(isApart);
  const words = (/** @type {Element} */ each) => ownWordsOf(each).replace(ownWordsOf(control), "");
  const name = attributeOf(control, "aria-label") || (label ? words(label) : isFree ? words(nearby[0]) : "");
  return excerpt(name || (fits(control, CHOOSERS) ? "" : nameOf(control))).replace(/^\* ?| ?[:*]$/g, "");
}

/** @type {(shows: Widget["shows"], control: Element, read: () => string) => Widget} */
const widgetShowing = (shows, control, read) => ({
  shows,
  control,
  isOption: false,
  // Late, because only the recorder and a failure need it.
  get name() {
    return widgetNameOf(control);
  },
  read: () => read().toWellFormed(),
});

/** @type {(element: Element) => Widget | null} */
function tickOf(element) {
  const label = /** @type {HTMLLabelElement | null} */ (closestFitting(element, "label"));
  const inner = controlsIn(element, TICKS);
  const isWrapper = inner.length === 1 && boxOf(element).height <= TALLEST_WIDGET_PX;
  // A styled box is drawn beside its hidden input.
  const around = isControl(element) || ownWordsOf(element) ? undefined : wrappersOf(element)[1];
  const beside = around ? selectDeep(around, TICKS) : [];
  const control = [
    element,
    label?.control,
    isWrapper ? inner[0] : null,
    beside.length === 1 ? beside[0] : null,
  ].find((each) => each && fits(each, TICKS));
  if (!control) return null;
  const stated = () => attributeOf(control, "aria-checked") || attributeOf(control, "aria-pressed");
  return widgetShowing("tick", control, () =>
    control instanceof HTMLInputElement ? String(control.checked) : stated(),
  );
}

/** @type {(element: Element) => Element[]} The field that it is, or is a part of. A slider may have several thumbs. */
function fieldsAround(element) {
  const own = [element, ...ancestorsOf(element)].find((each) => fits(each, VALUE_FIELDS));
  if (own) return [own];
  // A button with words of its own is no part of the field beside it.
  if (isControl(element) && isReadable(ownWordsOf(element))) return [];
  for (const wrapper of wrappersOf(element)) {
    const fields = controlsIn(wrapper, VALUE_FIELDS);
    if (fields.length === 1 || (fields.length > 1 && fields.every((each) => fits(each, SLIDERS))))
      return fields;
    if (fields.length > 0) break;
  }
  return [];
}

/**
 * Call it just before each action, in order: an option is read in the field that opened its list.
 * @param {Element} element What is pressed, or has the focus.
 * @param {"value"} [wanted] Typing wants "value": a combobox would otherwise give all that it has chosen.
 * @returns {Widget | null}
 */
function widgetOf(element, wanted) {
  const isClosedList = fits(element, CHOOSERS) && attributeOf(element, "aria-expanded") !== "true";
  const opener = !isClosedList && isInPopupOfLastField(element) ? lastField : null;
  const tick = tickOf(element);
  const fields = tick || (opener && !fits(element, VALUE_FIELDS)) ? [] : fieldsAround(element);
  /** @type {typeof lastField} */
  const own = fields.length > 0 ? { field: fields[0], box: boxAround(fields[0]) } : null;
  lastField = opener ?? own;
  if (tick) return tick;
  // A key in the search box of a list chooses for the field that opened it.
  const worked =
    wanted === "value" || fields.some((each) => fits(each, SLIDERS)) ? (own ?? opener) : lastField;
  if (!worked) return null;
  const { field, box } = worked;
  const widget =
    wanted !== "value" && fits(field, CHOOSERS)
      ? widgetShowing("choice", field, () => choiceIn(field, box))
      : widgetShowing("value", field, () => (worked === own ? fields : [field]).map(shownValueOf).join(", "));
  if (worked !== own) return Object.assign(widget, { isOption: true, before: worked.before });
  if (!wanted) worked.before = widget.read();
  return widget;
}
