// The form under an opened step: its values, what it reads back, its element and its place.

import { element } from "./dom.js";
import { edit } from "./edits.js";
import { attempt, toast } from "./feedback.js";
import { iconButton } from "./icons.js";
import { makeWay } from "./toolbar.js";
import { activeTab, askWorker } from "./worker.js";

/** @param {string} id @param {string} text @param {() => void} onclick */
const link = (id, text, onclick) => element("button", { id, className: "link", onclick }, text);

/**
 * Its text is taken at Enter, or when the user leaves it. `defaultValue` is what was taken last.
 * @param {string} id @param {string} text @param {(text: string) => RecordedEvent} editFor
 */
function textField(id, text, editFor) {
  const field = element("textarea", { id, rows: 1, defaultValue: text, spellcheck: false });
  field.defaultValue = field.value; // It has made all line breaks alike.
  const take = () => {
    if (field.value === field.defaultValue) return;
    field.defaultValue = field.value;
    edit(editFor(field.value.toWellFormed()), field);
  };
  field.onblur = take;
  field.onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    take();
  };
  return field;
}

/** @param {string} label @param {HTMLElement} field @param {...(HTMLElement | null)} actions */
function slotRow(label, field, ...actions) {
  const caption = element("label", { htmlFor: field.id }, label);
  return element("div", { className: "slot" }, caption, ...actions, field);
}

/** Puts a field in the place of the row that offered it. @param {HTMLElement} offer @param {string} label @param {HTMLElement} field */
function reveal(offer, label, field) {
  offer.replaceWith(slotRow(label, field));
  field.focus();
}

/** @param {string} step @param {SlotView} view */
function variableRow(step, { slot, label, kind, value, can_be_secret }) {
  const variable = String(value);
  const name = textField(`name-${slot}`, variable, (to) => ({
    kind: "variable_renamed",
    variable,
    to: to.trim(),
  }));
  const makePlain = () => {
    const field = textField(`slot-${slot}`, "", (text) => ({ kind: "made_plain", variable, text }));
    field.placeholder = "Type it here. It will be stored in the flow.";
    reveal(row, label, field);
  };
  const row = slotRow(
    `${label}, from the ${kind === "secret" ? "secret " : ""}variable`,
    name,
    can_be_secret ? secretLink(step, slot) : null,
    link(`plain-${slot}`, "Make plain", makePlain),
  );
  return row;
}

/** @param {string} step @param {string} slot */
const secretLink = (step, slot) =>
  link(`secret-${slot}`, "Make secret", () => edit({ kind: "made_secret", step, slot }));

/** @param {string} step @param {SlotView} view */
function rowOf(step, view) {
  const { slot, label, kind, value, can_be_secret } = view;
  /** @param {string | boolean} value */
  const changed = (value) => ({ kind: "changed", step, slot, value });
  if (kind === "secret" || kind === "variable") return variableRow(step, view);
  if (typeof value === "boolean") {
    const box = element("input", { id: `slot-${slot}`, type: "checkbox", checked: value });
    box.onchange = () => edit(changed(box.checked), box);
    return element("label", { className: "tick" }, box, label);
  }
  const field = textField(`slot-${slot}`, value, changed);
  if (kind === "text") return slotRow(label, field, can_be_secret ? secretLink(step, slot) : null);
  const offer = link(`add-${slot}`, `Add another ${label.toLowerCase()}`, () => reveal(offer, label, field));
  return offer;
}

/** @param {string} step @param {string} part */
async function repick(step, part) {
  await askWorker({ type: "repick", tab: await activeTab(), step, part });
  toast("Now click the element on the page");
  makeWay();
}

/** @param {string} step @param {StepForm} form */
export function stepForm(step, { slots, is_cut, effect, picks }) {
  /** @param {"up" | "down"} way @param {number} by */
  const mover = (way, by) =>
    iconButton(way, {
      id: `move-${way}`,
      title: `Move ${way}`,
      ariaLabel: `Move ${way}`,
      onclick: () => edit({ kind: "moved", step, by }),
    });
  const dropEffect = link("drop-effect", "Drop", () => edit({ kind: "effect_dropped", step }));
  dropEffect.title = "Replay no longer checks what the control shows after this step";
  return element(
    "div",
    { className: "step-form" },
    ...slots.map((each) => rowOf(step, each)),
    is_cut ? element("p", { className: "reason" }, "Some parts are too long to show. Edit the file.") : null,
    effect ? element("p", { className: "reason effect" }, element("span", {}, effect), dropEffect) : null,
    element(
      "div",
      { className: "row" },
      ...picks.map(([part, caption]) =>
        element(
          "button",
          { id: `repick-${part}`, onclick: () => attempt(() => repick(step, part)) },
          caption,
        ),
      ),
      mover("up", -1),
      mover("down", 1),
    ),
  );
}
