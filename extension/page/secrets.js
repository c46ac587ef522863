// Finds keys, tokens, card numbers and passwords in a text. It reads no page, and the popup loads it too.

/**
 * @typedef {{ start: number, end: number, mask: string }} SecretSpan
 * @typedef {object} KnownSecrets What only its place gives away.
 * @property {string[]} passwords
 * @property {{ text: string, mask: string }[]} [concealed] What a traced test typed.
 * @property {Map<string, { token: string, mask: string }[]>} tokens By their first characters.
 */

const MASK = "•••";
const SHORTEST_SOUGHT = 6;
const SHORTEST_CODE = 8;
const SHORTEST_TOKEN = 16;
const SHORTEST_IN_ONE_CASE = 20;
const SHORTEST_HEX = 32;
const MOST_CARD_DIGITS = 19;
/** The randomness from which a run is a token. Long words of other languages come near zero. */
const LEAST_BITS = { mixed: -4, oneCase: 0, lettersOnly: 8, camelCase: 16, severalParts: 8 };

const PASSWORD_WORDS =
  /pass ?(word|wd|code|phrase|wort)|kennwort|mot de passe|contraseña|пароль|密码|密碼|パスワード|비밀번호|\b(pass|pwd?|pin|senha)\b/;
const SECRET_WORDS = new RegExp(
  [
    PASSWORD_WORDS.source,
    "\\b(t?otp|[2m] ?fa|cv[cv]|csc|ssn|iban|secret|token)\\b",
    "\\b(card|cc) ?(number|num|no|code)\\b|credit ?card|kartennummer|one ?time|(api|access|private) ?key",
    "(security|verification|confirmation|auth\\w*|sms|recovery|backup|access|digit) ?code",
  ].join("|"),
);
/** These name a credential only where the value looks like one. */
const CREDENTIAL_WORDS =
  /token|secret|sess(ion|id)|[cx]srf|credential|schlüssel|\b(keys?|auth|authorization|bearer|sig|signature|sid|jwt|nonce)\b/;
const CREDENTIAL_PARAMETERS = /\b(code|ticket)\b/;
const CREDENTIAL_PATH =
  /reset|token|verif|confirm|invit|magic|activat|auth(?!ors?\b)|session|passw|secret|hooks?\b|unsubscribe|\bkeys?\b/i;

