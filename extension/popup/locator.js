// One locator: its confidence, code, warnings and actions.

import { codeBlock } from "./code.js";
import { element } from "./dom.js";
import { attempt, copyButton, toast } from "./feedback.js";
import { whyPanel } from "./why.js";
import { activeTab, askHost } from "./worker.js";

const CHANCES_MEAN =
  "The chance that this locator alone still finds the element after an ordinary release, and after a redesign";

/** @param {number} count */
function matchesInWords(count) {
  return count === 1 ? "1 match" : `${count ? count.toLocaleString("en") : "No"} matches`;
}

/** @param {LocatorView} view */
function chances({ percent, ordinary_percent }) {
  return element(
    "div",
    { className: "chances", title: CHANCES_MEAN },
    element(
      "span",
      {},
      "Survives a release ",
      element("strong", { className: "ordinary" }, `${ordinary_percent}%`),
    ),
    element(
      "span",
      { className: "confidence" },
      "a redesign",
      element("meter", { max: 100, value: percent, ariaHidden: "true" }),
      element("span", { className: "percent" }, `${percent}%`),
    ),
  );
}

/** @param {LocatorView} view @param {() => void} [instead] For code that its locator does not stand for. */
export function highlightButton({ locator }, instead) {
  const highlight = async () => {
    const count = await askHost({ type: "highlight", tab: await activeTab(), locator });
    toast(`${matchesInWords(count)} on this page`);
  };
  return element(
    "button",
    { className: "highlight", onclick: instead ?? (() => attempt(highlight)) },
    "Highlight",
  );
}

/** @param {HTMLElement} panel */
function whyButton(panel) {
  const button = element("button", { className: "explain", ariaExpanded: "false" }, "Why");
  button.onclick = () => {
    panel.hidden = !panel.hidden;
    button.ariaExpanded = String(!panel.hidden);
    panel.scrollIntoView({ block: "nearest" });
  };
  return button;
}

/** @param {number | null} matches */
function matchCount(matches) {
  if (matches === null) return null;
  return element("span", { className: matches === 1 ? "matches" : "matches off" }, matchesInWords(matches));
}

/**
 * @param {LocatorView} view
 * @param {string} dialect
 * @param {StatusView} [status] How it fares on this page, which replaces its count at the pick.
 * @param {() => void} [highlight]
 */
export function locatorCard(view, dialect, status, highlight) {
  const { label, matches, warnings } = view;
  const { text, reason } = view.code[dialect];
  const why = view.explanation && whyPanel(view.explanation, view.percent);
  const count = status
    ? element("span", { className: `status ${status.grade ?? "quiet"}` }, status.text)
    : matchCount(matches);
  return element(
    "article",
    { className: `locator ${view.grade}`, ariaLabel: label },
    element("div", { className: "row" }, element("h3", {}, label), count),
    text ? codeBlock(text) : element("p", { className: "words" }, view.words),
    reason ? element("p", { className: "reason" }, reason) : null,
    // A good chance would contradict a locator that has already broken.
    status?.grade && status.grade !== "strong" ? null : chances(view),
    ...warnings.map((warning) => element("p", { className: "warning" }, warning)),
    element(
      "div",
      { className: "actions" },
      why && whyButton(why),
      matches === null ? null : highlightButton(view, highlight),
      text ? copyButton(text) : null,
    ),
    why,
  );
}
