// The last pick's chain, or how to make one.

import { checker, verdictPanel } from "./check.js";
import { element } from "./dom.js";
import { locatorCard } from "./locator.js";

/** Redraws the rows that are shown. @type {(view: PopupView) => Promise<void> | void} */
let redraw = () => {};

/** Each dialect has rows of its own. @param {PopupView} view */
export const showDialect = (view) => redraw(view);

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
    element("p", {}, "You get its locators, ranked by the chance that each still finds it after a change."),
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
  let { pick, dialect } = view;
  const list = element("ol", {});
  const verdict = element("div", { id: "verdict", role: "status" });
  const noCode = element("p", { id: "no-code", className: "warning" });
  /** @param {CheckView | null} check */
  const draw = (check) => {
    verdict.replaceChildren(...(check ? [verdictPanel(check, dialect)] : []));
    noCode.textContent = pick.no_code;
    noCode.hidden = !pick.no_code;
    list.dataset.dialect = dialect;
    list.replaceChildren(
      ...pick.locators.map((each, place) =>
        element(
          "li",
          {},
          pick.headings[place] && element("p", { className: "group" }, pick.headings[place]),
          locatorCard(each, dialect, check?.statuses[place]),
        ),
      ),
    );
  };
  draw(null);
  // The controls stay as they are while the list is redrawn, so that they keep the keyboard's focus.
  const menu = dialectMenu(view, chooseDialect);
  const check = checker(() => dialect, draw);
  redraw = (latest) => {
    [pick, dialect] = [latest.pick ?? pick, latest.dialect];
    menu.value = dialect;
    return check.renew();
  };
  const { description } = pick;
  return [
    element("div", { className: "subject" }, element("h2", { title: description }, description), menu),
    check.button,
    verdict,
    noCode,
    list,
  ];
}
