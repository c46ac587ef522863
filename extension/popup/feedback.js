// How the popup says that something worked, or why it did not.

import { problemView } from "../background/problem.js";
import { byId, element } from "./dom.js";

const TOAST_MS = 2000;
const PAGE_PROBLEMS = ["closed_page", "no_access", "page"];
const DIAGNOSE = { advice: "If it happens again, this finds the cause:", command: "surefoot doctor" };

/** @type {Record<string, {advice: string, command: string}>} */
const FIXES = {
  host_missing: {
    advice: "Run this in Surefoot's folder (or “surefoot install”, if you used pip):",
    command: "python3 install_host.py",
  },
  host_forbidden: {
    advice: "Run this to allow it:",
    command: `surefoot install --extension-id ${chrome.runtime.id}`,
  },
  host_stopped: DIAGNOSE,
  host_timeout: DIAGNOSE,
};

let toastTimer = 0;

/** @param {string} text */
export function toast(text) {
  byId("toast").textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => byId("toast").replaceChildren(), TOAST_MS);
}

/** @param {string} text */
export async function copy(text) {
  toast(
    await navigator.clipboard.writeText(text).then(
      () => "Copied",
      () => "Chrome refused to copy",
    ),
  );
}

/** @param {string} text */
export function copyButton(text, caption = "Copy") {
  return element("button", { className: "copy", onclick: () => copy(text) }, caption);
}

/** Does what the user asked for, and shows the problem if it fails. @param {() => Promise<unknown>} action */
export async function attempt(action) {
  try {
    await action();
    forgetProblem();
  } catch (error) {
    showProblem(problemView(error), () => attempt(action));
  }
}

export function forgetProblem() {
  byId("problem").replaceChildren();
}

/** A notice about a page says nothing of the next one. */
export function forgetPageProblem() {
  if (PAGE_PROBLEMS.includes(byId("problem").dataset.code ?? "")) forgetProblem();
}

/** @param {ProblemView} problem @param {() => void} retry */
function showProblem({ code, message }, retry) {
  const notice = byId("problem");
  notice.dataset.code = code;
  notice.replaceChildren(element("p", { className: "cause" }, message));
  if (!Object.hasOwn(FIXES, code)) return;
  const { advice, command } = FIXES[code];
  notice.append(
    element("p", {}, advice),
    element("div", { className: "command" }, element("code", {}, command), copyButton(command)),
    element("button", { id: "retry", onclick: retry }, "Try again"),
  );
}
