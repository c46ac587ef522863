// The row or card that an element belongs to, and its texts.

const ROWS = "tr, li, article, [role=row], [role=listitem]";
const TABLE_ROWS = "tr, [role=row]";
const ROW_NUMBERS = ["aria-rowindex", "row-index", "data-rowindex"];
const HELP_NAME = /(^|[\s_-])(help|hint)(text)?($|[\s_-])|helper-?text|form-text/i;
const MOST_PIECES_IN_AN_ITEM = 300;
const MOST_PIECES_IN_A_CARD = 16;
const MOST_PIECES_READ_IN_A_ROW = 24;

/** @type {(element: Element) => string[]} The tags down its first children, and those down its last. */
function edgesOf(element) {
  return [0, -1].map((end) => {
    let tags = `${end}`;
    for (let inner = childrenOf(element).at(end); inner; inner = childrenOf(inner).at(end))
      tags += ` ${tagOf(inner)}`;
    return `${shapeOf(element)} ${roleOf(element)} ${tags}`;
  });
}

const edgeCounts = perPass((/** @type {ParentNode} */ parent) =>
  Map.groupBy(childrenOf(parent).filter(isItem).flatMap(edgesOf), (edge) => edge),
);

/** Whether it is a row, or is built like one of its siblings. A mere column of the layout is not. */
const isRecord = perPass((/** @type {Element} */ element) => {
  if (fits(element, `${ROWS}, [role=treeitem]`)) return !isHeaderRow(element);
  if (!(isItem(element) && firstElementIn(element)) || pieceCountOf(element) > MOST_PIECES_IN_A_CARD)
    return false;
  const counts = edgeCounts(/** @type {ParentNode} */ (parentNodeOf(element)));
  return edgesOf(element).some((edge) => (counts.get(edge)?.length ?? 0) > 1);
});

/** @type {(one: Element, other: Element) => boolean} Whether two siblings are records of one list. */
const areAlike = (one, other) => isRecord(one) && isRecord(other) && shapeOf(one) === shapeOf(other);

/** @type {(row: Element) => string} The label that it begins with, if it does. */
function leadingLabelOf(row) {
  const first = shownPieces(...spanOf(row)).next().value;
  return first && isHeldBy(first.owner, row, "label, legend") ? first.text : "";
}

const rowsByLabel = perPass((/** @type {ParentNode} */ parent) =>
  Map.groupBy(childrenOf(parent), leadingLabelOf),
);

/** Whether it is the row of a form's field, and its label tells it from the other rows. */
const isFieldRow = perPass((/** @type {Element} */ row) => {
  const label = leadingLabelOf(row);
  return !!label && rowsByLabel(/** @type {ParentNode} */ (parentNodeOf(row))).get(label)?.length === 1;
});

/** The boxes that explain a field. Their words are edited freely, and do not say which field it is. */
const helpIn = perPass((/** @type {Element} */ row) => {
  if (!isFieldRow(row)) return [];
  // What describes a tick box may be the rest of a record's name.
  const fields = allFitting(row, "input:not([type=checkbox i], [type=radio i]), select, textarea");
  const named = allFitting(row, "[class], [id]").filter((each) =>
    HELP_NAME.test(`${attributeOf(each, "class")} ${attributeOf(each, "id")}`),
  );
  return [...named, ...fields.flatMap((each) => referredTo(each, "aria-describedby"))].filter(
    (each) => !firstFitting(each, `label, ${FORM_FIELDS}`),
  );
});

const rowsByNumber = perPass((/** @type {Element} */ table) =>
  Map.groupBy(allFitting(table, TABLE_ROWS), rowNumberOf),
);

/** @type {(row: Element) => string} */
const rowNumberOf = (row) => ROW_NUMBERS.map((name) => attributeOf(row, name)).find(Boolean) ?? "";

const spanningCellsIn = perPass(
  (/** @type {Element} */ body) =>
    /** @type {HTMLTableCellElement[]} */ (allFitting(body, ":scope > tr > [rowspan]")),
);

