"""Runs exports against the kinds of control that component libraries are made of."""

import re

import pytest

import surefoot
from surefoot.flows import steps as s
from surefoot.flows.exporting import EXPORTERS, exported
from surefoot.flows.file import save_flow
from surefoot.flows.flow import Flow, target_for
from surefoot.model.locator import Css, Label, Locator, Text, XPath
from tests.flows.exporting.tools import impatient, run

PAGE = """
<style>
  body { margin: 0; padding: 60px 0 900px } body > * { margin: 4px }
  #bar { position: fixed; inset: 0 0 auto; height: 50px; margin: 0; background: #eee; z-index: 9 }
  #pad { width: 200px; height: 40px; border: 10px solid; box-sizing: border-box }
  #rail { width: 200px; height: 12px; background: #ccc } #thumb { width: 10px; height: 12px }
  .over { position: relative; display: inline-block } .over input, .over select { opacity: 0 }
  .over b { position: absolute; inset: 0 } li { height: 24px; user-select: none }
  #menu a { display: none } #menu:hover a { display: block } #feed { height: 50px; overflow: auto }
  #drawer { display: none; position: fixed; top: 60px; right: 0; animation: slide .6s } @keyframes slide { from { right: 500px } }
</style>
<div id=bar onclick="log('bar')">Bar</div>
<div id=pad onclick="log(`pad ${event.clientX - 4} ${event.clientY - this.getBoundingClientRect().y}`)"></div>
<div><div id=rail></div><div id=thumb role=slider aria-valuenow=50></div></div>
<label class=over><input id=veiled type=checkbox onchange="log('veiled')"><b></b> Veiled</label>
<label><input id=tucked type=radio style="display: none" onchange="log('tucked')"> Tucked</label>
<input id=stuck type=checkbox aria-label=Stuck onclick="return false">
<span class=over><select id=size aria-label=Size onchange="log(this.value)"><option>Small<option id=large>Large</select></span>
<span class=over onclick="log('opened')"><input id=search role=combobox aria-label=Colour><b></b></span>
<label>Phone <input id=phone></label> <label>Tag <input id=tag onkeydown="event.key == 'Tab' && log('tag ' + this.value)"></label>
<div id=day role=group><span role=spinbutton tabindex=0>mm</span>/<span role=spinbutton tabindex=0>dd</span></div>
<div id=code role=textbox aria-label=Code tabindex=0>old</div>
<ul><li id=one>One<li id=two>Two<li id=three>Three</ul>
<div id=menu style="width: 90px">File<a id=quit href=# onclick="log('quit'); return false">Quit</a></div>
<button id=show onclick="drawer.style.display = 'block'">Show</button>
<div id=drawer><button id=shut onclick="log(drawer.getAnimations().length ? 'early' : 'shut')">Shut</button></div>
<div id=feed><div style="height: 200px"></div></div>
<p><button hidden class=twin>Go</button><button class=twin id=go onclick="log('go')">Go</button>
<button id=report onclick="log([innerWidth, innerHeight, feed.scrollTop, phone.value, day.innerText, code.innerText].join(' '))">Report</button>
<span><i id=picked></i><input id=fruit role=combobox aria-label=Fruit onkeydown="if (event.key == 'Enter') picked.innerText = best"></span>
<button id=save onclick="setTimeout(() => fetch('/?delay=0.8').then(() => fetch('/gestures/saved' + location.search)), 900)">Save</button>
<p id=events></p>
<script>
  function log(text) { events.append(text + '; ') }
  setInterval(() => fetch('/gestures/poll?at=' + Date.now()), 200);
  let best = 'Apple', typing;
  fruit.oninput = () => {
    clearTimeout(typing);
    typing = setTimeout(() => fetch('/gestures/?delay=0.2').then(() => best = fruit.value == 'ki' ? 'Kiwi' : best), 400);
  };
  rail.onpointerdown = () => {
    onpointermove = (event) => thumb.ariaValueNow = Math.round((event.clientX - 4) / 2);
    onpointerup = () => onpointermove = null;
  };
  let digits = '';
  const draw = () => { let at = 0; phone.value = '+1 (___) ___'.replace(/_/g, () => digits[at++] ?? '_') };
  phone.onbeforeinput = (event) => {
    if (event.data?.length > 1) return;
    event.preventDefault();
    if (phone.selectionEnd > phone.selectionStart) digits = '';
    digits += (event.data ?? '').replace(/\\D/, '');
    draw();
  };
  phone.oninput = () => { digits = phone.value.replace('+1', '').replace(/\\D/g, ''); draw() };
  day.onkeydown = ({ key, target }) => {
    if (!/^\\d$/.test(key)) return;
    target.innerText = target.innerText.replace(/\\D/g, '') + key;
    if (target.innerText.length == 2) target.nextElementSibling?.focus();
  };
  code.editContext = new EditContext({ text: 'old' });
  code.editContext.ontextupdate = () => code.innerText = code.editContext.text;
  code.onkeydown = (event) => { if (event.ctrlKey && event.key == 'a') code.editContext.updateSelection(0, 99) };
  // As in sortable lists, the first move only starts the drag, and the rows shift under the pointer.
  for (const row of document.querySelectorAll('li')) row.onpointerdown = () => {
    let moves = 0;
    onpointermove = ({ clientX, clientY }) => {
      const over = document.elementFromPoint(clientX, clientY);
      if (moves++ > 1 && over.matches('li') && over != row) over.after(row);
    };
    onpointerup = () => { onpointermove = onpointerup = null; log(row.parentNode.innerText.split(/\\s+/).join('')) };
  };
  feed.onscroll = () => feed.scrollTop + 60 > feed.scrollHeight &&
    setTimeout(() => feed.firstChild.style.height = feed.scrollTop + 250 + 'px', 150);
</script>"""


