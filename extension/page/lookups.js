// Runs a test's own look-up link by link, with the matches and the order that its tool gives.

const HANGS_ON_A_VALUE =
  "Surefoot cannot count this: such names include what fields hold, which it never reads. Filter by text instead.";
const NATIVELY_DISABLED = ":is(button, input, optgroup, option, select, textarea):disabled";
const ROLES_THAT_ARIA_DISABLES = setOf(`application button checkbox columnheader combobox grid gridcell group
  link listbox menu menubar menuitem menuitemcheckbox menuitemradio option radio radiogroup row rowheader
  scrollbar searchbox separator slider spinbutton switch tab tablist textbox toolbar tree treegrid treeitem`);

/** @type {(words: Words) => (raw: string) => boolean} */
const wordsTestOf = perPass((/** @type {Words} */ { text, fit, flags }) => {
  if (fit === "pattern") {
    const pattern = new RegExp(text, flags);
    return (/** @type {string} */ raw) => raw.search(pattern) >= 0;
  }
  const isWanted = textTest({ exact: fit !== "part" }, tidy(text));
  return (/** @type {string} */ raw) => isWanted(tidy(raw));
});

/** @type {(element: Element) => string[]} The stretches of text between its child elements. */
function ownTextRunsOf(element) {
  if (fits(element, BUTTON_INPUTS)) return [wholeTextOf(element)];
  const runs = [""];
  for (const child of childNodesOf(element)) {
    if (isText(child)) runs[runs.length - 1] += child.data;
    else if (isElement(child)) runs.push("");
  }
  return runs.some(Boolean) ? runs.filter(Boolean) : [""];
}

/** @type {(element: Element, words: Words) => boolean} */
function hasWords(element, words) {
  if (isTextless(element) || closestFitting(element, "head")) return false;
  return (words.fit === "own" ? ownTextRunsOf(element) : [wholeTextOf(element)]).some(wordsTestOf(words));
}

/** @type {(element: Element, words: Words) => boolean} */
function isInnermostWith(element, words) {
  if (!hasWords(element, words)) return false;
  const inner = [...childrenOf(element), openRootOf(element)];
  return words.fit === "own" || !inner.some((each) => each && wordsTestOf(words)(wholeTextOf(each)));
}

/** @type {(element: Element) => string[]} With their white space, which a pattern sees. */
function rawLabelsOf(element) {
  const referred = referredTo(element, "aria-labelledby");
  const stated = attributeOf(element, "aria-label");
  if (!referred.length && stated.trim()) return [stated];
  return (referred.length ? referred : labelsOf(element)).map((label) => wholeTextOf(label));
}

/** @type {(link: LinkOf<"find_words">, scope: Scope) => Element[]} */
function withWords({ source, words }, scope) {
  const inside = selectDeep(scope, "*");
  if (source === "text") {
    return [...(isElement(scope) ? [scope] : []), ...inside].filter((each) => isInnermostWith(each, words));
  }
  /** @type {(element: Element) => string[]} */
  const attribute = (element) => (hasAttribute(element, source) ? [attributeOf(element, source)] : []);
  return inside.filter((each) =>
    (source === "label" ? rawLabelsOf : attribute)(each).some(wordsTestOf(words)),
  );
}

/** @type {(node: Node) => boolean} Playwright's sense of visible. */
function hasVisibleBox(node) {
  const range = new Range();
  if (isText(node)) range.selectNode(node);
  else if (!isElement(node)) return false;
  else if (styleOf(node).display === "contents") return childNodesOf(node).some(hasVisibleBox);
  else if (!checkVisibility(node, { visibilityProperty: true })) return false;
  const { width, height } = isElement(node) ? boxOf(node) : range.getBoundingClientRect();
  return width > 0 && height > 0;
}

/** @type {(element: Element, state: string) => boolean | "mixed" | undefined} */
function statedAs(element, state) {
  const value = attributeOf(element, `aria-${state}`).toLowerCase();
  if (value === "mixed") return value;
  return value === "true" || value === "false" ? value === "true" : undefined;
}

/** @type {Record<string, (element: Element) => unknown>} */
const STATE_READERS = {
  visible: hasVisibleBox,
  checked(element) {
    if (!(element instanceof HTMLInputElement && fits(element, NATIVE_TOGGLES)))
      return statedAs(element, "checked") ?? false;
    return element.indeterminate ? "mixed" : element.checked;
  },
  disabled(element) {
    if (fits(element, NATIVELY_DISABLED)) return true;
    const stated = [element, ...ancestorsOf(element)].map((each) => statedAs(each, "disabled"));
    return (
      ROLES_THAT_ARIA_DISABLES.has(roleOf(element)) && stated.find((each) => each !== undefined) === true
    );
  },
  expanded: (element) =>
    element instanceof HTMLDetailsElement ? element.open : statedAs(element, "expanded"),
  level: (element) => Number(/^h([1-6])$/.exec(tagOf(element))?.[1] ?? attributeOf(element, "aria-level")),
  pressed: (element) => statedAs(element, "pressed") ?? false,
  selected: (element) =>
    element instanceof HTMLOptionElement ? element.selected : statedAs(element, "selected") === true,
};

