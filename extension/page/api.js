// What the extension and the drivers may ask of the page.

/** @type {(element: Element) => Element} What a person means by clicking there. */
function pickTargetOf(element) {
  const lineage = [element, ...ancestorsOf(element)];
  const meant = lineage.find((each) => isControl(each) || tagOf(each) === "label");
  if (meant instanceof HTMLLabelElement) {
    const { control } = meant;
    if (!control) return meant;
    const { width, height } = boxOf(control);
    // Styled checkboxes hide the real one, and then the label is what can be clicked.
    const isClickable = checkVisibility(control, { visibilityProperty: true, opacityProperty: true });
    return isClickable && width > 1 && height > 1 ? control : meant;
  }
  return meant ?? lineage.findLast((each) => tagOf(each) === "svg") ?? element;
}

/** @param {(host: Element) => ShadowRoot | null} shadowRootOf The caller's best way into shadow roots. */
function createPageApi(shadowRootOf) {
  /** @type {WeakMap<Element, ShadowRoot>} Closed roots that a driver has handed over. */
  const lentRoots = new WeakMap();
  /** @type {WeakMap<Element, number>} */
  const refs = new WeakMap();
  /** @type {Map<number, WeakRef<Element>>} */
  const referred = new Map();
  const forgetter = new FinalizationRegistry((/** @type {number} */ number) => referred.delete(number));
  // A random start keeps a ref from one document from naming an element of the next.
  let nextRef = Math.floor(Math.random() * 2 ** 30);

  /** @type {(element: Element) => number} */
  function ref(element) {
    let number = refs.get(element);
    if (number === undefined) {
      number = nextRef++;
      refs.set(element, number);
      referred.set(number, new WeakRef(element));
      forgetter.register(element, number);
    }
    return number;
  }

  /** @type {(number: number) => Element} */
  function element(number) {
    const found = referred.get(number)?.deref();
    if (!(found && isConnected(found))) throw new Error("The element has left the page.");
    return found;
  }

  /** @type {(node: Node) => void} Remembers the closed roots around a node. */
  function lendRoots(node) {
    for (let root = rootOf(node); root instanceof ShadowRoot; root = rootOf(root.host))
      lentRoots.set(root.host, root);
  }

  /** @type {InOnePass} */
  const inOnePass =
    (work) =>
    (...args) => {
      access.shadowRootOf = (host) => openRootOf(host) ?? lentRoots.get(host) ?? shadowRootOf(host);
      try {
        return work(...args);
      } finally {
        endPass();
      }
    };

  /** @type {typeof inOnePass} For every answer that holds text from the page. */
  const masking = (work) => inOnePass((...args) => withoutSecrets(work(...args)));

  return {
    ref,
    element,
    lendRoots,
    ...createReplayApi(ref, element, inOnePass),
    pickTarget: inOnePass(pickTargetOf),
    widgetOf: inOnePass(widgetOf),
    nameOfWidget: inOnePass((/** @type {Widget | null} */ widget) => widget?.name ?? ""),
    describe: masking((/** @type {Element} */ target, /** @type {PageSettings} */ settings) => {
      if (!isConnected(target)) throw new Error("The element has left the page.");
      lendRoots(target);
      return elementFactsOf(target, settings);
    }),
    locate: inOnePass((/** @type {Locator} */ locator) => locateAll(locator).map(ref)),
    lookUp: inOnePass((/** @type {Link[]} */ links) => lookUp(links).map(ref)),
    probe: masking((/** @type {Locator} */ locator, /** @type {PageSettings} */ settings) => {
      const matches = locateAll(locator);
      if (matches.length !== 1) return null;
      watchStillness(matches[0]);
      return { ref: ref(matches[0]), description: descriptionOf(matches[0], settings) };
    }),
    survey: masking(
      (
        /** @type {Sought} */ sought,
        /** @type {Locator[]} */ locators,
        /** @type {PageSettings} */ settings,
      ) => {
        const matches = locators.map(locateAll);
        const { candidates, sample, others } = candidatesFor(
          sought,
          matches.filter((each) => each.length === 1).flat(),
        );
        return {
          matches: matches.map((each) => ({
            count: each.length,
            ref: each.length === 1 ? ref(each[0]) : null,
          })),
          candidates: candidates.map((each) => ({
            ref: ref(each),
            description: descriptionOf(each, settings),
          })),
          sample: sample.map((each) => briefDescriptionOf(each, settings)),
          others,
        };
      },
    ),
    alternatives: masking(
      (
        /** @type {(Locator | null)[]} */ locators,
        /** @type {boolean} */ allowHidden,
        /** @type {PageSettings} */ settings,
      ) => {
        const { counts, candidates } = compareAlternatives(locators, allowHidden);
        return {
          counts,
          candidates: candidates.map(({ element: each, ...verdicts }) => ({
            ref: ref(each),
            description: descriptionOf(each, settings),
            ...verdicts,
          })),
        };
      },
    ),
    controls: masking((/** @type {boolean} */ withEdges) => inventoryOf(ref, withEdges)),
    descriptions: masking((/** @type {number[]} */ numbers, /** @type {PageSettings} */ settings) =>
      // One that has just left the page is still described: a search should not fail for it.
      numbers
        .map((number) => referred.get(number)?.deref())
        .map((each) => each && descriptionOf(each, settings)),
    ),
    pictures: masking(
      (
        /** @type {string} */ text,
        /** @type {[number, number]} */ least,
        /** @type {[number, number]} */ near,
        /** @type {PageSettings} */ settings,
      ) => ({
        pictures: picturesOf(least, near).map((each) => ({
          ref: ref(each),
          description: descriptionOf(each, settings),
        })),
        isOnAControl: isOnAControl(text),
      }),
    ),
    mask: inOnePass((/** @type {unknown} */ value) => withoutSecrets(value, maskedAsStored)),
    conceal: inOnePass(conceal),
    secretsIn: (/** @type {string[]} */ texts) =>
      texts.flatMap((text) =>
        secretSpansIn(text, secretsTyped()).map(({ start, end }) => text.slice(start, end)),
      ),
    reveal: inOnePass((/** @type {number} */ number, /** @type {Edges} */ part) =>
      reveal(element(number), part),
    ),
    isUnderText: inOnePass((/** @type {number} */ number, /** @type {Edges} */ part) =>
      isUnderText(element(number), part),
    ),
    endRevealing,
    prepareForPhoto: inOnePass(prepareForPhoto),
    relatives: inOnePass((/** @type {number} */ number, /** @type {WantedRelative} */ wanted) => {
      const relatives = relativesOf(element(number), wanted);
      if (relatives.length > MOST_RELATIVES) throw new Error("Too many elements stand around it.");
      return relatives.map(ref);
    }),
    readings: inOnePass(
      (/** @type {number[]} */ numbers, /** @type {string} */ what, /** @type {string} */ argument) =>
        numbers.map((number) => readingsOf(element(number), what, argument).map(tidy).filter(Boolean)),
    ),
    frameElements: inOnePass(() =>
      readingOf(document)
        .elements.filter((each) => fits(each, "iframe, frame"))
        .map(ref),
    ),
  };
}
