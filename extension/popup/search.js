// Finding an element from plain words: the box, its matches, and their numbers on the page.

import { TOP_FRAME } from "../background/tabs.js";
import { byId, element } from "./dom.js";
import { attempt } from "./feedback.js";
import { activeTab, askHost } from "./worker.js";

const POLL_MS = 150;
const SCORE_MEANS = "How well it fits the words, from 0 to 1. It is not a probability.";

const input = /** @type {HTMLInputElement} */ (byId("words"));
const progress = /** @type {HTMLProgressElement} */ (byId("search-progress"));

/** Counts what the user asked for, so that an older answer never replaces a newer one. */
let turn = 0;
/** The page numbers the matches while this is open. @type {chrome.runtime.Port | null} */
let port = null;
/** @type {() => Promise<unknown>} */
let showOpenedChain;

/** @param {SearchView} view @param {number} current The match to bring into view. */
function markOnPage({ tab, matches }, current) {
  if (!port) {
    port = chrome.tabs.connect(tab, { frameId: TOP_FRAME });
    port.onDisconnect.addListener(() => {
      void chrome.runtime.lastError; // The page is gone, and its matches with it.
      clear().catch(() => null);
    });
  }
  port.postMessage({ refs: matches.map(({ ref }) => ref), current });
}

/** @param {SearchView} view @param {number} index */
function matchItem(view, index) {
  const { ref, name, place, score, parts } = view.matches[index];
  const naming = [name, place].map((text) => element("span", { title: text }, text));
  const figures = parts.map(([label, value]) => element("span", {}, `${label} `, element("b", {}, value)));
  const button = element(
    "button",
    { className: "hit" },
    element("span", { className: "number" }, String(index + 1)),
    element("span", { className: "name" }, ...naming),
    element("span", { className: "score", title: SCORE_MEANS }, score),
    element("span", { className: "parts" }, ...figures),
  );
  button.onpointerenter = button.onfocus = () => markOnPage(view, index);
  button.onclick = () =>
    attempt(async () => {
      await askHost({ type: "open_match", tab: view.tab, ref });
      for (const each of byId("hits").querySelectorAll("button")) each.ariaCurrent = String(each === button);
      await showOpenedChain();
    });
  return element("li", {}, button);
}

/** @param {SearchView | null} view */
function draw(view) {
  const { state = "", status = "", notice = "", download = null, matches = [] } = view ?? {};
  byId("found").dataset.state = state;
  if (byId("search-status").textContent !== status) byId("search-status").textContent = status;
  byId("search-notice").textContent = notice;
  if (download?.total) progress.value = download.done / download.total;
  else progress.removeAttribute("value");
  byId("hits").replaceChildren(...(view ? matches.map((_, index) => matchItem(view, index)) : []));
  if (view) markOnPage(view, 0);
}

/** Takes down what is shown. Returns the new turn. */
function beginTurn() {
  port?.disconnect();
  port = null;
  draw(null);
  return ++turn;
}

export function putSearchAway() {
  beginTurn();
}

function clear() {
  beginTurn();
  return askHost({ type: "clear_search" });
}

/** Shows a search until the host has finished it. @param {() => Promise<SearchView | null>} askFirst */
async function follow(askFirst) {
  const own = beginTurn();
  try {
    let view = await askFirst();
    for (let isFirst = true; own === turn; isFirst = false) {
      draw(view);
      if (isFirst) byId("found").scrollIntoView(); // Only now has it a box to scroll to.
      if (view?.state !== "working") return;
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      view = await askHost({ type: "search_view" });
    }
  } catch (problem) {
    if (own === turn) beginTurn();
    throw problem;
  }
}

/** Takes up this tab's search, if the host has one. @param {() => Promise<unknown>} onOpen */
export async function offerSearch(onOpen) {
  showOpenedChain = onOpen;
  /** @type {[SearchView | null, number | undefined]} */
  const [view, tab] = await Promise.all([askHost({ type: "search_view" }), activeTab()]);
  if (!view || view.tab !== tab || turn > 0) return;
  input.value ||= view.words;
  if (view.state === "working") attempt(() => follow(async () => view));
  else draw(view);
}

byId("search").onsubmit = (event) => {
  event.preventDefault();
  const words = input.value.toWellFormed().trim();
  attempt(
    words ? () => follow(async () => askHost({ type: "search", tab: await activeTab(), words })) : clear,
  );
};
byId("clear-search").onclick = () => {
  input.value = "";
  input.focus();
  attempt(clear);
};
// The side panel stays open from tab to tab.
chrome.tabs.onActivated.addListener(putSearchAway);
