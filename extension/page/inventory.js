// Everything on the page that words could name, with the text around it, for the host to rank.

const HINTS = /^(title|placeholder|alt|aria-(placeholder|description)|data-.*(title|tooltip|tip|label))$/;
const MARKS = /^(id|name|for|autocomplete|aria-controls|data-[\w-]+)$/;
const FIELDS = `input:not(${BUTTON_INPUTS}), select, ${TYPED_INTO}`;
const TICKED = "input[type=checkbox i], input[type=radio i]";
const PLAIN_CONTROLS = "a[href], button, input, select, [role=button]";
const OPENS = "summary, [aria-haspopup], [aria-expanded], [class*=dropdown]";
// These fonts draw a word, such as "settings", as its picture.
const LIGATURE = "[class*=material-icons], [class*=material-symbols], mat-icon, md-icon";
const NEAR_AN_EDGE = 120;
const MOST_OPTIONS = 60;
const MOST_LEVELS_TO_A_LABEL = 4;
const MOST_PIECES_IN_A_BUTTON = 12;

/** @type {(texts: string[]) => string} */
const joined = (texts) => texts.filter(Boolean).join(" ");

/** @type {(element: Element) => boolean} A styled checkbox hides the real one; its label stands for it. */
const standsForItsControl = (element) =>
  element instanceof HTMLLabelElement && element.control !== null && !isRendered(element.control);

/** @type {(element: Element) => boolean} A script's own button, which only the cursor gives away. */
function looksClickable(element) {
  const [start, end] = spanOf(element);
  // A row that can be clicked is listed by its parts.
  if (end - start > MOST_PIECES_IN_A_BUTTON || firstFitting(element, PLAIN_CONTROLS)) return false;
  const parent = parentOf(element);
  return styleOf(element).cursor === "pointer" && (!parent || styleOf(parent).cursor !== "pointer");
}

/** @type {(element: Element) => boolean} Whether it is the label of a control that is listed itself. */
const isInLabel = perPass((element) => {
  if (element instanceof HTMLLabelElement && element.control) return true;
  const parent = parentOf(element);
  return parent !== null && isInLabel(parent);
});

