import { resultOf } from "../background/problem.js";

/** @param {{type: string} & Record<string, unknown>} message */
export async function askWorker(message) {
  return resultOf(await chrome.runtime.sendMessage(message));
}

/** @param {{type: string} & Record<string, unknown>} request */
export function askHost(request) {
  return askWorker({ type: "host", request });
}

/** An answer that may be too long for one message. @param {{type: string} & Record<string, unknown>} request */
export async function askHostForParts(request) {
  const parts = [await askHost(request)];
  while (parts.at(-1).next !== null) parts.push(await askHost({ ...request, start: parts.at(-1).next }));
  return parts;
}

/** Looked up each time, because the side panel stays open from tab to tab. */
export async function activeTab() {
  const [tab] = await chrome.tabs.query({ active: true, currentWindow: true });
  return tab.id;
}
