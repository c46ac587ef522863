// Walking the DOM, with answers remembered for the length of one call.

const OVERLAY_TAG = "surefoot-overlay";
const HTML_NAMESPACE = "http://www.w3.org/1999/xhtml";

/** @type {Map<unknown, unknown>[]} */
const passMemories = [];

/** How this pass gets into shadow roots. Only some callers can open closed ones. */
const access = { shadowRootOf: (/** @type {Element} */ host) => host.shadowRoot };

/**
 * @template Key, Value
 * @param {(key: Key) => Value} compute
 * @returns {(key: Key) => Value} `compute`, run once for each key until the pass ends.
 */
function perPass(compute) {
  /** @type {Map<Key, Value>} */
  const memory = new Map();
  passMemories.push(memory);
  return (key) => {
    let value = memory.get(key);
    if (value === undefined) {
      value = compute(key);
      memory.set(key, value);
    }
    return value;
  };
}

function endPass() {
  for (const memory of passMemories) memory.clear();
}

/**
 * A form's fields shadow its properties by name, so those that fields get named after are read this way.
 * @param {object} prototype
 * @param {string} property
 * @returns {(node: Node) => any}
 */
function unshadowed(prototype, property) {
  const read = /** @type {() => unknown} */ (Object.getOwnPropertyDescriptor(prototype, property)?.get);
  return (node) => read.call(node);
}

/** @type {(node: Node) => number} */
const nodeTypeOf = unshadowed(Node.prototype, "nodeType");
/** @type {(node: Node) => ParentNode | null} */
const parentNodeOf = unshadowed(Node.prototype, "parentNode");
/** @type {(element: Element) => string} */
const tagOf = unshadowed(Element.prototype, "localName");
/** @type {(element: Element, selector: string) => boolean} */
const fits = (element, selector) => Element.prototype.matches.call(element, selector);
/** @param {Node} node @returns {node is Element} */
const isElement = (node) => nodeTypeOf(node) === Node.ELEMENT_NODE;
/** @param {Node} node @returns {node is Text} */
const isText = (node) => nodeTypeOf(node) === Node.TEXT_NODE;
/** @type {(element: Element, name: string) => string} */
const attributeOf = (element, name) => element.getAttribute(name) ?? "";
/** @type {(node: Node) => Document | ShadowRoot} */
const rootOf = (node) => /** @type {Document | ShadowRoot} */ (node.getRootNode());

/** @type {(node: Node) => Element | null} */
function hostOf(node) {
  const root = rootOf(node);
  return root instanceof ShadowRoot ? root.host : null;
}

/** @type {(node: Node) => Element | null} The parent element, or the host at the top of a shadow root. */
function parentOf(node) {
  const parent = parentNodeOf(node);
  if (!parent) return null;
  return isElement(parent) ? parent : hostOf(parent);
}

/** @type {(node: Node) => Generator<Element>} */
function* ancestorsOf(node) {
  for (let parent = parentOf(node); parent; parent = parentOf(parent)) yield parent;
}

/** @type {(element: Element, selector: string) => Element | undefined} */
const ancestorFitting = (element, selector) => ancestorsOf(element).find((each) => fits(each, selector));

/** @type {(node: Node, scope: Scope) => boolean} */
function isInside(node, scope) {
  if (scope === document) return true;
  for (let parent = parentOf(node); parent; parent = parentOf(parent)) if (parent === scope) return true;
  return false;
}

/** @type {(parent: ParentNode) => Element[]} */
function childrenOf(parent) {
  const children = [];
  for (let child = parent.firstElementChild; child; child = child.nextElementSibling) children.push(child);
  return children;
}

/** The tag as selectors can spell it. XPath cannot name SVG tags, nor CSS those with a colon. */
const selectorTagOf = perPass((/** @type {Element} */ element) => {
  const tag = tagOf(element);
  return element.namespaceURI === HTML_NAMESPACE && /^[a-z][a-z0-9-]*$/.test(tag) ? tag : "*";
});

/** Each child's path step: its tag, and its place among those siblings, or 0 if it is the only one. */
const childSteps = perPass((/** @type {ParentNode} */ parent) => {
  const children = childrenOf(parent);
  /** @type {Map<Element, [string, number]>} */
  const steps = new Map();
  for (const [tag, siblings] of Map.groupBy(children, selectorTagOf)) {
    (tag === "*" ? children : siblings).forEach((child, index, all) => {
      if (selectorTagOf(child) === tag) steps.set(child, [tag, all.length > 1 ? index + 1 : 0]);
    });
  }
  return steps;
});

/** @type {(element: Element) => [string, number]} */
function stepTo(element) {
  const parent = parentNodeOf(element);
  return (parent && childSteps(parent).get(element)) ?? [selectorTagOf(element), 0];
}

/** @type {(element: Element, scope: Scope) => [string, number][]} */
function stepsFrom(element, scope) {
  const steps = [stepTo(element)];
  for (const ancestor of ancestorsOf(element)) {
    if (ancestor === scope) break;
    steps.push(stepTo(ancestor));
  }
  return steps.reverse();
}

/** The scope and the shadow roots under it. A closed root counts only when its host is the scope. */
const rootsUnder = perPass((/** @type {Scope} */ scope) => {
  /** @type {ParentNode[]} */
  const roots = [];
  /** @param {ParentNode} root @param {ShadowRoot | null} own */
  const collect = (root, own) => {
    roots.push(root);
    if (own) collect(own, null);
    for (const element of root.querySelectorAll("*"))
      if (element.shadowRoot) collect(element.shadowRoot, null);
  };
  collect(scope, isElement(scope) ? access.shadowRootOf(scope) : null);
  return roots;
});

/** @type {(scope: Scope, selector: string) => Element[]} */
function selectDeep(scope, selector) {
  return rootsUnder(scope)
    .flatMap((root) => [...root.querySelectorAll(selector)])
    .filter((element) => tagOf(element) !== OVERLAY_TAG);
}

const styleOf = perPass((/** @type {Element} */ element) => getComputedStyle(element));

/** @type {(element: Element) => boolean} Whether it is drawn, though perhaps off screen or transparent. */
const isRendered = perPass((element) => {
  if (element.checkVisibility({ visibilityProperty: true })) return true;
  const parent = parentOf(element);
  const boxless = styleOf(element).display === "contents" || fits(element, "select option, select optgroup");
  return boxless && parent !== null && isRendered(parent);
});
