// Readies a field for replay's keys, and follows what becomes of them.

/**
 * @typedef {object} Filling
 * @property {HTMLElement} field
 * @property {HTMLElement} host What takes the focus: the field, the editor around it, or its first segment.
 * @property {string} before
 * @property {Set<Element>} reached The elements that keys went to, in order.
 * @property {boolean} wasEmptied The page took the text out of the field, as it does to make a tag.
 * @property {AbortController} listening
 */

/** @type {Filling | null} */
let filling = null;
/** @type {Element | null} The field whose caret replay's keys have placed. A click may put it anywhere. */
let caretOwner = null;

/** @type {() => Element | null} */
function focusedElement() {
  let active = document.activeElement;
  while (active && access.shadowRootOf(active)?.activeElement)
    active = access.shadowRootOf(active)?.activeElement ?? null;
  return active;
}

/** @type {(field: HTMLElement) => HTMLElement} */
function focusTakerOf(field) {
  let host = /** @type {HTMLElement} */ (segmentsOf(field)[0] ?? field);
  if (fits(host, SEGMENTS)) return host;
  while (isEditable(field) && host.parentElement && isEditable(host.parentElement)) host = host.parentElement;
  return host;
}

/** @type {(field: HTMLInputElement) => FieldKind} */
function kindOfField(field) {
  if (tagOf(field) === "select") return "list";
  if (editContextOf(field)) return "code";
  if (segmentsOf(field).length) return "segments";
  if (isEditable(field)) return "editor";
  if (INPUTS_SET_WHOLE.test(field.type)) return "whole";
  return field.maxLength === 1 ? "box" : "plain";
}

/** @type {(field: HTMLElement, host: HTMLElement) => void} */
function watchFilling(field, host) {
  filling?.listening.abort();
  /** @type {Filling} */
  const watched = {
    field,
    host,
    before: shownValueOf(field),
    reached: new Set(),
    wasEmptied: false,
    listening: new AbortController(),
  };
  filling = watched;
  let hadText = false;
  const note = (/** @type {Event} */ event) => {
    const [reached] = event.composedPath();
    if (event.type !== "keyup" && reached instanceof Element) watched.reached.add(reached);
    // Until the first key has had its effect, the field holds its old text.
    if (event.type === "keydown" && !hadText) return;
    const hasText = shownValueOf(field).trim() !== "";
    watched.wasEmptied ||= hadText && !hasText;
    hadText ||= hasText;
  };
  const options = { capture: true, signal: watched.listening.signal };
  for (const type of ["keydown", "input", "keyup"]) addEventListener(type, note, options);
}

/**
 * Focuses the field, and selects its text or goes to its end. Gives what is in the way, if anything is.
 * @type {(field: HTMLInputElement, how: { append?: boolean, isSecret?: boolean }) => string | { kind: FieldKind, segments: number }}
 */
function startFilling(field, { append, isSecret }) {
  if (isSecret) screenshotState.filled.add(field);
  const kind = kindOfField(field);
  const answer = { kind, segments: segmentsOf(field).length };
  if (kind === "list") return answer;
  const host = focusTakerOf(field);
  const keepsCaret = append && hasFocus(host) && (caretOwner === host || hasFormatting(host));
  if (window !== top) window.focus();
  host.focus();
  // Some fields are read-only until they have the focus, to keep the browser from filling them in.
  if (field.readOnly) return "is read-only";
  if (rootOf(host).activeElement !== host) return "does not take the focus";
  caretOwner = host;
  watchFilling(field, host);
  if (keepsCaret || kind === "whole" || kind === "segments") return answer;
  if (kind === "code") {
    const context = editContextOf(field);
    if (append) context.updateSelection(context.text.length, context.text.length);
    return answer;
  }
  if (field.select) field.select();
  else getSelection()?.selectAllChildren(field);
  if (append && shownValueOf(field)) getSelection()?.modify("move", "forward", "character");
  return answer;
}

/** @type {(index: number) => void} */
function focusSegment(index) {
  /** @type {HTMLElement | undefined} */ (filling && segmentsOf(filling.field)[index])?.focus();
}

/** Null in a document where nothing was filled. */
function stateOfFilling() {
  if (!filling) return null;
  const { field, host, before, reached, wasEmptied } = filling;
  const segments = segmentsOf(field);
  const shown = segments.length > 1 ? segments.map(shownValueOf).join(" ") : shownValueOf(field);
  const isOneOfSeveral = reached.size > 1 || !hasFocus(host);
  return {
    shown: shown.toWellFormed(),
    spread: (isOneOfSeveral ? boxesFrom(field) : [field]).map(shownValueOf).join("").toWellFormed(),
    before: before.toWellFormed(),
    hasMovedOn: !isConnected(field) || (segments.length <= 1 && isOneOfSeveral),
    wasEmptied,
    isPassword: fits(field, "input[type=password i]"),
  };
}

/** @type {(first: Element) => Element[]} It and the like boxes after it, over which a code or a date is spread. */
function boxesFrom(first) {
  const selector = fits(first, SEGMENTS) ? SEGMENTS : "input:not([type=hidden i])";
  const row = ancestorsOf(first)
    .take(MOST_LEVELS_OF_A_WIDGET)
    .map((each) => controlsIn(each, selector))
    .find((boxes) => boxes.length > 1);
  if (!row?.includes(first)) return [first];
  // A field that the focus strayed to is not a part of this one.
  const isOnItsLine = (/** @type {Element} */ each) => Math.abs(boxOf(each).top - boxOf(first).top) < 4;
  return row.slice(row.indexOf(first)).filter(isOnItsLine);
}

/** @type {(text: string) => boolean} Whether the page took it. The user's clipboard is left alone. */
function offerPaste(text) {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  const paste = new ClipboardEvent("paste", {
    clipboardData,
    bubbles: true,
    cancelable: true,
    composed: true,
  });
  return focusedElement()?.dispatchEvent(paste) === false;
}

/** As Enter does in an editor, but with no key that could send a message. */
function breakParagraph() {
  const details = { inputType: "insertParagraph", bubbles: true, cancelable: true, composed: true };
  if (focusedElement()?.dispatchEvent(new InputEvent("beforeinput", details)))
    document.execCommand("insertParagraph");
}
