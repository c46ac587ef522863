// The last pick's chain, or how to make one.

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
  const { description, locators } = view.pick;
  /** @param {string} dialect */
  const cards = (dialect) => locators.map((each) => element("li", {}, locatorCard(each, dialect)));
  const list = element("ol", {}, ...cards(view.dialect));
  // The menu stays as it is while the list is redrawn, so that it keeps the keyboard's focus.
  const menu = dialectMenu(view, (dialect) => {
    chooseDialect(dialect);
    list.replaceChildren(...cards(dialect));
  });
  return [
    element("div", { className: "subject" }, element("h2", { title: description }, description), menu),
    list,
  ];
}
