// The page's text, in reading order.

const TEXTLESS_TAGS = new Set(["head", "script", "style", "noscript", OVERLAY_TAG]);
const BUTTON_INPUTS = "input[type=button i], input[type=submit i], input[type=reset i]";
const TYPED_INTO = "textarea, [contenteditable]:not([contenteditable=false i])";
// Icon fonts draw from the private-use areas.
const GLYPHS = /\p{Co}+/gu;
// Most text is plain, and looking is cheaper than replacing.
const UNTIDY = /[^!-~ ]|^ | $| {2}/;
const LONGEST_TEXT = 120;
const MOST_ELEMENTS = 250_000;
const MOST_PIECES_IN_A_LABEL = 8;

/** @type {(text: string) => string} White space folded as Playwright folds it. */
function tidy(text) {
  if (!UNTIDY.test(text)) return text;
  return text
    .replace(/[\u200b\u00ad]/g, "")
    .replace(/\s+/g, " ")
    .trim();
}

/** @type {(text: string) => string} XPath's normalize-space(), which knows four kinds of space. */
const xpathTidy = (text) =>
  UNTIDY.test(text) ? text.replace(/[ \t\r\n]+/g, " ").replace(/^ | $/g, "") : text;

/** @type {(text: string) => string} Short, readable and safe to send. */
function excerpt(text) {
  if (text.length <= LONGEST_TEXT && !UNTIDY.test(text)) return masked(text);
  const start = text.trimStart().slice(0, LONGEST_TEXT * 20);
  return masked(tidy(start.replace(GLYPHS, " ")))
    .slice(0, LONGEST_TEXT)
    .toWellFormed();
}

/** @type {(element: Element) => boolean} Text locators skip the styles and scripts of HTML, but read an SVG's. */
const isTextless = (element) => TEXTLESS_TAGS.has(tagOf(element)) && namespaceOf(element) === HTML_NAMESPACE;

/**
 * @typedef {object} Reading
 * @property {Element[]} elements Every element outside the head and scripts, shadow roots included.
 * @property {{ raw: string, owner: Element, typed: boolean }[]} pieces The text that is not blank. Nothing may quote
 *   a `typed` piece: what a user wrote, or the code inside an SVG.
 * @property {Map<Element, [number, number]>} spans The range of pieces inside each element.
 */

const readingOf = perPass((/** @type {Document} */ page) => {
  /** @type {Reading} */
  const reading = { elements: [], pieces: [], spans: new Map() };
  /** @type {(parent: Node, owner: Element, typed: boolean) => void} */
  const readChildren = (parent, owner, typed) => {
    for (let child = firstChildOf(parent); child; child = nextSiblingOf(child)) {
      if (isElement(child)) read(child, typed);
      else if (isText(child) && /\S/.test(child.data)) reading.pieces.push({ raw: child.data, owner, typed });
    }
  };
  /** @type {(element: Element, insideTyped: boolean) => void} */
  const read = (element, insideTyped) => {
    const tag = tagOf(element);
    if (TEXTLESS_TAGS.has(tag)) {
      if (!isTextless(element)) readChildren(element, element, true);
      return;
    }
    if (reading.elements.length === MOST_ELEMENTS) {
      throw new Error(
        `The page has more than ${MOST_ELEMENTS.toLocaleString("en")} elements, Surefoot's limit.`,
      );
    }
    const start = reading.pieces.length;
    const typed = insideTyped || tag === "textarea" || isEditable(element) || !!editContextOf(element);
    reading.elements.push(element);
    if (tag === "input" && fits(element, BUTTON_INPUTS)) {
      reading.pieces.push({ raw: attributeOf(element, "value"), owner: element, typed });
    }
    const shadow = access.shadowRootOf(element);
    if (shadow) readChildren(shadow, element, typed);
    readChildren(element, element, typed);
    reading.spans.set(element, [start, reading.pieces.length]);
  };
  read(topElementOf(page), false);
  return reading;
});

/** @type {(element: Element) => [number, number]} */
const spanOf = (element) => readingOf(document).spans.get(element) ?? [0, 0];

/** @type {(node: ParentNode) => string} All the text inside, hidden or not, as text locators see it. */
const wholeTextOf = perPass((node) => {
  if (isElement(node) && isTextless(node)) return "";
  if (isElement(node) && fits(node, BUTTON_INPUTS)) return attributeOf(node, "value");
  let text = "";
  for (let child = firstChildOf(node); child; child = nextSiblingOf(child)) {
    if (isText(child)) text += child.data;
    else if (isElement(child)) text += wholeTextOf(child);
  }
  const shadow = isElement(node) && openRootOf(node);
  return shadow ? text + wholeTextOf(shadow) : text;
});

/** The piece as people read it; empty if it is hidden, typed by the user or a choice in a list. */
const shownPiece = perPass((/** @type {number} */ index) => {
  const { raw, owner, typed } = readingOf(document).pieces[index];
  return typed || tagOf(owner) === "option" || !isRendered(owner) ? "" : excerpt(raw);
});

/**
 * @param {number} from
 * @param {number} to Not included. Below `from`, the pieces are read backwards.
 * @returns {Generator<{ text: string, owner: Element }>}
 */
function* shownPieces(from, to) {
  const { pieces } = readingOf(document);
  for (let index = from; index !== to; index += from < to ? 1 : -1) {
    const text = shownPiece(index);
    if (text) yield { text, owner: pieces[index].owner };
  }
}

/** What people read in the element. For a hidden one, what they would read. */
const ownWordsOf = perPass((/** @type {Element} */ element) => {
  const { pieces } = readingOf(document);
  const [start, end] = spanOf(element);
  const shown = isRendered(element);
  let words = "";
  for (let index = start; index < end && words.length < LONGEST_TEXT; index++) {
    const { raw, owner, typed } = pieces[index];
    const isChoice = tagOf(owner) === "option" && owner !== element;
    if (!typed && !isChoice && (!shown || isRendered(owner))) words += ` ${excerpt(raw)}`;
  }
  return excerpt(words.slice(1));
});

/** @type {(element: Element) => boolean} Whether its text may hold what a user typed. */
function holdsTyping(element) {
  return readingOf(document)
    .pieces.slice(...spanOf(element))
    .some((piece) => piece.typed);
}

/** @type {(element: Element) => string} A number in an element of its own, beside words or an icon. */
function badgeOf(element) {
  const [start, end] = spanOf(element);
  const pieces = end - start > MOST_PIECES_IN_A_LABEL ? [] : [...shownPieces(start, end)];
  const badge = pieces.find(({ text, owner }) => owner !== element && /^\d+\+?$/.test(text));
  return badge && (pieces.length > 1 || firstFitting(element, "svg, img, i:empty")) ? badge.text : "";
}
