// The saved flows: open, rename, export and delete.

import { byId, element, keepingFocus } from "./dom.js";
import { exportForm } from "./exporting.js";
import { attempt } from "./feedback.js";
import { iconButton } from "./icons.js";
import { ask } from "./question.js";
import { askHost, askWorker } from "./worker.js";

let shown = "";

/** @param {string | undefined} opened @param {string | null} saved */
export async function tellIfCopied(opened, saved) {
  if (!opened || !saved || opened === saved) return;
  await ask(
    `"${opened}" changed on disk while it was open, and stays as it is. Your version is saved as "${saved}".`,
  );
}

/** @param {string} name @param {FlowsView["setups"]} setups */
async function remove(name, setups) {
  const users = Object.keys(setups).filter((each) => setups[each] === name);
  const needed = users.length > 0 ? ` It is the set-up flow of "${users.join('", "')}".` : "";
  if (!(await ask(`Delete "${name}" for good?${needed}`, "Delete"))) return;
  await askHost({ type: "delete_flow", name });
  await showFlows();
}

/** @param {string} name @param {FlowsView} view */
function flowCard(name, view) {
  const title = element("input", {
    value: name,
    title: name,
    ariaLabel: "Name",
    spellcheck: false,
    required: true,
  });
  const naming = element("form", {}, title, element("button", { className: "rename" }, "Rename"));
  naming.onsubmit = (event) => {
    event.preventDefault();
    attempt(() => askHost({ type: "rename", name, to: title.value.toWellFormed().trim() }).then(showFlows));
  };
  title.oninput = () => naming.classList.toggle("changed", title.value !== name);
  const exporting = exportForm(name, view);
  const toggle = element("button", { className: "quiet show-export", ariaExpanded: "false" }, "Export");
  toggle.onclick = () => {
    exporting.hidden = !exporting.hidden;
    toggle.ariaExpanded = String(!exporting.hidden);
  };
  const open = () => attempt(() => askWorker({ type: "open_flow", name }));
  return element(
    "li",
    { className: "flow", ariaLabel: name },
    element(
      "div",
      { className: "row" },
      naming,
      element("button", { className: "quiet open", onclick: open }, "Open"),
      toggle,
      iconButton("bin", {
        className: "delete",
        title: "Delete",
        ariaLabel: `Delete ${name}`,
        onclick: () => attempt(() => remove(name, view.setups)),
      }),
    ),
    exporting,
  );
}

/** @param {string} recording @param {string | undefined} opened */
function unfinishedCard(recording, opened) {
  const recover = async () => {
    const saved = await askHost({ type: "finish", recording });
    await Promise.all([showFlows(), tellIfCopied(opened, saved)]);
  };
  const discard = async () => {
    if (!(await ask(opened ? "Discard these changes?" : "Discard this recording?", "Discard"))) return;
    await askHost({ type: "discard", recording });
    await showFlows();
  };
  const what = opened ? `Changes to "${opened}" were never saved.` : "A recording was never stopped.";
  return element(
    "li",
    { className: "flow row unfinished" },
    element("p", { className: "what" }, what),
    element("button", { className: "recover", onclick: () => attempt(recover) }, "Save"),
    iconButton("bin", {
      className: "delete",
      title: "Discard",
      ariaLabel: "Discard",
      onclick: () => attempt(discard),
    }),
  );
}

export async function showFlows() {
  /** @type {FlowsView} */
  const view = await askHost({ type: "flows" });
  // Drawing the same again would lose a name that is being typed.
  const latest = JSON.stringify(view);
  if (latest === shown) return;
  shown = latest;
  const { folder, names, unfinished, opened_from } = view;
  const where =
    names.length > 0
      ? ["Run one with ", element("code", {}, "surefoot replay FILE"), `. They are in ${folder}`]
      : ["None yet."];
  const parts = [
    element("p", { className: "group" }, "Saved flows"),
    element(
      "ol",
      {},
      ...unfinished.map((each) => unfinishedCard(each, opened_from[each])),
      ...names.map((name) => flowCard(name, view)),
    ),
    element("p", { className: "reason" }, ...where),
  ];
  keepingFocus("recording-status", () => byId("flows").replaceChildren(...parts));
}
