// Shows the arguments that take what the reader has ticked.

const footer = document.querySelector("footer");
const boxes = [...document.querySelectorAll("input")];

function showArguments() {
  const { write, only, accept } = footer.dataset;
  const ticked = (kind) =>
    boxes.filter((each) => each.dataset.kind === kind && each.checked).map((each) => each.value);
  const [heals, suggestions] = [ticked("heal"), ticked("suggestion")];
  const isEveryHeal = boxes.every((each) => each.dataset.kind !== "heal" || each.checked);
  const parts = [write];
  if (!isEveryHeal) parts.push(`${only}=${heals.length ? heals : suggestions}`);
  if (suggestions.length) parts.push(`${accept}=${suggestions}`);
  const isEmpty = !heals.length && !suggestions.length;
  footer.querySelector("span").textContent = isEmpty ? "Nothing is ticked." : "Run the same command with";
  footer.querySelector("code").textContent = isEmpty ? "" : parts.join(" ");
  Object.assign(footer.querySelector("button"), { hidden: isEmpty, textContent: "Copy" });
}

if (footer) {
  document.addEventListener("change", ({ target }) => {
    const isRival = (each) =>
      each !== target &&
      [each, target].every(({ dataset }) => dataset.kind === "suggestion") &&
      each.dataset.locator === target.dataset.locator;
    for (const each of boxes.filter(isRival)) each.checked = false;
    showArguments();
  });
  footer.querySelector("button").addEventListener("click", async ({ target }) => {
    getSelection().selectAllChildren(footer.querySelector("code"));
    await navigator.clipboard.writeText(footer.querySelector("code").textContent);
    target.textContent = "Copied";
  });
  showArguments();
}
