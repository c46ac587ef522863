// The second view: the controls and steps of the recording or the open flow, or else the saved flows.

import { ALL_SITES } from "../background/access.js";
import { currentSession } from "../background/session.js";
import { byId, keepingFocus } from "./dom.js";
import { edit, editsTaken } from "./edits.js";
import { attempt, toast } from "./feedback.js";
import { showFlows, tellIfCopied } from "./flows.js";
import { ask } from "./question.js";
import { showSetup } from "./setup.js";
import { hideSteps, showSteps, stepsOf } from "./steps.js";
import { makeWay } from "./toolbar.js";
import { shownView, showView } from "./views.js";
import { activeTab, askWorker } from "./worker.js";

/** @type {Recording | undefined} */
let recording;
/** @type {StepsView | undefined} */
let draft;
/** @type {Promise<unknown> | null} */
let nextDrawing = null;

/** @param {boolean} hasSteps A recording runs, or a flow is open. */
function showControls(hasSteps) {
  const status = recording ? (recording.paused ? "Paused" : "Recording") : hasSteps ? "Open" : "";
  const caption = status === "Open" ? (draft?.name ?? "") : status;
  byId("recording-status").textContent = status ? caption : "Record what you do, and replay it as a test.";
  byId("recording-status").title = draft?.name ?? "";
  byId("recorder").dataset.status = status;
  byId("record").hidden = byId("flows").hidden = hasSteps;
  for (const id of ["stop", "editing", "steps"]) byId(id).hidden = !hasSteps;
  for (const id of ["pause", "adding"]) byId(id).hidden = !recording;
  byId("record-on").hidden = status !== "Open";
  byId("pause").textContent = recording?.paused ? "Resume" : "Pause";
  byId("stop").textContent = recording ? "Stop and save" : "Save";
  byId("discard").textContent = recording || draft?.is_changed ? "Discard" : "Close";
  // Not `disabled`, which would drop the keyboard's focus.
  byId("undo").ariaDisabled = String(!draft?.undo);
  byId("undo").title = draft?.undo ? `Undo: ${draft.undo}` : "";
}

/** @param {string} id */
async function showDraft(id) {
  draft = await stepsOf(id);
  showControls(true);
  await Promise.all([showSteps(id, draft, () => attempt(refreshRecording)), showSetup(id, draft)]);
}

/** In turns, so that an older list never replaces a newer one. Calls that wait share one turn. */
export function refreshRecording() {
  nextDrawing ??= navigator.locks.request(`draw ${location.search}`, async () => {
    nextDrawing = null;
    const { id, recording: running } = await currentSession();
    recording = running;
    if (!id) draft = undefined;
    if (!shownView) showView(id ? "flows" : "locators");
    keepingFocus("recording-status", () => showControls(Boolean(id)));
    if (!id) hideSteps();
    if (id) await askWorker({ type: "deliver" }).finally(() => showDraft(id));
    else if (shownView === "flows") await showFlows();
  });
  return nextDrawing;
}

async function start() {
  await chrome.permissions.request(ALL_SITES);
  await editsTaken();
  await askWorker({ type: "start_recording", tab: await activeTab() });
  makeWay();
}

async function stop() {
  await editsTaken();
  const opened = draft?.name ?? undefined;
  const name = await askWorker({ type: "stop_recording" });
  toast(name ? "Saved" : "There were no steps to save");
  await tellIfCopied(opened, name);
}

/** The list may be behind, or unreadable. */
async function catchUp() {
  await editsTaken().catch(() => null);
  await refreshRecording().catch(() => null);
}

async function discard() {
  await catchUp();
  const question = draft?.name ? `Discard your changes to "${draft.name}"?` : "Discard this recording?";
  const losesNothing = !recording && draft?.is_changed === false;
  if (losesNothing || (await ask(question, "Discard"))) await askWorker({ type: "discard_recording" });
}

/** It says what it took back, because a recorded step cannot be put back. */
async function undo() {
  await catchUp();
  const undone = draft?.undo;
  if (undone && (await edit({ kind: "undone" }))) toast(`Undone: ${undone}`);
}

/** @param {string | undefined} purpose */
async function addStep(purpose) {
  await askWorker({ type: "add_step", tab: await activeTab(), purpose });
  if (purpose === "url") return;
  toast("Now click the element on the page");
  makeWay();
}

/** @param {boolean} isOpen */
function offerDialogAnswer(isOpen) {
  byId("dialog").hidden = !isOpen;
  byId("add-dialog").ariaExpanded = String(isOpen);
}

/** @param {boolean} accept */
async function answerDialog(accept) {
  const typed = /** @type {HTMLInputElement} */ (byId("answer")).value.toWellFormed();
  const isSecret =
    /** @type {HTMLInputElement} */ (byId("answer-is-secret")).checked || evidentSecretsIn(typed).length > 0;
  const text = isSecret ? { label: "Prompt answer" } : typed || null;
  await askWorker({ type: "edit_recording", event: { kind: "dialog", accept, text: accept ? text : null } });
  /** @type {HTMLFormElement} */ (byId("dialog")).reset();
  offerDialogAnswer(false);
}

for (const id of ["record", "record-on"]) byId(id).onclick = () => attempt(start);
byId("undo").onclick = undo;
byId("discard").onclick = () => attempt(discard);
byId("stop").onclick = () => attempt(stop);
byId("pause").onclick = () =>
  attempt(() => askWorker({ type: "pause_recording", paused: !recording?.paused }));
for (const button of byId("adding").querySelectorAll("button")) {
  if (button.dataset.purpose) button.onclick = () => attempt(() => addStep(button.dataset.purpose));
}
byId("add-dialog").onclick = () => offerDialogAnswer(Boolean(byId("dialog").hidden));
byId("dialog").onsubmit = (event) => {
  event.preventDefault();
  attempt(() => answerDialog(event.submitter?.id !== "dismiss"));
};
