// Evaluates locators. Counting at capture and looking up later both come through here.
//
// Queries reach into open shadow roots, as Playwright's do. A `shallow` locator stays in its root, as Selenium's do.

/** @type {(text: string) => string} */
const inLowerCase = (text) => text.toLowerCase();
/** @type {(text: string) => string} How Playwright folds names, but no other text. It makes "ß" equal "ss". */
const inUpperCase = (text) => text.toUpperCase();

/** @type {(query: { exact?: boolean }, wanted: string, fold?: typeof inLowerCase) => (text: string) => boolean} */
function textTest({ exact = true }, wanted, fold = inLowerCase) {
  const folded = fold(wanted);
  return exact ? (text) => text === wanted : (text) => fold(text).includes(folded);
}

/** @type {(elements: Element[], scope: Scope) => Element[]} A root's own elements come before those of roots in it. */
function inSearchOrder(elements, scope) {
  if (elements.length < 2 || rootsUnder(scope).length < 2) return elements;
  const byRoot = Map.groupBy(elements, (each) => rootOf(each));
  return rootsUnder(scope).flatMap((root) => byRoot.get(rootOf(root)) ?? []);
}

/** @type {(name: string, value: string) => string} */
const attributeSelector = (name, value) => `[${CSS.escape(name)}="${CSS.escape(value)}"]`;

/** @type {(query: Extract<Query, { by: "markup" }>) => string} */
function markupSelector({ tag = "*", id, classes = [], attributes = [] }) {
  const classPart = classes.map((name) => `.${CSS.escape(name)}`).join("");
  const attributePart = attributes.map(([name, value]) => attributeSelector(name, value)).join("");
  return tag + (id ? `#${CSS.escape(id)}` : "") + classPart + attributePart;
}

const bearersOf = perPass((/** @type {string} */ role) =>
  remembering((/** @type {Scope} */ scope) =>
    selectDeep(scope, `[role], ${TAGS_BY_ROLE.get(role) ?? "[role]"}`).filter(
      (each) => roleOf(each) === role,
    ),
  ),
);

/** @type {(query: Extract<Query, { by: "role" }>, scope: Scope) => Element[]} */
function withRole(query, scope) {
  const { role, name, exact = true } = query;
  const peers = bearersOf(role)(scope);
  if (name === undefined) return peers;
  const wanted = tidy(name);
  const isWanted = textTest(query, wanted, inUpperCase);
  return peers.filter((each) => (!exact || couldBeNamed(each, wanted)) && isWanted(comparedNameOf(each)));
}

/**
 * Whether the query may match one more element, depending on the value of a field in that element's name.
 * Values are never read, so such a query cannot be counted.
 * @type {(query: Query, scope: Scope) => boolean}
 */
function hangsOnAValue(query, scope) {
  if (query.by !== "role" || query.name === undefined) return false;
  const { role, exact = true } = query;
  const wanted = tidy(query.name);
  const isWanted = textTest(query, wanted, inUpperCase);
  return bearersOf(role)(scope).some((each) => {
    if (exact && !couldBeNamed(each, wanted)) return false;
    const name = comparedNameOf(each);
    if (!name.includes(FIELD_VALUE) || isWanted(name) || !isExposed(each)) return false;
    const parts = name.split(FIELD_VALUE).map(tidy);
    return !exact || (wanted.startsWith(parts[0]) && wanted.endsWith(parts[parts.length - 1]));
  });
}

/** The elements in which each tidied piece of text stands. */
const ownersByText = perPass((/** @type {Document} */ page) =>
  Map.groupBy(readingOf(page).pieces, ({ raw }) => (raw.length > LONGEST_TEXT * 100 ? "" : tidy(raw))),
);

/** @type {(wanted: string) => Element[]} The innermost elements whose whole text is this. */
const holdersOfText = perPass((wanted) => {
  const holders = new Set();
  // Such an element begins with a piece that the text begins with.
  for (let length = 1; length <= wanted.length; length++) {
    for (const { owner } of ownersByText(document).get(wanted.slice(0, length)) ?? []) {
      /** @type {Element | null} */
      let element = owner;
      while (element && tidy(wholeTextOf(element)).length < wanted.length) element = parentOf(element);
      if (element && tidy(wholeTextOf(element)) === wanted) holders.add(element);
    }
  }
  return [...holders].sort((one, other) => spanOf(one)[0] - spanOf(other)[0]);
});

