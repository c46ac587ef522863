"""What replay runs in the page, beside the page script. Each is a function of one argument."""

_STATE = '(window[Symbol.for("surefoot.replay")] ??= {secretFields: new Set(), paint: []})'

# A form's fields shadow its properties by name, as forms and images do the document's.
UNSHADOWED = """
  const read = (node, name) => Reflect.get(HTMLElement.prototype, name, node);
  const call = (node, name, ...rest) => Element.prototype[name].apply(node, rest);"""

_IS_VISIBLE = f"""(element) => {{{UNSHADOWED}
  if (call(element, "matches", "select option")) element = element.closest("select");
  if (getComputedStyle(element).display === "contents") {{
    const range = document.createRange();
    range.selectNodeContents(element);
    return range.getClientRects().length > 0;
  }}
  const hasArea = (each) => [...each.getClientRects()].some((box) => box.width && box.height);
  const spills = getComputedStyle(element).overflow === "visible";
  return element.checkVisibility({{visibilityProperty: true}}) &&
    (hasArea(element) || (spills && [...read(element, "children")].some(hasArea)));
}}"""

VISIBLE_REFS = f"(api, refs) => refs.filter((ref) => ({_IS_VISIBLE})(api.element(ref)))"

LOADING = """() => {
  if (location.protocol === "chrome-error:") return "The browser shows an error page.";
  const isBusy = [...document.querySelectorAll("[aria-busy=true]")].some((each) => each.checkVisibility());
  return document.readyState !== "complete" || isBusy ? "The page is still loading." : "";
}"""

# A recorded label or wrapper stands for its control.
CONTROL = f"""([element, selector]) => {{{UNSHADOWED}
  if (call(element, "matches", selector) || element.isContentEditable) return element;
  const roots = [element, element.shadowRoot].filter(Boolean);
  const inner = roots.flatMap((root) => [...root.querySelectorAll(selector)]);
  const control = call(element, "closest", "label")?.control;
  return control?.matches(selector) ? control : inner.length === 1 ? inner[0] : null;
}}"""

_CONTROLS = "a[href], button, input, select, textarea, summary, " + ", ".join(
    f"[role={role}]"
    for role in ("button", "checkbox", "link", "menuitem", "option", "radio", "switch", "tab")
)
# Where to try, as shares of the width and height: the middle, the sides, the corners.
_SPOTS = [[0.5, 0.5], [0.1, 0.5], [0.9, 0.5], [0.5, 0.1], [0.5, 0.9], [0.02, 0.02], [0.98, 0.98]]

# Gives the point that takes a click, or what is in the way.
AIM = f"""async ([element, needs]) => {{{UNSHADOWED}
  const isVisible = {_IS_VISIBLE};
  const parentOf = (each) => read(each, "assignedSlot") ?? read(each, "parentElement") ??
    (read(read(each, "parentNode") ?? each, "nodeName") === "#document-fragment"
      ? read(each, "parentNode").host : null);
  const lineage = (start) => {{
    const way = [];
    for (let each = start; each; each = parentOf(each)) way.push(each);
    return way;
  }};
  const isOff = (each) => call(each, "matches", ":is(button, input, select, textarea, option):disabled");
  if (needs.enabled && (lineage(element).some(isOff) || call(element, "closest", "[aria-disabled=true]")))
    return "is disabled";
  if (call(element, "matches", "select option")) element = element.closest("select");
  // Styled checkboxes hide the real one, and then the label is what can be clicked.
  const isToggle = call(element, "matches", "[type=checkbox], [type=radio]");
  const labels = isToggle ? [...(element.labels ?? [])] : [];
  const surfaces = [element, ...labels].filter(isVisible);
  if (!surfaces.length) return "is hidden";

  // A click on a card is not one on its Delete button. One on a snug wrapper of that button is.
  const wordsOf = (each) => read(each, "textContent").trim();
  const areaOf = (each) => (({{width, height}}) => width * height)(call(each, "getBoundingClientRect"));
  const isAnotherControl = (each) => call(each, "matches", {_CONTROLS!r}) &&
    each !== element.control && (wordsOf(each) !== wordsOf(element) || areaOf(each) < areaOf(element) / 10);
  let cover = null;
  const spotOn = (surface) => {{
    const parts = [surface, ...read(surface, "children")];
    for (const box of parts.flatMap((each) => [...each.getClientRects()])) {{
      const [left, right] = [Math.max(box.left, 0), Math.min(box.right, innerWidth)];
      const [top, bottom] = [Math.max(box.top, 0), Math.min(box.bottom, innerHeight)];
      if (left >= right || top >= bottom) continue;
      for (const [across, down] of {_SPOTS}) {{
        const [x, y] = [left + (right - left) * across, top + (bottom - top) * down].map(Math.floor);
        const hit = surface.getRootNode().elementFromPoint(x, y);
        if (!hit) continue;
        const way = lineage(hit);
        const isLinkInLabel = surface !== element && call(hit, "closest", "a[href], button");
        // Text that is slotted into a shadow root is reported as its host.
        const isSlotted = hit === surface.getRootNode().host && surface.querySelector("slot");
        const fallsThrough = getComputedStyle(surface).pointerEvents === "none" &&
          hit === surface.parentElement?.closest("a, button, label, [role=button]");
        const isDecoration = needs.field && hit.getBoundingClientRect().height < box.height * 2 + 20;
        const reaches = (way.includes(surface) && !isLinkInLabel) || isSlotted || fallsThrough;
        const within = way.slice(0, Math.max(way.indexOf(element), 0));
        const other = needs.itself ? within.find(isAnotherControl) : undefined;
        if (!other && (reaches || isDecoration || !needs.uncovered)) return [x, y];
        cover ??= other ?? hit;
      }}
    }}
  }};
  const spot = () => surfaces.map(spotOn).find(Boolean);
  const place = () => JSON.stringify(surfaces.map((each) => each.getBoundingClientRect()));
  // A tab in the background gets no frames.
  const later = window[Symbol.for("surefoot.activity")]?.later ?? setTimeout;  // Ours is no work of the page.
  const frame = () => new Promise((done) => (requestAnimationFrame(done), later(done, 100)));

  for (const block of ["center", "end", "start"]) {{
    if (!spot()) surfaces.at(-1).scrollIntoView({{block, inline: "center", behavior: "instant"}});
  }}
  const before = place();
  await frame();
  await frame();
  if (!element.isConnected) return "keeps being replaced";
  if (place() !== before) return "is still moving";
  cover = null;
  const point = spot();
  if (point || !cover) return point ?? "cannot be scrolled into view";
  const id = read(cover, "id");
  return `is covered by <${{read(cover, "localName")}}${{id && ` id="${{id}}"`}}>`;
}}"""

