// Labels and accessible names. Descriptions follow the W3C's name computation; locators follow Playwright where it
// departs from that, because their code must find the element.

const NAMED_BY_CONTENT = setOf(`button cell checkbox columnheader gridcell heading link menuitem
  menuitemcheckbox menuitemradio option radio row rowheader switch tab tooltip treeitem`);
const PASSES_CONTENT_UP = setOf("contentinfo list listitem none region rowgroup table")
  .union(UNNAMED_ROLES)
  .difference(setOf("generic"))
  .add("");
const VALUE_ROLES = setOf("combobox listbox meter progressbar scrollbar searchbox slider spinbutton textbox");
/** Stands for a field's value inside another element's name. Values are never read: they may be secret. */
const FIELD_VALUE = "\u{10fffd}";
/** Stands for a field with nothing in it. Unlike a value, it adds nothing to the name that a locator must match. */
const EMPTY_FIELD = "\u{10fffc}";
const TAKES_A_PLACEHOLDER = setOf("email number password search tel text textarea url");
const NAMED_WITHOUT_THEIR_TEXT = setOf("details fieldset figure meter output progress select table textarea");
const NAMING_ATTRIBUTES = `${EXPLICITLY_NAMED}, [contenteditable], [label]`;
/** @type {Record<string, string>} */
const DEFAULT_BUTTON_NAME = { submit: "Submit", reset: "Reset" };

/** One map for the whole root, because `element.labels` searches the page on every call. */
const labelsByControl = perPass((/** @type {Document | ShadowRoot} */ root) =>
  Map.groupBy(
    /** @type {HTMLLabelElement[]} */ (allFitting(root, "label")),
    (label) => /** @type {Element | null} */ (label.control),
  ),
);

/** @type {(element: Element) => HTMLLabelElement[]} */
const labelsOf = (element) => labelsByControl(rootOf(element)).get(element) ?? [];

/** @type {(element: Element, attribute: string) => Element[]} */
function referredTo(element, attribute) {
  if (!hasAttribute(element, attribute)) return [];
  const ids = new Set(attributeOf(element, attribute).split(/\s+/));
  return [...ids].flatMap((id) => elementWithId(rootOf(element), id) ?? []);
}

/** @type {(element: Element) => readonly Element[]} A script can name them without ids, and leaves the attribute empty. */
function labellersOf(element) {
  if (!hasAttribute(element, "aria-labelledby")) return [];
  return element.ariaLabelledByElements ?? referredTo(element, "aria-labelledby");
}

/** @type {(element: Element) => string[]} What a label locator compares with. */
function labelTextsOf(element) {
  const labellers = labellersOf(element);
  const stated = attributeOf(element, "aria-label");
  if (!labellers.length && stated.trim()) return [tidy(stated)];
  return (labellers.length ? labellers : labelsOf(element)).map((label) => tidy(wholeTextOf(label)));
}

/** @type {(element: Element, pseudo?: string) => string | undefined} The text of its CSS `content`, if it has one. */
function generatedText(element, pseudo) {
  const style = pseudo ? getComputedStyle(element, pseudo) : styleOf(element);
  const { content } = style;
  if (!content.includes('"') || style.display === "none" || style.visibility === "hidden") return undefined;
  /** @type {string[]} */
  const tokens = content.match(/(?:url\()?"(?:[^"\\]|\\.)*"\)?|[^\s"]+/gs) ?? [];
  // What follows a slash is the alternative text. Only that can replace an element's own content.
  const spoken = tokens.slice(tokens.indexOf("/") + 1);
  if (!(pseudo || tokens.includes("/")) || !spoken.every((token) => token.startsWith('"'))) return undefined;
  const text = spoken
    .map((token) => token.slice(1, -1))
    .join("")
    .replace(
      /\\(?:([0-9a-f]+) ?|(.))/gis,
      (_, hex, plain) => plain ?? String.fromCodePoint(Number.parseInt(hex, 16)),
    );
  return !pseudo || style.display === "inline" ? text : ` ${text} `;
}

/**
 * @typedef {object} NameWalk
 * @property {Set<Element>} seen
 * @property {boolean} asPlaywright
 * @property {boolean} [inner] Past the element that is being named.
 * @property {boolean} [quoting] Inside a label or another element that it is named after.
 * @property {boolean} [referred] Inside an aria-labelledby target, from which references are not followed.
 * @property {boolean} [readsHidden] A hidden label is read whole.
 */

/** @type {(element: Element, walk: Pick<NameWalk, "asPlaywright">) => boolean} */
const isSpoken = (element, { asPlaywright }) =>
  asPlaywright ? isExposed(element) : isRendered(element) && !isAriaHidden(element);

