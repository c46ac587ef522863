// Keeps secrets out of all that the page script reports: those that show it, and those that this page gives away.

const SECRET_AUTOCOMPLETE = /\bcc-|one-time-code/i;
const ABOUT_A_SECRET = /\b(token|key|secret) (name|label|description|note)\b/;
const TEXT_INPUTS = `input:not([type=checkbox i], [type=radio i], [type=hidden i], ${BUTTON_INPUTS})`;
const INLINE_TAGS = new Set(["span", "b", "i", "u", "em", "strong", "code", "kbd", "mark", "samp", "small"]);
const COPIED_ATTRIBUTES =
  "[data-clipboard-text], [data-copy], [data-clipboard], [data-copy-text], [data-value]";
const RUN_WITH_A_DIGIT = /(?<![\w+-])(?=[\w+-]{8})[A-Za-z_+-]*\d[\w+-]*/g;
// Most text is words and small numbers, and looking for that is cheaper than looking for secrets.
const DENSE_TEXT = /\S{16}|[^\s\d]\d|\d[^\s\d]|\d[\d\s]{11}/;
const GROUP_OF_DIGITS = /^\s*\d{4,6}\s*$/;
const SHORTEST_FRAGMENT = 3;
const LONGEST_CAPTION = 40;
// No detector needs to read further: every text is cut far shorter than this.
const LONGEST_SEARCHED = 5000;
/** What the page script itself wrote, and which a typed password must not change. */
const OWN_FIELDS = new Set(["by", "tag", "role", "landmark", "path", "steps", "syntax", "origin"]);

/** @type {KnownSecrets} */
const NONE_KNOWN = { passwords: [], tokens: new Map() };

/** Once secret, always: a "show password" button changes the type. @type {WeakMap<Element, "password" | "other">} */
const secretFields = new WeakMap();
/** What was typed into them, to recognise it when the page repeats it. @type {Map<Element, string[]>} */
const typedSecrets = new Map();
/** @type {NonNullable<KnownSecrets["concealed"]>} */
const concealed = [];

/** @type {(field: Element, labels: Element[]) => string[]} */
function captionsOf(field, labels) {
  const captions = ["aria-label", "placeholder", "name", "id"].map((name) => attributeOf(field, name));
  // A label may wrap its field, whose own text is no part of it.
  const own = [...labels, ...referredTo(field, "aria-labelledby")].map((label) =>
    textContentOf(label).replace(textContentOf(field), ""),
  );
  return [...own, ...captions].map(tidy).filter(Boolean);
}

/** @type {(field: Element, labels: Element[]) => boolean} */
function isSecretField(field, labels) {
  const words = captionsOf(field, labels).map(wordsOfName);
  // Lists of suggestions claim to be new passwords, to keep the browser's own suggestions away.
  const purpose = fits(field, "[role=combobox]") ? "" : attributeOf(field, "autocomplete");
  const isPassword =
    fits(field, "input[type=password i]") ||
    /-password/i.test(purpose) ||
    words.some((each) => PASSWORD_WORDS.test(each)) ||
    (getComputedStyle(field).getPropertyValue("-webkit-text-security") || "none") !== "none";
  const isOther =
    SECRET_AUTOCOMPLETE.test(purpose) ||
    (words.some((each) => SECRET_WORDS.test(each)) && !words.some((each) => ABOUT_A_SECRET.test(each)));
  if (isPassword) secretFields.set(field, "password");
  else if (isOther && !secretFields.has(field)) secretFields.set(field, "other");
  return secretFields.has(field);
}

/** @type {(field: Element, text: string) => void} Of a text that is typed key by key, the whole is kept. */
function noteTyped(field, text) {
  const earlier = typedSecrets.get(field) ?? [];
  if (text.length >= SHORTEST_SOUGHT && !earlier.includes(text))
    typedSecrets.set(field, [...earlier.filter((each) => !text.startsWith(each)), text]);
}

/** A page may clear or remove a field before anything is asked. The extension has the recorder for this. */
function watchSecretFields() {
  /** @param {Event} event */
  const note = (event) => {
    const [field] = event.composedPath();
    // Or every beginning of an erased password would be sought.
    if (event instanceof InputEvent && event.inputType.startsWith("delete")) return;
    if (field instanceof HTMLInputElement && isSecretField(field, [...(field.labels ?? [])]))
      noteTyped(field, field.value);
  };
  for (const type of ["input", "change"]) window.addEventListener(type, note, true);
}

/**
 * For a page that was rebuilt from a trace: masks what the test typed, and forgets what any earlier page held.
 * A digest keeps apart the rows that two such values name. A secret gets none.
 * @param {{ text: string, spellings: string[], field: Record<string, string> }[]} values
 */
