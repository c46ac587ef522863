"""Runs what each target writes, with that target's own tools, against a page that logs what happens to it."""

import re

import pytest

import surefoot
from surefoot.flows import steps as s
from surefoot.flows.exporting import EXPORTERS, exported
from surefoot.flows.flow import Flow, target_for
from tests.flows.exporting.tools import impatient, run

HOSTILE = 'a"b\'c\\d ${x} `y` {z} */ """ </script> é 😀'
PAGE = """
<style>body > * { margin: 4px } #gone { display: none } #card, #bin { width: 90px; height: 40px }</style>
<button id=save onclick="log('click' + (event.shiftKey ? '+shift' : ''))">Save order</button>
<button id=odd onclick="log('odd')">It's "odd" \\ [x, (y</button>
<p id=word ondblclick="log('double')" oncontextmenu="log('right'); return false"
   onauxclick="event.button == 1 && log('middle')">Word</p>
<p id=tip onmouseenter="log('hover'); this.onmouseenter = null">Tip</p>
<label>Name <input id=name value=old onkeydown="event.key == 'Enter' && log('enter' + (event.ctrlKey ? '+ctrl' : ''))"></label>
<label>Notes <textarea id=notes></textarea></label> <label>Day <input id=day type=date></label>
<label>Word of entry <input id=entry type=password onchange="log(this.value)"></label>
<div id=editor contenteditable>draft</div>
<select id=size aria-label=Size onchange="log(this.value)"><option value=s>Small<option value=m>Medium<option value=l>Large</select>
<select id=extras aria-label=Extras multiple><option selected>Ice<option>Milk<option>Sugar</select>
<label><input id=gift type=checkbox onchange="log('gift ' + this.checked)"> Gift</label>
<input id=file type=file aria-label=File onchange="log(this.files[0].name + ' ' + this.files[0].size)">
<div id=card draggable=true>Card</div><div id=bin ondragover="return false" ondrop="log('drop'); return false">Bin</div>
<button id=ask onclick="alert('!'); log(confirm('?') + ' ' + prompt('?'))">Ask</button>
<a id=help href="/export/help" target=_blank>Help</a>
<button id=report onclick="log([...extras.selectedOptions].map(each => each.text).join('+'))">Report</button>
<div id=widget></div><iframe title=Payment src="/export/frame"></iframe>
<p id=gone>Gone</p><p id=events></p>
<script>
  function log(text) { events.append(text + '; ') }
  widget.attachShadow({mode: 'open'}).innerHTML = `<button id=inner onclick="log('shadow')">Inner</button>`;
</script>"""


@pytest.fixture(scope="module")
def targets(page, site):
    site.put("<h1 id=title>Help <b>page</b></h1>", "/export/help")
    site.put("<button id=pay onclick=\"parent.log('frame')\">Pay</button>", "/export/frame")
    driver, found = page.driver, {}

    def capture(name, element):
        found[name] = target_for(surefoot.capture(driver, element))

    driver.get(site.origin + "/export/help")
    capture("title", page.element("#title"))
    driver.get(site.put(PAGE, "/export/"))
    for name in re.findall(r"id=(\w+)", PAGE.partition("<script>")[0]):
        capture(name, page.element(f"#{name}"))
    capture("inner", page.element("#widget").shadow_root.find_element("css selector", "#inner"))
    driver.switch_to.frame(0)
    capture("pay", page.element("#pay"))
    driver.switch_to.default_content()
    return found


