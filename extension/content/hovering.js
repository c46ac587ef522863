// Finds the hover that brought an element to light, such as an item of a menu. A style sheet does that without
// any event, so the page is looked over for what has appeared, for a while after each stir.

const hovering = (() => {
  // The longest that a menu takes to open, and that looking goes on.
  const OPENING_MS = 1200;
  const SETTLING_MS = 300;
  const LEAST_PAUSE_MS = 120;
  // Looking takes at most about a twentieth of a large page's time.
  const PAUSE_PER_COST = 20;
  const MOST_STAYS = 400;
  const LARGEST_SHARE_OF_THE_HEIGHT = 0.6;
  const SEEN = { visibilityProperty: true, opacityProperty: true };

  /** @typedef {{element: Element, hit: Element, from: number, to: number}} Stay The pointer's time over an element. */
  /** @typedef {{opener: Element, opened: Element | null}} Hover What it opened was not drawn before it. */
  /** @typedef {{at: number, element: Element | null}} LastAction */
  /** @typedef {{after: number, by: number, action: LastAction}} Appearance */

  /** Oldest first, and inner after outer. @type {Stay[]} */
  let stays = [];
  /** @type {WeakMap<Element, Appearance>} */
  const appearances = new WeakMap();
  /** @type {WeakSet<Element>} */
  let shown = new WeakSet();
  /** @type {WeakSet<Element>} */
  let laidOut = new WeakSet();
  /** Those that were there all along, only transparent. @type {WeakSet<Element>} */
  const fadedIn = new WeakSet();
  /** @type {WeakMap<Element, Appearance>} */
  const judged = new WeakMap();
  /** @type {LastAction} */
  let action = { at: 0, element: null };
  let [lookedAt, cost, stirredAt, timer] = [0, 0, 0, 0];

  /** @param {Element} element */
  function isSeen(element) {
    if (!checkVisibility(element, SEEN)) return false;
    const { width, height, right, bottom } = boxOf(element);
    return width > 0 && height > 0 && right + scrollX > 0 && bottom + scrollY > 0;
  }

  function look() {
    const by = performance.now();
    const appearance = { after: lookedAt, by, action };
    const drawn = selectDeep(document, "*").filter((each) =>
      checkVisibility(each, { visibilityProperty: true }),
    );
    const seen = drawn.filter(isSeen);
    endPass();
    for (const each of seen.filter((each) => !shown.has(each))) {
      appearances.set(each, appearance);
      if (laidOut.has(each)) fadedIn.add(each);
    }
    [shown, laidOut] = [new WeakSet(seen), new WeakSet(drawn)];
    lookedAt = performance.now();
    cost = lookedAt - by;
  }

  function stir() {
    stirredAt = performance.now();
    timer ||= setTimeout(lookAgain, Math.max(LEAST_PAUSE_MS, cost * PAUSE_PER_COST));
  }

  function lookAgain() {
    look();
    const pause = Math.max(LEAST_PAUSE_MS, cost * PAUSE_PER_COST);
    timer = lookedAt - stirredAt < OPENING_MS ? setTimeout(lookAgain, pause) : 0;
  }

  /** @param {Element} element */
  const seenSince = (element) => appearances.get(element)?.by ?? 0;

  /** The outermost part that came with the element, or before it. @param {Element} element */
  function newcomerAround(element) {
    const lineage = [element, ...ancestorsOf(element)];
    return lineage.reduce((latest, each) => (seenSince(each) >= seenSince(latest) ? each : latest));
  }

  /** Whether the element is in a layer that hangs from the opener. @type {(element: Element, opener: Element) => boolean} */
  function hangsFrom(element, opener) {
    const { x, y, width, height } = boxOf(opener);
    return layersAround(element, opener).some(
      (layer) =>
        gapBetween(layer, opener) <= FURTHEST_POPUP_PX &&
        !pointerTargets.covers(layer, x + width / 2, y + height / 2) &&
        // The rows of a virtual list float too.
        ![opener, ...ancestorsOf(opener)].some((each) => arePeers(each, layer)),
    );
  }

  /** @type {(one: Element, other: Element) => boolean} */
  const arePeers = (one, other) => parentOf(one) === parentOf(other) && shapeOf(one) === shapeOf(other);

  /** @type {(element: Element, newcomer: Element, appearance: Appearance) => Element | undefined} */
  function openerOf(element, newcomer, { after, by, action: last }) {
    const causes = stays.filter(
      ({ element: each, from, to }) =>
        from > Math.max(last.at, after - OPENING_MS) &&
        from <= by &&
        to >= after &&
        isConnected(each) &&
        seenSince(each) <= after &&
        !isInside(each, newcomer) &&
        boxOf(each).height <= innerHeight * LARGEST_SHARE_OF_THE_HEIGHT,
    );
    const hits = causes
      .filter((each) => each.element === each.hit)
      .map(({ hit }) => pickTargetOf(hit))
      .filter((each) => !isInside(newcomer, each));
    const opener = hits.findLast((each) => hangsFrom(element, each));
    // A list that a click or a key opened may come late, when the pointer is already on its way.
    if (opener) return followsFrom(element, last, opener) ? undefined : opener;
    const holder = causes.findLast(
      ({ element: each }) => isInside(newcomer, each) && shown.has(each) && !fits(each, "html, body"),
    )?.element;
    // A dialog may fade in just after its own wrapper.
    if (!holder || by - seenSince(holder) < SETTLING_MS) return undefined;
    return hits.findLast((each) => isControl(each) && isInside(each, holder)) ?? standInFor(holder, newcomer);
  }

  /**
   * An opener is believed if it is marked as one, or if it came only with that action.
   * @type {(element: Element, last: LastAction, hovered: Element) => boolean}
   */
  const followsFrom = (element, { at, element: actedOn }, hovered) =>
    actedOn !== null &&
    seenSince(hovered) <= at &&
    (hovered === actedOn || !fits(hovered, `[aria-haspopup]:not(${CHOOSERS})`)) &&
    (!isConnected(actedOn) || hangsFrom(element, actedOn));

  /**
   * A row's words now include those that the hover showed, and replay would not know it by them.
   * @type {(holder: Element, newcomer: Element) => Element}
   */
  function standInFor(holder, newcomer) {
    if (fadedIn.has(newcomer)) return holder;
    const parts = selectDeep(holder, "*").filter(
      (each) => isSeen(each) && each !== newcomer && !isInside(each, newcomer) && !isInside(newcomer, each),
    );
    return parts.find((each) => ownWordsOf(each)) ?? parts[0] ?? holder;
  }

  /** @param {Element} element @returns {Hover[]} Outermost first. An appearance is judged once. */
  function openersOf(element) {
    const newcomer = newcomerAround(element);
    const appearance = appearances.get(newcomer);
    if (!appearance || judged.get(newcomer) === appearance) return [];
    judged.set(newcomer, appearance);
    const opener = openerOf(element, newcomer, appearance);
    return opener ? [...openersOf(opener), { opener, opened: fadedIn.has(newcomer) ? null : newcomer }] : [];
  }

  return {
    /** @param {Element} element */
    openersOf(element) {
      look();
      const openers = openersOf(element);
      endPass();
      return openers;
    },
    /** What the pointer's coming opened inside it. Replay looks before the pointer comes. @param {Element} element */
    openedWithin(element) {
      const since = stays.findLast((stay) => stay.element === element)?.from ?? Infinity;
      const isNew = (/** @type {Element} */ each) =>
        seenSince(each) > Math.max(since, action.at, seenSince(element) + SETTLING_MS) && !fadedIn.has(each);
      const opened = selectDeep(element, "*").find((each) => isNew(each) && hangsFrom(each, element));
      endPass();
      return opened ?? null;
    },
    /** What follows a press, a key or a scroll is no hover's doing. @param {Element | null} element */
    noteAction(element) {
      action = { at: performance.now(), element };
    },
    /** @param {AbortSignal} signal Ends it. */
    watch(signal) {
      const changes = new MutationObserver(() => reporting.isOn() && stir());
      changes.observe(document, { subtree: true, childList: true, attributes: true });
      signal.addEventListener("abort", () => {
        changes.disconnect();
        clearTimeout(timer);
        timer = 0;
      });
    },
    listeners: {
      /** @param {PointerEvent} event */
      pointerover(event) {
        const now = performance.now();
        const lineage = event.composedPath().filter((each) => each instanceof Element);
        const open = stays.filter(({ to }) => to === Infinity);
        for (const stay of open) if (!lineage.includes(stay.element)) stay.to = now;
        const entered = lineage.filter((each) => open.every(({ element }) => element !== each)).reverse();
        stays.push(...entered.map((element) => ({ element, hit: lineage[0], from: now, to: Infinity })));
        stays = stays.filter(({ to }, place) => to === Infinity || place >= stays.length - MOST_STAYS);
        if (now - lookedAt >= cost * PAUSE_PER_COST) look();
        stir();
      },
    },
  };
})();
