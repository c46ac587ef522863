// The elements that could be a recorded one, for the host to compare with its fingerprint.

const MOST_PIECES_SIFTED = 12;
const ACTS_OR_SHOWS = "img, svg, canvas, [tabindex], [title]";

/** @type {(element: Element) => boolean} */
const isInControl = perPass((element) => {
  const parent = parentOf(element);
  return parent !== null && (isControl(parent) || controlWrappedBy(parent) !== null || isInControl(parent));
});

/** @type {(text: string) => string} So that "Log-in" holds "login". */
const folded = (text) =>
  masked(text)
    .slice(0, LONGEST_VALUE * 2)
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s\p{P}]+/gu, "");

const foldedPiece = perPass((/** @type {number} */ index) => folded(readingOf(document).pieces[index].raw));

/** @type {(from: number, to: number) => string} */
function foldedPieces(from, to) {
  let text = "";
  for (let index = Math.max(from, 0); index < to; index++) text += foldedPiece(index);
  return text;
}

/** @type {(element: Element) => string} All that its name or its markup could come from, with no style read. */
function wordsOn(element) {
  const [start, end] = spanOf(element);
  const stated = attributeNamesOf(element).map((name) => attributeOf(element, name));
  const pictured = firstElementIn(element) || start === end ? iconsOf(element).flatMap(iconMarksOf) : [];
  const rest = [...labelTextsOf(element), ...stated, ...pictured];
  return foldedPieces(start, Math.min(end, start + MOST_PIECES_SIFTED)) + rest.map(folded).join("");
}

/** @type {(element: Element) => string[]} The text of each row or card that it is or is in, nearest first. */
const wordsOfItems = perPass((element) => {
  const [start, end] = spanOf(element);
  const parent = parentOf(element);
  if (!parent || end - start > MOST_PIECES_IN_AN_ITEM) return [];
  const outer = wordsOfItems(parent);
  return isItem(element) && end - start > 1
    ? [foldedPieces(start, end), ...outer].slice(0, MOST_ITEMS)
    : outer;
});

/** @type {(element: Element) => Record<"own" | "row" | "around", string>} */
function wordsAt(element) {
  const [start] = spanOf(element);
  const items = wordsOfItems(parentOf(element) ?? element);
  const before = foldedPieces(start - MOST_NEIGHBOURS, start);
  return {
    own: wordsOn(element),
    row: items[0] ?? before,
    around: (items.at(-1) ?? "") + folded(sectionOf(element)) + before,
  };
}

/**
 * Describing is the costly part, so on a large page only some are: for each clue, the nearest that fit it.
 * @type {(all: Element[], prefilter: Prefilter) => Element[]}
 */
function prefiltered(all, { centre: [x, y], clues }) {
  const [left, top] = [x - scrollX, y - scrollY];
  const byDistance = all
    .map((element) => {
      const box = boxOf(element);
      const distance = Math.hypot(box.x + box.width / 2 - left, box.y + box.height / 2 - top);
      return { element, distance, words: wordsAt(element) };
    })
    .sort((one, other) => one.distance - other.distance);
  return clues.flatMap(({ most, ...clue }) => {
    const [own, row, around] = [clue.own?.map(folded), folded(clue.row ?? ""), folded(clue.around ?? "")];
    return byDistance
      .values()
      .filter(
        ({ element, words }) =>
          words.row.includes(row) &&
          words.around.includes(around) &&
          (!own || own.some((text) => words.own.includes(text))) &&
          (!clue.kind || roleOf(element) === clue.kind || tagOf(element) === clue.kind),
      )
      .take(most)
      .map(({ element }) => element)
      .toArray();
  });
}

/**
 * @param {Sought} sought
 * @param {Element[]} located What its locators found.
 * @returns {{ candidates: Element[], sample: Element[], others: number }} The sample is of the others.
 */
function candidatesFor(sought, located) {
  const { elements, pieces } = readingOf(document);
  const withText = new Set(pieces.map(({ owner }) => owner));
  /** @type {(element: Element) => boolean} */
  const couldBe = (element) =>
    isControl(element) ||
    controlWrappedBy(element) !== null ||
    tagOf(element) === sought.tag ||
    (sought.role !== "" && roleOf(element) === sought.role) ||
    ((withText.has(element) || fits(element, ACTS_OR_SHOWS)) && !isInControl(element));
  const all = elements.filter((each) => couldBe(each) && (!sought.visible || isRendered(each)));
  const { prefilter } = sought;
  if (!prefilter || all.length <= prefilter.above) {
    return { candidates: [...new Set([...all, ...located])], sample: [], others: 0 };
  }
  const kept = new Set([...prefiltered(all, prefilter), ...located]);
  const others = all.filter((each) => !kept.has(each));
  // Steps of the golden ratio spread evenly, and never fall in with a table's columns.
  const places = Array.from({ length: Math.min(prefilter.sampled, others.length) }, (_, step) =>
    Math.floor(((step * 0.6180339887) % 1) * others.length),
  );
  return {
    candidates: [...new Set([...all.filter((each) => kept.has(each)), ...located])],
    sample: places.map((place) => others[place]),
    others: others.length,
  };
}