@pytest.fixture(scope="module")
def targets(page, site):
    page.driver.get(site.put(PAGE, "/gestures/"))
    page.driver.execute_script("drawer.style.display = quit.style.display = 'block'")
    names = re.findall(r"id=(\w+)", PAGE.partition("<script>")[0])
    found = {name: target_for(surefoot.capture(page.driver, page.element(f"#{name}"))) for name in names}
    page.show("")  # Ends the poll.
    return found


def imported(*queries):
    return s.Target(locators=tuple(map(Locator, queries)))


def value(text=None):
    return s.Effect(shows="value", text=text)


def gestures(t, *, for_recorder):
    """Each step, and what the page logs for it."""
    twins = imported(Css(".twin"), Css("#go")) if not for_recorder else imported(Css("#go"), Css(".twin"))
    shared = [
        (s.Click(target=t["pad"], spot=s.Spot(x=150, y=12, size=(200, 40))), "pad 150 12"),
        (s.Check(target=t["veiled"]), "veiled"),
        (s.Check(target=t["tucked"]), "tucked"),
        (s.ExpectChecked(target=t["veiled"]), ""),
        (s.ExpectChecked(target=t["stuck"], checked=False), ""),
        (s.Click(target=t["large"]), "Large"),
        (s.ExpectSelected(target=t["size"], option="Large"), ""),
        (s.Select(target=t["size"], options=("Small",), effect=s.Effect(shows="choice")), "Small"),
        (s.ExpectSelected(target=t["size"], option="1", by="index", selected=False), ""),
        (s.Click(target=t["search"]), "opened"),
        (s.Fill(target=t["phone"], value="987654", by_keys=True, effect=value("+1 (987) 654")), ""),
        (s.Fill(target=imported(Label("Phone"), Css("#phone")), value="+1 (212) 555"), ""),
        (s.Fill(target=t["tag"], value="red", effect=value()), ""),
        (s.Press(key="Tab", target=t["tag"]), "tag red"),
        (s.Fill(target=t["fruit"], value="ki"), ""),
        (s.Press(key="Enter", target=t["fruit"], effect=s.Effect(shows="choice", text="Kiwi")), ""),
        (s.Fill(target=t["day"], value="0229", by_keys=True), ""),
        (s.Fill(target=t["code"], value="a = 1", by_keys=True, effect=value()), ""),
        (s.Hover(target=t["menu"]), ""),
        (s.Click(target=t["quit"]), "quit"),
        (s.Scroll(target=t["feed"], y=500), ""),
        (s.Click(target=twins), "go"),
        (s.Resize(viewport=s.Viewport(width=900, height=640)), ""),
        (s.Click(target=t["report"]), "900 640 500 +1 (212) 555 02/29 a = 1"),
    ]
    beyond_the_recorder = [
        (s.Click(target=t["show"]), ""),
        (s.Click(target=t["shut"]), "shut"),
        (s.Scroll(y=55), ""),  # The pad is now under the bar.
        (s.Click(target=t["pad"], spot=s.Spot(x=50, y=10, size=(100, 20))), "pad 100 20"),
        (s.DragBy(target=t["rail"], spot=s.Spot(x=100, y=6), path=((60, 3),), effect=value("80")), ""),
        (s.Drag(target=t["one"], to=t["three"], spot=s.Spot(x=9, y=9), to_spot=s.Spot(x=9, y=20)), "TwoThreeOne"),
        (s.Click(target=imported(Label("Veiled"), Css("#stuck"), Css("#veiled"))), "veiled"),
        (s.Click(target=imported(XPath("//option[2]"))), "Large"),
    ]  # fmt: skip
    pairs = shared if for_recorder else shared + beyond_the_recorder
    log = " ".join(f"{entry};" for _, entry in pairs if entry)
    return [
        *(step for step, _ in pairs),
        s.ExpectText(target=t["events"], text=log),
        s.Click(target=t["save"]),
    ]


