// Ancestors that can serve as a scope, and the queries that single them out.

const MOST_ANCHORS = 6;
const MOST_KEY_TEXTS = 3;
const MOST_LEVELS_UP = 2;
const MOST_REPEATS_OF_A_KEY = 20;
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

/** The smallest box in which other text stands beside the element: a header, a cell, a field with its words. */
const captionedBoxOf = perPass((/** @type {Element} */ element) => {
  const box = ancestorsOf(element).find((ancestor) => !piecesBeside(element, ancestor).next().done);
  return box && pieceCountOf(box) <= MOST_PIECES_IN_A_CARD ? box : null;
});

/** @type {(ancestor: Element, element: Element) => boolean} Whether its text may say which element is meant. */
function isKeyed(ancestor, element) {
  // The other texts of a header row name other columns.
  if (fits(ancestor, TABLE_ROWS) && isHeaderRow(ancestor)) return false;
  // A label has locators of its own.
  if (ancestor instanceof HTMLLabelElement && labelsOf(element).includes(ancestor)) return false;
  return (
    ancestor === captionedBoxOf(element) || (isItem(ancestor) && !piecesBeside(element, ancestor).next().done)
  );
}

/** @type {(element: Element, settings: PageSettings) => Element[]} Nearest first, within its own root. */
function anchorsOf(element, settings) {
  /** @type {(ancestor: Element) => boolean} */
  const isAnchor = (ancestor) =>
    LANDMARK_ROLES.has(roleOf(ancestor)) ||
    fits(ancestor, "form, table, thead, header, footer") ||
    identityQueries(ancestor, settings).length > 0 ||
    isKeyed(ancestor, element);
  const host = hostOf(element);
  const anchors = [];
  for (const ancestor of ancestorsOf(element)) {
    if (ancestor === host || ancestor === bodyOf(document) || anchors.length === MOST_ANCHORS) break;
    if (isAnchor(ancestor)) anchors.push(ancestor);
  }
  return anchors;
}

/** @type {(box: Element) => Proposal[]} What it is, before a text says which one. */
function kindsOf(box) {
  const byRole = bareRoleProposals(box);
  if (byRole.length) return byRole;
  const classes = classesOf(box).slice(0, 2);
  return [{ tag: selectorTagOf(box) }, ...classes.map((name) => ({ classes: [name] }))].map((markup) => ({
    query: { by: "markup", ...markup },
  }));
}

/** @type {(pieces: Generator<{ owner: Element }>) => Element[]} The elements whose whole text can serve as a key. */
function keysAmong(pieces) {
  const owners = new Set(pieces.take(MOST_KEYS_TRIED).map(({ owner }) => owner));
  return [...owners].filter((owner) => {
    const text = tidy(wholeTextOf(owner));
    return /[\p{L}\p{N}]/u.test(text) && wordingsOf(text, owner)[0]?.exact && !holdsTyping(owner);
  });
}

/** @type {(element: Element, anchor: Element) => Element[]} A text that every row has singles out none. */
const keysBeside = (element, anchor) =>
  keysAmong(piecesBeside(element, anchor)).filter((key) => {
    const repeats = ownersByText(document).get(tidy(wholeTextOf(key)))?.length ?? 0;
    return !isInside(element, key) && repeats <= MOST_REPEATS_OF_A_KEY;
  });

/** @type {(kind: Proposal, key: Element) => Proposal} "The row with INV-2041". */
function keyed(kind, key) {
  const held = byOwnText(key);
  return {
    query: { ...kind.query, holding: { by: "text", text: tidy(wholeTextOf(key)) } },
    standIn: held && { ...(kind.standIn ?? kind.query), holding: held },
  };
}

/** @type {(kind: Proposal, box: Element, element: Element) => Proposal[]} "The paragraph that says Total". */
function keyedByOwnText(kind, box, element) {
  const own = piecesBeside(element, box).find(({ owner }) => owner === box);
  const [wording] = own ? wordingsOf(own.text, box, true).filter(({ exact }) => !exact) : [];
  if (!wording) return [];
  return [
    { query: { ...kind.query, holding: { by: "text", ...wording } }, standIn: byTagText(box, wording) },
  ];
}

/** @type {(box: Element) => Proposal[]} "Invoice 48", where the words stand in the row itself. */
function byBareText(box) {
  const pieces = readingOf(document).pieces.slice(...spanOf(box));
  const isBare = pieces.every(({ owner, typed }) => owner === box && !typed);
  const [wording] = isBare ? wordingsOf(tidy(wholeTextOf(box)), box) : [];
  return wording?.exact ? [{ query: { by: "text", ...wording }, standIn: byTagText(box) }] : [];
}

/** @type {(element: Element) => Proposal[]} For a card, or a control whose words stand in an inner element. */
function innerTextProposals(element) {
  const keys = keysAmong(shownPieces(...spanOf(element))).filter(
    (key) => key !== element && /\p{L}/u.test(wholeTextOf(key)),
  );
  const key = keys.find((each) => isHeldBy(each, element, HEADINGS)) ?? keys[0];
  if (!key) return [];
  // A control's role is in its name's locator already, and its tag fails differently.
  // Only a <div> or <span> shares that tag with the boxes around it.
  const byRoleAttribute = fits(element, "div, span") && byAttribute(element, "role");
  /** @type {Proposal[]} */
  const kinds = isControl(element)
    ? [
        { query: { by: "markup", tag: selectorTagOf(element) } },
        ...(byRoleAttribute ? [{ query: byRoleAttribute }] : []),
      ]
    : kindsOf(element);
  return kinds.map((kind) => keyed(kind, key));
}

/**
 * "The box around the text Sales", which needs no class. Each fact is of the text, and counts as the box.
 * @type {(anchor: Element, element: Element, scope: Scope) => Fact[]}
 */
function captionFacts(anchor, element, scope) {
  if (anchor !== captionedBoxOf(element) || scope !== document || fits(anchor, ROWS)) return [];
  return keysBeside(element, anchor)
    .filter((key) => !hostOf(key))
    .slice(0, 1)
    .flatMap((key) => {
      const query = /** @type {Query} */ ({ by: "text", text: tidy(wholeTextOf(key)) });
      const fact = counted({ query, standIn: byOwnText(key) }, key, scope, []);
      const levels_up = [...ancestorsOf(key)].indexOf(anchor) + 1;
      return fact && levels_up <= MOST_LEVELS_UP ? { ...fact, levels_up } : [];
    });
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
  const byRole = NAMED_BY_CONTENT.has(role) ? bareRoleProposals(anchor) : roleProposals(anchor);
  const proposals = [...byRole, ...plain.map((query) => ({ query }))];
  if (!isKeyed(anchor, element)) return proposals;
  const keys = keysBeside(element, anchor);
  const byKey = kindsOf(anchor).flatMap((kind) =>
    [...keyedByOwnText(kind, anchor, element), ...keys.map((key) => keyed(kind, key))]
      .values()
      .filter(({ query }) => matchesOf(query, [scope]).length === 1)
      .take(MOST_KEY_TEXTS)
      .toArray(),
  );
  return [...proposals, ...byKey, ...(byKey.length ? [] : byBareText(anchor))];
}
