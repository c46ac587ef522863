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
  /** @type {Reply | undefined} */
  let shown;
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
  function ranking({ description, dialect, faces }) {
    const { code, warnings, percent, ordinary_percent, grade, more } = faces[dialect];
    const notes = warnings.slice(0, 2).map((warning) => part("warning", warning));
    if (code === null) return [heading(description), ...notes];
    return [
      heading(description),
      part("code", ...quotes.callsOf(code).map((call) => part("call", call))),
      ...notes,
      part(
        `chances ${grade}`,
        "Survives an ordinary release ",
        part("ordinary", `${ordinary_percent}%`),
        ", a redesign ",
        part("percent", `${percent}%`),
      ),
      part(
        "row",
        part("note", `${more} more in the popup`),
        button("Copy", (made) => made.replaceChildren(copy(code) ? "Copied" : "Failed")),
      ),
    ];
  }

  /** @param {Reply} [outcome] */
  function show(outcome) {
    actions.clear();
    shown = outcome;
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
    /** @param {string} dialect */
    showIn(dialect) {
      if (shown?.result) show({ result: { ...shown.result, dialect } });
    },
    remove() {
      card = null;
      shown = undefined;
      pageOverlay.showCard(null);
    },
    /** Whether a pointer here is the card's. @param {number} x @param {number} y */
    takes: (x, y) => shown !== undefined && covers(x, y),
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
