"""The JavaScript that an exported test may run on an element, by name. Every target shares it.

A script that answers with a text is run again, and the text is the failure once the time is up.
They follow `extension/page/`, in far fewer lines: a reader of the test has to get through them.
"""

IS_VISIBLE = """(each) => each.checkVisibility({ visibilityProperty: true }) &&
    [each, ...each.children].some((part) => part.getClientRects()[0]?.width && part.getClientRects()[0].height)"""
_CONTROLS = (
    '"a[href], button, input, select, textarea, [role=button], [role=link], [role=option], [role=menuitem]"'
)
_ANNOUNCE = 'for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));'
_CLOSE_LIST = (
    'if (field.matches("select:is(:open)")) field.blur();  // The next key would choose in its open list.'
)
_NEXT_FRAME = "() => new Promise((done) => { requestAnimationFrame(done); setTimeout(done, 100); })"

_SOURCES = {
    "AGREED": r"""
// The first locator with one visible match decides. The others must agree, unless their match lacks the name.
(_, { matches, name, text, firstIsNamed, firstBinds, hidden }) => {
  const isVisible = <IS_VISIBLE>;
  const isShown = (each) => [each.closest("select") ?? each, ...(each.labels ?? [])].some(isVisible);
  const usable = matches.map((all) => (hidden && !all.some(isShown) ? all : all.filter(isShown)));
  const isIn = (part, whole) => whole.contains(part) || part.closest("label")?.control === whole;
  const reaches = (all, element) => all.some((each) => isIn(each, element) || isIn(element, each));
  const words = (text) => (text ?? "").toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  const namesOf = (each) => [
    ...[each, ...(each.labels ?? []), ...(each.ariaLabelledByElements ?? [])].flatMap((part) =>
      [part.innerText, part.textContent, part.textContent.replace(each.textContent, "")]),
    ...["aria-label", "placeholder", "title", "alt", "value"].map((key) => each.getAttribute(key)),
  ];
  const isField = (each) => each.matches("input, select, textarea") || each.isContentEditable;
  const holdsText = (each) => isField(each) || !words(each.textContent) ||
    [each.textContent, each.innerText].some((shown) => words(shown).includes(words(text)));
  const isNamed = (element) => (!words(name) && holdsText(element)) || (words(name) && hasName(element));
  const hasName = (element) => (firstIsNamed && reaches(usable[0], element)) ||
    [element, element.closest(<CONTROLS>), ...element.querySelectorAll("img, input")]
      .some((each) => each && namesOf(each).map(words).includes(words(name)));
  const place = usable.findIndex((all) => all.length === 1 && isNamed(all[0]));
  if (place < 0) return "No locator singles out a visible element" + (name || text ? " with the recorded name." : ".");
  const [element] = usable[place];
  if (firstBinds && !reaches(usable[0], element)) return "The first locator does not match the element.";
  if (usable.some((all) => all.some(isNamed) && !reaches(all, element))) return "The locators disagree.";
  return [place, matches[place].indexOf(element)];
}""",
    "AIM": r"""
// Finds where the pointer reaches an element that has stopped moving. A spot is x, y, and the size that it scales from.
async (element, { spot, purpose, stay }) => {
  if (purpose === "click" && element.closest(":disabled:not(fieldset), [aria-disabled=true]"))
    return "The element is disabled.";
  if (purpose === "click" && element.matches("select option")) {  // The pointer cannot reach one.
    const field = element.closest("select");
    element.selected = !(field.multiple && element.selected);
    <ANNOUNCE>
    return null;
  }
  const isVisible = <IS_VISIBLE>;
  // A styled checkbox hides the real one, and its label takes the click.
  const labels = element.matches("[type=checkbox], [type=radio]") ? (element.labels ?? []) : [];
  const surfaces = [element, ...labels].filter(isVisible);
  if (!surfaces.length) return "The element is hidden.";
  const box = (each) => each.getBoundingClientRect();
  const around = (each) => each ? [each, ...around(each.assignedSlot ?? each.parentElement ?? each.parentNode?.host)] : [];
  const takes = (hit, surface) => {
    const control = hit.closest(<CONTROLS>);
    const isAnother = control && !around(element).includes(control) && control.innerText?.trim() !== surface.innerText?.trim();
    if (around(hit).includes(surface)) return purpose !== "click" || !isAnother;
    if (getComputedStyle(surface).pointerEvents === "none" || surface.querySelector("slot"))
      if (around(surface).slice(1, 4).includes(hit) && hit !== document.body) return true;
    // What is drawn over an input, in a wrapper of about its size, is a part of it.
    return element.matches("input, select") && !isAnother && around(element).slice(1, 3).some((each) =>
      each !== document.body && each.contains(hit) && box(each).height < box(element).height * 2 + 20);
  };
  const pointsOn = (surface) => {
    const { left, top, width, height } = box(surface);
    const exact = spot && [left + spot[0] * (width / spot[2] || 1), top + spot[1] * (height / spot[3] || 1)];
    const isPrecise = !surface.innerText?.trim() || surface.matches("canvas, [role=slider], :has([role=slider], [type=range])");
    if (spot && (isPrecise || purpose === "drop")) return [exact];
    return [...(spot ? [exact] : []), ...[surface, ...surface.children].flatMap((each) => [...each.getClientRects()])
      .flatMap((part) => [[0.5, 0.5], [0.1, 0.5], [0.9, 0.5], [0.5, 0.1], [0.5, 0.9], [0.02, 0.02]]
        .map(([across, down]) => [part.left + part.width * across, part.top + part.height * down]))];
  };
  const aim = () => {
    for (const own of surfaces) for (const [x, y] of pointsOn(own).map((point) => point.map(Math.round))) {
      const hits = own.getRootNode().elementsFromPoint(x, y).slice(0, purpose === "drop" ? Infinity : 1);
      const hit = hits.find((each) => takes(each, own));
      if (!hit) continue;
      const surface = around(hit).includes(own) && box(own).width * box(own).height ? own : hit;
      const offset = { x: x - box(surface).left, y: y - box(surface).top };
      return { surface, x, y, offset, position: { x: offset.x - surface.clientLeft, y: offset.y - surface.clientTop } };
    }
  };
  if (stay) return aim() ?? null;
  if (window !== top) surfaces[0].scrollIntoView({ block: "nearest", behavior: "instant" });
  // The least scrolling comes first: more would take an open menu from under the pointer.
  for (const block of ["nearest", "center", "end", "start"])
    if (!aim()) surfaces.at(-1).scrollIntoView({ block, inline: "center", behavior: "instant" });
  const nextFrame = <NEXT_FRAME>;
  const before = JSON.stringify(surfaces.map(box));
  await nextFrame().then(nextFrame);
  const isAnimated = around(element).flatMap((each) => each.getAnimations())
    .some((each) => each.playState === "running" && each.effect.getComputedTiming().endTime < 3000);
  if (isAnimated || JSON.stringify(surfaces.map(box)) !== before) return "The element is still moving.";
  const [x, y] = pointsOn(surfaces[0])[0] ?? [0, 0];
  const isHeldOpen = around(element.getRootNode().elementFromPoint(x, y))
    .some((each) => each.matches(":hover") && !around(element).includes(each));
  return aim() ?? (isHeldOpen ? "The element is covered by what the pointer rests on." : "The element is covered.");
}""",
    "SCROLL": r"""
// Keeps at it while the content grows, as an infinite list does.
async (element, [left, top]) => {
  const box = element === document.documentElement ? document.scrollingElement : element;
  const start = Date.now();
  for (let size, grown = start; Date.now() - grown < 2000 && Date.now() - start < 20000; ) {
    box.scrollTo({ left, top, behavior: "instant" });
    await new Promise((done) => setTimeout(done, 100));
    if (Math.abs(box.scrollLeft - left) <= 1 && Math.abs(box.scrollTop - top) <= 1) break;
    if (size !== (size = box.scrollWidth + box.scrollHeight)) grown = Date.now();
  }
  return true;
}""",
    "WATCH_WORK": r"""
// Keeps the requests and timers that follow from an input. What comes a third time since then is a poll.
() => {
  if (window.openWork) return true;
  const isSameOrigin = (() => { try { return Boolean(top.document); } catch { return false; } })();
  const work = (window.openWork = (isSameOrigin && top.openWork) || { delays: new Map(), stirred: 0 });
  const [seen, endsOfTimers, requestOf] = [new Map(), new Map(), new WeakMap()];
  for (const type of ["click", "pointerup", "keydown", "input", "change"])
    addEventListener(type, () => { seen.clear(); work.stirred = Date.now(); }, true);
  const begin = (name, delay) => {
    seen.set(name, (seen.get(name) ?? 0) + 1);
    const end = () => work.delays.delete(end) && (work.stirred = Date.now());
    if (seen.get(name) < 3 || !/^(get|timer) /i.test(name)) work.delays.set(end, delay);
    return end;
  };
  const request = (method, url) => begin(method + " " + String(url).replace(/=[0-9.]+/g, ""), 0);
  const [{ fetch, setTimeout, clearTimeout }, { open, send }] = [window, XMLHttpRequest.prototype];
  window.fetch = (asked, options) =>
    fetch(asked, options).finally(request(options?.method ?? asked.method ?? "get", asked.url ?? asked));
  XMLHttpRequest.prototype.open = function (...given) {
    requestOf.set(this, given);
    return open.apply(this, given);
  };
  XMLHttpRequest.prototype.send = function (body) {
    this.addEventListener("loadend", request(...(requestOf.get(this) ?? [])));
    return send.call(this, body);
  };
  window.setTimeout = (run, delay = 0, ...given) => {
    if (typeof run !== "function" || Date.now() > work.stirred + 100) return setTimeout(run, delay, ...given);
    const id = setTimeout(() => { window.clearTimeout(id); run(...given); }, delay);
    endsOfTimers.set(id, begin("timer " + delay + run, delay));
    return id;
  };
  window.clearTimeout = (id) => {
    endsOfTimers.get(id)?.();
    endsOfTimers.delete(id);
    clearTimeout(id);
  };
  return true;
}""",
    "IS_SETTLED": r"""
([quiet, timers]) => {
  const { delays = new Map(), stirred = 0 } = window.openWork ?? {};
  const endsSoon = (each) => each.playState === "running" && each.effect.getComputedTiming().endTime <= 1500;
  if (quiet && document.getAnimations().some(endsSoon)) return false;
  return ![...delays.values()].some((delay) => delay <= timers * 1000) && Date.now() >= stirred + quiet * 1000;
}""",
    "FOCUS": r"""
(element) => {
  const hasFocus = () => element.matches(":focus-within") ||
    (element.isContentEditable && element.getRootNode().activeElement?.contains(element));
  if (window !== top) window.focus();
  if (!hasFocus()) element.focus();
  return hasFocus() || "The element does not take the focus.";
}""",
    "START_TYPING": r"""
// Focuses the field and selects its text. One whose keys depend on the locale is set at once, and gives null.
(element, { text, append }) => {
  const fields = "input:not([type=hidden], [aria-hidden=true]), textarea, select, [contenteditable], [role=spinbutton]";
  const field = element.matches(fields) || element.isContentEditable || element.editContext ? element
    : (element.control ?? (element.shadowRoot ?? element).querySelector(fields) ?? element);
  if (field.readOnly) return "The field is read-only.";
  let host = field;
  while (!host.matches("[role=spinbutton]") && host.parentElement?.isContentEditable) host = host.parentElement;
  if (window !== top) window.focus();
  <CLOSE_LIST>
  const keepsCaret = append && host.isContentEditable && host.matches(":focus");
  host.focus();
  if (host.getRootNode().activeElement !== host) return "The field does not take the focus.";
  if (/^(color|date|datetime-local|month|range|select-.*|time|week)$/.test(field.type)) {
    Reflect.set(Object.getPrototypeOf(field), "value", text, field);  // React watches the field's own setter.
    if (field.value.toLowerCase() !== text.toLowerCase() && !(text && field.valueAsNumber === +text))
      return "The field does not take the value.";
    <ANNOUNCE>
    return null;
  }
  const context = field.editContext;
  if (context) {
    if (append) context.updateSelection(context.text.length, context.text.length);
    return { field, selectsByKeys: !append };
  }
  if (keepsCaret) return { field, selectsByKeys: false };
  if (field.select) field.select();
  else getSelection().selectAllChildren(field);
  if (append) getSelection().modify("move", "forward", "character");
  return { field, selectsByKeys: false };
}""",
    "WAS_GARBLED": r"""
// A mask with a fixed prefix takes the prefix's keys for the first digits. If so, the text is selected again.
(field, text) => {
  const letters = (each) => each.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  if (!field.matches("input:focus") || !field.value || letters(field.value).includes(letters(text))) return false;
  field.select();
  return true;
}""",
    "CHOOSE": r"""
(element, { by, options }) => {
  const field = element.closest("select") ?? element.control ?? element.querySelector("select");
  if (!field?.checkVisibility() || field.matches(":disabled")) return "The list is hidden or disabled.";
  const tidy = (text) => String(text).replace(/\s+/g, " ").trim();
  const chosen = options.map((wanted) =>
    [...field.options].find((each) => tidy(each[by]) === tidy(wanted) && !each.matches(":disabled")));
  if (chosen.includes(undefined)) return "The list has no such option.";
  <CLOSE_LIST>
  field.focus();
  for (const each of field.options) each.selected = chosen.includes(each);
  <ANNOUNCE>
  return true;
}""",
    "IS_CHOSEN": r"""
(element, { by, option, selected }) => {
  const field = element.closest("select") ?? element.control ?? element.querySelector("select");
  const tidy = (text) => String(text).replace(/\s+/g, " ").trim();
  const found = [...(field?.options ?? [])].filter((each) => tidy(each[by]) === tidy(option));
  if (!found.length) return "The list has no such option.";
  return found.some((each) => each.selected) === selected || (selected ? "It is not chosen." : "It is chosen.");
}""",
    "SHOWS": r"""
// Reads the tick, choice or value that goes with the element. With "ifAny", one that is gone or has none passes.
(element, { shows, text, ifAny }) => {
  const within = (box, selector) => [box, box?.shadowRoot].flatMap((root) => [...(root?.querySelectorAll(selector) ?? [])])
    .filter((each) => !each.closest("[aria-hidden=true]"));
  let shown;
  if (shows === "tick") {
    const ticks = "input[type=checkbox], input[type=radio], [aria-checked], [aria-pressed]";
    const sole = (box) => within(box, ticks).length === 1 ? within(box, ticks)[0] : null;
    const box = [element, element.closest("label")?.control, sole(element), !element.textContent.trim() && sole(element.parentElement)]
      .find((each) => each && each.matches(ticks));
    shown = box && (box.matches("input") ? String(box.checked) : (box.ariaChecked ?? box.ariaPressed));
  } else if (shows === "choice") {  // It is drawn in a box around the field, among other things.
    const textOf = (node) => node.matches?.("[role=listbox], [aria-live]") || node.checkVisibility?.() === false && getComputedStyle(node).display !== "contents" ? ""
      : [node.data, node.matches?.("input") && node.value, ...[...node.childNodes, ...(node.shadowRoot?.childNodes ?? [])].map(textOf)].filter(Boolean).join(" ");
    let box = element;
    for (let level = 0, next; level < 4 && (next = box.parentElement ?? box.parentNode?.host)?.offsetHeight <= 120; level++) box = next;
    const drawn = textOf(box);
    shown = text.split(" ").every((word) => drawn.includes(word)) ? text : drawn;
  } else if (element.matches("input, textarea, select")) {
    shown = element.value;
  } else if (element.isContentEditable || element.editContext || element.matches("[role=spinbutton]")) {
    const isOfParagraphs = (box) => box.firstChild && [...box.childNodes].every((each) => /^(BLOCKQUOTE|DIV|H\d|LI|OL|P|PRE|UL)$/.test(each.nodeName));
    const linesIn = (box) => isOfParagraphs(box) ? [...box.children].map(linesIn).join("\n") : box.innerText.replace(/\n$/, "");
    const tidy = (each) => each.replace(/[\u200b\ufeff]/g, "").trim().split("\n").map((line) => line.replace(/\s+/g, " ").trim()).join("\n");
    [shown, text] = [element.editContext?.text ?? linesIn(element), text].map(tidy);
  } else {  // A slider is pressed on its rail, beside the thumbs that hold its value.
    const sliders = "[role=slider], input[type=range]";
    let thumbs = element.matches(sliders) ? [element] : [];
    for (let box = element; !thumbs.length && box?.offsetParent && box.offsetHeight <= 120; box = box.parentElement)
      thumbs = within(box, sliders + ", input:not([type=hidden])");
    if (thumbs.length && thumbs.every((each) => each.matches(sliders)))
      shown = thumbs.map((each) => each.value ?? each.ariaValueNow).join(", ");
  }
  if (ifAny && (!element.isConnected || typeof shown !== "string")) return true;
  return shown === text || "The control shows another " + shows + ".";
}""",
}
_PARTS = {
    "IS_VISIBLE": IS_VISIBLE,
    "CONTROLS": _CONTROLS,
    "ANNOUNCE": _ANNOUNCE,
    "CLOSE_LIST": _CLOSE_LIST,
    "NEXT_FRAME": _NEXT_FRAME,
}


def _assembled(source: str) -> str:
    for name, part in _PARTS.items():
        source = source.replace(f"<{name}>", part)
    return source


SCRIPTS = {name: _assembled(source) for name, source in _SOURCES.items()}
IN_PYTHON = {name: f'{name} = r"""{source}\n"""' for name, source in SCRIPTS.items()}
IN_TYPESCRIPT = {name: f"const {name} = inPage(String.raw`{source}\n`);" for name, source in SCRIPTS.items()}
