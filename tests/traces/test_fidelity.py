"""A rebuilt page is the traced one, whatever the browser showed before it."""

import os
import shlex
from contextlib import contextmanager
from itertools import count

import pytest

from surefoot.browsers.finding import find_browser
from surefoot.browsers.offline import offline_browser
from surefoot.healing.store import StoreFile
from surefoot.model.settings import Settings
from surefoot.model.snapshot import Document, Node, Snapshot
from surefoot.traces.capturing import Captures
from surefoot.traces.events import Content, Exchange, Request, Response
from surefoot.traces.learning import learn_from
from surefoot.traces.network import Network
from surefoot.traces.page import TracedPages
from surefoot.traces.project import Project
from surefoot.traces.snapshots import Moment
from surefoot.traces.trace import open_trace

STYLED = '<link rel="stylesheet" href="/look.css"><button>Save <span>draft</span></button>'


@pytest.fixture(scope="module")
def rebuilder():
    with offline_browser() as browser:
        yield browser


@pytest.fixture(scope="module")
def traced_browser(playwright_api):
    flags = shlex.split(os.environ["SUREFOOT_BROWSER_ARGS"])
    with playwright_api.chromium.launch(executable_path=find_browser(), args=flags) as browser:
        yield browser


@pytest.fixture
def traced(traced_browser, rebuilder, site, tmp_path):
    """Runs a test on a page, and opens its trace. With no `css`, the style sheet fails to load."""
    numbers = count()

    @contextmanager
    def run(html, test, css=None):
        file = tmp_path / f"{next(numbers)}.zip"
        with traced_browser.new_context() as context:
            context.route(
                "**/look.css", lambda it: it.fulfill(body=css, content_type="text/css") if css else it.abort()
            )
            context.tracing.start(snapshots=True)
            page = context.new_page()
            page.goto(site.put(html))
            test(page)
            context.tracing.stop(path=file)
        with open_trace(file) as trace:
            yield TracedPages(trace, lambda: rebuilder, Settings())

    return run


def rebuilt_readings(pages, function):
    """For each call that has a locator."""
    for call in pages.trace.calls:
        if call.selector:
            pages.show(pages.trace.snapshots.of(call.id, "after"))
            yield pages.top.evaluate(function, None)


def learnt(pages, folder):
    return StoreFile(
        learn_from(pages, Project(folder), Captures(), relearn=True).file, relearn=False
    ).entries()


def look_at_button(page):
    page.locator("button").get_attribute("id")


def test_each_snapshot_of_a_changing_page_reads_as_the_live_page_did(traced):
    html = """<button>Go</button><ul><li>One<li>Two</ul><p id="host"></p><iframe srcdoc="<b>In</b>"></iframe>
        <div id="pane" style="height: 50px; overflow: auto"><p style="height: 500px"></div>
        <p style="height: 3000px"><script>host.attachShadow({ mode: "open" }).append("Shade")</script>"""
    read = """() => [document.querySelector("ul").outerHTML, host.shadowRoot.textContent,
        frames[0].document.body.innerHTML, pane.scrollTop, scrollY]"""
    changes = [
        "scrollTo(0, 700); pane.scrollTop = 90",
        "document.querySelector('ul').prepend('Text', document.createElement('li'))",
        "frames[0].document.body.append('side')",
        "host.shadowRoot.append('d')",
        "document.querySelector('li').remove(); document.body.className = 'open'",
        "scrollTo(0, 0); pane.scrollTop = 0",
    ]
    live = []

    def test(page):
        for change in ["", *changes]:
            live.append(page.evaluate(f"() => {{ {change}; return ({read})() }}"))
            look_at_button(page)

    with traced(html, test) as pages:
        assert [*rebuilt_readings(pages, read)] == live


def test_a_style_sheet_of_another_trace_is_not_applied(traced):
    read = "() => getComputedStyle(document.querySelector('span')).display"
    for css, display in [
        ("span { display: none }", "none"),
        (None, "inline"),
        ("span { display: flex }", "flex"),
    ]:
        with traced(STYLED, look_at_button, css) as pages:
            assert [*rebuilt_readings(pages, read)] == [display]


def test_a_response_that_was_cut_off_does_not_hide_the_whole_one():
    network, request = Network(), Request(url="http://shop.test/look.css")
    for start, file in enumerate(["resources/look.css", ""]):
        response = Response(status=200, content=Content(mime_type="text/css", file=file))
        network.add(Exchange(request=request, response=response, start=start))
    snapshot = Snapshot({"": Document("http://shop.test/", "html", Node("HTML", {}, ()))}, "", (800, 600))
    assert network.resource(Moment(snapshot, 5, "", {}), request.url).name == "resources/look.css"


def test_equal_markup_under_another_style_sheet_is_captured_again(traced, tmp_path):
    for css, name in [("span { display: none }", "Save"), ("span { color: red }", "Save draft")]:
        with traced(STYLED, look_at_button, css) as pages:
            assert [each.found.fingerprint.element.name for each in learnt(pages, tmp_path)] == [name]


def test_a_secret_in_a_locator_is_masked_in_every_test_that_uses_it(traced, tmp_path):
    html = '<label>API key <input value="tulipQuartz81meadow77"></label><a href="/">tulipQuartz81meadow77</a>'
    for _ in range(2):
        with traced(html, lambda page: page.get_by_text("tulipQuartz81meadow77").hover()) as pages:
            (entry,) = learnt(pages, tmp_path)
            assert "tulipQuartz81meadow77" not in entry.locator
