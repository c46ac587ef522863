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

/** @type {(element: Element) => Element | null} The control of the label that it is, or is in. */
const controlLabelledBy = (element) =>
  /** @type {HTMLLabelElement | null} */ (closestFitting(element, "label"))?.control ?? null;

/** @type {(element: Element, kind: ControlKind) => Element | null} A label or wrapper stands for its control. */
function controlFor(element, kind) {
  const selector = CONTROLS_BY_KIND[kind];
  if (fits(element, selector) || isEditable(element)) return element;
  const labelled = controlLabelledBy(element);
  if (labelled && fits(labelled, selector)) return labelled;
  const inner = [element, openRootOf(element)].flatMap((root) => (root ? allFitting(root, selector) : []));
  return inner.length === 1 ? inner[0] : null;
}

/** @type {(element: HTMLElement) => boolean} Whether it, or the editor around it, now has the focus. */
function takeFocus(element) {
  const hasFocus = () => {
    const active = rootOf(element).activeElement;
    return (
      active !== null && (contains(element, active) || (isEditable(element) && contains(active, element)))
    );
  };
  if (window !== top) window.focus();
  if (!hasFocus()) element.focus();
  return hasFocus();
}

/** @type {(field: HTMLInputElement, append: boolean) => string} "typed", "set", "chosen", or what is in the way. */
function startFilling(field, append) {
  if (tagOf(field) === "select") return "chosen";
  if (field.readOnly) return "is read-only";
  /** @type {HTMLElement} */
  let host = field;
  while (isEditable(field) && host.parentElement && isEditable(host.parentElement)) host = host.parentElement;
  if (window !== top) window.focus();
  host.focus();
  if (rootOf(field).activeElement !== host) return "does not take the focus";
  if (INPUTS_SET_WHOLE.test(field.type)) return "set";
  if (field.select) field.select();
  else getSelection()?.selectAllChildren(field);
  if (append) getSelection()?.modify("move", "forward", "character");
  return "typed";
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
  enabled: [...list.options]
    .filter((each) => !fits(each, ":disabled"))
    .map(({ label, value, index }) => ({
      label: label.toWellFormed(),
      value: value.toWellFormed(),
      index: String(index),
    })),
});

/** @type {(list: HTMLSelectElement, indexes: number[]) => void} */
function chooseOptions(list, indexes) {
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
  value: (isEditable(field) ? innerTextOf(field) : String(field.value)).toWellFormed(),
  isPassword: field.type === "password",
});