FOCUS = """(element) => {
  const active = () => element.getRootNode().activeElement;
  const hasFocus = () =>
    element.contains(active()) || (element.isContentEditable && Boolean(active()?.contains(element)));
  if (window !== top) window.focus();
  if (!hasFocus()) element.focus();
  return hasFocus();
}"""

# Gives "typed" or "set" for the way to fill it, or what is in the way.
START_FILLING = f"""([field, append, isSecret]) => {{
  if (field.readOnly) return "is read-only";
  if (isSecret) {_STATE}.secretFields.add(field);
  let host = field;
  while (field.isContentEditable && host.parentElement?.isContentEditable) host = host.parentElement;
  if (window !== top) window.focus();
  host.focus();
  if (field.getRootNode().activeElement !== host) return "does not take the focus";
  if (/^(color|date|datetime-local|month|range|time|week)$/.test(field.type)) return "set";
  if (field.select) field.select();
  else getSelection().selectAllChildren(field);
  if (append) getSelection().modify("move", "forward", "character");
  return "typed";
}}"""

INSERT_TEXT = '(text) => { document.execCommand("insertText", false, text) }'

# The prototype's setter, because React watches the element's own and would then ignore the event.
SET_VALUE = """([field, value]) => {
  Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value").set.call(field, value);
  if (field.value.toLowerCase() !== value.toLowerCase() && !(value && field.valueAsNumber === +value))
    return `The ${field.type} field does not take "${value}".`;
  field.dispatchEvent(new Event("input", {bubbles: true, composed: true}));
  field.dispatchEvent(new Event("change", {bubbles: true}));
}"""

OPTIONS = """(select) => [select.multiple, [...select.options].map((each) => ({
  label: each.label, value: each.value, index: String(each.index), disabled: each.matches(":disabled"),
}))]"""

CHOOSE = """([select, indexes]) => {
  select.focus();
  for (const each of select.options) each.selected = indexes.includes(each.index);
  select.dispatchEvent(new Event("input", {bubbles: true, composed: true}));
  select.dispatchEvent(new Event("change", {bubbles: true}));
}"""

IS_CHECKED = """(box) => box.localName === "input" ? box.checked
  : (box.ariaChecked ?? box.ariaPressed) === "true\""""

TEXT = f"""(element) => {{{UNSHADOWED}
  if (call(element, "matches", "input:is([type=button], [type=submit], [type=reset])")) return element.value;
  const own = element.innerText ?? element.textContent;
  const drawn = [...(element.shadowRoot?.children ?? [])].filter((each) => each.checkVisibility());
  return own || drawn.map((each) => each.innerText).join(" ");
}}"""

VALUE = """(field) => [field.isContentEditable ? field.innerText : String(field.value), field.type ?? ""]"""

ARE_RELATED = f"""([one, other]) => {{{UNSHADOWED}
  return call(one, "contains", other) || call(other, "contains", one);
}}"""

# The texts come out to be compared: a secret is never sent into a frame that did not have it.
SHOWN_TEXTS = f"""() => {{{UNSHADOWED}
  const elements = [];
  for (const roots = [document]; roots.length; ) {{
    for (const each of roots.pop().querySelectorAll("*")) {{
      if (each.shadowRoot) roots.push(each.shadowRoot);
      if (each.checkVisibility() || getComputedStyle(each).display === "contents") elements.push(each);
    }}
  }}
  const isField = (each) => call(each, "matches", "input, textarea, select");
  const hasText = (node) =>
    [...read(node, "childNodes")].some((each) => each.nodeType === 3 && each.data.trim());
  const textOf = (each) => isField(each)
    ? [each.value, each.selectedOptions?.[0]?.label ?? each.placeholder]
    : ["", (each.innerText ?? each.textContent) + (each.shadowRoot?.textContent ?? "")];
  const shown = elements.filter((each) => isField(each) || hasText(each) || hasText(each.shadowRoot ?? each));
  {_STATE}.shown = shown;
  return [shown.map(textOf), elements.filter((each) => call(each, "matches", "iframe, frame"))];
}}"""

# Animations paint an element without touching the DOM.
MASK = f"""(indexes) => {{
  const state = {_STATE};
  const grey = {{filter: "contrast(0)", backgroundColor: "#888", color: "transparent"}};
  for (const each of [...state.secretFields, ...indexes.map((index) => state.shown[index])])
    state.paint.push(each.animate([grey, grey], 1e9));
}}"""

OUTLINE = f"""(element) => {{
  const ring = {{outline: "3px solid #e6007e", outlineOffset: "2px"}};
  {_STATE}.paint.push(element.animate([ring, ring], 1e9));
}}"""

UNPAINT = f"() => {{ for (const each of {_STATE}.paint.splice(0)) each.cancel() }}"
