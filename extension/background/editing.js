// Opens a saved flow, and hands the panel's edits to the host. An open flow is a recording that no tab feeds.

import { describeFramesAbove } from "./frames.js";
import { askHost } from "./host.js";
import { notify } from "./notify.js";
import { sendNow } from "./outbox.js";
import * as picking from "./picking.js";
import { Problem } from "./problem.js";
import { inTurn } from "./session.js";
import { finishTyping } from "./typing.js";

/** @param {string} name */
export function open(name) {
  return inTurn(async ({ id }) => {
    if (id) throw new Problem("bad_input", "Save or discard the open flow first.");
    const opened = crypto.randomUUID();
    await askHost({ type: "open_flow", recording: opened, name });
    await chrome.storage.session.set({ opened });
    notify("steps_changed");
  });
}

/** Something that the user did in the panel. The host may refuse it. @param {RecordedEvent} event */
export function edit(event) {
  return inTurn(async ({ id, recording }) => {
    // A page that shows a dialog does not answer.
    if (recording && event.kind !== "dialog") await finishTyping(recording);
    if (id) await sendNow(id, event);
  });
}

/** @param {Repick} repick */
export async function startRepick(repick) {
  await chrome.storage.session.set({ repick });
  await picking.start(repick.tab, "repick");
}

/** @param {FrameAddress} from @param {unknown} element */
export function finishRepick(from, element) {
  return inTurn(async ({ id, repick }) => {
    if (!id || repick?.tab !== from.tab) return;
    await chrome.storage.session.remove("repick");
    const capture = { element, frames: await describeFramesAbove(from) };
    await sendNow(id, { kind: "repicked", step: repick.step, part: repick.part, ref: 0, capture });
  });
}
