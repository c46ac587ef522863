// The port to the Python host. docs/architecture.md describes the messages.

import { enterFrame } from "./frames.js";
import { Problem, problemView } from "./problem.js";
import { callFrame } from "./tabs.js";

const HOST_NAME = "dev.surefoot.host";
const PROTOCOL = 1;
const TIMEOUT_MS = 15_000;
// Chrome tells these causes apart only in words.
const NOT_REGISTERED = /not found|not registered/i;
const FORBIDDEN = /forbidden/i;
const OVER_THE_LIMIT = /exceeded maximum allowed/i;
const TOO_LARGE = "This is more than the 64 MiB that Chrome carries to the Surefoot host in one message.";

/** @typedef {{type: string} & Record<string, unknown>} HostRequest */

class Connection {
  #port = chrome.runtime.connectNative(HOST_NAME);
  /** @type {Map<number, PromiseWithResolvers<any>>} */
  #waiting = new Map();
  #lastId = 0;
  /** Why it can no longer be used. @type {Problem | null} */
  ended = null;

  constructor() {
    this.#port.onMessage.addListener((message) => this.#receive(message));
    this.#port.onDisconnect.addListener(() => this.#end(whyGone(chrome.runtime.lastError?.message)));
    const greeted = profileId().then((profile) =>
      this.ask({ type: "hello", protocol: PROTOCOL, profile }, TIMEOUT_MS),
    );
    this.ready = greeted.catch((problem) => {
      this.#end(problem);
      throw problem;
    });
  }

  /** @param {HostRequest} request @param {number} timeout */
  async ask(request, timeout) {
    if (this.ended) throw this.ended;
    const id = ++this.#lastId;
    const reply = Promise.withResolvers();
    this.#waiting.set(id, reply);
    // A host that hangs is dropped, so that the next request starts a fresh one.
    const late = `The Surefoot host did not answer within ${timeout / 1000} seconds. Try again.`;
    const timer = setTimeout(() => this.#end(new Problem("host_timeout", late)), timeout);
    try {
      if (!this.#post({ ...request, id })) throw new Problem("too_large", TOO_LARGE);
      return await reply.promise;
    } finally {
      clearTimeout(timer);
      this.#waiting.delete(id);
    }
  }

  /** @param {any} message */
  #receive(message) {
    if (message.type === "call") this.#answerCall(message);
    else if (message.type === "result") this.#waiting.get(message.id)?.resolve(message.result);
    else this.#waiting.get(message.id)?.reject(new Problem(message.code, message.message));
  }

  /** @param {FrameAddress & {id: number, method: string, args: any[]}} call */
  async #answerCall({ id, tab, frame, method, args }) {
    const address = { tab, frame };
    const work = method === "enter" ? enterFrame(address, args[0]) : callFrame(address, method, ...args);
    const answer = await work.then(
      (result) => ({ json: JSON.stringify(result ?? null) }),
      (error) => ({ error: problemView(error).message.toWellFormed() }),
    );
    if (this.ended || this.#post({ type: "return", id, ...answer })) return;
    this.#post({ type: "return", id, error: TOO_LARGE });
  }

  /** Whether it was small enough. @param {object} message */
  #post(message) {
    try {
      this.#port.postMessage(message);
      return true;
    } catch (error) {
      if (OVER_THE_LIMIT.test(String(error))) return false;
      throw error;
    }
  }

  /** @param {Problem} problem */
  #end(problem) {
    this.ended ??= problem;
    this.#port.disconnect();
    for (const reply of this.#waiting.values()) reply.reject(problem);
  }
}

/** A random name for this browser profile, under which the host keeps its popup's state. */
async function profileId() {
  const fresh = crypto.randomUUID();
  try {
    const { profile } = await chrome.storage.local.get("profile");
    if (!profile) await chrome.storage.local.set({ profile: fresh });
    return profile ?? fresh;
  } catch {
    return ""; // With a full disk, picking should still work.
  }
}

/** @param {string} [reason] */
function whyGone(reason = "") {
  if (FORBIDDEN.test(reason))
    return new Problem("host_forbidden", "The Surefoot host does not allow this copy of the extension yet.");
  return NOT_REGISTERED.test(reason)
    ? new Problem("host_missing", "The Surefoot host is not installed for this browser.")
    : new Problem("host_stopped", `The Surefoot host stopped. ${reason}`);
}

/** @type {Connection | undefined} */
let connection;

/** @param {HostRequest} request @param {number} timeout */
async function askOnce(request, timeout) {
  if (!connection || connection.ended) connection = new Connection();
  const used = connection;
  await used.ready;
  return used.ask(request, timeout);
}

/**
 * Starts the host if need be. If it dies before it answers, a new one is asked once more, so every
 * request must be safe to repeat.
 * @param {HostRequest} request
 */
export async function askHost(request, timeout = TIMEOUT_MS) {
  try {
    return await askOnce(request, timeout);
  } catch (error) {
    if (error instanceof Problem && error.code === "host_stopped") return askOnce(request, timeout);
    throw error;
  }
}
