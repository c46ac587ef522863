// The saved flows: rename, export and download.

import { byId, element } from "./dom.js";
import { attempt } from "./feedback.js";
import { askHost, askHostForParts } from "./worker.js";

const DOWNLOAD_MS = 60_000;

let shown = "";

/** @param {string} name @param {string} format */
async function download(name, format) {
  const parts = await askHostForParts({ type: "export", name, format });
  const href = URL.createObjectURL(new Blob(parts.map(({ text }) => text)));
  element("a", { href, download: parts[0].file_name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}

/** @param {string} name @param {FlowsView["formats"]} formats */
function flowCard(name, formats) {
  const title = element("input", { value: name, ariaLabel: "Name", spellcheck: false, required: true });
  const naming = element("form", {}, title, element("button", { className: "rename" }, "Rename"));
  naming.onsubmit = (event) => {
    event.preventDefault();
    attempt(() => askHost({ type: "rename", name, to: title.value.toWellFormed().trim() }).then(showFlows));
  };
  const menu = element(
    "select",
    { ariaLabel: "Format" },
    ...formats.map(([key, text]) => new Option(text, key)),
  );
  const save = () => attempt(() => download(name, menu.value));
  const button = element("button", { className: "download", onclick: save }, "Download");
  return element(
    "li",
    { className: "flow", ariaLabel: name },
    naming,
    element("div", { className: "row" }, menu, button),
  );
}

/** @param {string} recording */
function unfinishedCard(recording) {
  const recover = () => attempt(() => askHost({ type: "finish", recording }).then(showFlows));
  return element(
    "li",
    { className: "flow row" },
    element("p", { className: "what" }, "A recording was never stopped."),
    element("button", { className: "recover", onclick: recover }, "Save its steps"),
  );
}

export async function showFlows() {
  /** @type {FlowsView} */
  const { folder, names, unfinished, formats } = await askHost({ type: "flows" });
  // Drawing the same again would lose a name that is being typed.
  const latest = JSON.stringify([names, unfinished]);
  if (latest === shown) return;
  shown = latest;
  const where =
    names.length > 0
      ? ["Run one with ", element("code", {}, "surefoot replay FILE"), `. They are in ${folder}`]
      : ["None yet."];
  byId("flows").replaceChildren(
    element("p", { className: "group" }, "Saved flows"),
    element("ol", {}, ...unfinished.map(unfinishedCard), ...names.map((name) => flowCard(name, formats))),
    element("p", { className: "reason" }, ...where),
  );
}
