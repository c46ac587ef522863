/**
 * Builds an element. Strings become text, never markup: much of what the popup shows comes from pages.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {NoInfer<Partial<HTMLElementTagNameMap[Tag]>>} properties
 * @param {...(Node | string | null)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter((child) => child !== null).flatMap(quotes.isolatedIn));
  return made;
}

/** Moves the keyboard's focus if `draw` hides or removes its control. @param {string} fallback An id. @param {() => void} draw */
export function keepingFocus(fallback, draw) {
  const focused = document.activeElement;
  draw();
  if (focused && !focused.checkVisibility()) byId(fallback).focus();
}

/** An element of popup.html. @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}
