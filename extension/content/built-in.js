// A form's fields hide its properties by name, even from an extension. These read the real ones.

const builtIn = (() => {
  /** @type {<Name extends keyof HTMLElement>(element: Element, name: Name) => HTMLElement[Name]} */
  const read = (element, name) => Reflect.get(Object.getPrototypeOf(element), name, element);

  return {
    read,
    /** @param {Element} element */
    box: (element) => Element.prototype.getBoundingClientRect.call(element),
    /** @param {Element | null | undefined} element */
    scrollTo(element) {
      if (element) Element.prototype.scrollIntoView.call(element, { block: "nearest", inline: "nearest" });
    },
  };
})();
