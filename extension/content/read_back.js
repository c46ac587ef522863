// Notes what the control of the last action shows afterwards, until the next action begins.

/** @param {string} text */
const withoutFormat = (text) => text.replace(/[^\p{L}\p{N}]/gu, "");

const readBack = (() => {
  const [POLL_MS, LONGEST_MS] = [250, 3000];
  // What changes more often moves by itself, as a player's slider does.
  const MOST_CHANGES = 4;

  /** Reports a change, if there is one. @type {(() => void) | null} */
  let look = null;
  let timer = 0;

  /** @param {Widget} widget */
  function read(widget) {
    const text = widget.read();
    endPass();
    return text;
  }

  function finish() {
    look?.();
    look = null;
    clearInterval(timer);
  }

  /** @param {Widget} widget @param {string} text */
  const isSecret = ({ control, shows }, text) =>
    text !== "" &&
    shows !== "tick" &&
    ((shows === "value" && secrets.isField(control)) || secrets.isIn(text));

  return {
    finish,
    /**
     * @param {string} action The id of its event.
     * @param {Widget | null} widget
     * @param {string} [set] What the action itself puts there. Otherwise only a change is an effect.
     */
    follow(action, widget, set) {
      finish();
      if (!widget) return;
      const start = set ?? widget.before ?? read(widget);
      let [last, changes, left] = [start, 0, LONGEST_MS];
      look = () => {
        const text = read(widget);
        if (text === last || !isConnected(widget.control) || changes > MOST_CHANGES) return;
        last = text;
        changes++;
        const hides = isSecret(widget, text);
        const isAsSet = hides ? withoutFormat(text) === withoutFormat(start) : text === start;
        const counts = changes <= MOST_CHANGES && (isAsSet ? set !== undefined : !hides);
        const effect = counts ? { shows: widget.shows, text: isAsSet ? null : text } : {};
        const control = widget.isOption ? framePage.nameOfWidget(widget) : "";
        reporting.report({ kind: "settled", action, control, in_opener: widget.isOption, ...effect });
      };
      timer = setInterval(() => {
        if (gestures.isHeld()) return;
        left -= POLL_MS;
        if (left > 0) look?.();
        else finish();
      }, POLL_MS);
    },
  };
})();
