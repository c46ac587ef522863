// What an element looks like and what stands around it: the material of a fingerprint.

const DESCRIBED_ATTRIBUTES = [...IDENTIFYING_ATTRIBUTES, ...CAPTIONS, "id", "value", "autocomplete"];
const ICON_MARKS = ["class", "data-icon", "data-testid", "name", "alt", "aria-label"];
const SHAPE_MEASURES = "points x y x1 y1 x2 y2 cx cy r width height".split(" ");
const MOST_ICONS = 2;
const MOST_ITEMS = 3;
const MOST_ITEM_TEXTS = 6;
const MOST_NEIGHBOURS = 2;
const MOST_ANCESTRY = 8;
const LONGEST_CONTEXT = 48;

/** @type {(text: string) => string} */
const clipped = (text) => masked(text).slice(0, LONGEST_CONTEXT).toWellFormed();

/** @type {(element: Element) => Element[]} The pictures in it: images, and the empty tags of icon fonts. */
function iconsOf(element) {
  const [start, end] = spanOf(element);
  if (end - start > MOST_ITEM_TEXTS) return [];
  const pictures = "svg, img, :is(i, span)[class]:empty";
  if (fits(element, pictures)) return [element];
  return firstElementIn(element) ? allFitting(element, pictures).slice(0, MOST_ICONS) : [];
}

/** @type {(text: string) => string} A short stand-in for a drawing. */
function checksum(text) {
  let sum = 0;
  for (let index = 0; index < text.length; index++) sum = (Math.imul(sum, 31) + text.charCodeAt(index)) | 0;
  return `#${(sum >>> 0).toString(36)}`;
}

