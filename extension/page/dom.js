// The DOM's own properties. A form's fields hide the form's by name, as in <input name="children">, named images
// and forms hide the document's, and a custom element may define any. So such nodes are read through these.

/**
 * @param {object} prototype
 * @param {string} name
 * @returns {(node: Node, ...args: any[]) => any}
 */
function unshadowed(prototype, name) {
  const { get, value } = /** @type {PropertyDescriptor} */ (Object.getOwnPropertyDescriptor(prototype, name));
  return Function.prototype.call.bind(get ?? value);
}

/** @type {(node: Node) => number} */
const nodeTypeOf = unshadowed(Node.prototype, "nodeType");
/** @type {(node: Node) => ParentNode | null} */
const parentNodeOf = unshadowed(Node.prototype, "parentNode");
/** @type {(node: Node) => ChildNode | null} */
const firstChildOf = unshadowed(Node.prototype, "firstChild");
/** @type {(node: Node) => ChildNode | null} */
const nextSiblingOf = unshadowed(Node.prototype, "nextSibling");
/** @type {(node: Node) => Document | ShadowRoot} */
const rootOf = unshadowed(Node.prototype, "getRootNode");
/** @type {(node: Node) => boolean} */
const isConnected = unshadowed(Node.prototype, "isConnected");
/** @type {(element: Element) => string} */
const textContentOf = unshadowed(Node.prototype, "textContent");
/** @type {(element: Element) => string} */
const tagOf = unshadowed(Element.prototype, "localName");
/** @type {(element: Element) => string | null} */
const namespaceOf = unshadowed(Element.prototype, "namespaceURI");
/** @type {(element: Element) => ShadowRoot | null} */
const openRootOf = unshadowed(Element.prototype, "shadowRoot");
/** @type {(element: Element) => Element | null} */
const firstElementIn = unshadowed(Element.prototype, "firstElementChild");
/** @type {(element: Element) => Element | null} */
const previousElementOf = unshadowed(Element.prototype, "previousElementSibling");
/** @type {(element: Element) => Element | null} */
const nextElementOf = unshadowed(Element.prototype, "nextElementSibling");
/** @type {(element: Element) => HTMLSlotElement | null} */
const slotOf = unshadowed(Element.prototype, "assignedSlot");
/** @type {(element: Element, selector: string) => boolean} */
const fits = unshadowed(Element.prototype, "matches");
/** @type {(element: Element, selector: string) => Element | null} */
const closestFitting = unshadowed(Element.prototype, "closest");
/** @type {(element: Element, selector: string) => Element | null} */
const firstFitting = unshadowed(Element.prototype, "querySelector");
/** @type {(element: Element, name: string) => boolean} */
const hasAttribute = unshadowed(Element.prototype, "hasAttribute");
/** @type {(element: Element) => string[]} */
const attributeNamesOf = unshadowed(Element.prototype, "getAttributeNames");
/** @type {(element: Element) => DOMRect} */
const boxOf = unshadowed(Element.prototype, "getBoundingClientRect");
/** @type {(element: Element, options: CheckVisibilityOptions) => boolean} */
const checkVisibility = unshadowed(Element.prototype, "checkVisibility");
/** @type {(element: HTMLElement) => string} What people see, line breaks included. */
const innerTextOf = unshadowed(HTMLElement.prototype, "innerText");
/** @type {(element: HTMLElement) => CSSStyleDeclaration} */
const inlineStyleOf = unshadowed(HTMLElement.prototype, "style");
/** @type {(element: Element) => DOMRectList} */
const clientRectsOf = unshadowed(Element.prototype, "getClientRects");
/** @type {(element: Element) => number} */
const childElementCountOf = unshadowed(Element.prototype, "childElementCount");
/** @type {(element: Element, options: ScrollIntoViewOptions) => void} */
const scrollToElement = unshadowed(Element.prototype, "scrollIntoView");
/** @type {(node: Node, other: Node) => boolean} */
const contains = unshadowed(Node.prototype, "contains");
/** @type {(page: Document) => Element} */
const topElementOf = unshadowed(Document.prototype, "documentElement");
/** @type {(page: Document) => Element | null} */
const bodyOf = unshadowed(Document.prototype, "body");
/** @type {(page: Document, expression: string, scope: Node, names: null, type: number) => XPathResult} */
const evaluateXPath = unshadowed(Document.prototype, "evaluate");

const readAttribute = unshadowed(Element.prototype, "getAttribute");
/** @type {(element: Element, name: string) => string} */
const attributeOf = (element, name) => readAttribute(element, name) ?? "";

const readEditable = unshadowed(HTMLElement.prototype, "isContentEditable");
/** @type {(element: Element) => boolean} */
const isEditable = (element) => element instanceof HTMLElement && readEditable(element);

const readEditContext =
  "editContext" in HTMLElement.prototype && unshadowed(HTMLElement.prototype, "editContext");
/** @type {(element: Element) => any} Code editors take their input through one. Only Chromium has them. */
const editContextOf = (element) =>
  readEditContext && element instanceof HTMLElement ? readEditContext(element) : null;

/** @param {Node} node @returns {node is Element} */
const isElement = (node) => nodeTypeOf(node) === 1;
/** @param {Node} node @returns {node is Text} */
const isText = (node) => nodeTypeOf(node) === 3;

/** @type {(root: Document | ShadowRoot) => Document | ShadowRoot} What holds the root's real methods. */
const methodsOf = (root) => Object.getPrototypeOf(root);

/** @type {(root: Document | ShadowRoot, id: string) => Element | null} */
const elementWithId = (root, id) => methodsOf(root).getElementById.call(root, id);

/** @type {(root: Document | ShadowRoot, x: number, y: number) => Element | null} */
const elementAt = (root, x, y) => methodsOf(root).elementFromPoint.call(root, x, y);

/** @type {(parent: ParentNode, selector: string) => Element[]} */
function allFitting(parent, selector) {
  const methods = isElement(parent) ? Element.prototype : Object.getPrototypeOf(parent);
  const found = methods.querySelectorAll.call(parent, selector);
  // Several times faster than spreading the list.
  const elements = new Array(found.length);
  for (let index = 0; index < elements.length; index++) elements[index] = found[index];
  return elements;
}

/** @type {(parent: Node) => ChildNode[]} */
function childNodesOf(parent) {
  const children = [];
  for (let child = firstChildOf(parent); child; child = nextSiblingOf(child)) children.push(child);
  return children;
}

/** @type {(parent: ParentNode) => Element[]} */
const childrenOf = (parent) => childNodesOf(parent).filter(isElement);
