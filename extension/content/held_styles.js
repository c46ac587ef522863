// Keeps what CSS shows on :hover or :focus in view, with no change to the markup that locators read.
// Not by animations: the pointer passes through an element whose `display` is animated away from `none`.

/** @param {Element[]} elements Those in view. @param {(Document | ShadowRoot)[]} roots */
function holdStyles(elements, roots) {
  // The ways in which a style sheet hides a menu or a tooltip.
  const PROPERTIES =
    `display visibility opacity content-visibility transform translate scale position top right
    bottom left width height max-width max-height overflow-x overflow-y clip clip-path z-index pointer-events
    color background-color margin-top margin-left grid-template-rows`.split(/\s+/);
  const styleMapOf = unshadowed(Element.prototype, "computedStyleMap");

  /** Computed values, in which `auto` stays `auto`. @param {Element} element */
  function stylesOf(element) {
    const styles = styleMapOf(element);
    return PROPERTIES.map((name) => String(styles.get(name)));
  }

  /** @type {(element: Element) => string} */
  function selectorOf(element) {
    const parent = /** @type {ParentNode} */ (parentNodeOf(element));
    if (parent === document) return ":root";
    const place = childrenOf(parent).indexOf(element) + 1;
    return `${isElement(parent) ? selectorOf(parent) : ":host"} > :nth-child(${place})`;
  }

  /** @type {Map<Element, string>} */
  const held = new Map();
  /** @type {Map<Document | ShadowRoot, CSSStyleSheet>} */
  const sheets = new Map();
  // The rules go by position, which the page may shift.
  const shifts = new MutationObserver(writeRules);

  /** @param {Element} element @param {string} name @param {string} value */
  function hold(element, name, value) {
    held.set(element, `${held.get(element) ?? "transition: none !important;"} ${name}: ${value} !important;`);
  }

  function writeRules() {
    const byRoot = Map.groupBy(
      [...held.keys()].filter((each) => isConnected(each)),
      (each) => rootOf(each),
    );
    for (const root of new Set([...byRoot.keys(), ...sheets.keys()])) {
      const sheet = sheets.get(root) ?? new CSSStyleSheet();
      if (!sheets.has(root)) root.adoptedStyleSheets.push(sheet);
      sheets.set(root, sheet);
      shifts.observe(root, { childList: true, subtree: true });
      const rules = (byRoot.get(root) ?? []).map((each) => `${selectorOf(each)} { ${held.get(each)} }`);
      // In a layer, they outrank the page's own !important.
      sheet.replaceSync(`@layer { ${rules.join("\n")} }`);
    }
  }

  /** A tooltip usually lets the pointer through. An empty layer over the page should go on doing so. @param {Element} element */
  const showsThroughPointer = (element) =>
    getComputedStyle(element).pointerEvents === "none" &&
    checkVisibility(element, { opacityProperty: true, visibilityProperty: true }) &&
    (fits(element, "img, svg") || childNodesOf(element).some((each) => isText(each) && /\S/.test(each.data)));

  /** A transition hides the value that it is on its way to. */
  function endTransitions() {
    for (const animation of roots.flatMap((root) => methodsOf(root).getAnimations.call(root))) {
      if (animation instanceof CSSTransition) animation.finish();
    }
  }

  endTransitions();
  for (const element of elements.filter(showsThroughPointer)) hold(element, "pointer-events", "auto");
  writeRules();
  const before = new Map(elements.map((element) => [element, stylesOf(element)]));

  return {
    /** Undoes the changes so far. */
    restore() {
      endTransitions();
      for (const [element, wanted] of before) {
        if (!isConnected(element)) continue;
        stylesOf(element).forEach((value, place) => {
          if (value !== wanted[place]) hold(element, PROPERTIES[place], wanted[place]);
        });
      }
      writeRules();
    },
    release() {
      shifts.disconnect();
      for (const [root, sheet] of sheets) {
        root.adoptedStyleSheets = root.adoptedStyleSheets.filter((each) => each !== sheet);
      }
    },
  };
}
