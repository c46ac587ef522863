// Pick mode across a tab's frames. Its state is in the frames, so it outlives this worker.

import { describeFramesAbove, enterFrame } from "./frames.js";
import { askHost } from "./host.js";
import { notify } from "./notify.js";
import { replyWith } from "./problem.js";
import { callFrame, prepareTab, tellFrames, topOf } from "./tabs.js";

/** @param {number} tab @param {Purpose | "repick" | null} purpose What the pick is for, if for a step. */
export async function start(tab, purpose = null) {
  const [settings] = await Promise.all([askHost({ type: "page_settings" }), prepareTab(tab)]);
  await callFrame(topOf(tab), "startPicking", settings, purpose);
  notify("mode_changed");
}

/** @param {number} tab */
export async function stop(tab) {
  await tellFrames(tab, "stopPicking");
  notify("mode_changed");
}

/** @param {number} tab */
export async function toggle(tab) {
  await ((await isOn(tab)) ? stop(tab) : start(tab));
}

/** Freezes before it asks the host, which may take a while to start. @param {number} tab */
export async function toggleFrozen(tab) {
  await prepareTab(tab);
  if (await callFrame(topOf(tab), "isFrozen")) return stop(tab);
  await tellFrames(tab, "freeze");
  try {
    if (!(await isOn(tab))) await start(tab);
  } catch (problem) {
    await stop(tab);
    throw problem;
  }
}

/** @param {number} tab @returns {Promise<boolean>} */
export function isOn(tab) {
  return callFrame(topOf(tab), "isPicking").catch(() => false);
}

/** Starts picking inside an <iframe> of a frame that is picking. @param {FrameAddress} parent @param {number} ref */
export async function extendInto(parent, ref) {
  const [settings] = await Promise.all([askHost({ type: "page_settings" }), prepareTab(parent.tab)]);
  const frame = await enterFrame(parent, ref);
  // The user may have left while the frame was being reached.
  if (!(await isOn(parent.tab))) return;
  const purpose = await callFrame(topOf(parent.tab), "pickingPurpose");
  await callFrame({ tab: parent.tab, frame }, "startPicking", settings, purpose);
}

/** The frame that last took the highlight. @type {FrameAddress | undefined} */
let pointed;

/** Only one frame has the highlight. @param {FrameAddress} from @param {number} at */
export function pointedIn(from, at) {
  pointed = from;
  return tellFrames(from.tab, "dropTargetOlderThan", at);
}

/** Keys go to the focused frame, which need not be the one with the highlight. @param {FrameAddress} from @param {string} key */
export function forwardKey(from, key) {
  return pointed?.tab === from.tab && callFrame(pointed, "pressKey", key);
}

/** Every open card and popup follows the choice. @param {string} dialect */
export async function chooseDialect(dialect) {
  await askHost({ type: "choose_dialect", dialect });
  notify("dialect_changed");
  // Not awaited: a tab that is busy or asleep must not hold up the popup.
  for (const { id } of await chrome.tabs.query({})) if (id) tellFrames(id, "showDialect", dialect);
}

/** Ranks a picked element and shows the card. @param {FrameAddress} from @param {unknown} element */
export function finish(from, element) {
  // In turns, so that a slow pick in a frame does not replace a later one.
  return navigator.locks.request("pick", async () => {
    const reply = await replyWith(async () => {
      const frames = await describeFramesAbove(from);
      return askHost({ type: "picked", capture: { element, frames } });
    });
    notify("pick_changed");
    await callFrame(topOf(from.tab), "showOutcome", reply);
  });
}
