// Keeps what CSS shows on :hover or :focus in view. Animations hold the styles, so the markup does not change.

/** @param {Element[]} elements Those in view. @param {(Document | ShadowRoot)[]} roots */
function holdStyles(elements, roots) {
  // The ways in which a style sheet hides a menu or a tooltip.
  const PROPERTIES =
    `display visibility opacity content-visibility transform translate scale position top right
    bottom left width height max-width max-height overflow-x overflow-y clip clip-path z-index pointer-events
    color background-color margin-top margin-left grid-template-rows`.split(/\s+/);
  const animate = unshadowed(Element.prototype, "animate");
  const styleMapOf = unshadowed(Element.prototype, "computedStyleMap");

  /** Computed values, in which `auto` stays `auto`. @param {Element} element */
  function stylesOf(element) {
    const styles = styleMapOf(element);
    return PROPERTIES.map((name) => String(styles.get(name)));
  }

  /** @type {Animation[]} */
  const holds = [];
  /** @param {Element} element @param {string} name @param {string} value */
  function hold(element, name, value) {
    const key = name.replace(/-(.)/g, (_, letter) => letter.toUpperCase());
    const animation = animate(element, { [key]: [value, value] }, { fill: "both" });
    animation.persist();
    holds.push(animation);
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
  const before = new Map(elements.map((element) => [element, stylesOf(element)]));

  return {
    /** Undoes the changes so far. Parents come first, and so mend what their children inherit. */
    restore() {
      endTransitions();
      for (const [element, wanted] of before) {
        if (!isConnected(element)) continue;
        stylesOf(element).forEach((value, place) => {
          if (value !== wanted[place]) hold(element, PROPERTIES[place], wanted[place]);
        });
      }
    },
    release() {
      for (const animation of holds) animation.cancel();
    },
  };
}
