// The buttons that act on the tab and the browser: pick, dock and allow.

import { ALL_SITES, hasAllSites } from "../background/access.js";
import { byId } from "./dom.js";
import { attempt, forgetPageProblem } from "./feedback.js";
import { activeTab, askWorker } from "./worker.js";

const isPanel = location.search === "?panel";
document.documentElement.classList.toggle("panel", isPanel);

/** Or the first click on the page would only close the popup. */
export function makeWay() {
  if (!isPanel) window.close();
}

/** @returns {Promise<boolean>} */
async function isPicking() {
  return askWorker({ type: "is_picking", tab: await activeTab() });
}

export async function refreshToolbar() {
  byId("access").hidden = await hasAllSites();
  byId("pick-label").textContent = (await isPicking()) ? "Stop picking" : "Pick element";
}

async function stopPicking() {
  await askWorker({ type: "stop_picking", tab: await activeTab() });
}

async function togglePicking() {
  if (await isPicking()) return stopPicking();
  await askWorker({ type: "start_picking", tab: await activeTab() });
  makeWay();
}

byId("pick").onclick = () => attempt(togglePicking);
byId("allow").onclick = () => attempt(() => chrome.permissions.request(ALL_SITES));

// Looked up now, because sidePanel.open() works only straight from the click.
chrome.windows.getCurrent().then(({ id }) => {
  const windowId = /** @type {number} */ (id);
  byId("dock").onclick = () => attempt(() => chrome.sidePanel.open({ windowId }).then(() => window.close()));
});

// The side panel keeps the keyboard until the page is clicked.
window.addEventListener("keydown", ({ key }) => key === "Escape" && isPanel && attempt(stopPicking));

chrome.commands.getAll().then((commands) => {
  const shortcut = commands.find(({ name }) => name === "freeze")?.shortcut;
  byId("freeze-hint").hidden = !shortcut;
  byId("freeze-hint").textContent = `${shortcut} freezes the page, to pick a tooltip or menu.`;
});

chrome.tabs.onActivated.addListener(() => {
  forgetPageProblem();
  refreshToolbar();
});
chrome.tabs.onUpdated.addListener((_tab, { status }, { active }) => {
  if (active && status === "loading") forgetPageProblem();
  if (status) refreshToolbar();
});
chrome.permissions.onAdded.addListener(refreshToolbar);
