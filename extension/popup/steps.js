// The steps of the running recording.

import { codeBlock, withQuotesMarked } from "./code.js";
import { byId, element } from "./dom.js";
import { attempt } from "./feedback.js";
import { askHost, askHostForParts, askWorker } from "./worker.js";

const WEAK = "Weak: a redesign will probably break this locator. A label or test id would help.";

/** The step whose locators are shown. @type {string | null} */
let opened = null;
let shownCount = 0;
let shown = "";

/** @param {RecordedEvent} event */
const edit = (event) => attempt(() => askWorker({ type: "edit_recording", event }));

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

/** @param {string} recording @param {StepView} step @param {ChoiceView[]} choices */
function stepRow(recording, { id, words, note, percent, grade, is_absence }, choices) {
  const toggle = () => {
    opened = opened === id ? null : id;
    attempt(() => showSteps(recording));
  };
  const remove = () => edit({ kind: "deleted", step: id });
  const postpone = () => edit({ kind: "postponed", step: id });
  const scoreButton = { id: `locators-${id}`, title: "Its locators", ariaExpanded: String(opened === id) };
  return element(
    "li",
    { className: `step ${grade ?? ""}` },
    element(
      "div",
      { className: "what" },
      element("p", { className: "said" }, ...withQuotesMarked(words)),
      note ? element("p", { className: "reason" }, note) : null,
      grade === "weak" ? element("p", { className: "warning" }, WEAK) : null,
      is_absence
        ? element("button", { className: "link postpone", onclick: postpone }, "Gone now: move to the end")
        : null,
    ),
    grade
      ? element("button", { ...scoreButton, className: "percent explain", onclick: toggle }, `${percent}%`)
      : null,
    element(
      "button",
      { className: "icon delete", title: "Delete", ariaLabel: `Delete: ${words}`, onclick: remove },
      "×",
    ),
    opened === id
      ? element("ol", { className: "locators" }, ...choices.map((each) => choiceRow(id, each)))
      : null,
  );
}

/** @param {string} recording */
async function allSteps(recording) {
  const parts = await askHostForParts({ type: "steps", recording });
  return { steps: parts.flatMap(({ steps }) => steps), is_full: parts.at(-1).is_full };
}

/** @param {string} recording */
export async function showSteps(recording) {
  /** @type {[{steps: StepView[], is_full: boolean}, ChoiceView[]]} */
  const [{ steps, is_full }, choices] = await Promise.all([
    allSteps(recording),
    opened ? askHost({ type: "choices", recording, step: opened }) : [],
  ]);
  // Drawing the same again would lose a click that has begun.
  const latest = JSON.stringify([recording, steps, is_full, opened, choices]);
  if (latest === shown) return;
  shown = latest;
  const focused = document.activeElement?.id;
  const list = element("ol", {}, ...steps.map((step) => stepRow(recording, step, choices)));
  const note = is_full
    ? element(
        "p",
        { className: "warning" },
        "This flow is full and takes no more steps. Stop, and record another.",
      )
    : element(
        "p",
        { className: "reason", hidden: steps.length > 0 },
        "Use the page. Your steps appear here.",
      );
  byId("steps").replaceChildren(list, note);
  if (focused) document.getElementById(focused)?.focus();
  if (steps.length > shownCount) list.lastElementChild?.scrollIntoView({ block: "nearest" });
  shownCount = steps.length;
}