/** @type {(element: Element) => string} The file name of its background, or of the one drawn before it. */
function backgroundNameOf(element) {
  const images = [null, "::before"].map((part) => getComputedStyle(element, part).backgroundImage);
  return images.join().match(/url\("(?!data:)[^"]*?([^"/?]+)(\?[^"]*)?"\)/)?.[1] ?? "";
}

/** @type {(element: Element) => string} The last parts of a link's address, without its query. */
function destinationOf(element) {
  const address = safeAttribute(element, "href").replace(/\?[^#]*/, "");
  return address
    .replace(/^mailto:.*/, "email")
    .replace(/^tel:.*/, "phone")
    .split("/")
    .filter(Boolean)
    .slice(-2)
    .join(" ");
}

/** @type {(field: Element) => Element | undefined} A <label> that is tied to nothing, in a box with this field alone. */
function looseLabelOf(field) {
  for (const box of ancestorsOf(field).take(MOST_LEVELS_TO_A_LABEL)) {
    if (pieceCountOf(box) > MOST_PIECES_IN_A_BOX || controlsIn(box, FIELDS).length > 1) return undefined;
    const label = allFitting(box, "label").find((each) => !controlLabelledBy(each) && textsIn(each).length);
    if (label) return label;
  }
  return undefined;
}

/** @type {(element: Element) => string} A field with no label is called by the text beside it. */
function textBeside(element) {
  const [start, end] = spanOf(element);
  const label = looseLabelOf(element);
  if (label) return excerpt(textsIn(label).join(" "));
  let nearest = shownPieces(start - 1, -1).next().value;
  if (fits(element, TICKED)) {
    // What follows a switch at the end of its row belongs to the next row.
    const row = ancestorsOf(element).find((each) => !piecesBeside(element, each).next().done) ?? element;
    nearest = shownPieces(end, spanOf(row)[1]).next().value ?? piecesBeside(element, row).next().value;
  }
  return nearest && !isControl(nearest.owner) && !isInControl(nearest.owner) ? nearest.text : "";
}

/** @type {(element: Element, control: Element) => { hints: string[], marks: string[] }} */
function attributeWordsOf(element, control) {
  const words = { hints: /** @type {string[]} */ ([]), marks: /** @type {string[]} */ ([]) };
  for (const each of element === control ? [element] : [element, control]) {
    for (const name of attributeNamesOf(each)) {
      if (HINTS.test(name)) words.hints.push(excerpt(safeAttribute(each, name)));
      else if (MARKS.test(name)) words.marks.push(clipped(safeAttribute(each, name)));
      else if (name === "href") words.marks.push(clipped(destinationOf(each)));
    }
  }
  return words;
}

/** @type {(element: Element) => string} */
function edgesNear(element) {
  const box = boxOf(element);
  const { width, height } = pageSizeOf(document);
  const [left, top] = [box.left + scrollX, box.top + scrollY];
  const edges = [
    top < NEAR_AN_EDGE && "top",
    top + box.height > height - NEAR_AN_EDGE && "bottom",
    left + box.width < width / 3 && "left",
    left > (width * 2) / 3 && "right",
  ];
  return edges.filter(Boolean).join(" ");
}

const pageSizeOf = perPass((/** @type {Document} */ page) => ({
  width: innerWidth,
  height: topElementOf(page).scrollHeight,
}));

/** @type {(element: Element) => boolean} Whether its name is plainly its text, which spares reading styles. */
const isNamedByItsText = (element) =>
  !firstElementIn(element) && !openRootOf(element) && !fits(element, `${EXPLICITLY_NAMED}, input, textarea`);

/** @type {(element: Element) => boolean} */
const isInColumnHeader = perPass((element) => {
  const parent = parentOf(element);
  return roleOf(element) === "columnheader" || (parent !== null && isInColumnHeader(parent));
});

/** The word of each such icon, under the control that holds it or else under itself. */
const ligaturesByHolder = perPass(
  (/** @type {Document} */ page) =>
    new Map(
      selectDeep(page, LIGATURE).map((icon) => [ancestorsOf(icon).find(isControl) ?? icon, ownWordsOf(icon)]),
    ),
);

/** @type {(element: Element, acts: boolean) => Omit<Listed, "ref" | "block">} */
function listingOf(element, acts) {
  const control = (element instanceof HTMLLabelElement && element.control) || element;
  const isField = acts && fits(control, FIELDS);
  const text = ownWordsOf(element);
  const name = !text || (acts && !isNamedByItsText(element)) ? excerpt(nameOf(element)) : "";
  const { hints, marks } = attributeWordsOf(element, control);
  const icons = firstElementIn(element) || (!text && !isField) ? iconsOf(element) : [];
  const isLabelled = () => labelsOf(control).length > 0 || fits(control, EXPLICITLY_NAMED);
  const pictured = icons.flatMap((icon) => [...iconMarksOf(icon), excerpt(attributeOf(icon, "title"))]);
  pictured.push(ligaturesByHolder(document).get(element) ?? "");
  if (acts && !isField && isInColumnHeader(element)) marks.push("sort order");
  if (acts && !isField && !text) pictured.push(clipped(backgroundNameOf(element)));
  const options = control instanceof HTMLSelectElement ? [...control.options].slice(0, MOST_OPTIONS) : [];
  const hasType = control instanceof HTMLInputElement || control instanceof HTMLButtonElement;
  return {
    tag: tagOf(control).toWellFormed(),
    role: roleOf(control),
    type: hasType ? control.type : "",
    name: name || text,
    text: name && text !== name ? text : "",
    beside: isField && !isLabelled() ? textBeside(element) : "",
    hints: joined(hints),
    icon: joined(pictured),
    marks: joined(marks),
    id: clipped(attributeOf(control, "id")),
    classes: hasAttribute(element, "class") ? joined(classesOf(element).slice(0, MOST_CLASSES)) : "",
    options: joined(options.map((option) => clipped(option.label))),
    section: sectionOf(element),
    header: columnHeaderOf(element),
    acts,
    editable: isField && tagOf(control) !== "select",
    opens: acts && fits(element, OPENS),
    disabled: acts && fits(control, ":disabled, [aria-disabled=true]"),
    transparent: !checkVisibility(element, { opacityProperty: true }),
    out_of_sight: isOutOfSight(element),
  };
}

/** @type {(element: Element) => string} What a part of the page is called in its markup: "aside sidebar". */
function blockMarksOf(element) {
  if (!attributeNamesOf(element).length) return tagOf(element).toWellFormed();
  const stated = ["role", "aria-label", "id", "class"].map((name) => attributeOf(element, name));
  return excerpt([tagOf(element), ...stated].join(" "));
}

/**
 * Records as one list for each field, with each distinct text once. A driver carries that far faster.
 * @type {(records: Record<string, any>[]) => Columns}
 */
function asColumns(records) {
  /** @type {Columns} */
  const columns = {};
  for (const field of Object.keys(records[0] ?? {})) {
    const values = records.map((record) => record[field]);
    if (typeof values[0] === "number") columns[field] = [null, values];
    else if (values.some(Boolean)) {
      /** @type {(string | boolean)[]} */
      const distinct = [];
      const numbers = values.map(remembering((value) => distinct.push(value) - 1));
      columns[field] = [distinct, numbers];
    }
  }
  return columns;
}

/** @type {(ref: (element: Element) => number, withEdges: boolean) => Inventory} */
function inventoryOf(ref, withEdges) {
  const { elements, pieces } = readingOf(document);
  const texts = pieces.map((_, index) => shownPiece(index));
  const withText = new Set(pieces.filter((_, index) => texts[index]).map(({ owner }) => owner));
  /** @type {Block[]} */
  const blocks = [];
  /** @type {Listed[]} */
  const listed = [];
  /** @type {Map<Element | null, number>} */
  const blockNumbers = new Map([[null, -1]]);
  /** @type {(element: Element | null) => number} */
  const blockOf = (element) => {
    if (element && !blockNumbers.has(element)) {
      const parent = blockOf(parentOf(element));
      const [start, end] = spanOf(element);
      blockNumbers.set(element, blocks.push({ parent, start, end, marks: blockMarksOf(element) }) - 1);
    }
    return blockNumbers.get(element) ?? -1;
  };
  // Behind a modal dialog nothing can be used.
  const modal = selectDeep(document, "dialog:modal").at(-1);
  /** @type {Set<Element>} */
  const clickables = new Set();
  for (const element of elements) {
    const isOwn = isControl(element) || standsForItsControl(element);
    const parent = parentOf(element);
    if (!isOwn && (isInControl(element) || isInLabel(element))) continue;
    if (!isOwn && parent && clickables.has(parent)) clickables.add(element);
    if (clickables.has(element) || tagOf(element) === "option" || !isRendered(element)) continue;
    if (modal && !isInside(element, modal)) continue;
    const isClickable = !isOwn && looksClickable(element) && !controlWrappedBy(element);
    if (isClickable) clickables.add(element);
    if (isOwn || isClickable || withText.has(element) || fits(element, "img[alt]:not([alt='']), [title]")) {
      const edges = withEdges ? edgesNear(element) : "";
      const listing = listingOf(element, isOwn || isClickable);
      listed.push(Object.assign(listing, { ref: ref(element), block: blockOf(parent), edges }));
    }
  }
  return { origin: location.origin, texts, blocks: asColumns(blocks), listed: asColumns(listed) };
}
