// The characters that were typed into a field. A mask or an editor makes other text of them, and only the same keys
// are sure to give that text again. After any editing that keys alone do not tell, they are unknown.

const keystrokes = (() => {
  // It draws its places, or an amount of nothing.
  const EMPTY_MASK = /^(?:(?:\+\d{1,3})?[^\p{L}\p{N}]*_[^\p{L}\p{N}]*|\D{0,4}0[.,]0+\D{0,4})$/u;

  /** @type {{field: Element, text: string, appends: boolean, hasErased?: boolean} | null} */
  let typed = null;
  /** The editor whose caret was placed, or format set, by the last step. @type {Element | null} */
  let afterCommand = null;
  /** The field in which the last key selected everything. @type {Element | null} */
  let selected = null;
  let lastKey = "";

  /** @param {KeyboardEvent} event */
  const isCharacter = ({ key, ctrlKey, metaKey, altKey }) =>
    [...key].length === 1 && !metaKey && ctrlKey === altKey;

  /** @param {Element} field */
  const isEmpty = (field) => !shownValueOf(field).trim() && !Reflect.get(field, "validity")?.badInput;

  /** @param {Element} field */
  function isTypedOver(field) {
    if (field === selected || fits(field, "[role=spinbutton]:not(input)")) return true;
    const { selectionStart, selectionEnd, value } = /** @type {HTMLInputElement} */ (field);
    if (fits(field, "input, textarea"))
      return (selectionStart === 0 && selectionEnd === value.length) || EMPTY_MASK.test(value);
    return tidy(String(getSelection())) === tidy(shownValueOf(field));
  }

  /** @param {Element} field */
  const showsTyped = (field) =>
    typed?.field === field && withoutFormat(shownValueOf(field)).includes(withoutFormat(typed.text));

  /** @param {Element} field */
  const erasesOwnKey = (field) => typed?.text !== "" && showsTyped(field);

  function forget() {
    [typed, afterCommand, selected, lastKey] = [null, null, null, ""];
  }

  return {
    isCharacter,
    isEmpty,
    erasesOwnKey,
    /** In a mask, Backspace may have taken a separator instead of a key. @param {Element} field */
    of: (field) => (typed?.field === field && (!typed.hasErased || showsTyped(field)) ? typed : null),
    /** Whether the page has taken what was typed, as for a tag. @param {Element} field */
    wereTaken: (field) => typed?.field === field && typed.text.trim() !== "" && isEmpty(field),
    /** @param {Element} field */
    noteCommand(field) {
      forget();
      if (!fits(field, "input, textarea")) afterCommand = field;
    },
    /** A toolbar sets the format of what is typed next. @param {Element | null} hit */
    notePress(hit) {
      const focused = pointerTargets.focused();
      const editor = focused && isEditable(focused) ? focused : afterCommand;
      forget();
      if (editor && hit && hit !== editor && !isInside(hit, editor)) afterCommand = editor;
    },
    /** A key that edits. @param {Element} field @param {KeyboardEvent} event */
    note(field, event) {
      const { key } = event;
      let now = typed?.field === field ? typed : null;
      if (isCharacter(event) && !INPUTS_SET_WHOLE.test(attributeOf(field, "type"))) {
        const replaces = shownValueOf(field) === "" ? isEmpty(field) : !now && isTypedOver(field);
        const goesOn = field === afterCommand || hasFormatting(field);
        if (replaces || (!now && goesOn)) now = { field, text: "", appends: !replaces };
        if (now) now.text += key;
      } else if (key === "Backspace" && now && erasesOwnKey(field)) {
        now.text = [...now.text].slice(0, -1).join("");
        now.hasErased = true;
      } else {
        now = null;
      }
      forget();
      [typed, lastKey] = [now, key];
      if (key.toLowerCase() === "a" && !isCharacter(event)) selected = field;
    },
    /** @param {InputEvent} event */
    noteInput({ data, inputType }) {
      if ((inputType === "deleteContentBackward" ? "Backspace" : data) !== lastKey) typed = null;
    },
  };
})();
