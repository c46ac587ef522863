// Which of the two views is shown.

import { byId } from "./dom.js";
import { putSearchAway } from "./search.js";

/** Empty until it is known whether a recording runs. */
export let shownView = "";

/** @param {"locators" | "flows"} chosen */
export function showView(chosen) {
  shownView = chosen;
  document.body.classList.toggle("flows", chosen === "flows");
  for (const name of ["locators", "flows"]) byId(`show-${name}`).ariaPressed = String(name === chosen);
  if (chosen === "flows") putSearchAway(); // Its numbers would stay on the page with no list to explain them.
}