/** @type {(row: Element) => Element[]} All that a person reads as this row: pinned columns, tall cells. */
function partsOfRow(row) {
  const table = rowNumberOf(row) && tableOf(row);
  if (table) return rowsByNumber(table).get(rowNumberOf(row)) ?? [row];
  if (!(row instanceof HTMLTableRowElement)) return [row];
  const above = previousElementOf(row);
  // One wide cell holds the details of the row above.
  if (row.cells.length === 1 && above && childrenOf(above).length > 1) return [above, row];
  const tall = spanningCellsIn(/** @type {Element} */ (parentOf(row))).filter((cell) => {
    const start = /** @type {HTMLTableRowElement} */ (parentOf(cell)).sectionRowIndex;
    return start < row.sectionRowIndex && row.sectionRowIndex < start + cell.rowSpan;
  });
  return [...tall, row];
}

/** @type {(element: Element, part: Element, row: Element) => { text: string, owner: Element }[]} */
function textsOfRow(element, part, row) {
  const labels = labelsOf(element);
  const pieces = isInside(element, part) ? piecesBeside(element, part) : shownPieces(...spanOf(part));
  // A list inside a list item holds other records.
  const isOfTheRow = (/** @type {Element} */ owner) =>
    !isHeldBy(owner, part, "li li, [role=treeitem] [role=treeitem]") ||
    closestFitting(owner, "li, [role=treeitem]") === row;
  const texts = pieces
    .filter(({ text, owner }) => isReadable(text) && isOfTheRow(owner))
    .filter(({ owner }) => !labels.some((label) => isHeldBy(owner, label, "label")))
    .filter(({ owner }) => !helpIn(row).some((help) => owner === help || isInside(owner, help)))
    .take(MOST_PIECES_READ_IN_A_ROW)
    .toArray();
  /** @type {(selector: string, attribute: string) => typeof texts} */
  const stated = (selector, attribute) =>
    allFitting(part, selector)
      .filter((each) => each !== element && !isInside(each, element))
      .map((owner) => ({ text: excerpt(attributeOf(owner, attribute)), owner }))
      .filter(({ text }) => text);
  // Nobody typed what a read-only field shows. Buttons name a row only if nothing else does.
  const plain = [
    ...stated("input[readonly]:is([type=text i], :not([type]))", "value"),
    ...texts.filter(({ owner }) => !isHeldBy(owner, part, BUTTONS)),
    ...stated("img", "alt").filter(({ owner }) => !isHeldBy(owner, part, BUTTONS)),
  ];
  return plain.length ? plain : texts;
}

/** @type {(element: Element) => Mention[]} The texts of the nearest row that has any, and its column. */
function rowMentionsOf(element) {
  const inAGrid = gridMentionsOf(element);
  if (inAGrid.length) return inAGrid;
  let isPastItsItem = false;
  for (const row of ancestorsOf(element)) {
    if (pieceCountOf(row) > MOST_PIECES_IN_AN_ITEM) break;
    if (!isRecord(row) || (isPastItsItem && !isFieldRow(row))) continue;
    /** @type {Mention[]} */
    const mentions = partsOfRow(row).flatMap((part) =>
      textsOfRow(element, part, row).map(
        ({ text, owner }) =>
          /** @type {Mention} */ (["row", text, fits(part, "td, th") ? "" : columnWithin(owner, part)]),
      ),
    );
    const column = columnWithin(element, row);
    if (column) mentions.push(["column", column, ""]);
    if (mentions.length) return mentions;
    if (!fits(row, ROWS)) continue;
    // A button that is a list item of its own may be one of a field's tools.
    if (!(fits(row, "li") && isControl(element))) break;
    isPastItsItem = true;
  }
  return [];
}

/** @type {(element: Element, twins: Element[]) => Element | undefined} The twin whose row reads most like its own. */
function likestTwin(element, twins) {
  const row = ancestorsOf(element).find(isRecord);
  const siblings = row ? childrenOf(/** @type {ParentNode} */ (parentNodeOf(row))) : [];
  if (!row || siblings.length <= twins.length + 1) return undefined;
  const { pieces } = readingOf(document);
  const textsOf = (/** @type {Element} */ each) =>
    pieces.slice(...spanOf(each)).map(({ raw }) => raw.replace(/\d+/g, "").trim());
  const ours = new Set(textsOf(row).filter((text) => /\p{L}/u.test(text)));
  const shared = siblings.map((each) => (each === row ? 0 : textsOf(each).filter((t) => ours.has(t)).length));
  const likest = siblings[shared.indexOf(shared.reduce((most, each) => Math.max(most, each)))];
  const place = allFitting(row, "*")
    .filter((each) => tagOf(each) === tagOf(element))
    .indexOf(element);
  return allFitting(likest, "*").filter((each) => tagOf(each) === tagOf(element))[place];
}
