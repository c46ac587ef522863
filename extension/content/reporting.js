// This frame's part in a recording. Events go straight into session storage: a message to the worker
// can be lost with its page. See background/outbox.js.

const reporting = (() => {
  const SECRET_FIELD = "secret field ";

  /** @type {Recording | undefined} */
  let recording;
  /** Null in a tab that is not recorded. @type {(FrameAddress & {hasOpener: boolean}) | null | undefined} */
  let address;
  /** What happened before the address was known. @type {(() => void)[]} */
  let early = [];
  let lastAt = 0;
  /** The key of the note that this frame holds typing back. See background/typing.js. @type {string | null} */
  let typingNote = null;
  /** @type {Promise<unknown>} */
  let lastWrite = Promise.resolve();

  const randomId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

  /** @param {Record<string, unknown>} items */
  async function store(items) {
    await chrome.storage.session.set(items);
  }

  /** @param {string} key */
  async function remove(key) {
    await chrome.storage.session.remove(key);
  }

  /** @param {() => void} work */
  function onceAdmitted(work) {
    if (address) work();
    else if (address === undefined) early.push(work);
  }

  /** @param {string} _key @param {unknown} value */
  const wellFormed = (_key, value) => (typeof value === "string" ? value.toWellFormed() : value);

  return {
    settings: () => recording?.settings,
    salt: () => recording?.salt ?? [],
    isOn: () => recording !== undefined && address !== null,
    isPaused: () => recording?.paused === true,
    hasOpener: () => address?.hasOpener === true,
    onceAdmitted,
    /**
     * Catches up with the worker. Says whether a recording is new to this frame.
     * @param {() => void} onLeftOut Called later, if this tab is not one of those recorded.
     */
    async refresh(onLeftOut) {
      /** @type {Record<string, any>} Storage is closed to frames until the first recording. */
      const stored = await chrome.storage.session.get().catch(() => ({}));
      const isNew = stored.recording !== undefined && stored.recording.id !== recording?.id;
      recording = stored.recording;
      for (const key of Object.keys(stored)) {
        if (key.startsWith(SECRET_FIELD)) secrets.fieldNames.add(key.slice(SECRET_FIELD.length));
      }
      if (isNew) {
        [address, early] = [undefined, []];
        // Once more, if the worker stopped before it answered.
        const join = () => tellExtension({ type: "join" });
        join()
          .then((reply) => (reply.problem ? join() : reply))
          .then(({ result }) => {
            address = result ?? null;
            if (!address) onLeftOut();
            for (const work of early.splice(0)) onceAdmitted(work);
          });
      }
      return isNew;
    },
    /** The element as it is now. @param {Element} element @param {string} [approach] @returns {Sighting} */
    sight(element, approach) {
      const ref = framePage.ref(element);
      if (!recording || !isConnected(element)) return { ref };
      return { ref, capture: { element: framePage.describe(element, recording.settings), approach } };
    },
    /** A form sent by GET puts this field into the next page's address. @param {string} name */
    noteSecretField(name) {
      if (secrets.fieldNames.has(name)) return;
      secrets.fieldNames.add(name);
      onceAdmitted(() => store({ [SECRET_FIELD + name]: true }).catch(() => null));
    },
    noteTyping() {
      if (typingNote) return;
      const key = `typing ${randomId()}`;
      typingNote = key;
      onceAdmitted(() => store({ [key]: { ...address, recording: recording?.id } }).catch(() => null));
    },
    /** Storage works in order, so what was reported before is stored once the note is gone. */
    removeTypingNote() {
      const key = typingNote;
      typingNote = null;
      if (key) {
        onceAdmitted(() => {
          lastWrite = remove(key).catch(() => null);
        });
      }
    },
    typingStored: () => lastWrite,
    /** Gives the event's id. @param {RecordedEvent} event @param {() => object} [lateFields] Those that need the address. */
    report(event, lateFields) {
      const id = randomId();
      lastAt = Math.max(Date.now(), lastAt + 0.01);
      const at = lastAt;
      onceAdmitted(() => {
        const stamp = { id, at, tab: address?.tab, frame: address?.frame };
        /** @param {RecordedEvent} fields */
        const keep = (fields) => {
          const json = JSON.stringify({ ...fields, ...stamp }, wellFormed);
          return store({ [`event ${id}`]: { recording: recording?.id, json } });
        };
        lastWrite = keep({ ...event, ...lateFields?.() })
          .catch(() => keep({ kind: "lost", original: event.kind }))
          .catch(() => null); // The extension was reloaded, which ends the recording, or no room is left.
      });
      return id;
    },
  };
})();
