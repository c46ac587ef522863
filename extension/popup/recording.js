// The second view: the recording's controls, and its steps or else the saved flows.

import { ALL_SITES } from "../background/access.js";
import { byId } from "./dom.js";
import { attempt, toast } from "./feedback.js";
import { showFlows } from "./flows.js";
import { showSteps } from "./steps.js";
import { makeWay } from "./toolbar.js";
import { shownView, showView } from "./views.js";
import { activeTab, askWorker } from "./worker.js";

/** @type {Recording | undefined} */
let recording;
/** @type {Promise<unknown> | null} */
let nextDrawing = null;

/** In turns, so that an older list never replaces a newer one. Calls that wait share one turn. */
export function refreshRecording() {
  nextDrawing ??= navigator.locks.request(`draw ${location.search}`, async () => {
    nextDrawing = null;
    recording = /** @type {Recording | undefined} */ (
      (await chrome.storage.session.get("recording")).recording
    );
    if (!shownView) showView(recording ? "flows" : "locators");
    const status = recording ? (recording.paused ? "Paused" : "Recording") : "";
    byId("recording-status").textContent = status || "Record what you do, and replay it as a test.";
    byId("recorder").dataset.status = status;
    byId("record").hidden = byId("flows").hidden = Boolean(recording);
    for (const id of ["pause", "stop", "adding", "steps"]) byId(id).hidden = !recording;
    byId("pause").textContent = recording?.paused ? "Resume" : "Pause";
    if (recording) await askWorker({ type: "deliver" }).finally(() => recording && showSteps(recording.id));
    else if (shownView === "flows") await showFlows();
  });
  return nextDrawing;
}

async function start() {
  await chrome.permissions.request(ALL_SITES);
  await askWorker({ type: "start_recording", tab: await activeTab() });
  makeWay();
}

async function stop() {
  const name = await askWorker({ type: "stop_recording" });
  toast(name ? "Saved" : "There were no steps to save");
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

byId("record").onclick = () => attempt(start);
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
