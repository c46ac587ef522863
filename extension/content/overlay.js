// What Surefoot draws on a page. It is in the page only while there is something to show.

const pageOverlay = (() => {
  const MOST_MATCHES_DRAWN = 200;
  const MATCHES_SHOWN_MS = 4000;
  const ROOM_FOR_TAG = { above: 28, right: 160 };

  /** @param {string} tag */
  const create = (tag) => /** @type {HTMLElement} */ (document.createElementNS(HTML_NAMESPACE, tag));

  /** @param {string} className @param {...(Node | string)} children Strings become text, never markup. */
  function part(className, ...children) {
    const made = create("div");
    made.className = className;
    made.append(...children.flatMap(quotes.isolatedIn));
    return made;
  }

  const boxes = part("boxes");
  const cardSlot = part("card-slot");
  const banner = part("banner");
  const layer = part("layer", boxes, banner, cardSlot);
  layer.popover = "manual";
  const host = create(OVERLAY_TAG);
  const root = host.attachShadow({ mode: "closed" });
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(OVERLAY_STYLES);
  root.adoptedStyleSheets = [sheet];
  root.append(layer);

  /** @typedef {{element: Element, box: HTMLElement}} Mark */
  /** @type {{target: Mark[], matches: Mark[], numbered: Mark[]}} */
  const marks = { target: [], matches: [], numbered: [] };
  const allMarks = () => [...marks.numbered, ...marks.matches, ...marks.target];
  let nextPaint = 0;
  let matchesTimer = 0;
  let numberedTimer = 0;

  /** Keeps the boxes on their elements as the page scrolls and moves. */
  function follow() {
    cancelAnimationFrame(nextPaint);
    const places = allMarks().map(({ element, box }) => ({
      box,
      rect: boxOf(element),
    }));
    for (const { box, rect } of places) {
      box.hidden = rect.width === 0 && rect.height === 0;
      box.style.cssText = `left:${rect.x}px;top:${rect.y}px;width:${rect.width}px;height:${rect.height}px`;
      box.classList.toggle("high", rect.y < ROOM_FOR_TAG.above);
      box.classList.toggle("far", rect.x > innerWidth - ROOM_FOR_TAG.right);
    }
    // A page that renders its whole document again takes the overlay out.
    if (places.length > 0) nextPaint = requestAnimationFrame(() => (host.isConnected ? follow() : redraw()));
  }

  function redraw() {
    boxes.replaceChildren(...allMarks().map(({ box }) => box));
    if ([boxes, banner, cardSlot].some((each) => each.hasChildNodes())) {
      if (!host.isConnected) document.documentElement.append(host);
      // The top layer stacks in order of entry, so entering again rises above a newer modal dialog.
      layer.togglePopover(false);
      layer.showPopover();
    } else {
      host.remove();
    }
    follow();
  }

  /** @param {Element[]} elements */
  function markMatches(elements) {
    marks.matches = elements.map((element) => ({ element, box: part("box match") }));
    redraw();
  }

  /** @param {(Element | null)[]} elements Null keeps the number of one that has gone. */
  function showNumbered(elements, current = 0) {
    clearTimeout(numberedTimer);
    bringIntoView(elements[current]);
    marks.numbered = elements.flatMap((element, place) => {
      const box = part("box numbered", part("tag", String(place + 1)));
      box.classList.toggle("current", place === current);
      return element ? [{ element, box }] : [];
    });
    redraw();
  }

  return {
    part,
    showNumbered,
    /** They stay a moment, because the popup may have covered them. */
    fadeNumbered() {
      clearTimeout(numberedTimer);
      numberedTimer = setTimeout(() => showNumbered([]), MATCHES_SHOWN_MS);
    },
    /** @param {Element | null} element @param {string} [caption] */
    showTarget(element, caption = "") {
      marks.target = element ? [{ element, box: part("box target", part("tag", caption)) }] : [];
      redraw();
    },
    /** @param {Element[]} elements */
    showMatches(elements) {
      const visible = elements.filter((each) => Element.prototype.getClientRects.call(each).length > 0);
      bringIntoView(visible[0]);
      markMatches(visible.slice(0, MOST_MATCHES_DRAWN));
      clearTimeout(matchesTimer);
      matchesTimer = setTimeout(() => markMatches([]), MATCHES_SHOWN_MS);
    },
    /** @param {string} text Empty for none. */
    showBanner(text) {
      banner.textContent = text;
      redraw();
    },
    /** @param {HTMLElement | null} card */
    showCard(card) {
      cardSlot.replaceChildren(...(card ? [card] : []));
      redraw();
    },
  };
})();
