// Collects the typing that frames still hold back when a recording is paused or stopped.
// A page that shows an alert answers nothing, so only a frame that has noted such typing is waited for in full.

import { post } from "./outbox.js";
import { Problem } from "./problem.js";
import { callFrame, tellFrames } from "./tabs.js";

const PREFIX = "typing ";
// For keys and clicks that are still on their way to the page.
const GRACE_MS = 1000;
const BUSY_PAGE_MS = 10_000;

/** @type {(work: Promise<unknown>, milliseconds: number) => Promise<boolean>} */
const endsWithin = (work, milliseconds) =>
  Promise.race([work.then(() => true), new Promise((resolve) => setTimeout(resolve, milliseconds, false))]);

/** @type {(recording: Recording) => Promise<[key: string, holder: FrameAddress][]>} */
async function notesIn({ id }) {
  /** @type {Record<string, any>} */
  const stored = await chrome.storage.session.get();
  return Object.entries(stored).filter(([key, note]) => key.startsWith(PREFIX) && note.recording === id);
}

/** @param {Recording} recording */
export async function finishTyping(recording) {
  await endsWithin(Promise.all(recording.tabs.map((tab) => tellFrames(tab, "finishTyping"))), GRACE_MS);
  const notes = await notesIn(recording);
  const asked = notes.map(([, holder]) => callFrame(holder, "finishTyping"));
  if (!(await endsWithin(Promise.allSettled(asked), BUSY_PAGE_MS))) {
    throw new Problem(
      "page",
      "The page does not answer, and your last typing is still in it. Close its dialog or wait for it, then try again.",
    );
  }
  // A note that is still there is from a page that crashed.
  for (const [key, { tab }] of await notesIn(recording)) {
    if (!notes.some(([noted]) => noted === key)) continue;
    await post(recording.id, { kind: "lost", original: "typed", tab });
    await chrome.storage.session.remove(key);
  }
}
