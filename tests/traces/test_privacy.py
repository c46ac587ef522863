"""What a test typed stays in its trace, and a traced page can neither run nor load anything."""

import json
import zipfile

from tests.site import serve_site
from tests.traces.test_sorting import kinds, said

ECHO = """<h1>Notes</h1><label>Note <input id="{0}note"></label><label>Password <input id="key" type="password"></label>
<button id="add" onclick="const text = document.querySelector('input').value, row = document.createElement('li');
  row.innerHTML = `<a href='/n/${{encodeURIComponent(text)}}' title='${{key.value}}'>${{text.toUpperCase()}}</a>
  <button class='{1}'>Delete</button>`; list.append(row); document.querySelector('input').value = ''">Add</button><ul id="list"></ul>"""
NOTES = """
import os
page.locator("#key").fill(os.environ["KEY"])
for note in os.environ["NOTES"].split(","):
    page.locator("#note").fill(note)
    page.locator("#add").click()
page.locator("li").filter(has_text=note).locator(".remove").click()
"""


def test_typed_values_that_the_page_repeats_reach_neither_the_store_nor_the_report(traced, monkeypatch):
    monkeypatch.setenv("KEY", "hunter-Zwei")
    monkeypatch.setenv("NOTES", "Visit Zanzibar,Phone Quentin")
    entries = traced.round(NOTES, ECHO.format("", "remove"), ECHO.format("", "css-1q2w3e"))
    assert kinds(entries) == ["heal"]
    assert traced.record(ECHO.format("", "css-1q2w3e"))[0]
    everything = (traced.stored() + repr(entries) + traced.read("test_it.py")).lower()
    assert "delete" in everything
    assert [each for each in ("zanzibar", "quentin", "hunter", "zwei") if each in everything] == []


def test_rows_that_typed_values_name_are_still_told_apart(traced, monkeypatch):
    monkeypatch.setenv("KEY", "hunter-Zwei")
    monkeypatch.setenv("NOTES", "Alice,Carol")
    traced.script(
        NOTES.replace(
            'page.locator("li").filter(has_text=note).locator(".remove")', 'page.locator("li + li .remove")'
        )
    )
    traced.learn(ECHO.format("", "remove"))
    loses_the_second = ECHO.format("", "remove").replace(
        "list.append(row)", "list.firstChild || list.append(row)"
    )
    assert "heal" not in kinds(traced.repair(traced.fail(loses_the_second)))


def test_a_wrong_value_is_not_quoted(traced):
    body = 'page.locator("#a").fill("Ada")\nexpect(page.locator("#a")).to_have_value("Ada")'
    entries = traced.round(body, '<input id="a">', '<input id="a" oninput="value += 7">')
    assert "The value differs" in said(entries)
    assert "Ada" not in said(entries)


def test_a_rebuilt_page_runs_no_script_and_asks_no_server(traced):
    traced.script('page.locator("#go").click()')
    _, path = traced.record('<button id="go">Go</button>')
    with serve_site() as watched:
        asked = []
        watched.pages = type("Pages", (dict,), {"__contains__": lambda _, path: asked.append(path)})()
        run = "document.querySelector('button').textContent = 'Ran'"
        hostile = [
            ["SCRIPT", {}, run],
            ["svg", {"onload": run}, ["script", {}, run]],
            ["IMG", {"src": f"{watched.origin}/image", "onerror": run}],
            ["LINK", {"rel": "stylesheet", "href": f"{watched.origin}/sheet"}],
            ["LINK", {"rel": "prefetch", "href": f"{watched.origin}/early"}],
            [
                "STYLE",
                {},
                f"@import '{watched.origin}/import'; button {{ background: url({watched.origin}/paint) }}",
            ],
            ["IFRAME", {"src": f"{watched.origin}/frame", "srcdoc": f"<script>parent.{run}</script>"}],
            ["OBJECT", {"data": f"{watched.origin}/object"}],
            ["META", {"http-equiv": "refresh", "content": f"0;url={watched.origin}/away"}],
            ["FORM", {}, ["INPUT", {"name": "appendChild"}], ["IMG", {"name": "createElementNS"}]],
        ]
        with zipfile.ZipFile(path) as recorded:
            members = {name: recorded.read(name) for name in recorded.namelist()}
        lines = [json.loads(each) for each in members["trace.trace"].splitlines()]
        for snapshot in (each["snapshot"] for each in lines if each["type"] == "frame-snapshot"):
            button = ["BUTTON", {"id": "go", "__playwright_target__": ""}, "Go"]
            snapshot["html"] = ["HTML", {}, ["BODY", {}, button, *hostile]]
        with zipfile.ZipFile(path, "w") as changed:
            for name, content in (members | {"trace.trace": "\n".join(map(json.dumps, lines))}).items():
                changed.writestr(name, content)
        assert traced.surefoot("learn", path).returncode == 0
        assert asked == []
    assert "Go" in traced.stored()
    assert "Ran" not in traced.stored()
