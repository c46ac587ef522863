// The one message that describes an element: its facts, counted, with its anchors and look-alikes.

const MOST_OF_EACH = 4;
const MOST_CHECKED_FOR_HIDING = 20;

/** Queries that test each element by itself, so that a scope only leaves matches out. */
const SCOPE_FREE = setOf("role label text caption test_id markup tag_text");

/** @type {(anchor: Element, query: Query, matches: readonly Element[], scope: Scope) => number} */
function countWithin(anchor, query, matches, scope) {
  // Filtering the known matches is much cheaper than searching a large table again.
  if (!SCOPE_FREE.has(query.by) || rootsUnder(scope).length > 1) return matchesOf(query, [anchor]).length;
  // Only a text is also sought in the scope itself.
  return matches.filter((each) => (each === anchor ? query.by === "text" : contains(anchor, each))).length;
}

/**
 * @param {Proposal} proposal
 * @param {Element} element
 * @param {Scope} scope
 * @param {Element[]} anchors
 * @returns {Fact | undefined} Nothing, if the query does not match the element after all, or cannot be counted.
 */
function counted({ query, standIn }, element, scope, anchors) {
  const matches = matchesOf(query, [scope]);
  if (!matches.includes(element) || hangsOnAValue(query, scope)) return undefined;
  // Only a slotted child and a shadow child of one host can share a path.
  if (query.by === "path" && matches.length > 1) {
    return {
      query: { ...query, nth: matches.indexOf(element) },
      count: 1,
      within: [],
      hidden: 0,
      in_other_roots: 0,
    };
  }
  return {
    query,
    count: matches.length,
    within: query.by === "path" ? [] : anchors.map((anchor) => countWithin(anchor, query, matches, scope)),
    hidden: matches.slice(0, MOST_CHECKED_FOR_HIDING).filter((each) => each !== element && !isRendered(each))
      .length,
    in_other_roots: openRootsIn(document).length
      ? matches.filter((each) => rootOf(each) !== rootOf(element)).length
      : 0,
    stand_in: standIn && counted({ query: standIn }, element, scope, anchors),
  };
}

/** @type {(proposals: Proposal[], element: Element, scope: Scope, anchors?: Element[]) => Fact[]} */
function factsFrom(proposals, element, scope, anchors = []) {
  return proposals.flatMap((proposal) => counted(proposal, element, scope, anchors) ?? []);
}

/** @type {(element: Element, settings: PageSettings) => ElementFacts["hosts"]} */
function hostFactsOf(element, settings) {
  const host = hostOf(element);
  if (!host) return [];
  const scope = hostOf(host) ?? document;
  const facts = factsFrom(proposalsFor(host, scope, settings), host, scope);
  return [...hostFactsOf(host, settings), { facts, closed: !openRootOf(host) }];
}

/** @type {(element: Element) => string} */
const readsOf = (element) =>
  (ownWordsOf(element) || excerpt(nameOf(element)) || attributeOf(element, "title")).toLowerCase();

/** @type {(element: Element) => Element[]} The nearest that read the same, that share a word, and of its kind. */
function lookAlikesOf(element) {
  const { elements, pieces } = readingOf(document);
  const role = roleOf(element);
  const reads = readsOf(element);
  const words = reads.match(/\p{L}{3,}/gu) ?? [];
  const iconOf = (/** @type {Element} */ each) => iconsOf(each).flatMap(iconMarksOf).join();
  /** @type {(other: Element) => boolean} */
  const isPeer = (other) => (role ? roleOf(other) === role : shapeOf(other) === shapeOf(element));
  // A text may be taken for any other that reads the same, whatever its markup.
  const echoing = reads && !isControl(element) ? pieces.filter(({ raw }) => raw.includes(reads)) : [];
  const echoes = new Set(echoing.map(({ owner }) => owner));
  /** @type {(other: Element) => boolean} */
  const isOfItsKind = (other) =>
    isControl(element)
      ? isControl(other)
      : echoes.has(other) && !isControl(other) && readsOf(other) === reads;
  /** @type {Element[][]} */
  const [twins, namesakes, peers] = [[], [], []];
  const place = elements.indexOf(element);
  for (let distance = 1; distance < elements.length && twins.length < MOST_OF_EACH; distance++) {
    for (const other of [elements[place - distance], elements[place + distance]]) {
      if (!other || !(isPeer(other) || isOfItsKind(other)) || !isRendered(other)) continue;
      if (isInside(other, element) || isInside(element, other)) continue;
      const theirs = readsOf(other);
      if (theirs === reads && (reads || (isPeer(other) && iconOf(other) === iconOf(element))))
        twins.push(other);
      else if (isPeer(other) && peers.length < MOST_OF_EACH) peers.push(other);
      else if (words.some((word) => theirs.includes(word))) namesakes.push(other);
    }
  }
  const likest = likestTwin(element, twins);
  if (likest && likest !== element && !twins.includes(likest) && isRendered(likest)) twins.unshift(likest);
  return [twins, namesakes, peers].flatMap((kind) => kind.slice(0, MOST_OF_EACH));
}

/** @type {(element: Element, settings: PageSettings) => ElementFacts} */
function elementFactsOf(element, settings) {
  const scope = hostOf(element) ?? document;
  const anchors = anchorsOf(element, settings);
  return {
    facts: factsFrom(proposalsFor(element, scope, settings), element, scope, anchors),
    anchors: anchors.map((anchor) => ({
      facts: [
        ...factsFrom(anchorProposals(anchor, element, scope, settings), anchor, scope),
        ...captionFacts(anchor, element, scope),
      ],
      path: counted({ query: { by: "path", steps: stepsFrom(element, anchor) } }, element, anchor, []),
    })),
    hosts: hostFactsOf(element, settings),
    fingerprint: {
      element: descriptionOf(element, settings),
      look_alikes: lookAlikesOf(element).map((other) => descriptionOf(other, settings)),
    },
  };
}
