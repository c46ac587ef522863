// Chrome does not say which <iframe> holds which frame. So one side posts a nonce to the other's
// window, and the content script there reports it back.

import { hasAllSites } from "./access.js";
import { Problem } from "./problem.js";
import { callFrame, TOP_FRAME } from "./tabs.js";

const GREETING_TIMEOUT_MS = 2000;

/** @typedef {{frame: number, ref: number | null}} Greeted `ref` is the <iframe> that the nonce came from. */

/** @type {Map<string, (greeted: Greeted) => void>} */
const expected = new Map();

/** @param {string} nonce @param {FrameAddress} from @param {number | null} ref */
export function acceptGreeting(nonce, from, ref) {
  expected.get(`${from.tab} ${nonce}`)?.({ frame: from.frame, ref });
}

/**
 * @param {FrameAddress} from
 * @param {number | null} ref The <iframe> to greet, or null for the parent.
 * @returns {Promise<Greeted>}
 */
async function greet(from, ref) {
  const nonce = crypto.randomUUID();
  const key = `${from.tab} ${nonce}`;
  /** @type {PromiseWithResolvers<Greeted | null>} */
  const answer = Promise.withResolvers();
  expected.set(key, answer.resolve);
  try {
    await callFrame(from, "greet", nonce, ref);
    setTimeout(answer.resolve, GREETING_TIMEOUT_MS, null);
    const greeted = await answer.promise;
    // A child's greeting names an <iframe> and a parent's does not; otherwise a page passed the nonce on.
    if (greeted && (greeted.ref === null) !== (ref === null)) return greeted;
  } finally {
    expected.delete(key);
  }
  throw (await hasAllSites())
    ? new Problem("closed_page", "Chrome keeps extensions out of this frame, or it has not loaded.")
    : new Problem("no_access", "This frame is from another site. Choose “Allow all sites” in the popup.");
}

/** The id of the frame inside an <iframe>. @param {FrameAddress} parent @param {number} ref */
export async function enterFrame(parent, ref) {
  return (await greet(parent, ref)).frame;
}

/**
 * The facts of the <iframe> elements above a frame, outermost first.
 * @param {FrameAddress} address
 * @returns {Promise<unknown[]>}
 */
export async function describeFramesAbove(address) {
  if (address.frame === TOP_FRAME) return [];
  const { frame, ref } = await greet(address, null);
  const parent = { tab: address.tab, frame };
  const [above, own] = await Promise.all([
    describeFramesAbove(parent),
    callFrame(parent, "describeRef", ref),
  ]);
  return [...above, own];
}
