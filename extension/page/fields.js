// Finds, reads and fills the control of a replayed step.

const NATIVE_TOGGLES = "[type=checkbox], [type=radio]";
const CONTROLS_BY_KIND = {
  text: `select, ${TYPED_INTO}, input:not(${BUTTON_INPUTS}, ${NATIVE_TOGGLES}, [type=file], [type=hidden], [type=image])`,
  list: "select",
  file: "input[type=file]",
  toggle: `${NATIVE_TOGGLES}, [aria-checked], [aria-pressed]`,
  valued: "input, textarea, select, output, progress, meter, button",
};
const INPUTS_SET_WHOLE = /^(color|date|datetime-local|month|range|time|week)$/;
const SEGMENTS = "[role=spinbutton]:not(input)";

const FORMATTING = "a, b, blockquote, code, em, h1, h2, h3, h4, i, img, li, s, strong, table, u";
const PARAGRAPHS = "blockquote, div, h1, h2, h3, h4, li, ol, p, pre, ul";

/** @type {(field: Element) => boolean} Whether it is an editor that holds more than its text tells. */
const hasFormatting = (field) => isEditable(field) && firstFitting(field, FORMATTING) !== null;

/** @type {(box: HTMLElement) => string} One line for each paragraph, where `innerText` puts an empty one between. */
function linesIn(box) {
  const parts = childNodesOf(box);
  const paragraphs = childrenOf(box).filter((each) => fits(each, PARAGRAPHS));
  if (parts.length === 0 || paragraphs.length < parts.length) return innerTextOf(box).replace(/\n$/, "");
  return /** @type {HTMLElement[]} */ (paragraphs).filter(isRendered).map(linesIn).join("\n");
}

/** @type {(element: Element) => Element[]} The parts of a date or time field, or the one part that it is. */
const segmentsOf = (element) => (fits(element, SEGMENTS) ? [element] : controlsIn(element, SEGMENTS));

/** @type {(element: Element) => Element | null} The control of the label that it is, or is in. */
const controlLabelledBy = (element) =>
  /** @type {HTMLLabelElement | null} */ (closestFitting(element, "label"))?.control ?? null;

/** @type {(element: Element, kind: ControlKind) => Element | null} A label or wrapper stands for its control. */
function controlFor(element, kind) {
  const selector = CONTROLS_BY_KIND[kind];
  if (fits(element, selector) || isEditable(element)) return element;
  if (kind === "text" || kind === "valued") {
    const editor = [element, ...ancestorsOf(element)].find(editContextOf);
    if (editor || segmentsOf(element).length) return editor ?? element;
  }
  const labelled = controlLabelledBy(element);
  if (labelled && fits(labelled, selector)) return labelled;
  const inner = [element, openRootOf(element)].flatMap((root) => (root ? allFitting(root, selector) : []));
  if (inner.length === 0 && kind === "text") inner.push(...selectDeep(element, "*").filter(editContextOf));
  return inner.length === 1 ? inner[0] : null;
}

/** @type {(element: Element) => boolean} Whether it, a part of it, or the editor around it has the focus. */
function hasFocus(element) {
  const active = rootOf(element).activeElement;
  return active !== null && (contains(element, active) || (isEditable(element) && contains(active, element)));
}

/** @type {(element: HTMLElement) => boolean} */
function takeFocus(element) {
  if (window !== top) window.focus();
  if (!hasFocus(element)) element.focus();
  return hasFocus(element);
}

/** @type {(field: Element) => void} */
function announceChange(field) {
  field.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  field.dispatchEvent(new Event("change", { bubbles: true }));
}

/** @type {(field: HTMLInputElement, value: string) => string} A sentence if the field does not take it. */
function setValue(field, value) {
  // The prototype's setter, because React watches the element's own and would then ignore the event.
  Reflect.set(HTMLInputElement.prototype, "value", value, field);
  if (field.value.toLowerCase() !== value.toLowerCase() && !(value && field.valueAsNumber === +value))
    return `The ${field.type} field does not take "${value}".`;
  announceChange(field);
  return "";
}

/** @param {HTMLSelectElement} list */
const optionsIn = (list) => ({
  takesSeveral: list.multiple,
  enabled: [...list.options].filter((each) => !fits(each, ":disabled")).map(keysOfOption),
  chosen: [...list.selectedOptions].map(keysOfOption),
});

/** @param {HTMLOptionElement} option */
const keysOfOption = ({ label, value, index }) => ({
  label: label.toWellFormed(),
  value: value.toWellFormed(),
  index: String(index),
});

/** @type {(list: HTMLSelectElement, indexes: number[]) => void} */
function chooseOptions(list, indexes) {
  // After a click its own list is open, and the next key would choose what is marked there.
  if (fits(list, ":is(:open)")) list.blur();
  list.focus();
  for (const each of list.options) each.selected = indexes.includes(each.index);
  announceChange(list);
}

/** @type {(box: Element) => boolean} */
const isChecked = (box) =>
  box instanceof HTMLInputElement ? box.checked : (box.ariaChecked ?? box.ariaPressed) === "true";

/** @type {(element: Element) => string} The text as the browser lays it out. */
function drawnTextOf(element) {
  if (fits(element, BUTTON_INPUTS)) return attributeOf(element, "value");
  const own = element instanceof HTMLElement ? innerTextOf(element) : textContentOf(element);
  const shadow = openRootOf(element);
  return own || !shadow ? own : childrenOf(shadow).filter(isRendered).map(drawnTextOf).join(" ");
}

/** @param {HTMLInputElement} field */
const valueIn = (field) => ({
  value: String(
    editContextOf(field)?.text ?? (isEditable(field) ? null : field.value) ?? innerTextOf(field),
  ).toWellFormed(),
  isPassword: field.type === "password",
});
