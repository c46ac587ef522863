// The characters that were typed into a field. A mask or an editor makes other text of them, and only the same keys
// are sure to give that text again. After any editing that keys alone do not tell, they are unknown.

const keystrokes = (() => {
  /** @type {{field: Element, text: string, appends: boolean} | null} */
  let typed = null;
  /** The editor in which the last key was a command. @type {Element | null} */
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
    if (fits(field, "input, textarea")) return selectionStart === 0 && selectionEnd === value.length;
    return tidy(String(getSelection())) === tidy(shownValueOf(field));
  }

  function forget() {
    [typed, afterCommand, selected, lastKey] = [null, null, null, ""];
  }

  return {
    isCharacter,
    isEmpty,
    forget,
    /** @param {Element} field */
    of: (field) => (typed?.field === field ? typed : null),
    /** Whether the page has taken what was typed, as for a tag. @param {Element} field */
    wereTaken: (field) => typed?.field === field && typed.text.trim() !== "" && isEmpty(field),
    /** @param {Element} field */
    noteCommand(field) {
      forget();
      if (!fits(field, "input, textarea")) afterCommand = field;
    },
    /** A key that edits. @param {Element} field @param {KeyboardEvent} event */
    note(field, event) {
      const { key } = event;
      let now = typed?.field === field ? typed : null;
      if (isCharacter(event) && !INPUTS_SET_WHOLE.test(attributeOf(field, "type"))) {
        const replaces = shownValueOf(field) === "" ? isEmpty(field) : !now && isTypedOver(field);
        if (replaces || (!now && field === afterCommand)) now = { field, text: "", appends: !replaces };
        if (now) now.text += key;
      } else if (key === "Backspace" && now?.text && shownValueOf(field).endsWith(now.text)) {
        now.text = [...now.text].slice(0, -1).join("");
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