/** @type {(element: Element, link: LinkOf<"keep_words" | "keep_state">) => boolean} */
function isKept(element, link) {
  if (link.link === "keep_state") return STATE_READERS[link.state](element) === link.value;
  if (link.source === "name") {
    if (comparedNameOf(element).includes(FIELD_VALUE)) throw new Error(HANGS_ON_A_VALUE);
    return wordsTestOf(link.words)(comparedNameOf(element));
  }
  return (link.source === "text" ? hasWords : isInnermostWith)(element, link.words) === link.wanted;
}

/** @type {(elements: Iterable<Element>) => Element[]} A host's children come before its shadow root's. */
function inTreeOrder(elements) {
  const wanted = new Set(elements);
  const onTheWay = new Set([...wanted].flatMap((each) => [each, ...ancestorsOf(each)]));
  /** @type {(parent: ParentNode) => Element[]} */
  function below(parent) {
    const root = isElement(parent) && openRootOf(parent);
    return [...childrenOf(parent), ...(root ? childrenOf(root) : [])]
      .filter((child) => onTheWay.has(child))
      .flatMap((child) => [...(wanted.has(child) ? [child] : []), ...below(child)]);
  }
  return below(document);
}

/** @type {(link: LinkOf<"find">, scope: Scope) => readonly Element[]} */
function foundByQuery({ query, with_hidden }, scope) {
  // Inside an element, Playwright reads an absolute XPath as a relative one.
  if (query.by === "xpath" && isElement(scope)) return byXPath(query.expression.replace(/^\//, "./"), scope);
  if (hangsOnAValue(query, scope)) throw new Error(HANGS_ON_A_VALUE);
  return with_hidden ? unfiltered(query, scope) : matchesOf(query, [scope]);
}

/** @type {(link: LinkOf<"find_in_selenium">, scope: Scope | ShadowRoot) => (Element | ShadowRoot)[]} */
function foundBySelenium({ by, value }, scope) {
  if (by === "css") return allFitting(scope, value);
  if (by === "shadow_root") return [isElement(scope) && access.shadowRootOf(scope)].filter((each) => !!each);
  if (by === "xpath") {
    if (scope instanceof ShadowRoot) throw new Error("Selenium takes no XPath in a shadow root. Use CSS.");
    const all = evaluateXPath(document, value, scope, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
    const elements = byXPath(value, scope);
    if (elements.length === all.snapshotLength) return elements;
    throw new Error("Selenium refuses an XPath that gives text or attributes. End it at an element.");
  }
  return allFitting(scope, "a").filter((link) => {
    const isShown = checkVisibility(link, { visibilityProperty: true, opacityProperty: true });
    const shown = isShown ? drawnTextOf(link).replaceAll("\u00a0", " ").trim() : "";
    return by === "link_text" ? shown === value : shown.includes(value);
  });
}

/** @type {(link: Link, scopes: any[], start: Scope) => any[]} Only Selenium's links stop at a shadow root. */
function afterLink(link, scopes, start) {
  switch (link.link) {
    case "find":
      return scopes.flatMap((scope) => foundByQuery(link, scope));
    case "find_words":
      return scopes.flatMap((scope) => withWords(link, scope));
    case "find_css":
      return scopes.flatMap((scope) => foundByCss(link.alternatives, { within: scope }));
    case "find_in_selenium":
      return scopes.flatMap((scope) => foundBySelenium(link, scope));
    case "keep_words":
    case "keep_state":
      return scopes.filter((each) => isElement(each) && isKept(each, link));
    case "keep_holders":
      return scopes.filter((each) => followLinks(link.links, each).length > 0 === link.wanted);
    case "nth":
      return [scopes.at(link.place)].filter(Boolean);
    case "combine": {
      const others = followLinks(link.links, start);
      if (link.how === "or") return inTreeOrder([...scopes, ...others]);
      return [...new Set(others).intersection(new Set(scopes))];
    }
  }
}

/** @type {(links: Link[], start: Scope) => Element[]} */
function followLinks(links, start) {
  /** @type {any[]} */
  let reached = [start];
  for (const link of links) reached = [...new Set(afterLink(link, reached, start))];
  return reached.filter((each) => isElement(each) && tagOf(each) !== OVERLAY_TAG);
}

/** @type {(links: Link[]) => Element[]} The browser's refusals become sentences. */
function lookUp(links) {
  try {
    return followLinks(links, document);
  } catch (error) {
    if (error instanceof SyntaxError) {
      throw new Error("The regular expression is not valid JavaScript, which is how Playwright runs it.");
    }
    if (!(error instanceof DOMException || error instanceof TypeError)) throw error;
    const hint = "Only Playwright knows :has-text() and :visible, and an XPath must give elements.";
    throw new Error(`The browser refuses this selector. ${hint}`);
  }
}
