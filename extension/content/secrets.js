// Puts a variable in the place of each secret that a recorded step would hold, so that it never leaves the page.

const secrets = (() => {
  const PARAMETER = /(?<=[?&#;])([^=&#;?]+)=([^&#]+)/g;

  /** The names of secret fields on this and earlier pages. @type {Set<string>} */
  const fieldNames = new Set();

  /** @param {string} text */
  const isIn = (text) => maskedAlone(text) !== text;

  /** @param {Element} field */
  function nativeLabelsOf(field) {
    const { labels } = /** @type {HTMLInputElement} */ (field);
    return field instanceof HTMLFormElement ? [] : [...(labels ?? [])];
  }

  /** @param {Element} field */
  const isField = (field) => isSecretField(field, nativeLabelsOf(field));

  /**
   * Tells two secrets of one field apart. It is keyed and short, so it says nothing else about them.
   * Content scripts have no crypto.subtle on plain http.
   * @param {string} place @param {string} text
   */
  function markOf(place, text) {
    const key = reporting.salt();
    const plain = /^[\d\s-]+$/.test(text) ? text.replace(/\D/g, "") : text;
    const state = [...key];
    for (const word of [
      ...Array.from(`${place} ${plain}`, (each) => each.codePointAt(0) ?? 0),
      ...key,
      ...key,
    ]) {
      state.forEach((lane, index) => {
        const mixed = Math.imul(lane ^ word, 0x9e3779b1) + (state.at(index - 1) ?? 0);
        state[index] = mixed ^ (mixed >>> 15);
      });
    }
    return state[0] >>> 8;
  }

  /** @param {string} encoded */
  const decoded = (encoded) => new URLSearchParams(`v=${encoded}`).get("v") ?? "";

  /** @param {string} name @param {string} value @returns {boolean} */
  function isSecretParameter(name, value) {
    if (fieldNames.has(name) || namesASecretParameter(name)) return true;
    // Such as ?next=, which holds another address.
    const inner = [...value.matchAll(PARAMETER)];
    return isIn(value) || inner.some(([, key, text]) => isSecretParameter(key, decoded(text)));
  }

  /** @param {string} address @returns {{ start: number, end: number, secret: Secret }[]} In order, and apart. */
  function secretPartsOf(address) {
    const parameters = [...address.matchAll(PARAMETER)]
      .filter(([, name, value]) => isSecretParameter(decoded(name), decoded(value)))
      .map(({ 0: whole, 1: name, 2: value, index }) => ({
        start: index + name.length + 1,
        end: index + whole.length,
        secret: { label: decoded(name), field: decoded(name), mark: markOf(name, value) },
      }));
    const tokens = secretSpansIn(address, secretsTyped())
      .filter((span) => parameters.every(({ start, end }) => span.end <= start || span.start >= end))
      .map(({ start, end }) => ({
        start,
        end,
        secret: { label: "URL token", mark: markOf("", address.slice(start, end)) },
      }));
    return [...parameters, ...tokens].sort((one, other) => one.start - other.start);
  }

  return {
    fieldNames,
    isField,
    isIn,
    /** @param {Element} field */
    mark: (field) => secretFields.set(field, "password"),
    /** The field's text, or what stands for it. @param {Element} field @param {string} text @returns {string | Secret} */
    guard(field, text) {
      if (!text || !(isField(field) || isIn(text))) return text;
      if (!secretFields.has(field)) secretFields.set(field, "other");
      noteTyped(field, text);
      const [label = ""] = captionsOf(field, nativeLabelsOf(field));
      const mark = markOf(stepsFrom(field, document).join(), text);
      endPass();
      return { label: maskedAlone(label), field: maskedAlone(attributeOf(field, "name")), mark };
    },
    /** An address in parts, without its credentials and tokens. @param {string} href @returns {(string | Secret)[]} */
    guardUrl(href) {
      const { protocol, host, pathname, search, hash } = new URL(href);
      if (!host) return [protocol + pathname];
      const address = pathname + search + hash;
      /** @type {(string | Secret)[]} */
      const parts = [`${protocol}//${host}`];
      let done = 0;
      for (const { start, end, secret } of secretPartsOf(address)) {
        parts.push(parts.pop() + address.slice(done, start), secret, "");
        done = end;
      }
      parts.push(parts.pop() + address.slice(done));
      return parts;
    },
  };
})();
