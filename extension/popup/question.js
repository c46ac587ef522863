// Asks before something is lost, and tells what a toast would be too brief for.

import { byId } from "./dom.js";

/** @param {string} text @param {string} [action] The button that agrees. @returns {Promise<boolean>} */
export function ask(text, action) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("question"));
  byId("question-text").textContent = text;
  byId("agree").textContent = action ?? "";
  byId("agree").hidden = !action;
  byId("decline").textContent = action ? "Cancel" : "OK";
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue === "yes");
  });
}
