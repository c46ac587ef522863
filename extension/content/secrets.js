// Decides what is secret, here in the page, so that it never leaves. The popup loads this too.

const secrets = (() => {
  const TELLING_WORDS = new RegExp(
    [
      "pass ?(word|wd|code|phrase|wort)|kennwort|mot de passe|contraseña|пароль|密码|密碼|パスワード|비밀번호",
      "\\b(pass|pwd?|pin|t?otp|[2m] ?fa|cv[cv]|csc|ssn|iban|secret|token|senha)\\b",
      "\\b(card|cc) ?(number|num|no|code)\\b|credit ?card|kartennummer|one ?time|(api|access|private) ?key",
      "(security|verification|confirmation|auth\\w*|sms|recovery|backup|access|digit) ?code",
    ].join("|"),
  );
  const TELLING_PARAMETERS =
    /token|\b(code|key|auth|sig|signature|j?session ?(id)?|sid|jwt|ticket|credential)\b/;
  const TELLING_AUTOCOMPLETE = /\bcc-|one-time-code|-password/i;
  const TELLING_PATH = /reset|token|verif|confirm|invit|magic|activat|auth|session/i;
  const TOKEN_IN_PATH = /((?<=\/)(?=[^/]*\d)[\w.=-]{20,})/;
  const PARAMETER = /(?<=[?&#;])([^=&#;?]+)=([^&#]+)/g;
  const DIGIT_RUN = /(?<![\p{L}\d])\d(?:[ -]?\d){11,}/gu;
  const SHORTEST_SOUGHT = 6;
  const MOST_CARD_DIGITS = 19;

  /** Once secret, always: a "show password" button changes the type. @type {WeakSet<Element>} */
  const marked = new WeakSet();
  /** What was typed into them, to recognise it when the page repeats it. @type {Map<Element, string>} */
  const typed = new Map();
  /** The names of secret fields on this and earlier pages. @type {Set<string>} */
  const fieldNames = new Set();

  /** @param {string} name */
  const wordsOf = (name) =>
    name
      .replace(/(?<=[a-z])(?=[A-Z\d])/g, " ")
      .replace(/[^\p{L}\d]+/gu, " ")
      .toLowerCase();

  /** @param {string} digits */
  function passesLuhn(digits) {
    const weighed = [...digits].reverse().map((digit, place) => Number(digit) * (place % 2 ? 2 : 1));
    return weighed.reduce((sum, each) => sum + (each > 9 ? each - 9 : each), 0) % 10 === 0;
  }

  /** More digits, such as the expiry date, may follow the number. @param {string} run */
  function isCardNumber(run) {
    if (/^[2-6]\d{3}([ -]\d{4}){2}/.test(run)) return true;
    const groups = run.split(/[ -]/);
    const beginnings = groups.slice(0, MOST_CARD_DIGITS).map((_, end) => groups.slice(0, end + 1).join(""));
    return [...beginnings, ...groups].some((digits) => /^[2-6]\d{12,18}$/.test(digits) && passesLuhn(digits));
  }

  /** The text without card numbers and without what was typed into secret fields. @param {string} text */
  function masked(text) {
    let rest = text;
    for (const value of typed.values()) {
      if (value.length < SHORTEST_SOUGHT) continue;
      // Not as a pattern, whose length is limited.
      rest = rest.replaceAll(value, (_, at, whole) =>
        /\w/.test(whole.charAt(at - 1) + whole.charAt(at + value.length)) ? value : "•••",
      );
    }
    return rest.replace(DIGIT_RUN, (run) => (isCardNumber(run) ? "•••" : run));
  }

  /** @param {string} text */
  const isIn = (text) => masked(text) !== text;

  /** @param {Element} field */
  function labelsOn(field) {
    const native = field instanceof HTMLFormElement ? [] : /** @type {HTMLInputElement} */ (field).labels;
    const labels = [...(native ?? []), ...referredTo(field, "aria-labelledby")];
    const captions = ["aria-label", "placeholder", "name", "id"].map((name) => attributeOf(field, name));
    // A label may wrap its field, whose own text is no part of it.
    const own = labels.map((label) => textContentOf(label).replace(textContentOf(field), ""));
    return [...own, ...captions].map(tidy).filter(Boolean);
  }

  /** @param {Element} field */
  function isField(field) {
    const tells =
      fits(field, "input[type=password i]") ||
      TELLING_AUTOCOMPLETE.test(attributeOf(field, "autocomplete")) ||
      (getComputedStyle(field).getPropertyValue("-webkit-text-security") || "none") !== "none" ||
      labelsOn(field).some((label) => TELLING_WORDS.test(wordsOf(label)));
    if (tells) marked.add(field);
    return marked.has(field);
  }

  /** @param {string} encoded */
  const decoded = (encoded) => new URLSearchParams(`v=${encoded}`).get("v") ?? "";

  /** @param {string} name @param {string} value @returns {boolean} */
  function isSecretParameter(name, value) {
    const words = wordsOf(name);
    if (fieldNames.has(name) || TELLING_WORDS.test(words) || TELLING_PARAMETERS.test(words)) return true;
    // Such as ?next=, which holds another address.
    const inner = [...value.matchAll(PARAMETER)];
    return isIn(value) || inner.some(([, key, text]) => isSecretParameter(key, decoded(text)));
  }

  return {
    fieldNames,
    masked,
    isIn,
    isField,
    /** @param {Element} field */
    mark: (field) => marked.add(field),
    /** The field's text, or what stands for it. @param {Element} field @param {string} text @returns {string | Secret} */
    guard(field, text) {
      if (!text || !(isField(field) || isIn(text))) return text;
      marked.add(field);
      typed.set(field, text);
      return { label: labelsOn(field)[0] ?? "", field: attributeOf(field, "name") };
    },
    /** An address in parts, without its credentials and tokens. @param {string} href @returns {(string | Secret)[]} */
    guardUrl(href) {
      const { protocol, host, pathname, search, hash } = new URL(href);
      if (!host) return [protocol + pathname];
      const pieces = TELLING_PATH.test(pathname) ? pathname.split(TOKEN_IN_PATH) : [pathname];
      /** @type {(string | Secret)[]} */
      const parts = pieces.map((piece, place) => (place % 2 ? { label: "URL token" } : piece));
      parts[0] = `${protocol}//${host}${parts[0]}`;
      const rest = search + hash;
      let done = 0;
      for (const { 1: name, 2: value, index } of rest.matchAll(PARAMETER)) {
        const field = decoded(name);
        if (!isSecretParameter(field, decoded(value))) continue;
        parts.push(`${parts.pop()}${rest.slice(done, index)}${name}=`, { label: field, field }, "");
        done = index + name.length + 1 + value.length;
      }
      parts.push(parts.pop() + rest.slice(done));
      return parts;
    },
  };
})();