def every_step(t, *, for_recorder):
    """Each step, and what the page logs for it."""
    shared = [
        (s.Navigate(url="/export/"), ""),
        (s.Hover(target=t["tip"]), "hover"),
        (s.Click(target=t["save"]), "click"),
        (s.Click(target=t["save"], modifiers=("Shift",)), "click+shift"),
        (s.Click(target=t["odd"]), "odd"),
        (s.Click(target=t["word"], count=2), "double"),
        (s.Click(target=t["word"], button="right"), "right"),
        (s.Click(target=t["word"], button="middle"), "middle"),
        (s.Fill(target=t["name"], value=HOSTILE), ""),
        (s.Fill(target=t["name"], value=("-", s.Variable(variable="CITY")), append=True), ""),
        (s.ExpectValue(target=t["name"], value=f"{HOSTILE}-Oslo"), ""),
        (s.Press(key="Enter"), "enter"),
        (s.Press(key="Enter", modifiers=("Control",), target=t["name"]), "enter+ctrl"),
        (s.Fill(target=t["day"], value="2024-02-29"), ""),
        (s.ExpectValue(target=t["day"], value="2024-02-29"), ""),
        (s.Fill(target=t["editor"], value="final"), ""),
        (s.ExpectText(target=t["editor"], text="final"), ""),
        (s.Select(target=t["size"], options=("Medium",)), "m"),
        (s.Select(target=t["size"], options=("l",), by="value"), "l"),
        (s.Select(target=t["size"], options=("0",), by="index"), "s"),
        (s.Select(target=t["extras"], options=("Milk", "Sugar")), ""),
        (s.Click(target=t["report"]), "Milk+Sugar"),
        (s.Check(target=t["gift"]), "gift true"),
        (s.Check(target=t["gift"]), ""),
        (s.Check(target=t["gift"], checked=False), "gift false"),
        (s.Click(target=t["inner"]), "shadow"),
        (s.Click(target=t["pay"]), "frame"),
        (s.ExpectVisible(target=t["save"]), ""),
        (s.ExpectAbsent(target=t["gone"]), ""),
        (s.Click(target=t["help"]), ""),
        (s.ExpectUrl(url="/export/help?order=1", ignore_query=True, tab=1), ""),
        (s.ExpectUrl(url="/export/help", tab=1), ""),
        (s.ExpectText(target=t["title"], text="Help page", tab=1), ""),
        (s.CloseTab(tab=1), ""),
    ]
    beyond_the_recorder = [
        (s.Fill(target=t["notes"], value="one\ntwo\tthree \ue007"), ""),
        (s.ExpectValue(target=t["notes"], value="one\ntwo\tthree \ue007"), ""),
        (s.Fill(target=t["entry"], value=s.Variable(variable="ENTRY", secret=True)), ""),
        (s.Press(key="Tab"), "sesame"),
        (s.Upload(target=t["file"], files=("cv.txt",)), "cv.txt 5"),
        (s.Drag(target=t["card"], to=t["bin"]), "drop"),
        (s.Click(target=t["ask"]), ""),
        (s.AnswerDialog(), ""),
        (s.AnswerDialog(accept=False, message="?"), ""),
        (s.AnswerDialog(text="Ada"), "false Ada"),
        (s.OpenTab(tab=2), ""),
        (s.Navigate(url="/export/help", tab=2), ""),
        (s.Navigate(url="export/frame", tab=2), ""),
        (s.GoThroughHistory(move="back", tab=2), ""),
        (s.ExpectUrl(url="/export/help", tab=2), ""),
        (s.GoThroughHistory(move="forward", tab=2), ""),
        (s.GoThroughHistory(move="reload", tab=2), ""),
        (s.ExpectUrl(url="/export/frame", tab=2), ""),
        (s.Navigate(url="/export/frame?run=1#/done?id=1", tab=2), ""),
        (s.ExpectUrl(url="/export/frame#/done", ignore_query=True, tab=2), ""),
        (s.CloseTab(tab=2), ""),
    ]
    pairs = shared if for_recorder else shared + beyond_the_recorder
    log = " ".join(f"{entry};" for _, entry in pairs if entry)
    return [*(step for step, _ in pairs), s.ExpectText(target=t["events"], text=log)]


@pytest.mark.parametrize("target", EXPORTERS)
def test_the_exported_test_runs_unedited_and_fails_when_it_should(target, targets, site, tmp_path):
    for_recorder = target == "chrome-recorder"
    opening = s.Navigate(url="/export/")
    flows = {
        "whole": every_step(targets, for_recorder=for_recorder),
        "wrong": [opening, s.ExpectText(target=targets["save"], text="Save")],
        "misrouted": [
            s.Navigate(url="/export/?run=1#/error"),
            s.ExpectUrl(url="/export/?run=2#/done", ignore_query=True),
        ],
        "lacking": [opening, s.Unsupported(original=f"if {HOSTILE}\n", reason="No loops here.")],
    }
    (tmp_path / "flows").mkdir()
    (tmp_path / "flows/cv.txt").write_text("hello")
    files = []
    for name, steps in flows.items():
        base_url = site.origin if for_recorder else "http://127.0.0.1/replaced"
        flow = Flow(
            name=f"{name} {HOSTILE}\nexit()\u2028", base_url=base_url, variables={"CITY": "Oslo"}, steps=steps
        )
        test = exported(flow, target, flow_folder=tmp_path / "flows", test_folder=tmp_path)
        assert len(test.warnings) == (name == "lacking"), test.warnings
        files.append(name + EXPORTERS[target].suffix)
        (tmp_path / files[-1]).write_text(
            impatient(test.text) if name in ("wrong", "misrouted") else test.text
        )

    output, passed = run(target, tmp_path, files, {"BASE_URL": site.origin + "/", "ENTRY": "sesame"})

    assert passed == {"whole"}, output
    # Puppeteer reports only the failing step's timeout.
    assert (
        "lacking.json Waiting failed: 1ms" if for_recorder else "Step 2 (unsupported) was not exported"
    ) in output
    assert re.search(r"Save order|has other text|wrong.json Waiting failed", output), output


def test_the_recorder_does_not_take_an_unlike_second_frame_for_the_first(page, site):
    frame = site.put("<button>Pay</button>", "/export/second")
    page.show(
        f"<aside><iframe class=advert></iframe></aside><iframe id=payment title=Payment src={frame}></iframe>"
    )
    page.driver.switch_to.frame(1)
    click = s.Click(target=target_for(surefoot.capture(page.driver, page.element("button"))))
    page.driver.switch_to.default_content()
    [warning] = exported(Flow(name="Pay", steps=[click]), "chrome-recorder").warnings
    assert "names a frame by its place" in warning
