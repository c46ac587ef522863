// The last pick's chain, or how to make one.

import { checkButton, verdictPanel } from "./check.js";
import { element } from "./dom.js";
import { locatorCard } from "./locator.js";

/** @param {PopupView} view @param {(dialect: string) => void} choose */
function dialectMenu({ dialects, dialect }, choose) {
  const options = dialects.map(([value, title]) => new Option(title, value, false, value === dialect));
  const menu = element("select", { id: "dialect", ariaLabel: "Write locators for" }, ...options);
  menu.onchange = () => choose(menu.value);
  return menu;
}

/** @param {string} shortcut */
function invitation(shortcut) {
  return element(
    "div",
    { className: "empty" },
    element("img", { src: "../icons/logo.svg", alt: "", width: 48, height: 48 }),
    element("h2", {}, "Pick an element on the page"),
    element("p", {}, "You get its locators, ranked by the chance that each still finds it after a redesign."),
    shortcut ? element("p", {}, element("kbd", {}, shortcut), " starts picking on any page.") : null,
  );
}

/**
 * @param {PopupView} view
 * @param {string} shortcut
 * @param {(dialect: string) => void} chooseDialect
 */
export function chainView(view, shortcut, chooseDialect) {
  if (!view.pick) return [invitation(shortcut)];
  const { description, locators, headings } = view.pick;
  let { dialect } = view;
  /** @type {CheckView | null} */
  let check = null;
  const list = element("ol", {});
  const verdict = element("div", { id: "verdict", role: "status" });
  const draw = () => {
    verdict.replaceChildren(...(check ? [verdictPanel(check, dialect)] : []));
    list.replaceChildren(
      ...locators.map((each, place) =>
        element(
          "li",
          {},
          headings[place] && element("p", { className: "group" }, headings[place]),
          locatorCard(each, dialect, check?.statuses[place]),
        ),
      ),
    );
  };
  draw();
  // The controls stay as they are while the list is redrawn, so that they keep the keyboard's focus.
  const menu = dialectMenu(view, (chosen) => {
    dialect = chosen;
    chooseDialect(chosen);
    draw();
  });
  return [
    element("div", { className: "subject" }, element("h2", { title: description }, description), menu),
    checkButton((latest) => {
      check = latest;
      draw();
    }),
    verdict,
    list,
  ];
}
