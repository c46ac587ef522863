// The popup, which is also the side panel. It shows what the host sends, and keeps nothing.

import { chainView, showDialect } from "./chain.js";
import { byId } from "./dom.js";
import { attempt } from "./feedback.js";
import { refreshRecording } from "./recording.js";
import { offerSearch } from "./search.js";
import { refreshToolbar } from "./toolbar.js";
import { offerTrial } from "./trial.js";
import { showView } from "./views.js";
import { askHost, askWorker } from "./worker.js";

/** @param {string} dialect */
function chooseDialect(dialect) {
  attempt(() => askWorker({ type: "choose_dialect", dialect }));
}

async function followDialect() {
  const view = await askHost({ type: "view" });
  offerTrial(view.dialect);
  await Promise.all([showDialect(view), refreshRecording()]);
}

async function showLastPick() {
  const [view, commands] = await Promise.all([askHost({ type: "view" }), chrome.commands.getAll()]);
  const shortcut = commands.find(({ name }) => name === "pick")?.shortcut ?? "";
  byId("chain").replaceChildren(...chainView(view, shortcut, chooseDialect));
  offerTrial(view.dialect);
}

async function revealLastPick() {
  await showLastPick();
  byId("chain").scrollIntoView();
}

chrome.runtime.onMessage.addListener(({ type }, sender) => {
  if (sender.tab) return; // The worker's news, not what frames tell the worker.
  if (type === "mode_changed") refreshToolbar();
  if (type === "dialect_changed") attempt(followDialect);
  if (type === "steps_changed") attempt(refreshRecording);
  if (type === "pick_changed") {
    showView("locators");
    attempt(revealLastPick);
  }
});

byId("show-locators").onclick = () => showView("locators");
byId("show-flows").onclick = () => {
  showView("flows");
  attempt(refreshRecording);
};

refreshToolbar();
attempt(() =>
  Promise.all([
    showLastPick(),
    refreshRecording(),
    offerSearch(revealLastPick),
    askWorker({ type: "check_shortcut" }),
  ]),
);
