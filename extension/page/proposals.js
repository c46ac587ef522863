// Every query that an element's own markup and words suggest. The host decides which are any good.

const LONGEST_VALUE = 200;
const LONGEST_EXACT_TEXT = 80;
const MOST_CLASSES = 8;
const MOST_PAIRED_CLASSES = 4;
const MOST_DATA_ATTRIBUTES = 4;
const IDENTIFYING_ATTRIBUTES = [
  "name",
  "href",
  "for",
  "action",
  "formaction",
  "aria-controls",
  "type",
  "src",
];
const ADDRESSES = ["href", "src", "action", "formaction"];
const CAPTIONS = ["placeholder", "alt", "title"];
const VALUE_IS_MARKUP = `input[type=radio i], input[type=checkbox i], button, option, ${BUTTON_INPUTS}`;
const MASKS = /•••[a-z\d]{0,4}/g;
const BRACKETED_COUNT_OR_SHORTCUT = /[([（]\s*(\d[\d.,]*\+?|.*(Ctrl|Shift|Alt|Cmd|⌘).*)\s*[)\]）]/g;
const ICON_FONTS = /^(mat|md)-icon |(material|google)[- ](icons|symbols)|fluent.*icons|icomoon/i;
const PRICE = /\p{Sc} ?\d[\d.,]*|\d[\d.,]* ?\p{Sc}/gu;
const REQUIRED_MARK = /^[\s*:：]+|[\s*:：]+$/g;

/** @type {(value: string) => boolean} Whether every dialect can quote it. */
function isQuotable(value) {
  return (
    value !== "" && value.length <= LONGEST_VALUE && value.isWellFormed() && !/[^\P{Cc}\t\n]/u.test(value)
  );
}

/** @type {(element: Element, name: string) => string} The attribute, masked. Empty if it may be typed or secret. */
function safeAttribute(element, name) {
  const value = attributeOf(element, name);
  if (name === "value" && !fits(element, VALUE_IS_MARKUP)) return "";
  if (name.startsWith("data-")) {
    const mirrorsField = /value/.test(name) && fits(element, `input, ${TYPED_INTO}`);
    // Frameworks put a row's id into data-key and data-row-key.
    if (mirrorsField || namesACredential(name.replace(/^data-(\w*row-|node-)?key$/, ""))) return "";
  }
  return ADDRESSES.includes(name) && value.startsWith("data:") ? "" : masked(value);
}

/** @type {(element: Element) => string[]} */
const classesOf = (element) =>
  [...new Set(attributeOf(element, "class").split(/[ \t\n\f\r]+/))].filter(isQuotable);

/** @type {(element: Element) => string[]} */
const dataAttributesOf = (element) => attributeNamesOf(element).filter((name) => /^data-[\w-]+$/.test(name));

/** Whether its text is the name of an icon, which an icon font draws in its place. */
const isLigature = perPass((/** @type {Element} */ element) => {
  if (firstElementIn(element) || !/^\s*[a-z\d_]+\s*$/.test(textContentOf(element))) return false;
  const marks = `${tagOf(element)} ${attributeOf(element, "class")} ${styleOf(element).fontFamily.split(",")[0]}`;
  return ICON_FONTS.test(marks);
});

/** @type {(element: Element) => Element[]} */
function ligaturesIn(element) {
  const [start, end] = spanOf(element);
  const pieces = end - start > MOST_PIECES_IN_A_LABEL ? [] : readingOf(document).pieces.slice(start, end);
  return pieces.map(({ owner }) => owner).filter(isLigature);
}

/** @type {(text: string, element: Element) => string} With a line break for each icon that is written as text. */
function withoutIcons(text, element) {
  const words = ligaturesIn(element).map((icon) => textContentOf(icon).trim());
  return words.reduce((rest, word) => rest.replace(word, "\n"), text.replace(GLYPHS, "\n"));
}

/**
 * The longest run of the text without icons, prices, counters, badges, field values, secrets or a required mark.
 * @type {(text: string, element: Element) => string}
 */
function steadyPartOf(text, element) {
  const badge = badgeOf(element);
  const marked = withoutIcons(badge ? text.replace(badge, "\n") : text, element)
    .replace(MASKS, "\n")
    .replace(PRICE, "\n")
    .replace(BRACKETED_COUNT_OR_SHORTCUT, "\n");
  const runs = marked.split("\n").map((run) => run.replace(REQUIRED_MARK, ""));
  const longest = runs.reduce((best, run) => (run.length > best.length ? run : best));
  return longest.length > LONGEST_EXACT_TEXT
    ? longest.slice(0, LONGEST_EXACT_TEXT / 2).replace(/\s+\S*$/, "")
    : longest;
}

/** @type {(text: string) => boolean} Several words are rarely a part of another name, so case need not count. */
const isPhrase = (text) => text.trim().includes(" ");

