// The steps of the recording or the open flow.

import { codeBlock, withQuotesMarked } from "./code.js";
import { byId, element } from "./dom.js";
import { edit } from "./edits.js";
import { iconButton } from "./icons.js";
import { stepForm } from "./step_form.js";
import { askHost, askHostForParts } from "./worker.js";

const WEAK = "Weak: a redesign will probably break this locator. A label or test id would help.";

/** The one step that shows more, and the host's request for that. @type {{step: string, type: "choices" | "step_form"} | null} */
let opened = null;
/** Null until the list is first drawn. @type {number | null} */
let shownCount = null;
let shown = "";
/** Drawing between a press and its release would lose the click. @type {Promise<unknown>} */
let pressEnded = Promise.resolve();

byId("steps").addEventListener("pointerdown", () => {
  const ending = new AbortController();
  pressEnded = new Promise((resolve) => {
    const end = () => {
      ending.abort();
      setTimeout(resolve);
    };
    for (const type of ["pointerup", "pointercancel", "contextmenu", "blur"]) {
      window.addEventListener(type, end, { signal: ending.signal });
    }
  });
});

/** @param {string} step @param {ChoiceView} choice */
function choiceRow(step, { place, words, code, dialect, no_code, percent, ordinary_percent, grade }) {
  const promote = () => edit({ kind: "promoted", step, place, dialect });
  const chances = [
    "Survives a release ",
    element("strong", {}, `${ordinary_percent}%`),
    ", a redesign ",
    element("span", { className: "percent" }, `${percent}%`),
  ];
  return element(
    "li",
    { className: grade },
    element(
      "div",
      { className: "what" },
      code ? codeBlock(code) : words,
      element("p", { className: "reason" }, ...chances),
      no_code ? element("p", { className: "warning" }, no_code) : null,
    ),
    place === 0
      ? element("span", { className: "matches" }, "First")
      : element("button", { className: "link promote", onclick: promote }, "Use first"),
  );
}

/** @param {string} step @param {number} number @param {any} details The host's answer for the opened step. */
function detailsOf(step, number, details) {
  if (opened?.step !== step || !details) return null;
  if (opened.type === "step_form") return stepForm(step, number, details);
  const rows = /** @type {ChoiceView[]} */ (details).map((each) => choiceRow(step, each));
  return element("ol", { className: "locators" }, ...rows);
}

/** @param {StepView} step @param {number} number @param {unknown} details @param {() => void} redraw */
function stepRow({ id, words, note, effect, percent, grade, is_absence }, number, details, redraw) {
  /** @param {"choices" | "step_form"} type */
  const opener = (type) => {
    const isOpen = opened?.step === id && opened.type === type;
    const onclick = () => {
      opened = isOpen ? null : { step: id, type };
      redraw();
    };
    return { id: `${type}-${id}`, ariaExpanded: String(isOpen), onclick };
  };
  const remove = () => edit({ kind: "deleted", step: id });
  const postpone = () => edit({ kind: "postponed", step: id });
  const wording = opener("step_form");
  return element(
    "li",
    { className: `step ${grade ?? ""}` },
    element(
      "div",
      { className: "what" },
      element(
        "button",
        { ...wording, className: "said", title: "Change this step" },
        ...withQuotesMarked(words),
      ),
      effect && wording.ariaExpanded === "false" ? element("p", { className: "reason" }, effect) : null,
      note ? element("p", { className: "reason" }, note) : null,
      grade === "weak" ? element("p", { className: "warning" }, WEAK) : null,
      is_absence
        ? element("button", { className: "link postpone", onclick: postpone }, "Gone now: move to the end")
        : null,
    ),
    grade
      ? element(
          "button",
          { ...opener("choices"), className: "percent explain", title: "Its locators" },
          `${percent}%`,
        )
      : null,
    iconButton("remove", {
      className: "delete",
      title: "Delete",
      ariaLabel: `Delete: ${words}`,
      onclick: remove,
    }),
    detailsOf(id, number, details),
  );
}

/** @param {StepsView} view */
function footnote({ steps, is_full, name }) {
  if (is_full) {
    const full = "This flow is full and takes no more steps. Stop, and record another.";
    return element("p", { className: "warning" }, full);
  }
  const whenEmpty = name ? "No steps are left." : "Use the page. Your steps appear here.";
  const adding = name ? " To add steps from the present page, choose Record on." : "";
  return element(
    "p",
    { className: "reason" },
    steps.length > 0 ? `Click a step to change or move it.${adding}` : whenEmpty,
  );
}

function isTyping() {
  const field = document.activeElement;
  return (
    field instanceof HTMLTextAreaElement &&
    byId("steps").contains(field) &&
    field.value !== field.defaultValue
  );
}

/** The keyboard stays on its control, or else in its row. @param {HTMLElement} list @param {HTMLElement} note */
function replaceList(list, note) {
  const focused = document.activeElement;
  const row = focused?.closest(".step");
  const place = row ? [...(row.parentElement?.children ?? [])].indexOf(row) : -1;
  byId("steps").replaceChildren(list, note);
  if (!row) return;
  const nearest = (list.children[place] ?? list.lastElementChild)?.querySelector("button");
  const next = (focused?.id && document.getElementById(focused.id)) || nearest;
  next?.focus();
  if (next instanceof HTMLTextAreaElement && focused instanceof HTMLTextAreaElement) {
    next.setSelectionRange(focused.selectionStart, focused.selectionEnd);
  }
}

/** @param {string} recording @returns {Promise<StepsView>} */
export async function stepsOf(recording) {
  const parts = await askHostForParts({ type: "steps", recording });
  return { ...parts.at(-1), steps: parts.flatMap(({ steps }) => steps) };
}

/** @param {string} recording @param {StepsView} view @param {() => void} redraw */
export async function showSteps(recording, view, redraw) {
  const asked = opened;
  const details = asked && (await askHost({ ...asked, recording }));
  await pressEnded;
  // Drawing the same again would lose a click that has begun. A change of `opened` has its own turn coming.
  const latest = JSON.stringify([recording, view.steps, view.is_full, asked, details]);
  if (latest === shown || asked !== opened || isTyping()) return;
  shown = latest;
  const list = element(
    "ol",
    {},
    ...view.steps.map((step, place) => stepRow(step, place + 1, details, redraw)),
  );
  replaceList(list, footnote(view));
  const hasGrown = view.steps.length > (shownCount ?? (view.name ? view.steps.length : 0));
  const shownLast = hasGrown ? list.lastElementChild : list.querySelector(".step-form, .locators");
  shownLast?.scrollIntoView({ block: "nearest" });
  shownCount = view.steps.length;
}

/** The steps of every saved flow have the same ids. */
export function hideSteps() {
  [opened, shownCount, shown] = [null, null, ""];
  byId("steps").replaceChildren();
}
