/**
 * Lets an open popup or side panel catch up.
 * @param {"mode_changed" | "pick_changed" | "dialect_changed" | "steps_changed"} type
 */
export function notify(type) {
  chrome.runtime.sendMessage({ type }).catch(() => null);
}
