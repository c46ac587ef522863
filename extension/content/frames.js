// This frame's dealings with the frames above and below it. See background/frames.js.

const frameGreetings = (() => {
  /** @param {number} ref */
  const windowIn = (ref) => /** @type {HTMLIFrameElement} */ (framePage.element(ref)).contentWindow;

  /** @param {MessageEvent} event */
  function receive(event) {
    const nonce = event.data?.surefootNonce;
    if (!event.isTrusted || typeof nonce !== "string" || event.source === window) return;
    event.stopImmediatePropagation();
    const ref =
      event.source === window.parent
        ? null
        : framePage.frameElements().find((each) => windowIn(each) === event.source);
    if (ref !== undefined) tellExtension({ type: "greeted", nonce, ref });
  }
  window.addEventListener("message", receive, true);

  return {
    /** @param {string} nonce @param {number | null} ref An <iframe>, or null for the parent. */
    send(nonce, ref) {
      (ref === null ? window.parent : windowIn(ref))?.postMessage({ surefootNonce: nonce }, "*");
    },
  };
})();

/**
 * A click in a frame that is not picking would go through to the page. So each child frame is sealed
 * against the pointer until it picks too, and one that is out of reach stays sealed.
 * @param {AbortSignal} signal Ends it, and opens every frame.
 */
function sealChildFrames(signal) {
  /** @type {Map<Element, {seal: Animation, reason: string}>} */
  const sealed = new Map();
  /** @type {WeakSet<Element>} */
  const known = new WeakSet();

  /** @param {Element} frame */
  async function reach(frame) {
    sealed.get(frame)?.seal.cancel();
    // An animation sets the style with no change to the markup that locators read.
    const seal = frame.animate({ pointerEvents: ["none", "none"] }, { fill: "both" });
    const entry = { seal, reason: "" };
    sealed.set(frame, entry);
    const { problem } = await tellExtension({ type: "frame_found", ref: framePage.ref(frame) });
    if (problem) {
      entry.reason = problem.message;
    } else if (sealed.get(frame) === entry) {
      seal.cancel();
      sealed.delete(frame);
    }
  }

  /** Whether this is a frame. A new one is reached now, and again at each load. @param {unknown} node */
  function notice(node) {
    if (!(node instanceof HTMLIFrameElement || node instanceof HTMLFrameElement)) return false;
    if (!known.has(node)) {
      known.add(node);
      node.addEventListener("load", () => reach(node), { signal });
      reach(node);
    }
    return true;
  }

  for (const ref of framePage.frameElements()) notice(framePage.element(ref));
  document.addEventListener("load", (event) => notice(event.target), { capture: true, signal });
  signal.addEventListener("abort", () => {
    for (const { seal } of sealed.values()) seal.cancel();
  });

  return {
    notice,
    /** @param {Element} frame Why picking does not reach into it. */
    reasonFor: (frame) => sealed.get(frame)?.reason ?? "",
    /** The sealed frame that would have got a pointer here. @param {number} x @param {number} y */
    at(x, y) {
      const under = [...sealed].filter(([frame]) => pointerTargets.covers(frame, x, y));
      if (under.length === 0) return undefined;
      // Only the browser knows what lies on top, so lift the seals for one hit test.
      for (const [, { seal }] of under) seal.cancel();
      const hit = pointerTargets.at(x, y);
      for (const [, { seal }] of under) seal.finish();
      return hit && sealed.has(hit) ? hit : undefined;
    },
  };
}
