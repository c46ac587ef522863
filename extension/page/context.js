// The words that say what an element is about: its row, column, headings, tab, dialog and the text nearby.

const NAMED_BOXES = "[role=group], [role=radiogroup], [role=tabpanel], [role=region], section, form";
const LONGEST_TITLE = 48;
const MOST_OF_A_KIND = { row: 12, column: 1, heading: 4, title: 5, label: 2, dialog: 6, note: 6 };

/** @type {(child: Element, parent: Element) => Mention[]} What the parent's other children say about this one. */
function mentionsBeside(child, parent) {
  /** @type {(kind: Mention[0], texts: string[]) => Mention[]} */
  const as = (kind, texts) => texts.map((text) => [kind, text, ""]);
  const notes = notesBeside(child, parent);
  // What a box begins with is its title, whatever its tag. A list of terms has none.
  const [start] = spanOf(parent);
  const first = shownPieces(start, Math.max(spanOf(child)[0], start)).next().value?.text ?? "";
  const title = first && !fits(parent, "dl") ? (notes.find((text) => text.startsWith(first)) ?? "") : "";
  const isTitle = title.length <= LONGEST_TITLE && !/[.!。]$/.test(title);
  return [
    ...as("heading", (outlineIn(parent).get(child) ?? []).map(ownWordsOf)),
    ...as("heading", fits(parent, DIALOGS) ? [excerpt(nameOf(parent))] : []),
    ...as("title", isTitle ? [title] : []),
    ...as("label", fits(parent, NAMED_BOXES) ? [excerpt(nameOf(parent))] : []),
    ...as("title", isListed(child) ? [] : whereaboutsBefore(child)),
    ...as(isInDialog(child) ? "dialog" : "note", notes),
  ];
}

/** @type {(mentions: Mention[]) => Mention[]} Each text once, and only the nearest of each kind. */
function fewest(mentions) {
  const room = { ...MOST_OF_A_KIND };
  const seen = new Set([""]);
  return mentions.filter(([kind, text]) => {
    const key = kind === "heading" && text ? `#${text}` : text;
    if (kind !== "row" && kind !== "column" && seen.has(key)) return false;
    seen.add(key).add(text);
    return room[kind]-- > 0;
  });
}

/** @type {(element: Element) => Mention[]} From its siblings outwards. A menu or side bar is about no page. */
const mentionsOver = perPass((element) => {
  const parent = parentOf(element);
  if (!parent || FRAME_OF_THE_PAGE.has(roleOf(element))) return [];
  const beside = mentionsBeside(element, parent);
  const all = [...beside, ...mentionsOver(parent)];
  return fewest(
    fits(element, DIALOGS) && !isInDialog(element) ? all.filter(([kind]) => kind !== "note") : all,
  );
});

/** The control that opened a menu. A row's menu is often drawn far from the row. */
const openerOf = perPass((/** @type {Element} */ menu) => {
  const open = selectDeep(document, "[aria-haspopup][aria-expanded=true]");
  const opener = referredTo(menu, "aria-labelledby").find(isControl) ?? (open.length === 1 ? open[0] : null);
  return opener && !isInside(menu, parentOf(opener) ?? opener) ? opener : null;
});

/** @type {(element: Element) => string} A checksum of what is drawn, with no name, on a control without text. */
function paintOf(element) {
  if (pieceCountOf(element) || !isControl(element) || fits(element, FORM_FIELDS)) return "";
  const drawn = firstElementIn(element) ?? element;
  const { backgroundImage, maskImage, backgroundPosition } = styleOf(drawn);
  const paints = [
    getComputedStyle(drawn, "::before").content.replace(/^(none|normal|"")$/, ""),
    element instanceof HTMLElement ? inlineStyleOf(element).backgroundColor : "",
    attributeOf(drawn, "src").match(/^data:.*/s)?.[0],
    // A picture's folder and hash differ between builds.
    ...[backgroundImage, maskImage].map((image) =>
      image.startsWith("url")
        ? image.replace(/^url\("(?!data:).*\/([^.?#]*).*/, "$1") + backgroundPosition
        : "",
    ),
  ].join("");
  return paints && checksum(paints);
}

/** @type {(element: Element) => Context} */
function contextOf(element) {
  const menu = closestFitting(element, "[role=menu]");
  const row = rowMentionsOf((menu && openerOf(menu)) ?? element);
  const mentions = fewest([...row, ...mentionsOver(element)]);
  const headings = mentions.filter(([kind]) => kind === "heading").map(([, text]) => text);
  return {
    mentions: [...mentions, ...pageHeadingOver(element).filter(([, text]) => !headings.includes(text))],
    in_dialog: isInDialog(element),
    paint: paintOf(element),
    reacts: !isControl(element) && styleOf(element).cursor === "pointer",
  };
}
