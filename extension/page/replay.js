// The methods that replay calls on the page. Texts that it compares come out unmasked, and replay redacts them.

/**
 * @param {(element: Element) => number} ref
 * @param {(number: number) => Element} element
 * @param {InOnePass} inOnePass
 */
function createReplayApi(ref, element, inOnePass) {
  /** @type {<Args extends unknown[], Result>(work: (subject: any, ...args: Args) => Result) => (number: number | null, ...args: Args) => Result} */
  const onElement = (work) =>
    inOnePass((number, ...args) => work(number === null ? null : element(number), ...args));

  return {
    loadingReason: inOnePass(loadingReason),
    activityAround: onElement(activityAround),
    noteScreen: onElement(noteScreen),
    noteScreenAtFocus: inOnePass(() => noteScreen(document.activeElement)),
    writeOffWork: () => watchActivity().open.clear(),

    visible: inOnePass((/** @type {number[]} */ numbers) =>
      numbers.filter((each) => isVisible(element(each))),
    ),
    areRelated: onElement((one, /** @type {number} */ other) => areRelated(one, element(other))),
    fits: onElement(fits),
    /** With `noteScreen` in one round trip, for a page that soon replaces the element. */
    async aim(/** @type {number} */ found, /** @type {number} */ used, /** @type {Needs} */ needs) {
      onElement(noteScreen)(found);
      const finish = onElement(startAiming)(used, needs);
      if (typeof finish === "string") return finish;
      await nextFrame();
      await nextFrame();
      return inOnePass(finish)();
    },

    controlFor: onElement((subject, /** @type {ControlKind} */ kind) => {
      const control = controlFor(subject, kind);
      return control && ref(control);
    }),
    takeFocus: onElement(takeFocus),
    startFilling: onElement((field, /** @type {boolean} */ append, /** @type {boolean} */ isSecret) => {
      if (isSecret) screenshotState.filled.add(field);
      return startFilling(field, append);
    }),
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
