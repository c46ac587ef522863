// What the user types, chooses and ticks in fields, and the keys that do something else.

const typing = (() => {
  const NOT_TEXT = ["button", "checkbox", "file", "hidden", "image", "radio", "reset", "submit"];
  const LINE_BREAKS = ["insertLineBreak", "insertParagraph"];
  const SILENT_KEYS =
    /^(Alt|AltGraph|Control|Meta|Shift|CapsLock|Dead|Process|Unidentified|F5|F12|Browser.*)$/;
  const STEPPED_BY_ARROWS = /^(number|range|date|time|month|week)/;
  const IN_AN_OPEN_LIST = "[aria-expanded=true]:is([role=combobox], input), [role=option], [role=listbox]";
  // Each report holds the whole text, and the browser's room for waiting reports is small.
  const LONGEST_REPORTED_AT_ONCE = 10_000;

  /**
   * What the user last pressed or typed in. Chrome also marks as trusted the input events that follow from a
   * script's click() or execCommand(), so those count only here.
   * @type {Element | null}
   */
  let handled = null;
  let isTabbing = false;
  /** The last key was a step of its own, so whatever it edits needs no other. */
  let wasCommand = false;
  /** @type {Element | null} */
  let lastDigitOn = null;
  /**
   * The field in use, as replay will meet it: after the last step, and before the page reacted to the typing.
   * @type {{field: Element, sighting: Sighting, widget?: Widget | null} | null}
   */
  let active = null;
  /** Typing that is not reported yet. With no text, the page does the editing itself. @type {{text?: string} | null} */
  let pending = null;

  /** @param {Element} element */
  const isTextField = (element) =>
    element instanceof HTMLInputElement
      ? !NOT_TEXT.includes(element.type)
      : fits(element, "textarea, [role=spinbutton]") || isEditable(element) || !!editContextOf(element);

  /** @param {Element} field @param {string} text */
  function guarded(field, text) {
    const value = secrets.guard(field, text);
    if (typeof value !== "string" && value.field) reporting.noteSecretField(value.field);
    return value;
  }

  /** @param {Element} field @param {Sighting} [sighting] */
  function begin(field, sighting) {
    if (active?.field === field && !sighting) return active;
    finish();
    active = { field, sighting: sighting ?? reporting.sight(field) };
    return active;
  }

  function finish(isNewLine = false) {
    if (!active || !pending) return;
    const { field, sighting } = active;
    const [shown, byKeys] = [shownValueOf(field), pending.text === undefined];
    const noted = pending.text ?? shown;
    // A mask tidies the text after the input event. Other pages have emptied the field by now.
    const text = shown !== "" && withoutFormat(shown) === withoutFormat(noted) ? shown : noted;
    const whole = guarded(field, text);
    const keys = typeof whole === "string" ? keystrokes.of(field) : null;
    pending = null;
    if (!keys && hasFormatting(field)) {
      reporting.report({ kind: "lost", original: "typing", was_formatted: true });
      return reporting.removeTypingNote();
    }
    active.widget ??= framePage.widgetOf(field, "value");
    const id = reporting.report({
      kind: "typed",
      ...sighting,
      value: keys ? guarded(field, keys.text) : whole,
      new_line: isNewLine,
      appends: keys?.appends ?? false,
      by_keys: byKeys,
      control: sighting.capture ? framePage.nameOfWidget(active.widget) : "",
    });
    readBack.follow(id, active.widget, keys?.text ?? text);
    active.sighting = { ref: active.sighting.ref };
    reporting.removeTypingNote();
  }

  /** @param {string} [text] */
  function holdBack(text) {
    pending = { text };
    reporting.noteTyping();
  }

  /** Events from a closed shadow root seem to come from its host. @param {Event} event */
  function sourceOf(event) {
    const source = /** @type {Element} */ (event.composedPath()[0]);
    return (anyShadowRootOf(source) && pointerTargets.focused()) || source;
  }

  /** @param {Element} field @param {InputEvent} event */
  function typeInto(field, { inputType }) {
    begin(field);
    const text = shownValueOf(field);
    holdBack(text);
    if (text.length > LONGEST_REPORTED_AT_ONCE && !LINE_BREAKS.includes(inputType)) return;
    const isNewLine = LINE_BREAKS.includes(inputType);
    // Digits wait until the field is left: they may turn out to be the start of a card number.
    const hasDigits = /\d/.test(text + (keystrokes.of(field)?.text ?? ""));
    if (isNewLine || !hasDigits || secrets.isField(field)) finish(isNewLine);
  }

  /** @param {Element} field @param {InputEvent} event */
  const repeatsACommand = (field, { inputType }) =>
    wasCommand && isEditable(field) && (hasFormatting(field) || /^format/.test(inputType));

  /** In an editor, what is selected may be formatted next. @param {KeyboardEvent} event @param {Element} editor */
  function worksTheCaret(event, editor) {
    if (!isEditable(editor) || fits(editor, SEGMENTS)) return false;
    const { key } = event;
    const erases = key === "Delete" || (key === "Backspace" && !keystrokes.erasesOwnKey(editor));
    const isUndo = /^[xyz]$/i.test(key) && !keystrokes.isCharacter(event);
    const selectsAll = key === "a" && !keystrokes.isCharacter(event);
    return selectsAll || /^(Arrow|Home|End|Page)/.test(key) || ((erases || isUndo) && hasFormatting(editor));
  }

  /** An arrow key ticks the next radio button. @param {HTMLInputElement} field */
  const isInGroupOfHandled = (field) =>
    handled instanceof HTMLInputElement &&
    [field, handled].every(({ type, name }) => type === "radio" && name === field.name) &&
    field === pointerTargets.focused();

  /** @param {HTMLInputElement | HTMLSelectElement} field */
  function choose(field) {
    const { sighting } = begin(field);
    if (field instanceof HTMLSelectElement) {
      const options = [...field.selectedOptions].map(({ label }) => guarded(field, label));
      const widget = framePage.widgetOf(field);
      readBack.follow(reporting.report({ kind: "chosen", ...sighting, options }), widget, widget?.read());
    } else if (field.type === "file") {
      const files = [...(field.files ?? [])].map(({ name }) => name);
      const opener = gestures.chooserOpener();
      if (files.length > 0) reporting.report({ kind: "uploaded", ...sighting, files, opener });
    } else if (field === handled || isInGroupOfHandled(field)) {
      handled = null;
      reporting.report({ kind: "ticked", ...sighting, checked: field.checked });
    }
  }

  /** Whether the key does more than edit the field, which its value tells. @param {KeyboardEvent} event @param {Element} focused */
  function isCommand(event, focused) {
    const { key, ctrlKey, metaKey, altKey, repeat } = event;
    if (key === "Escape") return true;
    if (key === "Enter") return !fits(focused, "select, input[type=file i]");
    const isShortcut = (ctrlKey || metaKey) && !altKey;
    if (isTextField(focused) && !hasAttribute(focused, "readonly")) {
      if (secrets.isField(focused)) return false;
      if (key === "Tab" || worksTheCaret(event, focused)) return true;
      // It takes back the last tag, or goes to the box before.
      if (key === "Backspace") return shownValueOf(focused) === "" && keystrokes.isEmpty(focused) && !repeat;
      if (isShortcut) return /^[^acvxyz]$/i.test(key);
      const opensAList = focused instanceof HTMLInputElement && !STEPPED_BY_ARROWS.test(focused.type);
      return opensAList && (key === "ArrowDown" || key === "ArrowUp");
    }
    if (key === "Tab") return fits(focused, IN_AN_OPEN_LIST);
    if (fits(focused, "select, input:is([type=checkbox i], [type=radio i], [type=file i])")) return false;
    if (isShortcut || key === " " || [...key].length > 1) return true;
    // It may be a secret that missed its field. But one digit opens the editor of a cell.
    const opensACell = fits(focused, "[role=gridcell], td") && focused !== lastDigitOn;
    return (!/\d/.test(key) || opensACell) && ![...document.querySelectorAll("input")].some(secrets.isField);
  }

  /** @param {Element} focused @param {KeyboardEvent} event */
  function reportCommand(focused, event) {
    actions.finish();
    keystrokes.noteCommand(focused);
    viewport.report();
    const widget = framePage.widgetOf(focused);
    const id = reporting.report({
      kind: "key",
      ...reporting.sight(focused),
      key: event.key,
      modifiers: gestures.modifiersOf(event),
      on_page: fits(focused, "html, body"),
      in_list: fits(focused, IN_AN_OPEN_LIST),
      control: widget?.isOption ? "" : framePage.nameOfWidget(widget),
    });
    readBack.follow(id, widget);
  }

  /** The page may handle the key itself, and then no input event follows. @param {Element} field @param {KeyboardEvent} event */
  function edit(field, event) {
    if (keystrokes.wereTaken(field)) actions.finish();
    keystrokes.note(field, event);
    if (!keystrokes.isCharacter(event) || hasAttribute(field, "readonly")) return;
    begin(field);
    holdBack();
  }

  return {
    isTextField,
    guarded,
    begin,
    finish: () => finish(),
    /** @param {Element | null} element */
    handle(element) {
      [handled, isTabbing, wasCommand] = [element, false, false];
    },
    /** The next report describes its field afresh. */
    forget() {
      finish();
      active = null;
    },
    listeners: {
      /** @param {FocusEvent} event */
      focusin(event) {
        const field = sourceOf(event);
        // Replay repeats whatever else brought the focus, and so meets a text field as the first key does.
        if (isTextField(field) ? isTabbing : fits(field, "select, input")) begin(field);
      },
      // Not when the user only looks at another window, perhaps for the rest of a number.
      focusout: () => document.hasFocus() && finish(),
      /** @param {InputEvent} event */
      beforeinput(event) {
        const field = sourceOf(event);
        const submits = field instanceof HTMLInputElement && LINE_BREAKS.includes(event.inputType);
        if (!isTextField(field) || submits || repeatsACommand(field, event)) return;
        readBack.finish();
        keystrokes.noteInput(event);
        handled = field;
        begin(field);
        holdBack();
      },
      /** @param {InputEvent} event */
      input(event) {
        const field = sourceOf(event);
        // Autofill and a date's picker send a plain Event, which no script can bring about.
        if (event instanceof InputEvent && (field !== handled || repeatsACommand(field, event))) return;
        keystrokes.noteInput(event);
        if (isTextField(field)) typeInto(field, event);
        else if (field instanceof HTMLInputElement || field instanceof HTMLSelectElement) choose(field);
      },
      /** @param {KeyboardEvent} event */
      keydown(event) {
        const focused = pointerTargets.focused() ?? document.documentElement;
        gestures.end();
        [handled, isTabbing] = [focused, event.key === "Tab"];
        if (event.isComposing || SILENT_KEYS.test(event.key)) return;
        readBack.finish();
        wasCommand = isCommand(event, focused);
        lastDigitOn = /\d/.test(event.key) ? focused : null;
        if (wasCommand) reportCommand(focused, event);
        else if (isTextField(focused)) edit(focused, event);
        actions.begin(focused, event.key);
      },
    },
  };
})();
