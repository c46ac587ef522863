// Buttons that show only a picture.

import { element } from "./dom.js";

const SVG = "http://www.w3.org/2000/svg";
const PATHS = {
  up: "M8 13V3M4 7l4-4 4 4",
  down: "M8 3v10M4 9l4 4 4-4",
  remove: "m4.5 4.5 7 7m0-7-7 7",
  bin: "M3 4.5h10M6.5 4.5v-2h3v2M4.5 4.5l.5 9h6l.5-9",
};

/** @param {keyof typeof PATHS} icon @param {Partial<HTMLButtonElement>} properties */
export function iconButton(icon, properties) {
  const [picture, path] = ["svg", "path"].map((tag) => document.createElementNS(SVG, tag));
  picture.setAttribute("viewBox", "0 0 16 16");
  picture.ariaHidden = "true";
  path.setAttribute("d", PATHS[icon]);
  picture.append(path);
  return element("button", { ...properties, className: `icon ${properties.className ?? ""}` }, picture);
}
