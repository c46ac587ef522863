// Code that wraps between its calls, with quoted text set off.

import { element } from "./dom.js";

/** @param {string} text */
export function withQuotesMarked(text) {
  return quotes.shownBy(text, (quoted) => [element("span", { className: "quoted" }, quoted)]);
}

/** @param {string} text */
export function codeBlock(text) {
  const calls = quotes
    .callsOf(text)
    .map((call) => element("span", { className: "call" }, ...withQuotesMarked(call)));
  return element("code", {}, ...calls);
}
