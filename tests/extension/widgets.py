"""Small pages that behave as the widgets of component libraries do. Each pushes what happened to `done`."""

SLIDER = """<label id="name">Volume</label>
<div class="slider" style="position: relative; width: 400px; height: 20px">
  <div class="track" style="height: 20px; background: gray"></div>
  <div class="thumb" role="slider" aria-labelledby="name" aria-valuenow="50"
    style="position: absolute; top: 0; left: 190px; width: 20px; height: 20px; background: red"></div>
</div><script>
const [slider, , thumb] = document.querySelectorAll("div"), max = 100;
const follow = ({ clientX }) => {
  thumb.ariaValueNow = Math.min(max, Math.round((clientX - slider.offsetLeft) / 40) * 10);
  thumb.style.left = thumb.ariaValueNow * 4 - 10 + "px";
};
slider.onpointerdown = (event) => {
  follow(event);
  onpointermove = follow;
  onpointerup = () => { onpointermove = onpointerup = null; done.push(+thumb.ariaValueNow) };
};
</script>"""

CANVAS = """<canvas width="300" height="200" aria-label="Sketch"></canvas><script>
const canvas = document.querySelector("canvas");
let points;
const note = (event) => points?.push([event.offsetX, event.offsetY]);
const corner = (most) => [0, 1].map((axis) => Math.round(most(...points.map((each) => each[axis]))));
canvas.onpointerdown = (event) => { points = []; note(event) };
canvas.onpointermove = note;
canvas.onpointerup = () => { done.push(`${corner(Math.min)} ${corner(Math.max)}`); points = null };
</script>"""

_SORTABLE = """<style>li { height: 40px; width: 200px; user-select: none }</style>
<ul><li>Apples</li><li>Bread</li><li>Cheese</li><li>Dates</li></ul><script>
const list = document.querySelector("ul");
let held;
const makeRoom = ({ target }) => {
  if (!held || target === held || target.localName !== "li") return;
  target[held.offsetTop < target.offsetTop ? "after" : "before"](held);
};
const letGo = () => { if (held) done.push(list.innerText.replaceAll("\\n", " ")); held = null };
"""
SORTED_BY_POINTER = f"""{_SORTABLE}
list.onpointerdown = ({{ target }}) => (held = target);
[onpointermove, onpointerup] = [makeRoom, letGo];
</script>"""
SORTED_NATIVELY = f"""{_SORTABLE}
for (const row of list.children) row.draggable = true;
list.ondragstart = ({{ target }}) => (held = target);
list.ondragover = (event) => {{ event.preventDefault(); makeRoom(event) }};
list.ondragend = letGo;
</script>"""

STYLED_MENU = """<style>
ul { margin: 0; padding: 0; list-style: none } li { position: relative; width: 120px } a { display: block; padding: 8px }
nav > ul { display: flex } li > ul { display: none; position: absolute } li:hover > ul { display: block }
li li > ul { left: 100%; top: 0 }
</style><h1>Editor</h1><nav><ul>
<li><a id="file" href="#">File</a><ul><li><a id="export" href="#">Export</a>
  <ul><li><a id="pdf" href="#" onclick="done.push(text)">PDF</a></li></ul></li></ul></li>
<li><a id="help" href="#">Help</a><ul><li><a href="#">About</a></li></ul></li></ul></nav>"""

SCRIPTED_MENU = """<main><h1>Mail</h1><span id="more">More</span></main><script>
more.onmouseenter = () => setTimeout(() => document.body.insertAdjacentHTML("beforeend",
  `<div role="menu" style="position: absolute; top: ${more.offsetTop + 24}px">
  <div role="menuitem" onclick="done.push(textContent)">Archive</div></div>`), 150);
</script>"""

ROW_ACTIONS = """<style>td { padding: 12px } button { visibility: hidden } tr:hover button { visibility: visible }</style>
<table onclick="done.push(event.target.closest('tr').cells[0].textContent)">
<tr><td>Alder<td><button>Delete</button><tr><td>Birch<td><button>Delete</button></table>"""

SELECT = """<div style="display: flex"><div><label for="size">Size</label>
<div class="box" style="width: 200px; padding: 6px; border: 1px solid">
  <input id="size" role="combobox" readonly style="width: 1px; opacity: 0"><span id="shown">Small</span></div></div>
<p id="beside">In stock</p></div><script>
document.querySelector(".box").onclick = () => setTimeout(() => {
  const list = document.body.appendChild(document.createElement("div"));
  list.className = "list";
  list.style.cssText = "position: absolute; top: 66px; width: 210px";
  list.innerHTML = "<div>Medium</div><div>Large</div>";
  list.onclick = ({ target }) => { done.push(shown.textContent = target.textContent); list.remove() };
}, 150);
</script>"""

