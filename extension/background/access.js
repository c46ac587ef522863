// Which sites Surefoot may read, and why a tab is out of reach.

import { Problem } from "./problem.js";

export const ALL_SITES = { origins: ["http://*/*", "https://*/*"] };

export function hasAllSites() {
  return chrome.permissions.contains(ALL_SITES);
}

/** @param {number} tab @param {string} [refusal] Chrome's own words. */
export async function whyOutOfReach(tab, refusal = "") {
  // Chrome gives the address only of a tab that the extension was granted.
  const { url } = await chrome.tabs.get(tab);
  if (url?.startsWith("file:")) {
    const fix = "turn on “Allow access to file URLs” in its details at chrome://extensions";
    return new Problem("closed_page", `To use Surefoot on local files, ${fix}.`);
  }
  if (refusal.includes("showing error page")) {
    return new Problem("closed_page", "This page did not load. Reload it and try again.");
  }
  if (url || !refusal.includes("must request permission") || (await hasAllSites())) {
    const closed = "Chrome keeps extensions out of this page, as it does with its own pages and PDFs.";
    return new Problem("closed_page", `${closed} Open a web page and try again.`);
  }
  const fix = "On a web page, click its toolbar button first, or allow all sites.";
  return new Problem("no_access", `Surefoot has no access to this tab. ${fix}`);
}
