// Sends the user's edits, and knows whether one is still on its way or was refused.

import { Problem } from "../background/problem.js";
import { attempt } from "./feedback.js";
import { ask } from "./question.js";
import { askWorker } from "./worker.js";

/** @type {Promise<unknown>} */
let latest = Promise.resolve();

/** The page never saw this text, and so has not judged it. @param {RecordedEvent} event */
async function askIfSecret({ value, was }) {
  if (typeof value !== "string" || typeof was !== "string") return;
  const isNew = (/** @type {SecretSpan} */ { start, end }) => !was.includes(value.slice(start, end));
  if (!evidentSecretsIn(value).some(isNew)) return;
  if (await ask("This looks like a key or a card number. Store it in the flow as plain text?", "Store"))
    return;
  throw new Problem("bad_input", "It was not stored. Choose Make secret to take it from a variable.");
}

/**
 * @param {RecordedEvent} event @param {HTMLElement} [field] Is marked if its text is refused.
 * @returns {Promise<boolean>} Whether the host took it.
 */
export async function edit(event, field) {
  let isTaken = false;
  latest = attempt(async () => {
    try {
      await askIfSecret(event);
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
  throw new Problem("bad_input", "This change was refused. Correct it, or press Esc to go on without it.");
}
