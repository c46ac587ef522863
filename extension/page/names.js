// Labels and accessible names, after the W3C's name computation.

const NAMED_BY_CONTENT = setOf(`button cell checkbox columnheader gridcell heading link menuitem
  menuitemcheckbox menuitemradio option radio row rowheader switch tab tooltip treeitem`);
const PASSES_CONTENT_UP = setOf("contentinfo list listitem none region rowgroup table")
  .union(UNNAMED_ROLES)
  .difference(setOf("generic"))
  .add("");
const VALUE_ROLES = setOf("combobox listbox meter progressbar scrollbar searchbox slider spinbutton textbox");
/** Stands for a field's value inside another element's name. Values are never read: they may be secret. */
const FIELD_VALUE = "\u{10fffd}";
/** @type {Record<string, string>} */
const NAMING_CHILD = { fieldset: "legend", figure: "figcaption", table: "caption", svg: "title" };
/** @type {Record<string, string>} */
const DEFAULT_BUTTON_NAME = { submit: "Submit", image: "Submit", reset: "Reset", file: "Choose File" };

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

/** @type {(element: Element) => string[]} What a label locator compares with. */
function labelTextsOf(element) {
  const referred = referredTo(element, "aria-labelledby");
  const stated = tidy(attributeOf(element, "aria-label"));
  if (!referred.length && stated) return [stated];
  return (referred.length ? referred : labelsOf(element)).map((label) => tidy(wholeTextOf(label)));
}

/** @type {(element: Element, pseudo: string) => string} */
function generatedText(element, pseudo) {
  const style = getComputedStyle(element, pseudo);
  const { content } = style;
  if (content === "none" || style.display === "none" || style.visibility === "hidden") return "";
  /** @type {string[]} */
  const tokens = content.match(/(?:url\()?"(?:[^"\\]|\\.)*"\)?|[^\s"]+/gs) ?? [];
  // What follows a slash is the alternative text.
  const spoken = tokens.slice(tokens.indexOf("/") + 1);
  if (!spoken.every((token) => token.startsWith('"'))) return "";
  const text = spoken
    .map((token) => token.slice(1, -1))
    .join("")
    .replace(
      /\\(?:([0-9a-f]+) ?|(.))/gis,
      (_, hex, plain) => plain ?? String.fromCodePoint(Number.parseInt(hex, 16)),
    );
  return style.display === "inline" ? text : ` ${text} `;
}

/**
 * @typedef {object} NameWalk
 * @property {Element} subject The element being named.
 * @property {Set<Element>} seen
 * @property {boolean} [quoting] Inside a label or another element that the subject is named after.
 * @property {boolean} [referred] Inside an aria-labelledby target, from which references are not followed.
 * @property {boolean} [readsHidden] A hidden label is read whole.
 */

/** @type {(sources: Element[], walk: NameWalk) => string} */
function quoted(sources, walk) {
  return sources
    .map((source) =>
      nameFrom(source, { ...walk, quoting: true, readsHidden: walk.readsHidden || !isExposed(source) }),
    )
    .join(" ");
}

/** @type {(element: Element) => Node[]} */
function flatChildrenOf(element) {
  const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  if (assigned.length) return assigned;
  return [...childNodesOf(openRootOf(element) ?? element), ...referredTo(element, "aria-owns")];
}

/** @type {(element: Element, walk: NameWalk) => string} */
function nameFromContent(element, walk) {
  if (fits(element, TYPED_INTO)) return FIELD_VALUE;
  let content = "";
  // A loop, since callbacks would halve the depth that the stack can take.
  for (const child of flatChildrenOf(element)) {
    if (isText(child)) content += child.data;
    if (!isElement(child)) continue;
    const part = nameFrom(child, walk);
    content += styleOf(child).display === "inline" && tagOf(child) !== "br" ? part : ` ${part} `;
  }
  return generatedText(element, "::before") + content + generatedText(element, "::after");
}

/** @type {(element: Element, walk: NameWalk) => string | undefined} The name that HTML itself gives. */
function nativeName(element, walk) {
  const tag = tagOf(element);
  /** @type {(...names: string[]) => string | undefined} */
  const firstOf = (...names) => names.map((name) => attributeOf(element, name)).find((value) => value.trim());
  const type = tag === "input" ? /** @type {HTMLInputElement} */ (element).type : "";
  if (type && fits(element, BUTTON_INPUTS))
    return firstOf("value") ?? DEFAULT_BUTTON_NAME[type] ?? firstOf("title");
  const labels = labelsOf(element);
  if (labels.length) return quoted(labels, walk);
  if (type === "image") return firstOf("alt", "title") ?? DEFAULT_BUTTON_NAME[type];
  if (type || tag === "textarea") return DEFAULT_BUTTON_NAME[type] ?? firstOf("title", "placeholder") ?? "";
  if (tag === "img" || tag === "area") return firstOf("alt");
  if (tag === "option" || tag === "optgroup") return firstOf("label");
  const namingTag = element instanceof SVGElement ? "title" : NAMING_CHILD[tag];
  const naming = namingTag && childrenOf(element).find((child) => tagOf(child) === namingTag);
  return naming ? quoted([naming], walk) : undefined;
}

/** @type {(element: Element, walk: NameWalk) => string} */
function nameFrom(element, walk) {
  if (walk.seen.has(element) || TEXTLESS_TAGS.has(tagOf(element))) return "";
  if (!walk.readsHidden && !isExposed(element)) return "";
  const referred = walk.referred
    ? ""
    : quoted(referredTo(element, "aria-labelledby"), { ...walk, referred: true });
  if (referred.trim()) return referred;
  walk.seen.add(element);

  const role = roleOf(element);
  const embedded = element !== walk.subject;
  if (embedded && VALUE_ROLES.has(role)) return FIELD_VALUE;
  if (embedded && role === "menu") return "";
  const stated = attributeOf(element, "aria-label");
  if (stated.trim()) return stated;
  const native = isPresentational(role) ? undefined : nativeName(element, walk);
  if (native !== undefined) return native;

  const readsContent =
    walk.quoting ||
    NAMED_BY_CONTENT.has(role) ||
    tagOf(element) === "summary" ||
    (embedded && PASSES_CONTENT_UP.has(role));
  const content = readsContent ? nameFromContent(element, walk) : "";
  if (embedded ? content : content.trim()) return content;
  return isPresentational(role) ? "" : attributeOf(element, "title");
}

const nameOf = perPass((/** @type {Element} */ element) => {
  if (UNNAMED_ROLES.has(roleOf(element))) return "";
  return tidy(nameFrom(element, { subject: element, seen: new Set(), readsHidden: !isExposed(element) }));
});

/**
 * A cheap test that spares most elements the styles that a name needs: text that stands directly in an
 * element named by its content must be part of the name.
 * @type {(element: Element, name: string) => boolean}
 */
function couldBeNamed(element, name) {
  const first = firstChildOf(element);
  if (!first || !isText(first) || name.includes(tidy(first.data))) return true;
  const namedOtherwise =
    openRootOf(element) || labelsOf(element).length || fits(element, `${EXPLICITLY_NAMED}, [label]`);
  return Boolean(namedOtherwise) || !NAMED_BY_CONTENT.has(roleOf(element));
}
