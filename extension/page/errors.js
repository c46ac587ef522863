// Reads the browser's own error page. A driver also runs this file alone, so it uses nothing from the others.

/** @type {() => string | null} The error page's code, which may be empty; null on any other page. */
function browserErrorCode() {
  if (location.protocol !== "chrome-error:") return null;
  return document.querySelector(".error-code")?.textContent ?? "";
}