/** @type {(text: string, element: Element, loosely?: boolean) => Wording[]} The whole text, and its steady part. */
function wordingsOf(text, element, loosely = false) {
  const safe = masked(text);
  const steady = steadyPartOf(safe.slice(0, LONGEST_VALUE), element);
  const isUsable = text.length <= LONGEST_EXACT_TEXT && withoutIcons(text, element) === text && safe === text;
  const whole = isUsable ? [{ text, exact: true }] : [];
  const part = (loosely || steady !== text) && /\p{L}/u.test(steady) ? [{ text: steady, exact: false }] : [];
  return [...whole, ...part].filter((wording) => isQuotable(wording.text));
}

/** @type {(element: Element, name: string) => Query | undefined} */
function byAttribute(element, name) {
  const value = safeAttribute(element, name);
  // An address that spells out this site, or a port, differs from one environment to the next.
  const site = ADDRESSES.includes(name) && value.match(/^(?:https?:)?\/\/([^/?#]*)/)?.[1];
  if (site && (site === location.host || /:\d+$/.test(site))) return undefined;
  return isQuotable(value)
    ? { by: "markup", tag: selectorTagOf(element), attributes: [[name, value]] }
    : undefined;
}

/** @type {(element: Element, like?: Wording) => Wording | undefined} Its text as XPath can match it. */
function xpathWordingOf(element, like) {
  if (hostOf(element) || selectorTagOf(element) === "*" || fits(element, "select")) return undefined;
  const text = xpathTidy(textContentOf(element));
  if (like && text !== like.text && text.includes(like.text)) return { text: like.text, exact: false };
  const isUsable =
    text.length <= LONGEST_EXACT_TEXT && isQuotable(text) && withoutIcons(text, element) === text;
  return isUsable && !holdsTyping(element) ? { text, exact: true } : undefined;
}

/** @type {(element: Element, like?: Wording) => Query | undefined} */
function byTagText(element, like) {
  const wording = xpathWordingOf(element, like);
  return wording && { by: "tag_text", tag: selectorTagOf(element), ...wording };
}

/** @type {(element: Element, like?: Wording) => Query | undefined} By its text alone, where that is one text node. */
function byOwnText(element, like) {
  const query = byTagText(element, like);
  const isOneNode =
    pieceCountOf(element) === 1 && readingOf(document).pieces[spanOf(element)[0]].owner === element;
  return query && isOneNode && xpathWordingOf(element, like)?.exact
    ? /** @type {Query} */ ({ ...query, tag: "*" })
    : query;
}

/** @type {(element: Element, like: Wording) => Query | undefined} */
function byLabelMarkup(element, like) {
  const [label] = labelsOf(element);
  const wording = label && xpathWordingOf(label, like);
  if (hasAttribute(element, "aria-label") || !wording) return byAttribute(element, "aria-label");
  return {
    by: "label_target",
    tag: selectorTagOf(element),
    ...wording,
    wrapped: !hasAttribute(label, "for"),
  };
}

/** @type {(element: Element) => Proposal[]} Its role without a name, if it has a role that means something. */
function bareRoleProposals(element) {
  const role = roleOf(element);
  // Playwright's types and enums have no `mark`.
  if (!role || role === "generic" || role === "mark" || isPresentational(role)) return [];
  const standIn = byAttribute(element, "role") ??
    byAttribute(element, "type") ?? { by: "markup", tag: selectorTagOf(element) };
  return [{ query: { by: "role", role }, standIn }];
}

/** @type {(element: Element) => Proposal[]} */
function roleProposals(element) {
  const [role, bare] = [roleOf(element), bareRoleProposals(element)];
  if (!bare.length) return [];
  const name = playwrightNameOf(element);
  // An icon may come to add a glyph to the name.
  const loosely = isPhrase(name) || iconsOf(element).length > 0;
  const namedBy = ["value", ...CAPTIONS].find((attribute) => tidy(attributeOf(element, attribute)) === name);
  /** @type {(wording: Wording) => Query | undefined} */
  const standInFor = (wording) =>
    byLabelMarkup(element, wording) ??
    (NAMED_BY_CONTENT.has(role) ? byTagText(element, wording) : undefined) ??
    (namedBy ? byAttribute(element, namedBy) : undefined);
  return [
    ...wordingsOf(name, element, loosely).map(({ text, exact }) => ({
      query: /** @type {Query} */ ({ by: "role", role, name: text, exact }),
      standIn: standInFor({ text, exact }),
    })),
    ...bare,
  ];
}

/** @type {(element: Element) => Proposal[]} */
function wordProposals(element) {
  /** @type {Proposal[]} */
  const proposals = [];
  const [label] = [...referredTo(element, "aria-labelledby"), ...labelsOf(element)];
  // A label that wraps its control has the control's options or text in it too.
  const wrapsText = label && (holdsTyping(label) || firstFitting(label, "select"));
  const labelText = wrapsText ? `${ownWordsOf(label)}${FIELD_VALUE}` : (labelTextsOf(element)[0] ?? "");
  for (const wording of wordingsOf(labelText, label ?? element, isPhrase(labelText))) {
    proposals.push({ query: { by: "label", ...wording }, standIn: byLabelMarkup(element, wording) });
  }
  for (const attribute of CAPTIONS) {
    const text = attributeOf(element, attribute);
    for (const wording of wordingsOf(text, element, isPhrase(text)))
      proposals.push({ query: { by: "caption", attribute, ...wording } });
  }
  const [start, end] = spanOf(element);
  // Text in several pieces runs together, as in "Inbox12", and breaks with any one of them.
  const isOnePiece = end - start === 1 || (end - start === 2 && badgeOf(element) !== "");
  if (isOnePiece && !fits(element, "select") && !holdsTyping(element)) {
    const text = tidy(wholeTextOf(element));
    // A message is matched whole: "Saved changes" is a part of "Unsaved changes".
    for (const wording of wordingsOf(text, element, isControl(element) && isPhrase(text))) {
      // A <button> keeps its tag, where a link or a box may well become one.
      const byText = tagOf(element) === "button" ? byTagText : byOwnText;
      const standIn = fits(element, BUTTON_INPUTS) ? byAttribute(element, "value") : byText(element, wording);
      proposals.push({ query: { by: "text", ...wording }, standIn });
    }
  }
  return proposals;
}

/** @type {(element: Element, settings: PageSettings) => Query[]} */
function identityQueries(element, settings) {
  /** @type {Query[]} */
  const queries = [];
  for (const attribute of settings.testIdAttributes) {
    const value = attributeOf(element, attribute);
    if (isQuotable(value)) queries.push({ by: "test_id", attribute, value });
  }
  const id = attributeOf(element, "id");
  if (isQuotable(id)) queries.push({ by: "markup", id });
  return queries;
}

/** @type {(element: Element, settings: PageSettings) => Query[]} */
function attributeQueries(element, settings) {
  const data = dataAttributesOf(element).filter((name) => !settings.testIdAttributes.includes(name));
  const names = [...IDENTIFYING_ATTRIBUTES, "value", "aria-label", ...data.slice(0, MOST_DATA_ATTRIBUTES)];
  const queries = names.flatMap((name) => byAttribute(element, name) ?? []);
  const [name, value] = [attributeOf(element, "name"), safeAttribute(element, "value")];
  if (isQuotable(name) && isQuotable(value)) {
    queries.push({ by: "markup", tag: selectorTagOf(element), attributes: Object.entries({ name, value }) });
  }
  return queries;
}

/** @type {(element: Element) => Query[]} */
function classQueries(element) {
  const classes = classesOf(element).slice(0, MOST_CLASSES);
  const paired = classes.slice(0, MOST_PAIRED_CLASSES);
  const pairs = paired.flatMap((first, index) => paired.slice(index + 1).map((second) => [first, second]));
  return [...classes.map((name) => [name]), ...pairs].map((names) => ({ by: "markup", classes: names }));
}

/** @type {(element: Element, settings: PageSettings) => Proposal[]} For controls that only an icon tells apart. */
function iconProposals(element, settings) {
  const [icon] = isControl(element) ? [...ligaturesIn(element), ...iconsOf(element)] : [];
  if (!icon || icon === element) return [];
  /** @type {(holding: Query) => Query} */
  const around = (holding) => ({ by: "markup", tag: selectorTagOf(element), holding });
  if (isLigature(icon)) {
    const [tag, text] = [selectorTagOf(icon), textContentOf(icon).trim()];
    const query = around({ by: "markup", tag, holding: { by: "text", text } });
    return [
      {
        query,
        standIn: hostOf(icon)
          ? undefined
          : around({ by: "markup", tag, holding: { by: "tag_text", tag: "*", text } }),
      },
    ];
  }
  const marks = [
    ...identityQueries(icon, settings),
    ...["data-icon", "alt"].flatMap((name) => byAttribute(icon, name) ?? []),
    ...classQueries(icon).slice(0, Math.min(classesOf(icon).length, MOST_PAIRED_CLASSES)),
  ];
  return marks.map((mark) => ({ query: around(mark) }));
}

/** @type {(element: Element, scope: Scope, settings: PageSettings) => Proposal[]} */
function proposalsFor(element, scope, settings) {
  /** @type {(Query | undefined)[]} */
  const plain = [
    ...identityQueries(element, settings),
    ...attributeQueries(element, settings),
    ...classQueries(element),
    byTagText(element),
    selectorTagOf(element) === "*" ? undefined : { by: "markup", tag: selectorTagOf(element) },
    { by: "path", steps: stepsFrom(element, scope), syntax: scope === document ? "xpath" : "css" },
  ];
  return [
    ...roleProposals(element),
    ...wordProposals(element),
    ...innerTextProposals(element),
    ...iconProposals(element, settings),
    ...plain.flatMap((query) => (query ? { query } : [])),
  ];
}
