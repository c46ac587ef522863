// The box in which to try a selector of one's own.

import { byId, element } from "./dom.js";
import { attempt } from "./feedback.js";
import { locatorCard } from "./locator.js";
import { activeTab, askHost } from "./worker.js";

const input = /** @type {HTMLInputElement} */ (byId("selector"));

/** @type {LocatorView | null} */
let tried = null;
let dialect = "";

function draw() {
  const clear = element("button", { className: "link", onclick: () => show(null) }, "Clear");
  const heading = element("div", { className: "subject" }, element("h2", {}, "Your selector"), clear);
  byId("trial").replaceChildren(...(tried ? [heading, locatorCard(tried, dialect)] : []));
}

/** @param {LocatorView | null} view */
function show(view) {
  tried = view;
  draw();
  byId("trial").scrollIntoView();
  input.focus();
}

/** Shows the box, with results written in this dialect. @param {string} chosen */
export function offerTrial(chosen) {
  dialect = chosen;
  byId("try").hidden = false;
  draw();
}

byId("try").onsubmit = (event) => {
  event.preventDefault();
  const selector = input.value.toWellFormed().trim();
  show(null);
  attempt(
    async () => selector && show(await askHost({ type: "try_selector", tab: await activeTab(), selector })),
  );
};
