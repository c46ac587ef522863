// CSS as Playwright runs it: combinators cross into open shadow roots, and never leave the searched element.

/** @typedef {{ within: Scope, scope?: Scope }} CssSearch `scope` is what :scope means, if not `within`. */

/** @type {(compounds: Compound[]) => boolean} */
const namesScope = (compounds) =>
  compounds.some(({ tests }) => tests.some((test) => test.link === "keep_state" && test.state === "scope"));

/** @type {(compounds: Compound[], search: CssSearch) => CssSearch} So that :scope and its siblings can match. */
function widenedFor(compounds, search) {
  const parent = namesScope(compounds) && isElement(search.within) && parentOf(search.within);
  return parent ? { within: parent, scope: search.scope ?? search.within } : search;
}

/** @type {(element: Element, test: Compound["tests"][number], search: CssSearch) => boolean} */
function passesCssTest(element, test, search) {
  if (test.link === "keep_css") {
    const { pseudo_class, alternatives } = test;
    if (pseudo_class === "has") return foundByCss(alternatives, { ...search, within: element }).length > 0;
    const isOne = alternatives.some((each) => endsChain(element, each, widenedFor(each, search)));
    return isOne === (pseudo_class === "is");
  }
  if (test.link === "keep_words" || test.state !== "scope") return isKept(element, test);
  const scope = search.scope ?? search.within;
  return element === (isElement(scope) ? scope : topElementOf(document));
}

/** @type {(element: Element, compounds: Compound[], search: CssSearch) => boolean} */
function endsChain(element, compounds, search) {
  const { combinator, css, tests } = compounds[compounds.length - 1];
  if (element === search.within || !fits(element, css)) return false;
  if (!tests.every((test) => passesCssTest(element, test, search))) return false;
  if (compounds.length === 1) return true;
  const before = compounds.slice(0, -1);
  const step = "+~".includes(combinator) ? previousElementOf : parentOf;
  for (let other = step(element); other && other !== search.within; other = step(other)) {
    if (endsChain(other, before, search)) return true;
    if (">+".includes(combinator)) break;
  }
  return false;
}

/** @type {(alternatives: Compound[][], given: CssSearch) => Element[]} */
function foundByCss(alternatives, given) {
  const found = alternatives.flatMap((compounds) => {
    const search = widenedFor(compounds, given);
    const candidates = selectDeep(search.within, compounds[compounds.length - 1].css);
    return candidates.filter((each) => endsChain(each, compounds, search));
  });
  return alternatives.length > 1 ? inTreeOrder(found) : found;
}
