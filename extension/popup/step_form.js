// The form under an opened step: its values, what it reads back, its element and its place.

import { element } from "./dom.js";
import { edit } from "./edits.js";
import { attempt, forgetProblem, toast } from "./feedback.js";
import { iconButton } from "./icons.js";
import { ask } from "./question.js";
import { makeWay } from "./toolbar.js";
import { activeTab, askWorker } from "./worker.js";

/** @param {string} id @param {string} text @param {() => void} onclick */
const link = (id, text, onclick) => element("button", { id, className: "link", onclick }, text);

/**
 * Its text is sent at Enter, or when the user leaves it. `defaultValue` is what was sent last.
 * @param {string} id @param {string} text @param {(text: string, was: string) => RecordedEvent} editFor
 */
function textField(id, text, editFor) {
  const field = element("textarea", { id, rows: 1, defaultValue: text, spellcheck: false });
  field.defaultValue = field.value; // It has made all line breaks alike.
  let taken = text;
  const send = async () => {
    if (field.value === field.defaultValue) return;
    field.defaultValue = field.value;
    const [sent, was] = [field.value.toWellFormed(), taken];
    taken = sent; // The next text may be sent before the host has answered.
    if (await edit(editFor(sent, was), field)) return;
    taken = was;
    // A question that closes gives the field its focus back, but not its caret.
    if (document.activeElement === field) field.select();
  };
  const takeBack = () => {
    field.value = taken;
    field.defaultValue = field.value;
    field.ariaInvalid = null;
    forgetProblem();
  };
  field.onblur = send;
  field.onkeydown = (event) => {
    const isUntaken = field.value !== field.defaultValue || field.ariaInvalid === "true";
    if (event.isComposing) return;
    if (event.key === "Escape" && isUntaken) takeBack();
    else if (event.key === "Enter" && !event.shiftKey) send();
    else return;
    event.preventDefault();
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
function secretLink(step, slot) {
  const question =
    "Remove this text from every step? Replay will read it from a variable. " +
    "Neither this nor your earlier edits can then be undone.";
  return link(`secret-${slot}`, "Make secret", async () => {
    if (await ask(question, "Make secret")) edit({ kind: "made_secret", step, slot });
  });
}

/** @param {string} step @param {SlotView} view */
function rowOf(step, view) {
  const { slot, label, kind, value, can_be_secret } = view;
  /** @param {string | boolean} value @param {string} [was] */
  const changed = (value, was) => ({ kind: "changed", step, slot, value, was });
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

/** For a long way, which would take many presses of an arrow. @param {string} step @param {number} number */
function placeField(step, number) {
  const field = element("input", { id: "place", inputMode: "numeric", value: String(number) });
  field.onchange = () => {
    const by = /^\s*\d{1,6}\s*$/.test(field.value) ? Number(field.value) - number : 0;
    field.value = String(number);
    if (by) edit({ kind: "moved", step, by });
    else toast("Type the number that the step should have");
  };
  return element("label", { className: "place", title: "Type a number to move it there" }, "Step", field);
}

/** @param {string} step @param {number} number Its place, from 1. @param {StepForm} form */
export function stepForm(step, number, { slots, is_cut, effect, picks }) {
  /** @param {"up" | "down"} way @param {number} by */
  const mover = (way, by) =>
    iconButton(way, {
      id: `move-${way}`,
      title: `Move ${way}`,
      ariaLabel: `Move ${way}`,
      onclick: () => edit({ kind: "moved", step, by }),
    });
  const dropEffect = link("drop-effect", "Stop checking", () => edit({ kind: "effect_dropped", step }));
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
      element("div", { className: "moving" }, placeField(step, number), mover("up", -1), mover("down", 1)),
    ),
  );
}
