// The methods that replay calls on the page. Texts that it compares come out unmasked, and replay redacts them.

const LONGEST_DROP_MS = 1500;

/**
 * @param {(element: Element) => number} ref
 * @param {(number: number) => Element} element
 * @param {InOnePass} inOnePass
 */
function createReplayApi(ref, element, inOnePass) {
  /** @type {<Args extends unknown[], Result>(work: (subject: any, ...args: Args) => Result) => (number: number | null, ...args: Args) => Result} */
  const onElement = (work) =>
    inOnePass((number, ...args) => work(number === null ? null : element(number), ...args));

  /** @type {{ widget: Widget | null, element: Element | null } | null} What the last action worked. */
  let worked = null;
  /** @type {(subject: Element | null, action: Needs["action"], isTyping?: boolean) => void} */
  function noteAction(subject, action, isTyping) {
    if (!action) return;
    endPressGuard();
    filling?.listening.abort();
    filling = null;
    worked = { widget: subject && widgetOf(subject, isTyping ? "value" : undefined), element: subject };
    if (action === "pointer" && subject && caretOwner && areRelated(subject, caretOwner)) caretOwner = null;
  }

  return {
    loadingReason: inOnePass(loadingReason),
    activityAround: onElement(activityAround),
    noteScreen: onElement(noteScreen),
    noteAction: onElement(noteAction),
    noteKeyAtFocus: inOnePass(() => {
      noteScreen(document.activeElement);
      caretOwner = focusedElement();
      noteAction(caretOwner, "keys");
    }),
    writeOffWork,
    twoFrames,
    async isAnimating() {
      await twoFrames();
      const endsSoon = (/** @type {Animation} */ each) =>
        Number(each.effect?.getComputedTiming().endTime) <= LONGEST_DROP_MS;
      return document.getAnimations().some((each) => each.playState === "running" && endsSoon(each));
    },

    visible: inOnePass((/** @type {number[]} */ numbers) =>
      numbers.filter((each) => isVisible(element(each))),
    ),
    areRelated: onElement((one, /** @type {number} */ other) => areRelated(one, element(other))),
    fits: onElement(fits),
    /** All that comes before an action is one round trip, for a page that soon replaces the element. */
    async aim(/** @type {number} */ found, /** @type {Needs} */ needs) {
      const used = onElement((subject) => (needs.control ? controlFor(subject, needs.control) : subject))(
        found,
      );
      if (!used) return null;
      if (needs.notesScreen) onElement(noteScreen)(found);
      const finish = inOnePass(startAiming)(used, needs);
      if (typeof finish === "string") return finish;
      await twoFrames(element(found));
      return inOnePass(() => {
        const point = finish();
        if (typeof point === "string") return point;
        noteAction(used, needs.action, needs.typing !== null);
        if (needs.action === "pointer") guardPress(used, needs);
        const field = needs.typing && startFilling(/** @type {HTMLInputElement} */ (used), needs.typing);
        if (typeof field === "string") return field;
        return {
          ref: ref(used),
          point,
          isOption: fits(used, "option"),
          isChecked: isChecked(used),
          ...field,
        };
      })();
    },
    endPressGuard,
    restingPlace: inOnePass(restingPlace),
    viewport: () => [innerWidth, innerHeight],
    async scroll(/** @type {number | null} */ number, /** @type {number} */ x, /** @type {number} */ y) {
      const outcome = onElement(scrollTowards)(number, x, y);
      await twoFrames();
      return { ...outcome(), isFetching: isFetching() };
    },
    /** Null in a document where nothing was worked. */
    effect: inOnePass(() => {
      if (!worked) return null;
      const { widget, element: subject } = worked;
      return {
        shows: widget?.shows ?? null,
        text: widget?.read() ?? "",
        isPassword: widget !== null && fits(widget.control, "input[type=password i]"),
        chosen:
          subject instanceof HTMLSelectElement ? [...subject.selectedOptions].map(({ index }) => index) : [],
        filling: stateOfFilling(),
        isFetching: isFetching(),
        quietSeconds: activityAround(null).quietSeconds,
      };
    }),
    widgetName: inOnePass(() => withoutSecrets(worked?.widget?.name ?? "")),

    controlFor: onElement((subject, /** @type {ControlKind} */ kind) => {
      const control = controlFor(subject, kind);
      return control && ref(control);
    }),
    takeFocus: onElement((subject) => {
      const hasIt = takeFocus(subject);
      caretOwner = focusedElement();
      return hasIt;
    }),
    startFilling: onElement(startFilling),
    focusSegment: inOnePass(focusSegment),
    offerPaste: inOnePass(offerPaste),
    breakParagraph: inOnePass(breakParagraph),
    insertText: (/** @type {string} */ text) => document.execCommand("insertText", false, text),
    setValue: onElement(setValue),
    clearFiles: onElement((field) => Reflect.set(field, "value", "")),
    options: onElement(optionsIn),
    chooseOptions: onElement(chooseOptions),
    isChecked: onElement(isChecked),
    text: onElement((subject) => drawnTextOf(subject).toWellFormed()),
    value: onElement(valueIn),

    shownTexts: inOnePass(shownTexts),
    shownFrames: inOnePass(() => selectDeep(document, "iframe, frame").filter(isRendered).map(ref)),
    coverSecrets,
    outline: onElement((subject, /** @type {boolean} */ scroll) => {
      if (scroll) scrollToElement(subject, { block: "nearest", inline: "nearest", behavior: "instant" });
      paintOver(subject, OUTLINED);
    }),
    removePaint,
  };
}
