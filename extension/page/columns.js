// The headers over the cells of a table, a grid, or boxes that are laid out as one.

const MOST_LEVELS_TO_A_HEADER = 3;
const MOST_HEADER_ROWS = 3;

/** @type {(row: Element) => Element | null} */
const tableOf = (row) => closestFitting(row, "table, [role=table], [role=grid], [role=treegrid]");

/** @type {(row: Element) => boolean} */
const isHeaderRow = (row) =>
  fits(row, "thead > *") || childrenOf(row).some((cell) => attributeOf(cell, "role") === "columnheader");

/** The cells of the header rows that a table begins with. One cell across it names a group, not a column. */
const headerRowsIn = perPass((/** @type {Element} */ table) => {
  const rows = [];
  const first = firstFitting(table, TABLE_ROWS);
  for (let row = first; row && rows.length < MOST_HEADER_ROWS; row = nextElementOf(row)) {
    const cells = childrenOf(row);
    if (!(isHeaderRow(row) || cells.every((cell) => tagOf(cell) === "th" || !pieceCountOf(cell)))) break;
    if (cells.length > 1 && isRendered(row)) rows.push(cells);
  }
  return rows;
});

/** A fixed header is a table of its own, just before a body that has none. */
const headerRowsOf = perPass((/** @type {Element} */ table) => {
  if (headerRowsIn(table).length) return headerRowsIn(table);
  const before = [table, ...ancestorsOf(table).take(MOST_LEVELS_TO_A_HEADER)]
    .map(previousElementOf)
    .find(Boolean);
  const header = before && (fits(before, "table") ? before : firstFitting(before, "table"));
  return header && !firstFitting(header, "td") ? headerRowsIn(header) : [];
});

/** @type {(row: Element) => Element[][]} */
function headerRowsOver(row) {
  if (fits(row, TABLE_ROWS)) {
    const table = tableOf(row);
    return table ? headerRowsOf(table).filter(([cell]) => !isInside(cell, row)) : [];
  }
  // A table of plain boxes names its first row as the header.
  const parent = parentOf(row);
  const firsts = parent ? [firstElementIn(parent), previousElementOf(parent)] : [];
  const header = firsts.find((each) => each && each !== row && /head/i.test(attributeOf(each, "class")));
  return header && childrenOf(header).length === childrenOf(row).length ? [childrenOf(header)] : [];
}

/** The headers over a cell of a row. */
const columnOf = perPass((/** @type {Element} */ cell) => {
  const row = /** @type {Element} */ (parentOf(cell));
  const cells = childrenOf(row);
  const over = headerRowsOver(row).map((headers) => {
    if (headers.length === cells.length) return headers[cells.indexOf(cell)];
    const { left, width } = boxOf(cell);
    return headers.find(
      (each) => boxOf(each).left <= left + width / 2 && left + width / 2 < boxOf(each).right,
    );
  });
  return excerpt(over.map((header) => (header ? ownWordsOf(header) : "")).join(" "));
});

/** @type {(element: Element) => Element | undefined} The cell of its table's first row that has its cell's place. */
function topCellOver(element) {
  const cell = /** @type {HTMLTableCellElement | null} */ (closestFitting(element, "td"));
  return cell?.closest("table")?.rows[0]?.cells[cell.cellIndex];
}

/** @type {(node: Element, row: Element) => string} */
function columnWithin(node, row) {
  for (let cell = node, parent = parentOf(cell); parent; cell = parent, parent = parentOf(cell))
    if (parent === row) return columnOf(cell);
  return "";
}

/** @type {(element: Element) => Mention[]} For a wordless cell that only CSS puts in a row and a column. */
function gridMentionsOf(element) {
  const cell = [element, parentOf(element)].find((each) => {
    const parent = each && !pieceCountOf(each) && parentOf(each);
    return parent && styleOf(parent).display === "grid";
  });
  const cells = cell ? childrenOf(/** @type {Element} */ (parentOf(cell))) : [];
  if (!cell || cells.length > MOST_PIECES_IN_AN_ITEM) return [];
  const [row, column] = /** @type {const} */ (["top", "left"]).map((edge) => {
    const first = cells.find((each) => Math.abs(boxOf(each)[edge] - boxOf(cell)[edge]) < 1);
    return first && pieceCountOf(first) === 1 ? ownWordsOf(first) : "";
  });
  return row && column
    ? [
        ["row", row, ""],
        ["column", column, ""],
      ]
    : [];
}
