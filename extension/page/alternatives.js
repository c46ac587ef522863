// Evaluates alternative locators that have no fingerprint, and tells which of them agree on an element.

const MOST_AMBIGUOUS_DESCRIBED = 3;

/** @type {(one: Element, other: Element) => boolean} Whether one is in the other, or is its label. */
function areRelated(one, other) {
  /** @type {(part: Element, whole: Element) => boolean} */
  const belongsTo = (part, whole) => isInside(part, whole) || controlLabelledBy(part) === whole;
  return one === other || belongsTo(one, other) || belongsTo(other, one);
}

/** @type {(locator: Locator, allowHidden: boolean) => readonly Element[]} The visible ones, if there are any. */
function usableMatchesOf(locator, allowHidden) {
  try {
    const all = locateAll(locator);
    const visible = all.filter(isVisible);
    return allowHidden && !visible.length ? all : visible;
  } catch (error) {
    // One alternative that this browser cannot parse leaves the others usable.
    if (error instanceof DOMException && error.name === "SyntaxError") return [];
    throw error;
  }
}

/**
 * The candidates are the elements that some locator singles out; failing that, the first few matches.
 * @param {(Locator | null)[]} locators Null stands for one of another frame.
 * @param {boolean} allowHidden
 */
function compareAlternatives(locators, allowHidden) {
  const matches = locators.map((each) => (each ? usableMatchesOf(each, allowHidden) : []));
  const unique = matches.filter((each) => each.length === 1).flat();
  const candidates = new Set(unique.length ? unique : matches.flat().slice(0, MOST_AMBIGUOUS_DESCRIBED));
  return {
    counts: matches.map((each) => each.length),
    candidates: [...candidates].map((element) => ({
      element,
      matched: matches.map((each) => each.includes(element)),
      reached: matches.map((each) => each.some((match) => areRelated(match, element))),
    })),
  };
}
