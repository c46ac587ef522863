// What is being recorded or edited. It is in session storage, where frames and the popup read it too.

/** `id` is that of the recording, or else of the open flow. */
export async function currentSession() {
  /** @type {{recording?: Recording, opened?: string, repick?: Repick}} */
  const stored = await chrome.storage.session.get(["recording", "opened", "repick"]);
  return { ...stored, id: stored.recording?.id ?? stored.opened };
}

/** @template Result @param {(session: Awaited<ReturnType<typeof currentSession>>) => Promise<Result>} work */
export function inTurn(work) {
  return navigator.locks.request("recording", async () => work(await currentSession()));
}
