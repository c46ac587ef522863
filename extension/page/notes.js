// The plain text near an element, such as the question of a dialog or the name on a card.

/** @type {(element: Element) => Element} The paragraph that it is a part of. */
const blockOf = perPass((element) => {
  const parent = parentOf(element);
  return parent && styleOf(element).display === "inline" && !isControl(element) ? blockOf(parent) : element;
});

/** The sentences in a small box that belong to no control, list or heading, and its links. */
const plainTextsIn = perPass((/** @type {Element} */ box) => {
  const isOpen = isInDialog(box) || !fits(box, CLOSED_BOXES);
  if (!isOpen || pieceCountOf(box) > MOST_PIECES_IN_A_BOX || FRAME_OF_THE_PAGE.has(roleOf(box))) return [];
  const lists = isInDialog(box) ? "menu" : `ul, ol, ${TABLE_ROWS}, ${DIALOGS}`;
  const others = `${HEADINGS}, ${BUTTONS}, label, th, nav, select, [role=tablist], [role=option], ${lists}`;
  const pieces = [...shownPieces(...spanOf(box))].filter(({ owner }) => !isHeldBy(owner, box, others));
  return [...Map.groupBy(pieces, ({ owner }) => blockOf(owner))]
    .map(([block, parts]) => ({
      text: excerpt(parts.map(({ text }) => text).join(" ")),
      isLink: isHeldBy(block, box, "a"),
    }))
    .filter(({ text }) => isReadable(text));
});

/** @type {(child: Element, isBefore: boolean) => Element[]} Up to the next heading, nearest first. */
function siblingsBeside(child, isBefore) {
  const step = isBefore ? previousElementOf : nextElementOf;
  const siblings = [];
  for (let each = step(child); each && siblings.length < MOST_SIBLINGS_READ; each = step(each)) {
    if (!isRendered(each) || areAlike(each, child)) continue;
    if (!(fits(each, HEADINGS) || firstFitting(each, HEADINGS))) siblings.push(each);
    else if (!isBefore) break;
    else if (headingsPassedOnBy(each).length) return [...siblings, each];
  }
  return siblings;
}

/** @type {(child: Element) => boolean} Whether its siblings are other records, which say nothing about it. */
const isListed = (child) =>
  fits(child, ROWS) || (isRecord(child) && pieceCountOf(parentOf(child) ?? child) > MOST_PIECES_IN_AN_ITEM);

const mainHoldersIn = perPass((/** @type {Document} */ page) => {
  const main = readingOf(page).elements.find(
    (each) => tagOf(each) === "main" || attributeOf(each, "role") === "main",
  );
  return new Set(main ? [main, ...ancestorsOf(main)] : []);
});

/** @type {(child: Element, parent: Element) => string[]} What comes after it counts only in a small box. */
function notesBeside(child, parent) {
  // What stands outside the main part, such as a banner, is on every page.
  if (mainHoldersIn(document).has(child)) return [];
  const isSmall = pieceCountOf(parent) <= MOST_PIECES_IN_A_BOX;
  const hasLooseText = isSmall && !(isControl(parent) || fits(parent, "label"));
  const loose = hasLooseText ? [...piecesBeside(child, parent)].filter(({ owner }) => owner === parent) : [];
  const earlier = isListed(child) ? [] : siblingsBeside(child, true);
  const later = !isListed(child) && (isSmall || isInDialog(child)) ? siblingsBeside(child, false) : [];
  // A link before a button may name the card. Beside another link it is part of a menu.
  const takesLinks = isSmall && !closestFitting(child, "a");
  return [
    ...loose.filter(({ text }) => isReadable(text)),
    ...earlier
      .flatMap((each) => plainTextsIn(each).toReversed())
      .filter(({ isLink }) => takesLinks || !isLink),
    ...later.flatMap(plainTextsIn).filter(({ isLink }) => !isLink),
  ].map(({ text }) => text);
}
