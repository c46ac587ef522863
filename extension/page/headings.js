// What an element stands under: headings, the open tab, the current step and the breadcrumbs.

const TABS_AND_STEPS = ":is([class*=tab i]:not([class*=table i]), [class*=step i])";
const CURRENT = `[aria-current]:not([aria-current=false]), :is([role=tab], [role=option], [role=treeitem])[aria-selected=true],
  :is(${TABS_AND_STEPS}, ${TABS_AND_STEPS} > *, ${TABS_AND_STEPS} > * > *):is(.current, .selected, .active, [class*=-active])`;
const OPENED = ":is(button, [role=button])[aria-expanded=true]:not([aria-haspopup])";
const BREADCRUMBS = "[class*=crumb i], [aria-label*=crumb i]";
const MOST_PIECES_IN_A_MENU = 36;
const MOST_PIECES_IN_A_TITLE = 6;

/** Every element that has a heading, or a cell across a table, in it. One search serves them all. */
const headingHoldersIn = perPass((/** @type {Document} */ page) => {
  /** @type {Set<Element>} */
  const holders = new Set();
  for (const heading of selectDeep(page, `${HEADINGS}, [colspan], [aria-colspan]`))
    for (let each = parentOf(heading); each && !holders.has(each); each = parentOf(each)) holders.add(each);
  return holders;
});

/** @type {(heading: Element) => boolean} A site's name that links to its start page is about no page. */
function isLogo(heading) {
  const link = tagOf(heading) === "h1" ? firstFitting(heading, "a[href]:only-child") : null;
  return link !== null && /^\/([^/?#]+\/)?$/.test(attributeOf(link, "href"));
}

/** @type {(heading: Element) => number} */
function rankOf(heading) {
  return Number(attributeOf(heading, "aria-level") || tagOf(heading).match(/^h(\d)$/)?.[1] || 7);
}

/** @type {(child: Element) => Element[]} The headings in it that also stand over what follows it. */
function headingsPassedOnBy(child) {
  const isGroupRow = fits(child, TABLE_ROWS) && childrenOf(child).length === 1 && pieceCountOf(child) <= 2;
  if (isGroupRow || fits(child, HEADINGS)) return [child];
  const isHeader =
    pieceCountOf(child) <= MOST_PIECES_IN_A_BOX && !(isRecord(child) || fits(child, CLOSED_BOXES));
  const headings = isHeader && !firstFitting(child, FORM_FIELDS) ? allFitting(child, HEADINGS) : [];
  // Several of one rank stand side by side, over columns.
  return new Set(headings.map(rankOf)).size === headings.length ? headings : [];
}

/** For each child, the headings among its earlier siblings that it stands under, nearest first. */
const outlineIn = perPass((/** @type {Element} */ parent) => {
  /** @type {Map<Element, Element[]>} */
  const outline = new Map();
  /** @type {Element[]} */
  let open = [];
  for (const child of headingHoldersIn(document).has(parent) ? childrenOf(parent) : []) {
    const passed = headingsPassedOnBy(child).filter((each) => isRendered(each) && !isLogo(each));
    // A heading does not stand under the one that it follows on.
    if (passed.length) open = open.filter((each) => rankOf(each) < rankOf(passed[0]));
    outline.set(child, open);
    if (passed.length) open = [...passed.toReversed(), ...open];
  }
  return outline;
});

/** @type {(element: Element) => string} A number in front is a step's, and one behind is a counter. */
function withoutBadge(element) {
  const [words, badge] = [ownWordsOf(element), badgeOf(element)];
  return badge && words.endsWith(` ${badge}`) && !/step/i.test(words)
    ? words.slice(0, -badge.length - 1)
    : words;
}

/** The open tab, the current step and the breadcrumbs in a box. */
const whereaboutsIn = perPass((/** @type {Element} */ box) => {
  if (pieceCountOf(box) > MOST_PIECES_IN_A_MENU) return [];
  const trail = fits(box, BREADCRUMBS) ? box : firstFitting(box, BREADCRUMBS);
  const crumbs = trail ? textsIn(trail).reverse() : [];
  // The button that opened a panel is that panel's title.
  const opened =
    pieceCountOf(box) <= MOST_PIECES_IN_A_TITLE && (fits(box, OPENED) ? box : firstFitting(box, OPENED));
  const panels = opened ? textsIn(opened) : [];
  const current = allFitting(box, CURRENT).filter((each) => isRendered(each) && pieceCountOf(each) <= 3);
  // A list in the page's header switches the account or project.
  const switches = FRAME_OF_THE_PAGE.has(roleOf(box)) ? allFitting(box, "select option:checked") : [];
  return [...current.map(withoutBadge), ...panels, ...crumbs, ...switches.map(ownWordsOf)].filter(isReadable);
});

/** @type {(child: Element) => string[]} */
function whereaboutsBefore(child) {
  const found = [];
  let each = previousElementOf(child);
  for (let count = 0; each && count < MOST_SIBLINGS_READ * 2; count++, each = previousElementOf(each))
    if (isRendered(each) && !areAlike(each, child)) found.push(...whereaboutsIn(each));
  return found;
}

const pageHeadingOf = perPass(
  (/** @type {Document} */ page) =>
    readingOf(page).elements.find((each) => tagOf(each) === "h1" && isRendered(each) && !isLogo(each)) ??
    null,
);

/** @type {(element: Element) => Mention[]} */
function pageHeadingOver(element) {
  const heading = pageHeadingOf(document);
  if (!heading || heading === element || isInside(element, heading) || isInside(heading, element)) return [];
  if (ancestorsOf(element).some((each) => FRAME_OF_THE_PAGE.has(roleOf(each)))) return [];
  const main = closestFitting(heading, "main, [role=main]");
  const isUnder =
    main && !isInDialog(element) ? isInside(element, main) : spanOf(heading)[0] < spanOf(element)[0];
  return isUnder ? [["heading", ownWordsOf(heading), ""]] : [];
}
