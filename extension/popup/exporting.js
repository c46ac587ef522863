// A saved flow as a file or a test: copy it, download it, or have the host write it beside the flow.

import { element } from "./dom.js";
import { attempt, copy, copyButton } from "./feedback.js";
import { ask } from "./question.js";
import { askHost, askHostForParts } from "./worker.js";

const DOWNLOAD_MS = 60_000;

/** @param {string} name @param {string} format */
async function exported(name, format) {
  const parts = await askHostForParts({ type: "export", name, format });
  return { ...parts[0], text: parts.map(({ text }) => text).join("") };
}

/** @param {string} name @param {string} format @returns {Promise<ExportOutcome>} */
async function copyExport(name, format) {
  const { text, warnings } = await exported(name, format);
  await copy(text);
  return { warnings };
}

/** @param {string} name @param {string} format @returns {Promise<ExportOutcome>} */
async function download(name, format) {
  const { text, file_name, warnings } = await exported(name, format);
  const href = URL.createObjectURL(new Blob([text]));
  element("a", { href, download: file_name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
  return { warnings };
}

/** @param {string} name @param {string} format @returns {Promise<ExportOutcome>} */
async function saveBeside(name, format) {
  const request = { type: "save_export", name, format };
  const first = await askHost(request);
  if (first.is_saved) return first;
  const agrees = await ask(
    `${first.path} holds something else. Any changes that you made to it will be lost.`,
    "Replace",
  );
  return agrees ? askHost({ ...request, replace: true }) : { warnings: [] };
}

/** @param {ExportOutcome} outcome */
function outcomeView({ path, warnings }) {
  const place = path
    ? [
        element("p", { className: "reason" }, "Saved as"),
        element("div", { className: "command" }, element("code", {}, path), copyButton(path, "Copy path")),
      ]
    : [];
  return [...place, ...warnings.map((warning) => element("p", { className: "warning" }, warning))];
}

/** @param {string} name @param {FlowsView} view */
export function exportForm(name, { formats, script_formats }) {
  const options = formats.map(([key, text]) => new Option(text, key));
  const menu = element("select", { ariaLabel: "Format" }, ...options);
  const outcome = element("div", { className: "outcome", role: "status" });
  /** @param {string} className @param {string} text @param {typeof download} work */
  const button = (className, text, work) => {
    const run = async () => {
      outcome.replaceChildren();
      outcome.replaceChildren(...outcomeView(await work(name, menu.value)));
    };
    return element("button", { className, onclick: () => attempt(run) }, text);
  };
  const [saving, downloading] = [
    button("save-export", "Save", saveBeside),
    button("download", "Download", download),
  ];
  saving.title = "Write the test beside the flow";
  const follow = () => {
    downloading.hidden = script_formats.includes(menu.value);
    saving.hidden = !downloading.hidden;
    outcome.replaceChildren();
  };
  menu.onchange = follow;
  follow();
  const actions = [button("copy-export", "Copy", copyExport), saving, downloading];
  return element(
    "div",
    { className: "export", hidden: true },
    element("div", { className: "row" }, menu, ...actions),
    outcome,
  );
}
