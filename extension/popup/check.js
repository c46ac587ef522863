// "Check on this page": what the resolver would do with the last pick in the current tab.

import { codeBlock } from "./code.js";
import { element } from "./dom.js";
import { attempt, copyButton } from "./feedback.js";
import { highlightButton } from "./locator.js";
import { factorTable } from "./why.js";
import { activeTab, askHost } from "./worker.js";

const VERDICT_GRADES = { found: "strong", healed: "fair", refused: "weak" };
const SURE_MEANS = "The chance that this is the element that you picked";

/** Takes the verdict down. The side panel outlives the page that it is about. */
let forget = () => {};
/** @type {number | undefined} */
let checkedTab;
chrome.tabs.onActivated.addListener(() => forget());
chrome.tabs.onUpdated.addListener(
  (tab, { status }) => tab === checkedTab && status === "loading" && forget(),
);

/** @param {ScoreView} points */
function evidence(points) {
  return element("details", {}, element("summary", {}, "Evidence"), factorTable(points, "Points", 1));
}

/** @param {CheckView["nearest"]} nearest */
function nearestCandidates(nearest) {
  const entries = nearest.flatMap(({ name, ruled_out }) => [
    element("dt", {}, name),
    element("dd", {}, ruled_out),
  ]);
  return [element("p", { className: "group" }, "Nearest candidates"), element("dl", {}, ...entries)];
}

/** @param {CheckView["suggestions"][number]} suggestion @param {string} dialect */
function suggestionCard({ name, reason, best }, dialect) {
  const { text, reason: noCode } = best.code[dialect];
  return element(
    "article",
    { className: "locator suggestion", ariaLabel: `Suggestion: ${name}` },
    element("h4", {}, name),
    text ? codeBlock(text) : element("p", { className: "words" }, best.words),
    noCode ? element("p", { className: "warning" }, noCode) : null,
    element("p", { className: "reason" }, reason),
    element("div", { className: "actions" }, highlightButton(best), text ? copyButton(text) : null),
  );
}

/** @param {CheckView} check @param {string} dialect */
export function verdictPanel({ verdict, title, reason, percent, points, nearest, suggestions }, dialect) {
  const sure = element("span", { className: "percent", title: SURE_MEANS }, `${percent}% sure`);
  return element(
    "div",
    { className: `verdict ${VERDICT_GRADES[verdict]}` },
    element("div", { className: "row" }, element("h3", {}, title), percent === null ? null : sure),
    element("p", {}, reason),
    points && evidence(points),
    suggestions.length > 0 ? element("p", { className: "group" }, "Suggestions to look at") : null,
    ...suggestions.map((each) => suggestionCard(each, dialect)),
    ...(nearest.length > 0 ? nearestCandidates(nearest) : []),
  );
}

/** @param {() => string} dialect @param {(check: CheckView | null) => void} onChange */
export function checker(dialect, onChange) {
  const button = element("button", { id: "check" }, "Check on this page");
  let latestAsked = 0;
  let isWanted = false;

  /** @param {CheckView | null} check */
  function show(check) {
    latestAsked++;
    button.ariaBusy = null;
    onChange(check);
  }

  async function runCheck() {
    isWanted = true;
    show(null);
    const asked = latestAsked;
    button.ariaBusy = "true";
    try {
      checkedTab = await activeTab();
      const check = await askHost({ type: "check", tab: checkedTab, dialect: dialect() });
      if (asked === latestAsked) show(check);
    } finally {
      if (asked === latestAsked) button.ariaBusy = null;
    }
  }

  forget = () => {
    isWanted = false;
    show(null);
  };
  button.onclick = () => attempt(runCheck);
  /** For other rows, to which the statuses do not belong. */
  const renew = () => (isWanted ? runCheck() : show(null));
  return { button, renew };
}