const MAY_HOLD_A_SECRET = /[\w+/-]{16}|\d[\d\s.-]{11}|[=@%]|(?::| is)\s*\S{6}|(?:\b\w{4} ){3}\w{4}/;
const PERCENT_ENCODED = /%(?:25)*([2-7][\da-f])/gi;
const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/i;
const ULID = /^0[\dA-HJKMNP-TV-Z]{25}$/;
const PASSWORD_IN_ADDRESS = /(?<=\/\/)[^\s/?#@:]*:[^\s/?#]+(?=@)/g;
const PARAMETER_START = /(?<=^|[?&#;\s])([\w.[\]-]{1,60})=(?=([^\s&#;"'<>•]{1,4096}))/g;
const NAMED_VALUE = /(?:["']?\s?[:=]\s*|\sis:?\s+|(?<=Bearer)\s)["']?(?=([^\s"'<>•]{6,512}))/g;
const ADDRESS_PATH = /(?<![^\s"'=(])[^\s"'=(?/]*\/[^\s"'?]+/g;
const TOKEN_RUN = /[\w+/-]{16,}/g;
const EVEN_GROUPS = /\b[a-z\d]{4}(?:[ -][a-z\d]{4}\b){3,}|\b[a-z\d]{5}(?:-[a-z\d]{5}\b){3,}/gi;
const DIGIT_RUN = /(?<![A-Za-z\d•])\d(?:[\s.-]?\d){11,}/g;
const KNOWN_FORMS = new RegExp(
  [
    "\\beyJ[\\w-]{13,}(?:\\.[\\w-]+){0,4}",
    "-----BEGIN [A-Z ]*PRIVATE KEY[^]*?(?:-----END [A-Z ]*-----|$)",
    "\\b(?:[sr]k_(?:live|test)|whsec|gh[opsur]|github_pat)_\\w{12,}",
    "\\b(?:xox[a-z]|xapp|glpat)-[\\w-]{16,}",
    "\\b(?:A[KS]IA[A-Z\\d]{16}\\b|AIza[\\w-]{30,}|SG\\.[\\w-]{16,}\\.[\\w-]+)",
  ].join("|"),
  "g",
);

/** @type {(name: string) => string} "userPwd" as "user pwd". */
const wordsOfName = (name) =>
  name
    .replace(/(?<=[a-z])(?=[A-Z\d])/g, " ")
    .replace(/[^\p{L}\d]+/gu, " ")
    .toLowerCase();

/** @type {(name: string) => boolean} */
function namesACredential(name) {
  const words = wordsOfName(name);
  return SECRET_WORDS.test(words) || CREDENTIAL_WORDS.test(words);
}

/** @type {(name: string) => boolean} */
const namesASecretParameter = (name) =>
  namesACredential(name) || CREDENTIAL_PARAMETERS.test(wordsOfName(name));

/** @type {(token: string) => string} The digest is so short that countless tokens share it. */
function maskOfToken(token) {
  let sum = 0x811c9dc5;
  for (let index = 0; index < token.length; index++) {
    sum = Math.imul(sum ^ token.charCodeAt(index), 0x9e3779b1);
    sum ^= sum >>> 15;
  }
  const length = token.length < SHORTEST_CODE ? 0 : Math.min(token.length >> 2, 4);
  return MASK + ((sum >>> 0) % 36 ** 4).toString(36).padStart(4, "0").slice(0, length);
}

/** @type {(start: number, secret: string, mask?: string) => SecretSpan} */
const spanAt = (start, secret, mask = maskOfToken(secret)) => ({ start, end: start + secret.length, mask });

/** @type {(value: string) => boolean} Enough for a value that is called a credential: no word, slug or date. */
function couldBeToken(value) {
  if (value.length < SHORTEST_CODE || /^\d{4}-\d\d-\d\d/.test(value)) return false;
  if (UUID.test(value) || /^(?=.*\d)(?=.*[a-f])[\da-f]+(-[\da-f]{4,})*$/i.test(value)) return true;
  const parts = value.match(/[A-Za-z\d]+/g) ?? [];
  const isPlain = parts.every((part) => /^(?:[A-Z]?[a-z]*|[A-Z]*)\d*$/.test(part));
  const bits = parts.reduce((sum, part) => sum + randomnessOf(part), 0);
  return bits > (isPlain ? LEAST_BITS.lettersOnly : LEAST_BITS.mixed);
}

/** @type {(run: string) => boolean} Acronyms and abbreviations, as in "btnSaveXML", pass for random letters. */
function isInCamelCase(run) {
  const pieces =
    run
      .replace(/[Vv]\d$|(?<=[Aa]uth|[a-z]{4})\d(?=[A-Z][a-z]{3}|$)/, "")
      .match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d/g) ?? [];
  const hasWord = pieces.some((piece) => piece.length > 3 && randomnessOf(piece.toLowerCase()) < -2);
  return hasWord && pieces.length > 2 && pieces.every((piece) => piece.length > 1);
}

/** @type {(run: string) => boolean} Letters and digits that are a token wherever they stand. */
function isToken(run) {
  if (run.length < SHORTEST_TOKEN || /^\d+$/.test(run) || ULID.test(run)) return false;
  // A placeholder, or the filler by which an editor measures its font.
  if (/x{8}/i.test(run)) return false;
  // Shorter ones are the ids of records and commits.
  if (/^(?:0x)?[\da-f]+$/i.test(run)) return run.length >= SHORTEST_HEX;
  const bits = randomnessOf(run);
  if (isInCamelCase(run)) return bits > LEAST_BITS.camelCase;
  if (/[a-z]/.test(run) && /[A-Z]/.test(run)) return bits > LEAST_BITS.mixed;
  // The seed of one-time codes, in base32.
  if (/^(?:[A-Z2-7]{8})+$/.test(run) && /\d/.test(run.slice(0, -4))) return bits > 2 * LEAST_BITS.mixed;
  if (run.length < SHORTEST_IN_ONE_CASE && !/^[A-Z2-7]{16}$/.test(run)) return false;
  return bits > (/\d/.test(run) ? LEAST_BITS.oneCase : LEAST_BITS.lettersOnly);
}

/** @type {(run: string) => [number, number] | undefined} Base64 has the same signs that join words and folders. */
function base64In(run) {
  const parts = [...run.matchAll(/[A-Za-z\d]+/g)];
  let [best, current] = [
    { first: 0, last: 0, bits: 0 },
    { first: 0, last: 0, bits: 0 },
  ];
  parts.forEach(([part], last) => {
    const bits = randomnessOf(part, 62);
    current =
      current.bits > 0 ? { ...current, last, bits: current.bits + bits } : { first: last, last, bits };
    if (current.bits > best.bits) best = current;
  });
  /** @type {(part?: RegExpExecArray) => boolean} */
  const isOdd = (part) =>
    part !== undefined && !/^[A-Z]?[a-z]+\d?$|^\d+$/.test(part[0]) && !isInCamelCase(part[0]);
  let { first, last } = best;
  while (isOdd(parts[first - 1])) first--;
  while (isOdd(parts[last + 1])) last++;
  if (best.bits <= LEAST_BITS.severalParts || first === last) return undefined;
  const [start, end] = [parts[first].index, parts[last].index + parts[last][0].length];
  const found = run.slice(start, end);
  const isMixed = (found.match(/[a-z]\d*(?=[A-Z])|[A-Z]\d*(?=[a-z])/g) ?? []).length > 2;
  const shortest = best.bits > LEAST_BITS.camelCase ? SHORTEST_TOKEN : SHORTEST_IN_ONE_CASE;
  return isMixed && found.length >= shortest && !UUID.test(found) ? [start, end] : undefined;
}

/** @type {(text: string) => Generator<SecretSpan>} Those that their form gives away. */
function* tokensIn(text) {
  for (const { 0: token, index } of text.matchAll(KNOWN_FORMS)) yield spanAt(index, token);
  for (const { 0: run, index } of text.matchAll(TOKEN_RUN)) {
    const range = /[A-Z]/.test(run) && /[_+/-]/.test(run) && base64In(run);
    if (range) yield spanAt(index + range[0], run.slice(...range));
    for (const part of run.matchAll(/[A-Za-z\d]{16,}/g)) {
      if (isToken(part[0])) yield spanAt(index + part.index, part[0]);
    }
  }
  for (const { 0: run, index } of text.matchAll(EVEN_GROUPS)) {
    const groups = run.split(/[ -]/);
    const whole = groups.join("");
    const isCode = groups.some((group) => /\d[a-z]|[a-z]\d/i.test(group)) && alphabetOf(whole) === 36;
    if (isCode && /[g-z]/i.test(whole) && randomnessOf(whole) > LEAST_BITS.lettersOnly)
      yield spanAt(index, run);
  }
}

/** @type {(digits: string) => boolean} */
function passesLuhn(digits) {
  const weighed = [...digits].reverse().map((digit, place) => Number(digit) * (place % 2 ? 2 : 1));
  return weighed.reduce((sum, each) => sum + (each > 9 ? each - 9 : each), 0) % 10 === 0;
}

/** @type {(groups: string[]) => number} How many of these groups of digits, from the first, make a card number. */
function groupsOfCard(groups) {
  // Years, and the even steps along a chart's axis.
  const [first, second, third] = groups.map(Number);
  if (!/^(?!20)[2-6]/.test(groups[0]) || (second > first && second - first === third - second)) return 0;
  const counts = groups
    .map((_, place) => groups.length - place)
    .filter((count) => {
      const digits = groups.slice(0, count).join("");
      return digits.length >= 13 && digits.length <= MOST_CARD_DIGITS && passesLuhn(digits);
    });
  // Three groups of four may be a number that is mistyped, cut or still being typed.
  const fours = groups
    .slice(0, 4)
    .join(" ")
    .match(/^\d{4} \d{4} \d{4}( \d{1,4})?\b/)?.[0]
    .split(" ");
  return fours && (counts.includes(4) || !counts.length) ? fours.length : (counts[0] ?? 0);
}

/** @type {(text: string) => Generator<SecretSpan>} Other numbers, such as the expiry date, may adjoin one. */
function* cardsIn(text) {
  for (const { 0: run, index } of text.matchAll(DIGIT_RUN)) {
    const groups = [...run.matchAll(/\d+/g)];
    for (let first = 0; first < groups.length; first++) {
      const digits = groups.slice(first, first + MOST_CARD_DIGITS).map(([group]) => group);
      const isGroupedSo = /^\d{4}$|^\d{13,}$/.test(digits[0]) || (first === 0 && digits.length > 12);
      const count = isGroupedSo ? groupsOfCard(digits) : 0;
      if (!count) continue;
      const [start, end] = [groups[first].index, groups[first + count - 1].index + digits[count - 1].length];
      const number = digits.slice(0, count).join("");
      if (run.slice(start, end).includes(".") && !/^\d{4}(\.\d{4}){3}$/.test(run.slice(start, end))) continue;
      yield {
        start: index + start,
        end: index + end,
        mask: MASK + (number.length > 12 ? number.slice(-4) : ""),
      };
      first += count - 1;
    }
  }
}

/** @type {(text: string) => Generator<SecretSpan>} Those that the words or the address before them give away. */
function* namedSecretsIn(text) {
  for (const { 0: login, index } of text.matchAll(PASSWORD_IN_ADDRESS)) yield spanAt(index, login, MASK);
  for (const { 0: start, 1: name, 2: value, index } of text.matchAll(PARAMETER_START)) {
    const words = wordsOfName(name);
    const isCode = () => couldBeToken(value) || (value.length >= SHORTEST_SOUGHT && /\d/.test(value));
    if (PASSWORD_WORDS.test(words)) yield spanAt(index + start.length, value, MASK);
    else if (SECRET_WORDS.test(words) || (namesASecretParameter(name) && isCode()))
      yield spanAt(index + start.length, value);
  }
  for (const { 0: start, 1: rest, index } of text.matchAll(NAMED_VALUE)) {
    const name = text.slice(Math.max(index - 40, 0), index).match(/(?:\p{L}+ )?[\p{L}_-]+$/u)?.[0] ?? "";
    const token = rest.match(/^[\w+/.~-]*\w/)?.[0] ?? "";
    if (PASSWORD_WORDS.test(wordsOfName(name)) && start !== "=" && /\d/.test(rest))
      yield spanAt(index + start.length, rest, MASK);
    else if (namesACredential(name) && couldBeToken(token)) yield spanAt(index + start.length, token);
  }
  for (const { 0: path, index } of text.matchAll(ADDRESS_PATH)) {
    const from = path.search(CREDENTIAL_PATH);
    for (const { 0: part, index: at } of from < 0 ? [] : path.matchAll(/(?<=\/)[\w-]{16,}/g)) {
      if (couldBeToken(part) && (at > from || CREDENTIAL_PATH.test(path.slice(at + part.length))))
        yield spanAt(index + at, part);
    }
  }
}

/** @type {(text: string, known: KnownSecrets) => Generator<SecretSpan>} */
function* knownSecretsIn(text, { passwords, tokens, concealed = [] }) {
  // Not as a pattern, whose length is limited.
  for (const { text: sought, mask } of [...passwords.map((text) => ({ text, mask: MASK })), ...concealed]) {
    const couldBeInAWord = /^(\p{L}{1,11}|\d+)$/u.test(sought);
    for (let at = text.indexOf(sought); at >= 0; at = text.indexOf(sought, at + sought.length)) {
      const around = text.charAt(at - 1) + text.charAt(at + sought.length);
      if (!(couldBeInAWord && /\w/.test(around))) yield spanAt(at, sought, mask);
    }
  }
  // Inside words too: the texts of cells run together in the text of their row.
  for (let at = 0; tokens.size && at + SHORTEST_CODE <= text.length; at++) {
    for (const { token, mask } of tokens.get(text.slice(at, at + SHORTEST_CODE)) ?? []) {
      if (text.startsWith(token, at)) yield spanAt(at, token, mask);
    }
  }
}

/** @type {(known: KnownSecrets, token: string, mask?: string) => void} */
function addToken({ tokens }, token, mask = maskOfToken(token)) {
  const start = token.slice(0, SHORTEST_CODE);
  const alike = tokens.get(start) ?? [];
  alike.push({ token, mask });
  tokens.set(start, alike);
}

/** @type {(text: string) => SecretSpan[]} Also in percent-encoded text, however often it was encoded. */
function evidentSecretsIn(text) {
  const escapes = [...text.matchAll(PERCENT_ENCODED)];
  const plain = text.replace(PERCENT_ENCODED, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));
  /** @type {(place: number) => number} */
  const inText = (place) =>
    escapes.reduce((at, each) => (each.index < at ? at + each[0].length - 1 : at), place);
  const decoded = [...namedSecretsIn(plain), ...cardsIn(plain), ...tokensIn(plain)];
  return [
    ...decoded.map(({ start, end, mask }) => ({ start: inText(start), end: inText(end), mask })),
    // A value with an encoded "&" or space ends too early once it is decoded.
    ...(escapes.length ? namedSecretsIn(text) : []),
  ];
}

/** @type {(text: string, known: KnownSecrets) => SecretSpan[]} In order, and apart from each other. */
function secretSpansIn(text, known) {
  if (text.length < SHORTEST_SOUGHT && !known.concealed?.length) return [];
  const knowsAny = known.passwords.length || known.tokens.size || known.concealed?.length;
  const found = knowsAny ? [...knownSecretsIn(text, known)] : [];
  const all = MAY_HOLD_A_SECRET.test(text) ? found.concat(evidentSecretsIn(text)) : found;
  /** @type {SecretSpan[]} */
  const spans = [];
  for (const span of all.sort((one, other) => one.start - other.start || other.end - one.end)) {
    const last = spans.at(-1);
    if (!last || span.start >= last.end) spans.push(span);
    else {
      last.end = Math.max(last.end, span.end);
      // A password has no digest, whatever else it looks like.
      if (span.mask === MASK && span.end - span.start > (last.end - last.start) / 2) last.mask = MASK;
    }
  }
  return spans;
}

/** @type {(text: string, spans: SecretSpan[]) => string} */
const withMasks = (text, spans) =>
  spans.reduceRight((rest, { start, end, mask }) => rest.slice(0, start) + mask + rest.slice(end), text);
