// Recorded events wait in session storage until the host has them in its journal. So they outlive
// their page, this worker and the host.

import { describeFramesAbove } from "./frames.js";
import { askHost } from "./host.js";
import { notify } from "./notify.js";
import { problemView } from "./problem.js";

const PREFIX = "event ";
const FRAME_TIMEOUT_MS = 5000;

/** The <iframe> elements above each frame in use. @type {Map<string, Promise<unknown[] | null>>} */
const framesAbove = new Map();
let lastPosted = 0;

/** Before the click, which may remove the frame. @param {FrameAddress} address */
export function describeAhead(address) {
  const key = `${address.tab} ${address.frame}`;
  const earlier = framesAbove.get(key) ?? null;
  const late = new Promise((resolve) => setTimeout(resolve, FRAME_TIMEOUT_MS, null));
  const described = Promise.race([describeFramesAbove(address).catch(() => null), late]);
  framesAbove.set(
    key,
    described.then((frames) => frames ?? earlier),
  );
}

/** @param {FrameAddress} address */
function framesOf(address) {
  const key = `${address.tab} ${address.frame}`;
  if (!framesAbove.has(key)) describeAhead(address);
  return framesAbove.get(key);
}

/** An event that no page saw. @param {string} recording @param {RecordedEvent} event */
export function post(recording, event) {
  const id = crypto.randomUUID();
  lastPosted = Math.max(Date.now(), lastPosted + 0.01);
  const json = JSON.stringify({ ...event, id, at: lastPosted });
  return chrome.storage.session.set({ [PREFIX + id]: { recording, json } });
}

/**
 * An edit, after the events that wait. It does not wait itself: a refused one would hold up the rest.
 * @param {string} recording @param {RecordedEvent} event
 */
export async function sendNow(recording, event) {
  await deliver();
  await askHost({ type: "record", recording, event: { ...event, id: crypto.randomUUID(), at: Date.now() } });
  notify("steps_changed");
}

/** @param {Record<string, chrome.storage.StorageChange>} changes */
export function noticeChanges(changes) {
  const hasNews = Object.entries(changes).some(([key, { newValue }]) => key.startsWith(PREFIX) && newValue);
  // After a failure, the panel's own attempt to deliver shows the cause.
  if (hasNews) deliver().catch(() => notify("steps_changed"));
}

/** Hands over every waiting event, oldest first. Those that the host could not keep stay. */
export function deliver() {
  return navigator.locks.request("outbox", async () => {
    /** @type {Record<string, any>} */
    const stored = await chrome.storage.session.get();
    const waiting = Object.entries(stored)
      .filter(([key]) => key.startsWith(PREFIX))
      .map(([key, { recording, json }]) => ({ key, recording, event: JSON.parse(json) }))
      .sort((one, other) => one.event.at - other.event.at);
    for (const { key, recording, event } of waiting) {
      if (recording === stored.recording?.id) await send(recording, event);
      await chrome.storage.session.remove(key);
    }
    if (waiting.length > 0) notify("steps_changed");
  });
}

/** @param {string} recording @param {any} event */
async function send(recording, { frame, capture, ...event }) {
  const frames = capture && (await framesOf({ tab: event.tab, frame }));
  try {
    const described = frames ? { ...event, capture: { ...capture, frames } } : event;
    await askHost({ type: "record", recording, event: described });
  } catch (error) {
    if (!["bad_message", "internal"].includes(problemView(error).code)) throw error;
    // It would never pass, and would hold up the rest. Without its element it shows as unsupported.
    if (capture) await send(recording, event);
  }
}
