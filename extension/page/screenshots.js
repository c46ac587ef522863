// Prepares the page for a screenshot: it covers secrets and outlines the step's element.

const COVERED = { filter: "contrast(0)", backgroundColor: "#888", color: "transparent" };
const OUTLINED = { outline: "3px solid #e6007e", outlineOffset: "2px" };
const FIELDS_WITH_TEXT = "input, textarea, select";

const screenshotState = {
  /** @type {Set<Element>} The fields that replay has typed a secret into. */
  filled: new Set(),
  /** @type {Element[]} The owners of the texts that `shownTexts` last gave. */
  shown: [],
  /** @type {Animation[]} */
  paint: [],
};

/** @type {(element: Element) => string[]} Its value, and the text that it shows otherwise. */
function valueAndTextOf(element) {
  if (!fits(element, FIELDS_WITH_TEXT))
    return ["", drawnTextOf(element) + (openRootOf(element)?.textContent ?? "")];
  const field = /** @type {HTMLInputElement & HTMLSelectElement} */ (element);
  return [field.value, field.selectedOptions?.[0]?.label ?? field.placeholder ?? ""];
}

/** The texts come out to be compared: a secret is never sent into a frame that did not have it. */
function shownTexts(among = selectDeep(document, "*")) {
  /** @type {(node: Node | null) => boolean} */
  const hasText = (node) =>
    node !== null && childNodesOf(node).some((each) => isText(each) && each.data.trim());
  screenshotState.shown = among.filter(
    (each) =>
      isRendered(each) && (fits(each, FIELDS_WITH_TEXT) || hasText(each) || hasText(openRootOf(each))),
  );
  return screenshotState.shown.map((each) => valueAndTextOf(each).map((text) => text.toWellFormed()));
}

/** @type {(element: Element, style: Keyframe) => void} An animation changes its look without touching the DOM. */
function paintOver(element, style) {
  screenshotState.paint.push(element.animate([style, style], 1e9));
}

/** @type {(indexes: number[]) => void} The indexes are into what `shownTexts` gave. */
function coverSecrets(indexes) {
  const { filled, shown } = screenshotState;
  for (const each of [...filled, ...indexes.map((index) => shown[index])]) paintOver(each, COVERED);
}

function removePaint() {
  for (const each of screenshotState.paint.splice(0)) each.cancel();
}

/** @type {(element: Element) => boolean} Whether it may show something that a user entered. */
function mayShowInput(element) {
  if (fits(element, `${TEXT_INPUTS}, textarea`)) return valueAndTextOf(element)[0] !== "";
  if (fits(element, "select")) return isSecretField(element, labelsOf(element));
  if (isEditable(element) || editContextOf(element)) return true;
  // All that such a component shows may be in a closed shadow root, which cannot be searched.
  return fits(element, ":defined:empty") && tagOf(element).includes("-") && !access.shadowRootOf(element);
}

/**
 * Covers what was typed, secrets, and the frames that the element is not in. Nothing is scrolled.
 * @type {(element: Element, withTexts: boolean) => object}
 */
function prepareForPhoto(element, withTexts) {
  const roots = new Set([document, ...[element, ...ancestorsOf(element)].map((each) => rootOf(each))]);
  const all = new Set([...roots].flatMap((root) => selectDeep(/** @type {Scope} */ (root), "*")));
  const texts = shownTexts([...all]);
  const secret = screenshotState.shown.filter((_, index) => masked(texts[index][1]) !== texts[index][1]);
  const unread = [...all].filter(
    (each) => mayShowInput(each) || (each !== element && fits(each, "iframe, frame, object, embed")),
  );
  for (const each of new Set([...screenshotState.filled, ...secret, ...unread])) paintOver(each, COVERED);
  /** @type {(each: Element) => Edges} */
  const edges = (each) => {
    const { left, top, right, bottom } = boxOf(each);
    return [left, top, right, bottom];
  };
  return {
    ...placementOf(element),
    box: edges(element),
    neighbours: [ancestorFitting(element, ROWS) ?? element, ...labelsOf(element)]
      .filter(isRendered)
      .map(edges),
    openings: [...panesAround(element)].map(openingOf),
    scroll: [scrollX, scrollY],
    isTop: window === top,
    texts: withTexts ? texts : [],
  };
}
