// The box in which to try a selector or test code of one's own.

import { byId, element } from "./dom.js";
import { attempt } from "./feedback.js";
import { locatorCard } from "./locator.js";
import { activeTab, askHost } from "./worker.js";

const input = /** @type {HTMLTextAreaElement} */ (byId("selector"));
const form = /** @type {HTMLFormElement} */ (byId("try"));

/** What is shown or on its way. An answer to anything else has come too late. @type {{selector: string} | null} */
let current = null;
let dialect = "";

function clear() {
  current = null;
  byId("trial").replaceChildren();
}

/** @param {LocatorView & {tool: string}} view @param {string} selector */
function show(view, selector) {
  const onclick = () => {
    clear();
    input.focus();
  };
  const title = element("h2", {}, `Your locator, as ${view.tool} counts it`);
  const heading = element(
    "div",
    { className: "subject" },
    title,
    element("button", { className: "link", onclick }, "Clear"),
  );
  const card = locatorCard(view, dialect, undefined, () => run(selector));
  byId("trial").replaceChildren(heading, card);
  byId("trial").scrollIntoView();
}

/** @param {string} selector */
function run(selector) {
  clear();
  const trial = { selector };
  current = trial;
  attempt(async () => {
    if (!selector) return;
    try {
      const view = await askHost({ type: "try_selector", tab: await activeTab(), selector });
      if (current === trial) show(view, selector);
    } catch (problem) {
      if (current !== trial) return;
      current = null;
      throw problem;
    }
  });
}

/** Shows the box. Plain CSS and XPath are written and counted in this dialect. @param {string} chosen */
export function offerTrial(chosen) {
  const hasChanged = chosen !== dialect;
  dialect = chosen;
  form.hidden = false;
  if (current && hasChanged) run(current.selector);
}

form.onsubmit = (event) => {
  event.preventDefault();
  // Lines keep their indentation, which matters in Python.
  run(input.value.trim() && input.value.toWellFormed());
  input.focus();
};

input.onkeydown = (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  form.requestSubmit();
};