/** @type {(icon: Element) => string[]} */
function iconMarksOf(icon) {
  const used = firstFitting(icon, "use");
  const drawing = allFitting(icon, "path")
    .map((path) => attributeOf(path, "d"))
    .join("");
  const shapes = allFitting(icon, "circle, ellipse, line, polygon, polyline, rect")
    .flatMap((shape) => SHAPE_MEASURES.map((name) => attributeOf(shape, name)))
    .join();
  const address = used
    ? attributeOf(used, "href") || attributeOf(used, "xlink:href")
    : safeAttribute(icon, "src");
  return [
    ...ICON_MARKS.flatMap((name) => masked(attributeOf(icon, name)).split(/\s+/)),
    address.replace(/\?.*/, "").replace(/.*[/#]/, ""),
    drawing && checksum(drawing),
    shapes && checksum(shapes),
  ]
    .filter(Boolean)
    .map(clipped);
}

// `items`, `section` and `header` are coarser than context.js, and must stay as they are: a chain from
// release 0.2 has only these, and is compared with them.

/** @type {(element: Element, label: string) => Pick<Description, "items" | "in_row">} */
function itemsAround(element, label) {
  const around = { items: /** @type {string[][]} */ ([]), in_row: false };
  let inner = element;
  for (const ancestor of ancestorsOf(element)) {
    const [start, end] = spanOf(ancestor);
    if (end - start > MOST_PIECES_IN_AN_ITEM) break;
    if (!isItem(ancestor)) continue;
    const texts = piecesBeside(inner, ancestor)
      .filter(({ text }) => text !== label && /[\p{L}\p{N}]/u.test(text))
      .take(MOST_ITEM_TEXTS)
      .map(({ text }) => clipped(text))
      .toArray();
    // A list inside a list item is a menu, not a record.
    if (!around.items.length) around.in_row = texts.length > 0 && fits(ancestor, ROWS) && !fits(inner, "li");
    if (texts.length && around.items.push(texts) === MOST_ITEMS) break;
    inner = ancestor;
  }
  return around;
}

/** For each element, the last heading before it that stands near the top of one of its ancestors. */
const sectionOf = perPass(
  /** @type {(element: Element) => string} */ (element) => {
    const parent = parentOf(element);
    if (!parent) return "";
    const heading = headingsBefore(parent)?.get(element);
    if (heading) return clipped(ownWordsOf(heading));
    const isNamedBox = fits(parent, EXPLICITLY_NAMED) && !isControl(parent);
    return isNamedBox ? clipped(excerpt(nameOf(parent))) : sectionOf(parent);
  },
);

const headingsBefore = perPass((/** @type {Element} */ parent) => {
  if (!headingHoldersIn(document).has(parent)) return null;
  /** @type {Map<Element, Element | undefined>} */
  const headings = new Map();
  let latest;
  for (const child of childrenOf(parent)) {
    headings.set(child, latest);
    const [start, end] = spanOf(child);
    // A short wrapper, such as a card's header, passes its heading on. A whole sibling card does not.
    const isHeader = end > start && end - start <= MOST_ITEM_TEXTS && !isItem(child);
    const heading = fits(child, HEADINGS) ? child : isHeader && firstFitting(child, HEADINGS);
    if (heading && isRendered(heading)) latest = heading;
  }
  return headings;
});

/** @type {(element: Element) => string} */
function columnHeaderOf(element) {
  const header = topCellOver(element);
  return header && roleOf(header) === "columnheader" ? clipped(ownWordsOf(header)) : "";
}

/** @type {(element: Element) => string} */
const landmarkAround = perPass((element) => {
  const parent = parentOf(element);
  if (!parent) return "";
  return LANDMARK_ROLES.has(roleOf(parent)) ? roleOf(parent) : landmarkAround(parent);
});

/** @type {(element: Element) => string[]} The ids and first classes of its ancestors, nearest first. */
const ancestryOf = perPass((element) => {
  const parent = parentOf(element);
  if (!parent || parent === bodyOf(document)) return [];
  const marks = [attributeOf(parent, "id"), ...classesOf(parent).slice(0, 2)].filter(Boolean).map(clipped);
  return [...new Set([...marks, ...ancestryOf(parent)])].slice(0, MOST_ANCESTRY);
});

/** @type {(element: Element) => string} */
const pathOf = perPass((element) => {
  const parent = parentOf(element);
  const [tag, place] = stepTo(element);
  return `${parent ? pathOf(parent) : ""}/${tag}${place ? `[${place}]` : ""}`;
});

/** @type {(element: Element) => boolean} Whether it, or a box that it is laid out in, has no room to show it. */
const isClippedAway = perPass((element) => {
  const parent = parentOf(element);
  if (!parent || element === bodyOf(document)) return false;
  const { width, height } = boxOf(element);
  const { overflow, position, display } = styleOf(element);
  if (Math.min(width, height) <= 1 && overflow !== "visible" && display !== "contents") return true;
  return position !== "fixed" && position !== "absolute" && isClippedAway(parent);
});

/** @type {(element: Element) => boolean} Whether it is laid out where nobody sees it, as a copy for measuring is. */
function isUnseen(element) {
  const { right, bottom } = boxOf(element);
  // A styled checkbox or upload is a transparent field over a drawing.
  const drawn = (fits(element, "input, select") && parentOf(element)) || element;
  const isTransparent = checkVisibility(drawn, {}) && !checkVisibility(drawn, { opacityProperty: true });
  return Math.min(right + scrollX, bottom + scrollY) < 0 || isTransparent || isClippedAway(drawn);
}

/** @type {(element: Element) => string} */
function submitAddressOf(element) {
  const isButton = element instanceof HTMLButtonElement || element instanceof HTMLInputElement;
  return isButton && element.type === "submit" && element.form ? safeAttribute(element.form, "action") : "";
}

/** @type {(element: Element, settings: PageSettings) => Record<string, string>} */
function describedAttributes(element, settings) {
  const data = dataAttributesOf(element).filter((name) => !settings.testIdAttributes.includes(name));
  const names = [...DESCRIBED_ATTRIBUTES, ...data.slice(0, MOST_DATA_ATTRIBUTES)].filter((name) =>
    hasAttribute(element, name),
  );
  const testId = settings.testIdAttributes.map((name) => attributeOf(element, name)).find(Boolean) ?? "";
  const entries = [
    ...names.map((name) => [name, safeAttribute(element, name)]),
    ["test-id", testId],
    ["submits-to", submitAddressOf(element)],
  ];
  return Object.fromEntries(
    entries
      .filter(([, value]) => value)
      .map(([name, value]) => [name, masked(value).slice(0, LONGEST_VALUE).toWellFormed()]),
  );
}

/** @type {(element: Element, settings: PageSettings) => Description} */
function descriptionOf(element, settings) {
  return { ...briefDescriptionOf(element, settings), unseen: isUnseen(element), context: contextOf(element) };
}

/** @type {(element: Element, settings: PageSettings) => Omit<Description, "unseen" | "context">} */
function briefDescriptionOf(element, settings) {
  const [start, end] = spanOf(element);
  const label = excerpt(labelsOf(element).map(ownWordsOf).join(" "));
  const box = boxOf(element);
  /** @type {(from: number, to: number) => string[]} */
  const neighbours = (from, to) =>
    shownPieces(from, to)
      .take(MOST_NEIGHBOURS)
      .map(({ text }) => clipped(text))
      .toArray();
  return {
    tag: tagOf(element).toWellFormed(),
    role: roleOf(element) || roleOf(controlWrappedBy(element) ?? element),
    name: excerpt(nameOf(element)),
    text: ownWordsOf(element),
    label,
    badge: badgeOf(element),
    attributes: describedAttributes(element, settings),
    classes: classesOf(element).slice(0, MOST_CLASSES),
    icon: iconsOf(element).flatMap(iconMarksOf),
    ...itemsAround(element, label),
    section: sectionOf(element),
    header: columnHeaderOf(element),
    before: neighbours(start - 1, -1),
    after: neighbours(end, readingOf(document).pieces.length),
    landmark: landmarkAround(element),
    ancestry: ancestryOf(element),
    path: pathOf(element),
    box: [box.left + scrollX, box.top + scrollY, box.width, box.height].map(Math.round),
    visible: isRendered(element),
  };
}