/** @type {(element: Element, walk: NameWalk) => boolean} To Playwright, even a blank aria-labelledby rules out the rest. */
const isOnlyReferred = (element, { asPlaywright }) => asPlaywright && labellersOf(element).length > 0;

/** @type {(source: Element, walk: NameWalk) => string} */
function quoted(source, walk) {
  const readsHidden = walk.readsHidden || !isSpoken(source, walk);
  return nameFrom(source, { ...walk, inner: true, quoting: true, readsHidden });
}

/** @type {(element: Element, walk: NameWalk) => Node[]} The nodes that its content is read from, in order. */
function spokenChildrenOf(element, { readsHidden }) {
  const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  if (assigned.length) return assigned;
  const shadow = openRootOf(element);
  const showsText = readsHidden || !(shadow || (element instanceof HTMLDetailsElement && !element.open));
  const children = showsText ? childNodesOf(element) : childrenOf(element);
  if (!shadow && !hasAttribute(element, "aria-owns")) return children;
  // A slotted node is read where its slot stands.
  return [...children, ...(shadow ? childNodesOf(shadow) : []), ...referredTo(element, "aria-owns")].filter(
    (node) => !(isElement(node) ? slotOf(node) : isText(node) && node.assignedSlot),
  );
}

/** @type {(element: Element, walk: NameWalk) => string} */
function nameFromContent(element, walk) {
  if (fits(element, TYPED_INTO)) return FIELD_VALUE;
  const inside = walk.inner ? walk : { ...walk, inner: true };
  const replacement = generatedText(element);
  let content = replacement ?? "";
  // A loop, since callbacks would halve the depth that the stack can take.
  for (const child of replacement === undefined ? spokenChildrenOf(element, walk) : []) {
    if (isText(child)) content += child.data;
    if (!isElement(child)) continue;
    const part = nameFrom(child, inside);
    content +=
      (styleOf(child).display || "inline") === "inline" && tagOf(child) !== "br" ? part : ` ${part} `;
  }
  return (generatedText(element, "::before") ?? "") + content + (generatedText(element, "::after") ?? "");
}

/** @type {(element: Element, ...names: string[]) => string | undefined} The first of them that is not blank. */
const firstAttributeOf = (element, ...names) =>
  names.map((name) => attributeOf(element, name)).find((value) => value.trim());

/** @type {(element: Element, walk: NameWalk) => string | undefined} */
function nameFromLabels(element, { seen, asPlaywright }) {
  const labels = labelsOf(element);
  if (!labels.length) return undefined;
  const names = labels.map((label) => quoted(label, { seen, asPlaywright }));
  return names.filter(Boolean).join(" ");
}

/** @type {(element: Element, tag: string, walk: NameWalk) => string | undefined} */
function nameFromChild(element, tag, walk) {
  const child = childrenOf(element).find((each) => tagOf(each) === tag);
  return child && quoted(child, walk);
}

/** @type {(field: HTMLInputElement | HTMLTextAreaElement, walk: NameWalk) => string | undefined} */
function fieldName(field, walk) {
  const { type } = field;
  if (fits(field, BUTTON_INPUTS))
    return firstAttributeOf(field, "value") ?? DEFAULT_BUTTON_NAME[type] ?? attributeOf(field, "title");
  if (type === "file" || type === "image") {
    const own = type === "file" ? "Choose File" : (firstAttributeOf(field, "alt", "title") ?? "Submit");
    return (walk.referred ? undefined : nameFromLabels(field, walk)) ?? own;
  }
  if (isOnlyReferred(field, walk)) return undefined;
  const hint = TAKES_A_PLACEHOLDER.has(type) ? attributeOf(field, "placeholder") : "";
  return nameFromLabels(field, walk) ?? (attributeOf(field, "title") || hint);
}

/** @type {(element: Element, walk: NameWalk) => string | undefined} The name that HTML or SVG itself gives. */
function nativeName(element, walk) {
  if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement)
    return fieldName(element, walk);
  const tag = tagOf(element);
  if (element instanceof SVGElement) {
    const title = nameFromChild(element, "title", { ...walk, referred: true });
    return title ?? (tag === "a" ? firstAttributeOf(element, "xlink:title") : undefined);
  }
  if (tag === "img" || tag === "area") return firstAttributeOf(element, "alt", "title") ?? "";
  if (tag === "option" || tag === "optgroup") return firstAttributeOf(element, "label");
  if (tag === "table")
    return nameFromChild(element, "caption", walk) ?? (attributeOf(element, "summary") || undefined);
  if (isOnlyReferred(element, walk)) return undefined;
  switch (tag) {
    case "fieldset":
      return nameFromChild(element, "legend", walk) ?? attributeOf(element, "title");
    case "figure":
      return nameFromChild(element, "figcaption", walk) ?? attributeOf(element, "title");
    case "meter":
    case "output":
    case "progress":
    case "select":
      return nameFromLabels(element, walk) ?? attributeOf(element, "title");
    default:
      return nameFromLabels(element, walk);
  }
}

