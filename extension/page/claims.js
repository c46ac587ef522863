// Reads what a locator may claim of an element, or of those around it. The host decides whether it holds.

const MOST_RELATIVES = 2000;
const WHOLE_PAGE = "html, body, main, [role=main]";

/** @type {(element: Element) => Element[]} Itself and its ancestors, as far as its own row or card. */
function lineageInRecord(element) {
  const lineage = [element, ...ancestorsOf(element)].filter(
    (each) => each === element || !fits(each, WHOLE_PAGE),
  );
  const own = tidy(wholeTextOf(element));
  const record = lineage.findIndex((each) => isItem(each) && tidy(wholeTextOf(each)) !== own);
  return record < 0 ? lineage : lineage.slice(0, record + 1);
}

/**
 * The elements that a claim about a relative may mean. Where its address no longer fits any, only the
 * element's own record is searched: another row's text must not meet the claim.
 * @type {(element: Element, wanted: WantedRelative) => readonly Element[]}
 */
function relativesOf(element, { axis, address, role, isText }) {
  /** @type {(each: Element) => boolean} */
  const isAddressed = (each) => (!address || fits(each, address)) && (!role || roleOf(each) === role);
  /** @type {(root: Element) => Element[]} */
  const under = (root) => [root, ...selectDeep(root, "*")];
  /** @type {(...choices: Element[][]) => Element[]} */
  const firstFilled = (...choices) => choices.find((each) => each.length) ?? [];
  if (axis === "inside") {
    const inside = under(element);
    return firstFilled(inside.slice(1).filter(isAddressed), inside);
  }
  const record = lineageInRecord(element);
  if (axis === "around") {
    const addressed = [...ancestorsOf(element)].filter(isAddressed);
    if (!isText) return firstFilled(addressed, record);
    if (!address && !role) return record;
    const inRecord = addressed.filter((each) => record.includes(each));
    return firstFilled(inRecord, addressed.slice(0, 1), record);
  }
  const outermost = record[record.length - 1];
  const region = isItem(outermost) ? outermost : (parentOf(outermost) ?? outermost);
  const closest = record.find((each) => tidy(wholeTextOf(each)) !== tidy(wholeTextOf(element))) ?? outermost;
  const labels = labelsOf(element);
  let addressed = under(region).filter(isAddressed);
  if (isText && !isItem(region)) {
    // Outside a record, a caption is about what follows it, up to the next one.
    const captions = addressed.filter((each) => !record.includes(each) && tidy(wholeTextOf(each)));
    const before = captions.filter((each) => spanOf(each)[1] <= spanOf(element)[0]);
    addressed = firstFilled(before.slice(-1), captions.slice(0, 1));
  }
  return [...firstFilled(addressed, under(closest)), ...labels];
}

/** @type {(element: Element, what: string, argument: string) => string[]} A test gives one text if it holds. */
function readingsOf(element, what, argument) {
  switch (what) {
    case "text":
      return [wholeTextOf(element)];
    case "own": {
      // Text that a redesign has wrapped in a <span> is still the element's own.
      const nodes = childNodesOf(element).filter(isText);
      return [wholeTextOf(element), ...nodes.map((node) => node.data)];
    }
    case "shown":
      return [element instanceof HTMLElement ? innerTextOf(element) : wholeTextOf(element)];
    case "name":
      return [comparedNameOf(element)];
    case "label":
      return labelTextsOf(element);
    case "role":
      return [roleOf(element)];
    case "attributes":
      return attributeNamesOf(element)
        .filter((name) => name !== "value")
        .map((name) => `${name}=${attributeOf(element, name)}`);
    case "css":
      return (argument === ":visible" ? isRendered(element) : fits(element, argument)) ? [argument] : [];
    case "xpath":
      return byXPath(`self::*[${argument}]`, element).length ? [argument] : [];
    default:
      return [attributeOf(element, what.slice(1))];
  }
}
