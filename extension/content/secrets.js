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
      .map(({ 0: whole, 1: name, index }) => ({
        start: index + name.length + 1,
        end: index + whole.length,
        secret: { label: decoded(name), field: decoded(name) },
      }));
    const tokens = secretSpansIn(address, secretsTyped())
      .filter((span) => parameters.every(({ start, end }) => span.end <= start || span.start >= end))
      .map(({ start, end }) => ({ start, end, secret: { label: "URL token" } }));
    return [...parameters, ...tokens].sort((one, other) => one.start - other.start);
  }

  return {
    fieldNames,
    isField,
    /** @param {Element} field */
    mark: (field) => secretFields.set(field, "password"),
    /** The field's text, or what stands for it. @param {Element} field @param {string} text @returns {string | Secret} */
    guard(field, text) {
      if (!text || !(isField(field) || isIn(text))) return text;
      if (!secretFields.has(field)) secretFields.set(field, "other");
      noteTyped(field, text);
      const [label = ""] = captionsOf(field, nativeLabelsOf(field));
      return { label: maskedAlone(label), field: maskedAlone(attributeOf(field, "name")) };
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
