// The menu that chooses which saved flow runs before this one.

import { byId } from "./dom.js";
import { edit } from "./edits.js";
import { askHost } from "./worker.js";

const menu = /** @type {HTMLSelectElement} */ (byId("setup"));
let listedFor = "";
/** @type {string[]} */
let names = [];
let taken = "";

/** @param {string} recording @param {StepsView} view */
export async function showSetup(recording, { name, setup }) {
  if (listedFor !== recording) ({ names } = await askHost({ type: "flows" }));
  if (listedFor === recording && taken === setup) return; // Or an open menu would close.
  [listedFor, taken] = [recording, setup];
  const options = names.filter((each) => each !== name).map((each) => new Option(each, `${each}.json`));
  if (setup && !options.some(({ value }) => value === setup)) options.push(new Option(setup, setup));
  menu.replaceChildren(new Option("None", ""), ...options);
  menu.value = setup;
  byId("setting-up").hidden = options.length === 0;
}

menu.onchange = async () => {
  const setup = menu.value;
  if (!(await edit({ kind: "setup_chosen", setup }))) menu.value = taken;
};
