// Sends the user's edits, and knows whether one is still on its way or was refused.

import { Problem } from "../background/problem.js";
import { attempt } from "./feedback.js";
import { askWorker } from "./worker.js";

/** @type {Promise<unknown>} */
let latest = Promise.resolve();

/**
 * @param {RecordedEvent} event @param {HTMLElement} [field] Is marked if its text is refused.
 * @returns {Promise<boolean>} Whether the host took it.
 */
export async function edit(event, field) {
  let isTaken = false;
  latest = attempt(async () => {
    try {
      await askWorker({ type: "edit_recording", event });
      isTaken = true;
    } finally {
      if (field) field.ariaInvalid = String(!isTaken);
    }
  });
  await latest;
  return isTaken;
}

/** Saving would otherwise leave out, unnoticed, a change that the user can still see. */
export async function editsTaken() {
  await latest;
  /** @type {HTMLElement | null} */
  const refused = document.querySelector("#steps [aria-invalid=true]");
  if (!refused) return;
  refused.focus();
  throw new Problem(
    "bad_input",
    "This change was refused. Correct it, or close its step to go on without it.",
  );
}