/** @type {(query: Extract<Query, { by: "text" }>, scope: Scope) => Element[]} */
function withText(query, scope) {
  const wanted = tidy(query.text);
  const isWanted = textTest(query, wanted);
  /** @type {(node: ParentNode | null) => boolean} */
  const hasIt = (node) => node !== null && isWanted(tidy(wholeTextOf(node)));
  const found = (query.exact ?? true) ? holdersIn(scope, wanted) : innermostIn(scope, hasIt);
  if (rootsUnder(scope).length === 1) return found;
  // Text that stands directly in a shadow root belongs to no element.
  return inSearchOrder(
    found.filter((each) => !hasIt(openRootOf(each))),
    scope,
  );
}

/** @type {(scope: Scope, wanted: string) => Element[]} */
function holdersIn(scope, wanted) {
  const reachable = new Set(rootsUnder(scope).map((each) => rootOf(each)));
  return holdersOfText(wanted).filter(
    (each) => (each === scope || isInside(each, scope)) && reachable.has(rootOf(each)),
  );
}

/** @type {(scope: Scope, test: (element: Element) => boolean) => Element[]} Those that pass, with no child that does. */
function innermostIn(scope, test) {
  /** @type {Element[]} */
  const innermost = [];
  /** @type {(elements: Element[]) => boolean} Whether any of them passes. */
  const search = (elements) => {
    const before = innermost.length;
    for (const each of elements) {
      if (test(each) && !search(reachableChildrenOf(each, scope))) innermost.push(each);
    }
    return innermost.length > before;
  };
  // A closed root's text is no part of its host's.
  const isOpen = isElement(scope) && access.shadowRootOf(scope) === openRootOf(scope);
  search(isOpen ? [scope] : reachableChildrenOf(scope, scope));
  return innermost;
}

/** @type {(parent: Scope, scope: Scope) => Element[]} Its children, then those of its shadow root. */
function reachableChildrenOf(parent, scope) {
  const shadow = isElement(parent) && (parent === scope ? access.shadowRootOf(parent) : openRootOf(parent));
  return shadow ? [...childrenOf(parent), ...childrenOf(shadow)] : childrenOf(parent);
}

/** @type {(element: Element, wording: { text: string, exact?: boolean }) => boolean} */
function hasXPathText(element, { text, exact = true }) {
  const whole = xpathTidy(textContentOf(element));
  return exact ? whole === text : whole.includes(text);
}

/** @type {(query: Extract<Query, { by: "tag_text" }>, scope: Scope) => Element[]} The owners of such a text node. */
function withTextNode({ text }, scope) {
  const owners = (ownersByText(document).get(tidy(text)) ?? [])
    .filter(({ raw, owner }) => contains(scope, owner) && owner !== scope && xpathTidy(raw) === text)
    .map(({ owner }) => owner)
    .filter((owner) => tagOf(owner) !== "input");
  // XPath also reads the title, which no other query does.
  const title = scope === document ? allFitting(document, "head > title") : [];
  return [...title.filter((each) => hasXPathText(each, { text })), ...new Set(owners)];
}

/** @type {(query: Extract<Query, { by: "label_target" }>, scope: Scope) => Element[]} */
function labelTargets(query, scope) {
  const { tag, wrapped } = query;
  const labels = allFitting(wrapped ? scope : document, "label").filter((label) =>
    hasXPathText(label, query),
  );
  if (wrapped) return [...new Set(labels.flatMap((label) => allFitting(label, tag)))];
  const ids = new Set(labels.map((label) => label.getAttribute("for")));
  return allFitting(scope, `${tag}[id]`).filter((each) => ids.has(attributeOf(each, "id")));
}

/** @type {(scope: Scope) => string} A selector for all that may have a label. Custom elements can be controls. */
const labelledIn = perPass((scope) => {
  const controls = rootsUnder(scope).flatMap((root) => [...labelsByControl(rootOf(root)).keys()]);
  const tags = new Set(controls.filter((each) => each !== null).map(tagOf));
  return [EXPLICITLY_NAMED, ...tags.values().map(CSS.escape)].join();
});