VIRTUAL_LIST = """<h1>Cities</h1><div id="list" class="cities" style="height: 180px; width: 200px; overflow: auto">
<div style="height: 30000px; position: relative"><div id="rows" onclick="done.push(event.target.textContent)"></div></div>
</div><script>
const row = `<div style="position: absolute; height: 30px; width: 100%">-</div>`;
const draw = () => {
  const first = Math.floor(list.scrollTop / 30);
  if (!(RECYCLES && rows.firstChild)) rows.innerHTML = row.repeat(7);
  [...rows.children].forEach((each, place) => {
    each.firstChild.data = `City ${first + place}`;
    each.style.top = (first + place) * 30 + "px";
  });
};
(list.onscroll = draw)();
</script>"""

ENDLESS_PAGE = """<h1>Parcels</h1><div id="list"></div><p id="more">Loading</p><script>
let count = 0;
const add = () => { for (let i = 0; i < 30; i++) list.insertAdjacentHTML("beforeend",
  `<div style="height: 60px"><button id="parcel-${++count}" onclick="done.push(textContent)">Parcel ${count}</button></div>`) };
add();
new IntersectionObserver(([{ isIntersecting }]) => isIntersecting && setTimeout(add, 100)).observe(more);
</script>"""

SUGGESTIONS = """<input id="first" aria-label="First"><input id="country" aria-label="Country">
<input id="note" aria-label="Note"><script>
country.onkeydown = ({ key }) => { if (key === "Tab" && "Portugal".startsWith(country.value)) country.value = "Portugal" };
note.onkeydown = ({ key }) => { if (key === "Enter") done.push(`${first.value} ${country.value} ${note.value}`) };
</script>"""

TAGS = """<input id="field" aria-label="Tags"><p><button onclick="done.push(tags.join(' '))">Save</button><script>
const tags = [];
field.onkeydown = (event) => {
  if (event.key === "Backspace" && !field.value) tags.pop();
  if (event.key !== ",") return;
  event.preventDefault();
  tags.push(field.value);
  field.value = "";
};
</script>"""

MASK = """<label>Phone <input id="phone"></label><p><button onclick="done.push(phone.value)">Save</button><script>
let digits = "";
phone.onkeydown = (event) => {
  if (event.ctrlKey || (event.key.length > 1 && event.key != "Backspace")) return;
  event.preventDefault();
  digits = event.key == "Backspace" ? digits.slice(0, -1) : (digits + event.key.replace(/\\D/, "")).slice(0, 10);
  let place = 0;
  phone.value = "+1 (___) ___-____".replace(/_/g, () => digits[place++] ?? "_");
};
</script>"""

SEGMENTS = """<div id="date" role="group" aria-label="Due"><span role="spinbutton" tabindex="0" aria-label="Month">mm</span
>/<span role="spinbutton" tabindex="0" aria-label="Day">dd</span
>/<span role="spinbutton" tabindex="0" aria-label="Year">yyyy</span></div>
<p><button onclick="done.push(date.textContent)">Save</button><script>
for (const segment of date.children) {
  const length = segment.textContent.length;
  let digits;
  segment.onfocus = () => (digits = "");
  segment.onkeydown = (event) => {
    if (!/^\\d$/.test(event.key)) return;
    event.preventDefault();
    segment.textContent = (digits += event.key).padStart(length, "0");
    if (digits.length === length) segment.nextElementSibling?.focus();
  };
}
</script>"""

RICH_TEXT = """<div id="editor" role="textbox" aria-label="Story" contenteditable style="min-height: 90px"><p><br></p></div>
<button onclick="done.push([...editor.children].map((each) => each.textContent).join('|'))">Save</button><script>
editor.onkeydown = (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  editor.insertAdjacentHTML("beforeend", "<p><br></p>");
  getSelection().collapse(editor.lastChild);
};
</script>"""

EDIT_CONTEXT = """<div id="editor" role="textbox" aria-label="Query" tabindex="0" style="height: 90px"></div>
<button onclick="done.push(context.text.replace('\\n', '|'))">Save</button><script>
const context = (editor.editContext = new EditContext());
context.ontextupdate = () => (editor.textContent = context.text);
editor.onkeydown = (event) => {
  const end = context.text.length;
  if (event.key === "a" && event.ctrlKey) context.updateSelection(0, end);
  if (event.key !== "Enter") return;
  context.updateText(end, end, "\\n");
  context.updateSelection(end + 1, end + 1);
};
</script>"""

SWITCH = """<button role="switch" aria-checked="false" aria-label="Alerts" style="width: 40px; height: 20px"
onclick="done.push(ariaChecked = 'true')"></button>"""
