// Puts the scripts into a tab when they are first needed, and calls their methods.

import { whyOutOfReach } from "./access.js";
import { Problem, resultOf } from "./problem.js";

export const TOP_FRAME = 0;

/** @param {number} tab @returns {FrameAddress} */
export const topOf = (tab) => ({ tab, frame: TOP_FRAME });

const CONTENT_SCRIPTS = [
  "content/page.js",
  "content/frames.js",
  "content/styles.js",
  "content/quotes.js",
  "content/overlay.js",
  "content/matches.js",
  "content/card.js",
  "content/targets.js",
  "content/held_styles.js",
  "content/freeze.js",
  "content/picker.js",
  "content/secrets.js",
  "content/pointer_approach.js",
  "content/reporting.js",
  "content/read_back.js",
  "content/viewport.js",
  "content/hovering.js",
  "content/scrolling.js",
  "content/actions.js",
  "content/keystrokes.js",
  "content/typing.js",
  "content/dragging.js",
  "content/gestures.js",
  "content/navigation.js",
  "content/recorder.js",
  "content/methods.js",
];

/** @returns {Promise<string[]>} */
export async function scriptFiles() {
  return [...(await (await fetch("/page/scripts.json")).json()), ...CONTENT_SCRIPTS];
}

/** The scripts cannot run twice in a frame, so a tab's injections take turns. @param {number} tab */
export function prepareTab(tab) {
  return navigator.locks.request(`inject ${tab}`, () => inject(tab));
}

/** @param {number} tab */
async function inject(tab) {
  const frames = await chrome.scripting
    .executeScript({
      target: { tabId: tab, allFrames: true },
      injectImmediately: true,
      func: () => ({
        // An <embed> with that id is a "function" too.
        ready: typeof answerExtension === "function" && !(answerExtension instanceof Element),
        type: document.contentType,
      }),
    })
    .catch(async (refusal) => {
      throw await whyOutOfReach(tab, refusal.message);
    });
  const top = frames.find(({ frameId }) => frameId === TOP_FRAME);
  if (!top?.result || top.result.type === "application/pdf") throw await whyOutOfReach(tab);

  const bare = frames.filter(({ result }) => result && !result.ready);
  if (bare.length === 0) return;
  const files = await scriptFiles();
  // One by one, so that a frame which has gone meanwhile does not fail the others.
  await Promise.allSettled(
    bare.map(({ documentId }) =>
      chrome.scripting.executeScript({
        target: { tabId: tab, documentIds: [documentId] },
        injectImmediately: true,
        files,
      }),
    ),
  );
}

/**
 * Runs a method of content/methods.js in one frame.
 * @param {FrameAddress} address @param {string} method @param {...unknown} args
 */
export async function callFrame({ tab, frame }, method, ...args) {
  const reply = await chrome.tabs.sendMessage(tab, { method, args }, { frameId: frame }).catch(() => null);
  if (!reply) throw new Problem("page", "The page was closed or reloaded meanwhile. Try again.");
  return resultOf(reply);
}

/**
 * Runs a method in every frame that has the scripts, which may be none.
 * @param {number} tab @param {string} method @param {...unknown} args
 */
export async function tellFrames(tab, method, ...args) {
  await chrome.tabs.sendMessage(tab, { method, args }).catch(() => null);
}