/** @type {(element: Element, walk: NameWalk) => string} */
function nameFrom(element, walk) {
  const { seen, inner, asPlaywright } = walk;
  if (seen.has(element) || TEXTLESS_TAGS.has(tagOf(element))) return "";
  const isSilent = !walk.readsHidden && !isSpoken(element, walk);
  const labellers = labellersOf(element);
  if (labellers.length && !isSilent && !walk.referred) {
    const referred = labellers
      .map((source) => quoted(source, { seen, asPlaywright, referred: true }))
      .join(" ");
    if (asPlaywright ? referred : referred.trim()) return referred;
  }
  seen.add(element);
  if (isSilent) return asPlaywright ? "" : nameFromVisibleParts(element, walk);
  if (!asPlaywright && element instanceof HTMLSlotElement) return nameFromContent(element, walk);

  const role = roleOf(element);
  if (inner && !labellers.includes(element)) {
    if (VALUE_ROLES.has(role)) return isEmptyField(element) ? EMPTY_FIELD : FIELD_VALUE;
    if (role === "menu") return "";
  }
  const stated = attributeOf(element, "aria-label");
  if (stated.trim()) return stated;
  const native = isPresentational(role) ? undefined : nativeName(element, walk);
  if (native !== undefined) return native;

  const readsContent =
    walk.quoting ||
    NAMED_BY_CONTENT.has(role) ||
    (tagOf(element) === "summary" && !isPresentational(role)) ||
    (inner && PASSES_CONTENT_UP.has(role));
  const content = readsContent ? nameFromContent(element, walk) : "";
  if (inner ? content : content.trim()) return content;
  return isPresentational(role) && tagOf(element) !== "iframe"
    ? ""
    : (firstAttributeOf(element, "title") ?? "");
}

/** @type {(hidden: Element, walk: NameWalk) => string} Unlike `display`, `visibility` can be undone further in. */
function nameFromVisibleParts(hidden, walk) {
  if (!checkVisibility(hidden, {}) || isAriaHidden(hidden)) return "";
  return childrenOf(hidden)
    .map((child) => nameFrom(child, walk))
    .join("");
}

/** @type {(element: Element) => boolean} */
function isEmptyField(element) {
  const isField = element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;
  return (
    isField &&
    element.value === "" &&
    !fits(element, "[aria-owns], [aria-valuenow], [aria-valuetext], [value]:not([value=''])")
  );
}

/** @type {(element: Element, asPlaywright: boolean) => string} A hidden element has the name that it would have if shown. */
function computedName(element, asPlaywright) {
  const role = roleOf(element);
  if (UNNAMED_ROLES.has(role) && (asPlaywright || !fits(element, "dd, dt"))) return "";
  const readsHidden = !isSpoken(element, { asPlaywright });
  return tidy(nameFrom(element, { seen: new Set(), asPlaywright, readsHidden }));
}

const nameOf = perPass((/** @type {Element} */ element) => computedName(element, false));
const playwrightNameOf = perPass((/** @type {Element} */ element) => computedName(element, true));

/** @type {(element: Element) => string} What a role locator compares with. */
function comparedNameOf(element) {
  const name = playwrightNameOf(element);
  return name.includes(EMPTY_FIELD) ? tidy(name.replaceAll(EMPTY_FIELD, "")) : name;
}

/** @type {(element: Element) => string} Text that stands first in an element named by its content, or "". */
const leadingTextOf = perPass((element) => {
  const first = firstChildOf(element);
  return first && isText(first) && NAMED_BY_CONTENT.has(roleOf(element)) ? tidy(first.data) : "";
});

/** @type {(element: Element) => boolean} */
const mayIgnoreItsText = perPass(
  (element) =>
    NAMED_WITHOUT_THEIR_TEXT.has(tagOf(element)) ||
    namespaceOf(element) !== HTML_NAMESPACE ||
    openRootOf(element) !== null ||
    labelsOf(element).length > 0 ||
    fits(element, NAMING_ATTRIBUTES) ||
    generatedText(element) !== undefined,
);

/**
 * A cheap test that spares most elements the work of a name: their leading text must be part of it.
 * @type {(element: Element, name: string) => boolean}
 */
const couldBeNamed = (element, name) => name.includes(leadingTextOf(element)) || mayIgnoreItsText(element);
