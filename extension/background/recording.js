// Starts, pauses and ends a recording, and follows its tabs.

import { ALL_SITES, hasAllSites } from "./access.js";
import { askHost } from "./host.js";
import { notify } from "./notify.js";
import { deliver, post, sendNow } from "./outbox.js";
import * as picking from "./picking.js";
import { Problem } from "./problem.js";
import { currentSession, inTurn } from "./session.js";
import { callFrame, prepareTab, scriptFiles, topOf } from "./tabs.js";
import { finishTyping } from "./typing.js";

const current = async () => (await currentSession()).recording;

/** @param {Recording} recording */
async function keep(recording) {
  await chrome.storage.session.set({ recording });
  await chrome.action.setBadgeBackgroundColor({ color: recording.paused ? "#56686a" : "#be123c" });
  await chrome.action.setBadgeText({ text: recording.paused ? "II" : "REC" });
  notify("steps_changed");
}

/** After the steps of the open flow, if there is one. @param {number} tab */
export function start(tab) {
  return inTurn(async ({ recording, opened }) => {
    if (recording) return;
    if (!(await hasAllSites())) {
      throw new Problem(
        "no_access",
        "Recording follows you from page to page, so it needs all sites allowed.",
      );
    }
    const settings = await askHost({ type: "page_settings" });
    await chrome.storage.session.setAccessLevel({ accessLevel: "TRUSTED_AND_UNTRUSTED_CONTEXTS" });
    await chrome.scripting.unregisterContentScripts();
    await chrome.scripting.registerContentScripts([
      {
        id: "recorder",
        js: await scriptFiles(),
        matches: ALL_SITES.origins,
        allFrames: true,
        matchOriginAsFallback: true,
        runAt: "document_start",
        persistAcrossSessions: false,
      },
    ]);
    const salt = [...crypto.getRandomValues(new Int32Array(4))];
    if (opened) await sendNow(opened, { kind: "resumed", tab });
    await keep({ id: opened ?? crypto.randomUUID(), paused: false, tabs: [tab], settings, salt });
    await picking.stop(tab);
    // On one of Chrome's own pages, the recording begins with the next one.
    await prepareTab(tab).catch(() => null);
  });
}

/** @param {boolean} paused */
export function pause(paused) {
  return inTurn(async ({ recording }) => {
    if (!recording) return;
    await finishTyping(recording);
    await keep({ ...recording, paused });
  });
}

/** @param {string} id @param {"finish" | "discard"} how */
async function end(id, how) {
  const { recording, repick } = await currentSession();
  const name = await navigator.locks.request("outbox", async () => {
    const saved = await askHost({ type: how, recording: id });
    await chrome.storage.session.clear();
    return saved;
  });
  await chrome.scripting.unregisterContentScripts();
  await chrome.action.setBadgeText({ text: "" });
  for (const tab of [...(recording?.tabs ?? []), ...(repick ? [repick.tab] : [])]) picking.stop(tab);
  notify("steps_changed");
  return name;
}

/** Saves the recording or the open flow. @returns {Promise<string | null>} The name of the saved flow. */
export function stop() {
  return inTurn(async ({ id, recording }) => {
    if (!id) return null;
    if (recording) await finishTyping(recording);
    await deliver();
    return end(id, "finish");
  });
}

export function discard() {
  return inTurn(async ({ id }) => id && end(id, "discard"));
}

/** @param {number} tab @param {Purpose | "url"} purpose */
export async function addStep(tab, purpose) {
  if (!(await current())?.tabs.includes(tab)) {
    throw new Problem("page", "This tab is not being recorded. Go back to the one where you started.");
  }
  if (purpose !== "url") return picking.start(tab, purpose);
  await prepareTab(tab);
  await callFrame(topOf(tab), "expectUrl");
}

/** A frame's address, if its tab is being recorded. @param {FrameAddress} from */
export function admit(from) {
  return inTurn(async ({ recording }) => {
    if (!recording?.tabs.includes(from.tab)) return null;
    const { openerTabId } = await chrome.tabs.get(from.tab);
    return { ...from, hasOpener: openerTabId !== undefined };
  });
}

/** Tabs that were open before the recording stay out of it, and so do those that they open. @param {chrome.tabs.Tab} tab */
export function tabOpened({ id, openerTabId }) {
  return inTurn(async ({ recording }) => {
    if (!recording || !id || (openerTabId !== undefined && !recording.tabs.includes(openerTabId))) return;
    await keep({ ...recording, tabs: [...recording.tabs, id] });
  });
}

/** The back/forward cache can bring back a page from before the scripts were registered. @param {number} tab */
export async function tabLoaded(tab) {
  if ((await current())?.tabs.includes(tab)) await prepareTab(tab).catch(() => null);
}

/** @param {number} tab */
export function tabClosed(tab) {
  return inTurn(async ({ recording }) => {
    if (recording?.tabs.includes(tab)) await post(recording.id, { kind: "closed", tab });
  });
}