/** @type {(query: Extract<Query, { by: "path" }>, scope: Scope) => Element[]} */
function alongPath({ steps, syntax }, scope) {
  /** @type {(child: Element, step: [string, number]) => boolean} */
  const isStep = (child, [tag, place]) => {
    if (tag === "*")
      return !place || childrenOf(/** @type {ParentNode} */ (parentNodeOf(child)))[place - 1] === child;
    const [childTag, childPlace] = stepTo(child);
    return childTag === tag && (!place || place === (childPlace || 1));
  };
  let reached = [scope];
  for (const step of steps) {
    reached = reached.flatMap((parent) =>
      (syntax === "xpath" ? childrenOf(parent) : reachableChildrenOf(parent, scope)).filter((child) =>
        isStep(child, step),
      ),
    );
  }
  return inSearchOrder(/** @type {Element[]} */ (reached), scope);
}

/** @type {(expression: string, scope: Scope) => Element[]} */
function byXPath(expression, scope) {
  const found = evaluateXPath(document, expression, scope, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
  const nodes = Array.from(
    { length: found.snapshotLength },
    (_, index) => /** @type {Node} */ (found.snapshotItem(index)),
  );
  return nodes.filter(isElement);
}

/** @type {(query: Query, scope: Scope) => readonly Element[]} Before `holding` and `nth`, and hidden ones too. */
function unfiltered(query, scope) {
  switch (query.by) {
    case "role":
      return withRole(query, scope);
    case "text":
      return withText(query, scope);
    case "label": {
      const isWanted = textTest(query, tidy(query.text));
      return selectDeep(scope, labelledIn(scope)).filter((each) => labelTextsOf(each).some(isWanted));
    }
    case "caption": {
      const isWanted = textTest(query, query.text);
      return selectDeep(scope, `[${query.attribute}]`).filter((each) =>
        isWanted(attributeOf(each, query.attribute)),
      );
    }
    case "test_id":
      return selectDeep(scope, attributeSelector(query.attribute ?? "data-testid", query.value));
    case "markup":
      return selectDeep(scope, markupSelector(query));
    case "tag_text":
      if (query.tag === "*") return withTextNode(query, scope);
      return allFitting(scope, query.tag).filter(
        (each) => namespaceOf(each) === HTML_NAMESPACE && hasXPathText(each, query),
      );
    case "label_target":
      return labelTargets(query, scope);
    case "path":
      return alongPath(query, scope);
    case "css":
      return selectDeep(scope, query.selector);
    case "xpath":
      return byXPath(query.expression, scope);
    case "point": {
      const element = elementAt(document, query.x - scrollX, query.y - scrollY);
      return element ? [element] : [];
    }
  }
}

/** @type {(query: Query) => boolean} Whether a search from further out may miss what it finds. */
const dependsOnItsStart = (query) => query.nth !== undefined || ["css", "path", "xpath"].includes(query.by);

/** @type {(query: Query, scopes: readonly Scope[]) => readonly Element[]} */
function matchesOf(query, scopes) {
  const { holding, nth } = query;
  let matches =
    scopes.length === 1
      ? unfiltered(query, scopes[0])
      : [...new Set(scopes.flatMap((scope) => unfiltered(query, scope)))];
  if (holding && dependsOnItsStart(holding)) {
    matches = matches.filter((each) => matchesOf(holding, [each]).length > 0);
  } else if (holding) {
    // Searching once and climbing is far cheaper than searching inside every match.
    const held = matchesOf(holding, scopes);
    const mayBeOwn = holding.by === "text" || (holding.by === "tag_text" && holding.tag === "*");
    const holders = new Set(held.flatMap((each) => [...ancestorsOf(each), ...(mayBeOwn ? [each] : [])]));
    matches = matches.filter((each) => holders.has(each));
  }
  if (query.by === "role") matches = matches.filter(isExposed);
  return nth === undefined ? matches : matches.slice(nth).slice(0, 1);
}

/** @type {(locator: Locator) => readonly Element[]} */
function locateAll({ hosts = [], scope = [], target, shallow = false }) {
  /** @type {readonly Scope[]} */
  let scopes = [document];
  /** @type {readonly Scope[]} What Selenium has entered. */
  let entered = scopes;
  for (const [depth, query] of [...hosts, ...scope, target].entries()) {
    scopes = matchesOf(query, scopes);
    if (shallow) scopes = scopes.filter((each) => entered.includes(hostOf(each) ?? document));
    if (depth < hosts.length) entered = scopes;
  }
  return /** @type {readonly Element[]} */ (scopes);
}