function conceal(values) {
  typedSecrets.clear();
  concealed.length = 0;
  for (const { text, spellings, field: attributes } of values) {
    const field = Document.prototype.createElement.call(document, "input");
    for (const name of ["type", "autocomplete", "aria-label", "placeholder", "name", "id"])
      field.setAttribute(name, attributes[name] ?? "");
    const mask = isSecretField(field, []) ? MASK : maskOfToken(text.padEnd(SHORTEST_TOKEN));
    concealed.push(...spellings.map((each) => ({ text: each, mask })));
  }
}

/** @type {() => KnownSecrets} What was typed, in the spellings in which pages repeat it. */
function secretsTyped() {
  /** @type {KnownSecrets} */
  const known = { passwords: [], tokens: new Map(), concealed };
  for (const [field, texts] of typedSecrets) {
    // The holder's name is all over the page, and tells its rows apart.
    if (fits(field, "[autocomplete*=cc- i][autocomplete$=name i]")) continue;
    for (const text of texts.map((each) => each.toWellFormed())) {
      const spellings = [
        text,
        tidy(text),
        encodeURIComponent(text),
        `${new URLSearchParams({ "": text })}`.slice(1),
      ];
      // A key or a card must read the same as on a page where it was not typed.
      if (secretFields.get(field) !== "password" && evidentSecretsIn(text).length) continue;
      if (secretFields.get(field) !== "password" && couldBeToken(text)) addToken(known, text);
      // Masking the password "password" would give it away, and hide its field.
      else if (!/^(password|secret)$/i.test(text))
        known.passwords.push(...new Set(spellings.filter((each) => each.length >= SHORTEST_SOUGHT)));
    }
  }
  return known;
}

/** @type {(element: Element) => boolean} */
const isMarkedAsCredential = (element) =>
  ["id", "class", "aria-label", "title", "data-testid"].some((name) =>
    namesACredential(attributeOf(element, name).replace(/(?<!\S)token(?!\S)/, "")),
  );

/** @type {(caption?: string | null) => boolean} */
function captionsACredential(caption) {
  const text = tidy(caption ?? "");
  return text.length <= LONGEST_CAPTION && namesACredential(text);
}

/** The first piece of each heading, in order. */
const headingStartsOf = perPass((/** @type {Document} */ page) =>
  selectDeep(page, HEADINGS)
    .map((heading) => spanOf(heading)[0])
    .sort((one, other) => one - other),
);

/** @type {(index: number, token: string) => boolean} Whether the words around a piece call it a credential. */
function isCalledACredential(index, token) {
  const { pieces } = readingOf(document);
  const { owner } = pieces[index];
  // Not `columnWithin`, whose texts are masked, and so need this answer first.
  const top = topCellOver(owner);
  const header = top && tagOf(top) === "th" ? textContentOf(top) : "";
  const parent = parentOf(owner);
  if (captionsACredential(header) || isMarkedAsCredential(owner)) return true;
  if (!header && captionsACredential(pieces[index - 1]?.raw)) return true;
  const heading = pieces[headingStartsOf(document).findLast((start) => start <= index) ?? -1]?.raw ?? "";
  // From further off, only what is too long for a record's number.
  if (token.length < SHORTEST_TOKEN) return captionsACredential(heading) && /codes/i.test(heading);
  return captionsACredential(heading) || (parent !== null && isMarkedAsCredential(parent));
}

/** @type {(text: string) => string[]} */
const possibleTokensIn = (text) =>
  (text.slice(0, LONGEST_SEARCHED).match(RUN_WITH_A_DIGIT) ?? []).filter(couldBeToken);

/** @type {(known: KnownSecrets) => void} Adds those in its text, also after "API key" or under "Token". */
function addShownSecrets(known) {
  const { pieces } = readingOf(document);
  pieces.forEach(({ raw, typed }, index) => {
    if (typed || !DENSE_TEXT.test(raw)) return;
    const evident = secretSpansIn(raw.slice(0, LONGEST_SEARCHED), NONE_KNOWN);
    for (const { start, end, mask } of evident) addToken(known, raw.slice(start, end), mask);
    for (const token of possibleTokensIn(withMasks(raw, evident)))
      if (isCalledACredential(index, token)) addToken(known, token);
    const caption = pieces[index - 1]?.raw ?? "";
    const isPassword = /password:?\s*$/i.test(caption) && /^\s*(?=\S*\d)(?=\S*[a-z])\S{6,}\s*$/i.test(raw);
    if (isPassword && captionsACredential(caption) && !/@.*\./.test(raw)) known.passwords.push(raw.trim());
  });
  for (const button of selectDeep(document, COPIED_ATTRIBUTES)) {
    const copied = dataAttributesOf(button).flatMap((name) => possibleTokensIn(attributeOf(button, name)));
    if (copied.length && (isMarkedAsCredential(button) || captionsACredential(textContentOf(button))))
      for (const token of copied) addToken(known, token);
  }
}

