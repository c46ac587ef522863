// The service worker: the only way from the popup or a page's frames to the host.

import * as editing from "./background/editing.js";
import { acceptGreeting } from "./background/frames.js";
import { askHost } from "./background/host.js";
import * as outbox from "./background/outbox.js";
import * as picking from "./background/picking.js";
import { Problem, replyWith } from "./background/problem.js";
import * as recording from "./background/recording.js";
import { prepareTab } from "./background/tabs.js";

/** Why a shortcut or a pick for a step failed, until the popup has shown it. @type {unknown} */
let unseenProblem = null;

function forgetUnseenProblem() {
  unseenProblem = null;
}

/** The page may be one that nothing can be drawn on. @param {unknown} problem */
async function showInPopup(problem) {
  unseenProblem = problem;
  await chrome.action.openPopup();
}

/** @type {Record<string, (message: any) => unknown>} */
const FROM_POPUP = {
  async host({ request }) {
    if ("tab" in request) await prepareTab(request.tab);
    return askHost(request);
  },
  start_picking: ({ tab }) => picking.start(tab),
  stop_picking: ({ tab }) => picking.stop(tab),
  is_picking: ({ tab }) => picking.isOn(tab),
  choose_dialect: ({ dialect }) => picking.chooseDialect(dialect),
  start_recording: ({ tab }) => recording.start(tab),
  pause_recording: ({ paused }) => recording.pause(paused),
  stop_recording: () => recording.stop(),
  add_step: ({ tab, purpose }) => recording.addStep(tab, purpose),
  discard_recording: () => recording.discard(),
  open_flow: ({ name }) => editing.open(name),
  edit_recording: ({ event }) => editing.edit(event),
  repick: ({ tab, step, part }) => editing.startRepick({ tab, step, part }),
  deliver: () => outbox.deliver(),
  check_shortcut() {
    const problem = unseenProblem;
    forgetUnseenProblem();
    if (problem) throw problem;
  },
};

/**
 * Content scripts share a process with their page, so they get these and no way to word a request.
 * @type {Record<string, (message: any, from: FrameAddress) => unknown>}
 */
const FROM_FRAMES = {
  greeted: ({ nonce, ref }, from) => acceptGreeting(nonce, from, ref),
  frame_found: ({ ref }, from) => picking.extendInto(from, ref),
  pointed: ({ at }, from) => picking.pointedIn(from, at),
  key: ({ key }, from) => picking.forwardKey(from, key),
  picked: ({ element }, from) => picking.finish(from, element),
  repicked: ({ element }, from) => editing.finishRepick(from, element).catch(showInPopup),
  left: (_, from) => picking.stop(from.tab),
  join: (_, from) => recording.admit(from),
  in_use: (_, from) => outbox.describeAhead(from),
};

/** @param {{type: string}} message @param {chrome.runtime.MessageSender} sender */
function route(message, sender) {
  if (sender.origin === location.origin && Object.hasOwn(FROM_POPUP, message.type)) {
    return FROM_POPUP[message.type](message);
  }
  if (sender.tab?.id && sender.frameId !== undefined && Object.hasOwn(FROM_FRAMES, message.type)) {
    return FROM_FRAMES[message.type](message, { tab: sender.tab.id, frame: sender.frameId });
  }
  throw new Problem("bad_message", "The extension does not take this message from this sender.");
}

chrome.runtime.onMessage.addListener((message, sender, respond) => {
  replyWith(() => route(message, sender)).then(respond);
  return true;
});

chrome.storage.session.onChanged.addListener(outbox.noticeChanges);
chrome.tabs.onCreated.addListener(recording.tabOpened);
chrome.tabs.onUpdated.addListener((tab, { status }) => status === "complete" && recording.tabLoaded(tab));
chrome.tabs.onRemoved.addListener(recording.tabClosed);

// The reason was about the page that the user has now left.
chrome.tabs.onActivated.addListener(forgetUnseenProblem);
chrome.tabs.onUpdated.addListener((_, { status }, { active }) => {
  if (active && status === "loading") forgetUnseenProblem();
});

chrome.commands.onCommand.addListener(async (command, tab) => {
  if (!tab?.id) return;
  forgetUnseenProblem();
  await (command === "freeze" ? picking.toggleFrozen(tab.id) : picking.toggle(tab.id)).catch(showInPopup);
});
