// The card in a corner of the top frame: the keys, and the best locator of the last pick.

const pickCard = (() => {
  const { part } = pageOverlay;
  const KEYS = [
    ["Click", "pick"],
    ["↑", "parent"],
    ["↓", "child"],
    ["Esc", "leave"],
  ];

  /** @type {HTMLElement | null} */
  let card = null;
  let hasOutcome = false;
  /**
   * A modal dialog makes the card inert, so its buttons are found by position and have no listeners.
   * @type {Map<HTMLElement, () => void>}
   */
  const actions = new Map();

  /** @param {string} label @param {(button: HTMLElement) => void} action */
  function button(label, action) {
    const made = part("button", label);
    actions.set(made, () => action(made));
    return made;
  }

  /** Not navigator.clipboard, which plain http pages lack. @param {string} text */
  function copy(text) {
    /** @param {ClipboardEvent} event */
    const fill = (event) => {
      event.clipboardData?.setData("text/plain", text);
      event.preventDefault();
      event.stopImmediatePropagation();
    };
    window.addEventListener("copy", fill, true);
    const copied = document.execCommand("copy");
    window.removeEventListener("copy", fill, true);
    return copied;
  }

  /** @param {string} title */
  function heading(title) {
    const hide = button("Hide", () => show());
    return part("row", part("name", title), hide);
  }

  /** @param {CardView} view */
  function ranking({ description, best, dialect, fallbacks }) {
    const { text, reason } = best.code[dialect];
    const fill = part("fill");
    fill.style.width = `${best.percent}%`;
    const score = part(
      `row ${best.grade}`,
      part("percent", `${best.percent}%`),
      part("bar", fill),
      part("note", `${fallbacks} more in the popup`),
    );
    if (text) score.append(button("Copy", (made) => made.replaceChildren(copy(text) ? "Copied" : "Failed")));
    const warnings = reason ? [reason, ...best.warnings] : best.warnings;
    return [
      heading(description),
      part("code", ...quotes.callsOf(text ?? best.words).map((call) => part("call", call))),
      ...warnings.slice(0, 2).map((warning) => part("warning", warning)),
      score,
    ];
  }

  /** @param {Reply} [outcome] */
  function show(outcome) {
    actions.clear();
    hasOutcome = outcome !== undefined;
    const keys = part("keys", ...KEYS.map(([key, does]) => part("row", part("key", key), does)));
    card = part(card?.className ?? "card", keys);
    if (outcome) {
      const { result, problem } = outcome;
      const lines = problem ? [heading("No locators"), part("warning", problem.message)] : ranking(result);
      card.prepend(part("outcome", ...lines));
    }
    pageOverlay.showCard(card);
  }

  /** @param {number} x @param {number} y */
  const covers = (x, y) => card !== null && pointerTargets.covers(card, x, y);

  return {
    show,
    remove() {
      card = null;
      pageOverlay.showCard(null);
    },
    /** Whether a pointer here is the card's. @param {number} x @param {number} y */
    takes: (x, y) => hasOutcome && covers(x, y),
    /** Moves to the other corner if it hides this spot. @param {number} x @param {number} y */
    dodge(x, y) {
      if (covers(x, y)) card?.classList.toggle("left");
    },
    /** @param {number} x @param {number} y */
    press(x, y) {
      [...actions].find(([made]) => pointerTargets.covers(made, x, y))?.[1]();
    },
  };
})();
