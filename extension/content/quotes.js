// Splits code and sentences for display; their characters stay as they are. The popup loads this too.

const quotes = (() => {
  const BETWEEN_CALLS = /(?<=\))(?=\.)/;
  const QUOTED = /("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')/;

  /** @param {string} text @param {(quoted: string) => (Node | string)[]} show */
  function shownBy(text, show) {
    // Splitting on a captured group puts the captures at the odd places.
    return text.split(QUOTED).flatMap((piece, place) => (place % 2 ? show(piece) : [piece]));
  }

  /** Or right-to-left text would lose its last punctuation mark to the words around it. @param {string} quoted */
  function inOwnDirection(quoted) {
    const inner = document.createElementNS("http://www.w3.org/1999/xhtml", "bdi");
    inner.append(quoted.slice(1, -1));
    return [quoted[0], inner, quoted[0]];
  }

  return {
    shownBy,
    /** @param {string} code */
    callsOf: (code) => code.split(BETWEEN_CALLS),
    /** @param {Node | string} child */
    isolatedIn: (child) => (typeof child === "string" ? shownBy(child, inOwnDirection) : [child]),
  };
})();
