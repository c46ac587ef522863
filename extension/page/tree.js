// Walking the DOM, with answers remembered for the length of one call.

const OVERLAY_TAG = "surefoot-overlay";
const HTML_NAMESPACE = "http://www.w3.org/1999/xhtml";

/** @type {Map<unknown, unknown>[]} */
const passMemories = [];

/** How this pass gets into shadow roots. Only some callers can open closed ones. */
const access = { shadowRootOf: openRootOf };

/**
 * @template Key, Value
 * @param {(key: Key) => Value} compute
 * @param {Map<Key, Value>} memory
 * @returns {(key: Key) => Value} `compute`, run once for each key.
 */
function remembering(compute, memory = new Map()) {
  return (key) => {
    let value = memory.get(key);
    if (value === undefined) {
      value = compute(key);
      memory.set(key, value);
    }
    return value;
  };
}

/** @type {<Key, Value>(compute: (key: Key) => Value) => (key: Key) => Value} The same, until the pass ends. */
function perPass(compute) {
  const memory = new Map();
  passMemories.push(memory);
  return remembering(compute, memory);
}

function endPass() {
  for (const memory of passMemories) memory.clear();
}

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
  if (contains(scope, node)) return node !== scope;
  const host = hostOf(node);
  return host !== null && (host === scope || isInside(host, scope));
}

/** The tag as selectors can spell it. XPath cannot name SVG tags, nor CSS those with a colon. */
const selectorTagOf = perPass((/** @type {Element} */ element) => {
  const tag = tagOf(element);
  return namespaceOf(element) === HTML_NAMESPACE && /^[a-z][a-z0-9-]*$/.test(tag) ? tag : "*";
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

/** The open shadow roots that stand directly in a root. */
const openRootsIn = perPass((/** @type {Document | ShadowRoot} */ root) =>
  allFitting(root, "*")
    .map(openRootOf)
    .filter((each) => each !== null),
);

/** The scope and the shadow roots under it. A closed root counts only when its host is the scope. */
const rootsUnder = perPass((/** @type {Scope} */ scope) => {
  /** @type {(root: ShadowRoot) => ParentNode[]} */
  const withInner = (root) => [root, ...openRootsIn(root).flatMap(withInner)];
  const own = isElement(scope) ? access.shadowRootOf(scope) : null;
  const inner = openRootsIn(rootOf(scope)).filter(({ host }) => isInside(host, scope));
  return [scope, ...(own ? [own, ...inner] : inner).flatMap(withInner)];
});

const selectionsIn = perPass((/** @type {Scope} */ scope) =>
  remembering((/** @type {string} */ selector) =>
    rootsUnder(scope)
      .flatMap((root) => allFitting(root, selector))
      .filter((element) => tagOf(element) !== OVERLAY_TAG),
  ),
);

/** @type {(scope: Scope, selector: string) => readonly Element[]} */
const selectDeep = (scope, selector) => selectionsIn(scope)(selector);

const styleOf = perPass((/** @type {Element} */ element) => getComputedStyle(element));

/** @type {Element | null} */
let takenForHidden = null;

/** @type {<Result>(part: Element | null, read: () => Result) => Result} Reads the page as before the part came. */
function asIfHidden(part, read) {
  takenForHidden = part;
  try {
    return read();
  } finally {
    takenForHidden = null;
  }
}

/** @type {(element: Element) => boolean} Whether it is drawn, though perhaps off screen or transparent. */
const isRendered = perPass((element) => {
  if (takenForHidden && (element === takenForHidden || isInside(element, takenForHidden))) return false;
  if (checkVisibility(element, { visibilityProperty: true })) return true;
  const parent = parentOf(element);
  const boxless = styleOf(element).display === "contents" || fits(element, "select option, select optgroup");
  return boxless && parent !== null && isRendered(parent);
});
