// Code that wraps between its calls, with quoted text set off. Its characters stay as they are.

import { element } from "./dom.js";

const BETWEEN_CALLS = /(?<=\))(?=\.)/;
const QUOTED = /("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')/;

/** @param {string} call */
export function withQuotesMarked(call) {
  // Splitting on a captured group puts the captures at the odd places.
  return call
    .split(QUOTED)
    .map((piece, place) => (place % 2 ? element("span", { className: "quoted" }, piece) : piece));
}

/** @param {string} text */
export function codeBlock(text) {
  const calls = text.split(BETWEEN_CALLS);
  return element(
    "code",
    {},
    ...calls.map((call) => element("span", { className: "call" }, ...withQuotesMarked(call))),
  );
}