@pytest.mark.parametrize("target", EXPORTERS)
def test_the_export_does_what_the_person_did_and_fails_where_it_ends_otherwise(
    target, targets, site, tmp_path, monkeypatch
):
    asked = []

    class Pages(dict):
        def __contains__(self, path):
            asked.append(path)
            return super().__contains__(path)

    monkeypatch.setattr(site, "pages", Pages(site.pages))
    site.put(
        "<form action=/gestures/><input id=user name=user><button id=enter>Enter</button></form>", "/door"
    )
    (tmp_path / "auth").mkdir()
    signing_in = [
        s.Navigate(url="/door"),
        s.Fill(target=imported(Css("#user")), value=s.Variable(variable="WHO")),
        s.Click(target=imported(Css("#enter"))),
        s.ExpectUrl(url="/gestures/?user=ada"),
    ]
    save_flow(Flow(name="Enter", variables={"WHO": "ada"}, steps=signing_in), tmp_path / "auth/enter.json")
    opening, tick = s.Navigate(url="/gestures/"), s.Effect(shows="tick", text="true")
    flows = {
        "whole": gestures(targets, for_recorder=target == "chrome-recorder"),
        "unticked": [opening, s.Click(target=targets["stuck"], effect=tick)],
        "unmoved": [opening, s.Click(target=targets["rail"], spot=s.Spot(x=9, y=6), effect=value("80"))],
        "unchosen": [
            opening,
            s.Press(key="Enter", target=targets["fruit"], effect=s.Effect(shows="choice", text="Kiwi")),
        ],
        "shifted": [opening, s.Fill(target=imported(Label("Fax"), Css("#tag")), value="1")],
        "scrolled": [opening, s.Click(target=imported(Css("li:nth-of-type(2)"), Text("Four", exact=False)))],
        "ambiguous": [opening, s.Click(target=imported(Css("li"), Text("o", exact=False)))],
    }
    files = [name + EXPORTERS[target].suffix for name in flows]
    for file, (name, steps) in zip(files, flows.items(), strict=True):
        setup = "auth/enter.json" * (name == "whole")
        size = s.Viewport(width=1000, height=700)
        flow = Flow(name=name, base_url=site.origin, setup=setup, viewport=size, steps=steps)
        test = exported(flow, target, flow_folder=tmp_path, test_folder=tmp_path)
        assert not test.warnings
        (tmp_path / file).write_text(test.text if name == "whole" else impatient(test.text))

    output, passed = run(target, tmp_path, files, {})

    assert passed == {"whole"}, output
    assert "/gestures/saved" in asked
    if target != "chrome-recorder":  # Puppeteer reports only the failing step's timeout.
        for reason in (
            "another tick",
            "another value",
            "another choice",
            "with the recorded name",
            "a visible element.",
        ):
            assert re.search(f"(E  |Received|Error).*{reason}", output), output
