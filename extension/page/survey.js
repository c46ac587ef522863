// The elements that could be a recorded one, for the host to compare with its fingerprint.

const MOST_CANDIDATES = 100_000;

/** @type {(element: Element) => boolean} */
const isInControl = perPass((element) => {
  const parent = parentOf(element);
  return parent !== null && (isControl(parent) || controlWrappedBy(parent) !== null || isInControl(parent));
});

/** @type {(sought: Sought, located: Element[]) => Element[]} `located` is what its locators found. */
function candidatesFor(sought, located) {
  const { elements, pieces } = readingOf(document);
  const withText = new Set(pieces.map(({ owner }) => owner));
  /** @type {(element: Element) => boolean} */
  const couldBe = (element) =>
    isControl(element) ||
    controlWrappedBy(element) !== null ||
    tagOf(element) === sought.tag ||
    (sought.role !== "" && roleOf(element) === sought.role) ||
    ((withText.has(element) || fits(element, "img, svg, canvas, [tabindex], [title]")) &&
      !isInControl(element));
  const candidates = elements.filter((each) => couldBe(each) && (!sought.visible || isRendered(each)));
  if (candidates.length > MOST_CANDIDATES) {
    throw new Error(`The page has more than ${MOST_CANDIDATES} elements to compare.`);
  }
  return [...new Set([...candidates, ...located])];
}