/** @type {(index: number) => boolean} Whether a piece may go on with a word or number that the last one began. */
function continuesTheLast(index) {
  const { pieces } = readingOf(document);
  const [last, next] = [pieces[index - 1], pieces[index]];
  if (GROUP_OF_DIGITS.test(last.raw) && GROUP_OF_DIGITS.test(next.raw))
    return !fits(next.owner, "td, th, option");
  if (last.owner === next.owner) return true;
  const [one, other] = [last, next].map(({ owner }) =>
    INLINE_TAGS.has(tagOf(owner)) ? parentOf(owner) : owner,
  );
  return one === other || one === next.owner || other === last.owner;
}

/** @type {(known: KnownSecrets) => Map<string, string>} The pieces of secrets that tags split, each as it is masked. */
function fragmentsOfSecrets(known) {
  const { pieces } = readingOf(document);
  /** @type {Map<string, string>} */
  const fragments = new Map();
  for (let [first, end] = [0, 1]; first < pieces.length; first = end++) {
    while (end < pieces.length && continuesTheLast(end)) end++;
    if (end - first === 1) continue;
    const texts = pieces.slice(first, end).map(({ raw }) => (GROUP_OF_DIGITS.test(raw) ? raw.trim() : raw));
    const whole = texts.join("").slice(0, LONGEST_SEARCHED);
    for (const { start, end: stop, mask } of secretSpansIn(whole, known)) {
      const secret = whole.slice(start, stop);
      // Words that only a style keeps apart run together too, and seem random.
      const isCertain = known.passwords.includes(secret) || /^[\d\s-]+$/.test(secret);
      let at = 0;
      for (const text of isCertain || secret.length >= SHORTEST_IN_ONE_CASE ? texts : []) {
        const span = { start: Math.max(start - at, 0), end: Math.min(stop - at, text.length), mask };
        const part = text.slice(span.start, Math.max(span.end, 0)).trim();
        at += text.length;
        if (part.length < SHORTEST_FRAGMENT || part === secret) continue;
        const isLast = at >= stop;
        const isOdd =
          isCertain || (!/^[A-Z]?[a-z]+$|^[\d-]+$/.test(part) && randomnessOf(part) > LEAST_BITS.mixed);
        if (isOdd && (isLast || !fragments.has(tidy(text))))
          fragments.set(tidy(text), tidy(withMasks(text, [{ ...span, mask: isLast ? mask : MASK }])));
      }
    }
  }
  return fragments;
}

const secretsOn = perPass((/** @type {Document} */ page) => {
  for (const field of /** @type {HTMLInputElement[]} */ (selectDeep(page, TEXT_INPUTS))) {
    if ((field.type === "password" || field.value) && isSecretField(field, labelsOf(field)))
      noteTyped(field, field.value);
  }
  const known = secretsTyped();
  addShownSecrets(known);
  return { ...known, fragments: fragmentsOfSecrets(known) };
});

/** The text with a mask for each secret. Whatever cuts a text short must call this first. */
const masked = perPass((/** @type {string} */ text) => {
  const known = secretsOn(document);
  const searched = text.slice(0, LONGEST_SEARCHED);
  const rest = (known.fragments.size && known.fragments.get(tidy(searched))) || searched;
  const result = withMasks(rest, secretSpansIn(rest, known));
  return result === searched ? text : result;
});

/** @type {(text: string) => string} The same without a look at the page, which may be huge or loading. */
const maskedAlone = (text) => withMasks(text, secretSpansIn(text, secretsTyped()));

/** @type {(text: string) => string} Earlier releases stored secrets, cut short. The page has the rest of them. */
function maskedAsStored(text) {
  if (text.length !== LONGEST_CONTEXT && text.length !== LONGEST_TEXT) return masked(text);
  const wholes = readingOf(document)
    .pieces.map(({ raw }) => tidy(raw))
    .filter((whole) => whole.startsWith(text));
  const [only, ...others] = new Set(wholes.map((whole) => masked(whole).slice(0, text.length)));
  return only && !others.length ? only : masked(text);
}

/**
 * A copy with every text masked. A masked query would match nothing, so its fact is left out.
 * @type {<Value>(value: Value, mask?: (text: string) => string) => Value}
 */
function withoutSecrets(value, mask = masked) {
  /** @type {(each: any) => boolean} */
  const isSecretFact = (each) =>
    each?.query && JSON.stringify(copy(each.query)) !== JSON.stringify(each.query);
  /** @type {(each: any) => any} */
  const copy = (each) => {
    if (typeof each === "string") return mask(each);
    if (typeof each !== "object" || each === null) return each;
    if (Array.isArray(each)) return each.filter((item) => !isSecretFact(item)).map(copy);
    /** @type {Record<string, unknown>} */
    const fields = {};
    for (const [name, field] of Object.entries(each)) {
      if (!isSecretFact(field)) fields[name] = OWN_FIELDS.has(name) || name === "query" ? field : copy(field);
    }
    return fields;
  };
  return copy(value);
}
