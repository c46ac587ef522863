// Ancestors that can serve as a scope, and the queries that single them out.

const MOST_ANCHORS = 6;
const MOST_KEY_TEXTS = 3;
const MOST_KEYS_TRIED = 12;
const ITEM_ROLES = setOf("article group listitem row treeitem");
const HEADINGS = "h1, h2, h3, h4, h5, h6, [role=heading], legend, caption, summary";

/** @type {(element: Element) => string} */
const shapeOf = (element) => `${tagOf(element)}.${attributeOf(element, "class").trim().split(/\s+/, 1)[0]}`;

const childrenByShape = perPass((/** @type {ParentNode} */ parent) =>
  Map.groupBy(childrenOf(parent), shapeOf),
);

/** Whether it is one of a kind of thing that pages repeat: a row, a card, a field with its label. */
const isItem = perPass((/** @type {Element} */ element) => {
  if (ITEM_ROLES.has(roleOf(element)) || fits(element, "tr, li")) return true;
  const parent = parentNodeOf(element);
  if (!parent || fits(element, "td, th") || isControl(element)) return false;
  return (childrenByShape(parent).get(shapeOf(element))?.length ?? 0) > 1;
});

/** @type {(element: Element, anchor: Element) => Generator<{ text: string, owner: Element }>} */
function* piecesBeside(element, anchor) {
  const [anchorStart, anchorEnd] = spanOf(anchor);
  const [start, end] = spanOf(element);
  if (start < anchorStart || end > anchorEnd) return;
  yield* shownPieces(anchorStart, start);
  yield* shownPieces(end, anchorEnd);
}

/** @type {(element: Element, settings: PageSettings) => Element[]} Nearest first, within its own root. */
function anchorsOf(element, settings) {
  /** @type {(ancestor: Element) => boolean} */
  const isAnchor = (ancestor) =>
    LANDMARK_ROLES.has(roleOf(ancestor)) ||
    fits(ancestor, "form, table, thead, header, footer") ||
    identityQueries(ancestor, settings).length > 0 ||
    (isItem(ancestor) && !piecesBeside(element, ancestor).next().done);
  const host = hostOf(element);
  const anchors = [];
  for (const ancestor of ancestorsOf(element)) {
    if (ancestor === host || ancestor === bodyOf(document) || anchors.length === MOST_ANCHORS) break;
    if (isAnchor(ancestor)) anchors.push(ancestor);
  }
  return anchors;
}

/** @type {(anchor: Element, element: Element, kind: Proposal, scope: Scope) => Proposal[]} "The row with INV-2041". */
function keyedProposals(anchor, element, kind, scope) {
  const owners = new Set(
    piecesBeside(element, anchor)
      .take(MOST_KEYS_TRIED)
      .map(({ owner }) => owner),
  );
  /** @type {Proposal[]} */
  const proposals = [];
  for (const owner of owners) {
    const text = tidy(wholeTextOf(owner));
    const isKey = /[\p{L}\p{N}]/u.test(text) && wordingsOf(text, owner)[0]?.exact;
    if (!isKey || isInside(element, owner) || holdsTyping(owner)) continue;
    /** @type {Query} */
    const query = { ...kind.query, holding: { by: "text", text } };
    if (matchesOf(query, [scope]).length !== 1) continue;
    const held = byTagText(owner);
    proposals.push({ query, standIn: held && { ...(kind.standIn ?? kind.query), holding: held } });
    if (proposals.length === MOST_KEY_TEXTS) break;
  }
  return proposals;
}

/** @type {(anchor: Element, element: Element, scope: Scope, settings: PageSettings) => Proposal[]} */
function anchorProposals(anchor, element, scope, settings) {
  const role = roleOf(anchor);
  const tag = selectorTagOf(anchor);
  const classes = classesOf(anchor).slice(0, MOST_PAIRED_CLASSES);
  /** @type {Query[]} */
  const plain = [
    ...identityQueries(anchor, settings),
    ...["name", "action"].flatMap((name) => byAttribute(anchor, name) ?? []),
    ...classes.map((name) => /** @type {Query} */ ({ by: "markup", classes: [name] })),
  ];
  if (!role && fits(anchor, "form, header, footer, section")) plain.push({ by: "markup", tag });
  // A row's name is all of its text, which changes with any cell.
  const byRole = roleProposals(anchor).slice(NAMED_BY_CONTENT.has(role) ? -1 : 0);
  const proposals = [...byRole, ...plain.map((query) => ({ query }))];
  if (!isItem(anchor)) return proposals;
  /** @type {Proposal[]} */
  const kinds = byRole.length
    ? byRole.slice(-1)
    : [
        { query: { by: "markup", tag } },
        ...classes
          .slice(0, 2)
          .map((name) => ({ query: /** @type {Query} */ ({ by: "markup", classes: [name] }) })),
      ];
  return [...proposals, ...kinds.flatMap((kind) => keyedProposals(anchor, element, kind, scope))];
}
