import json
import stat
from xml.etree import ElementTree

import pytest
from selenium.webdriver import ChromeService

from surefoot.browsers.finding import find_browser, find_driver
from surefoot.flows import steps as s
from tests.cli.command import run
from tests.flows.replaying.members import PASSWORD, SIGNED_IN, reads, serve_members
from tests.flows.replaying.player import css, write_flow

WITH_PASSWORD = f"--var=PASSWORD={PASSWORD}"
STORED = reads("#stored", r'"é\ud83d","tab"')


@pytest.fixture
def members():
    with serve_members() as served:
        yield served


def statuses(done):
    return [(each["name"], each["status"]) for each in json.loads(done.stdout)["flows"]]


def test_flows_share_one_sign_in_and_nothing_of_it_is_written(members, tmp_path):
    flows, setup = tmp_path / "flows", {"setup": "sign-in.json"}
    members.sign_in_flow(flows / "sign-in.json")
    forget = [s.Click(target=css("button")), reads("#stored", "null,null"), s.Navigate(url="/")]
    write_flow(flows / "a.json", members, STORED, *forget, reads("#stored", "null,null"), **setup)
    at_provider = [s.Navigate(url=members.provider), reads("#stored", '"provider",null')]
    write_flow(flows / "b/b.json", members, SIGNED_IN, STORED, *at_provider, setup="../sign-in.json")
    write_flow(flows / "c.json", members, reads("h1", "Nobody"))
    done = run("replay", flows, "--workers=3", "--json", WITH_PASSWORD)

    assert statuses(done) == [(each, "passed") for each in ("sign-in", "a", "b", "c")], done.stderr
    (session,) = members.sessions
    assert sorted(members.requests) == ["/"] * 7 + ["/in", "/provider", "/welcome"]
    assert not [
        each for each in tmp_path.rglob("*") if each.is_file() and session.encode() in each.read_bytes()
    ]


def test_a_session_passes_down_a_chain_on_a_remote_driver_and_its_secrets_are_masked(members, tmp_path):
    members.sign_in_flow(tmp_path / "sign-in.json")
    write_flow(tmp_path / "middle.json", members, start=members.provider, setup="sign-in.json")
    last = write_flow(tmp_path / "last.json", members, STORED, reads("#echo", "Hi"), setup="middle.json")
    service = ChromeService(str(find_driver(find_browser())))
    service.start()
    try:
        done = run("replay", last, "--remote", service.service_url, "--timeout=3", "--json", WITH_PASSWORD)
    finally:
        service.stop()
    assert statuses(done) == [("sign-in", "passed"), ("middle", "passed"), ("last", "failed")]
    assert 'but it is "[secret] [secret]"' in done.stderr
    assert not any(each in done.stdout + done.stderr for each in (PASSWORD, *members.sessions))


def test_the_dependants_of_a_failed_set_up_fail_without_starting(members, tmp_path):
    members.sign_in_flow(tmp_path / "sign-in.json")
    write_flow(tmp_path / "middle.json", members, setup="sign-in.json")
    last = write_flow(tmp_path / "last.json", members, setup="middle.json")
    junit, html, state = (tmp_path / each for each in ("junit.xml", "report.html", "state.json"))
    files = ["--junit", junit, "--html", html, "--save-storage-state", state]
    done = run("replay", last, "--var=PASSWORD=wrong-1", "--timeout=1", "--workers=2", "--json", *files)

    assert (done.returncode, members.requests, state.exists()) == (1, ["/in"], False)
    why = f"Not started, because the set-up flow {tmp_path / 'sign-in.json'} failed. Step 4"
    for flow in json.loads(done.stdout)["flows"][1:]:
        assert (flow["status"], flow["started"], why in flow["message"]) == ("failed", False, True)
    assert why in done.stderr
    assert why in html.read_text("utf-8")
    assert why in ElementTree.parse(junit).find(".//testcase[@name='last']/error").text


def test_playwright_is_signed_in_by_a_saved_session(members, tmp_path, playwright_page):
    state = tmp_path / "state.json"
    state.write_text("Readable by all.")
    flow = members.sign_in_flow(tmp_path / "sign-in.json")
    done = run("replay", flow, "--save-storage-state", state, WITH_PASSWORD)
    assert (done.returncode, stat.S_IMODE(state.stat().st_mode)) == (0, 0o600)
    assert f"lacks the sessionStorage of {members.origin}" in done.stderr
    with playwright_page.context.browser.new_context(storage_state=state) as context:
        page = context.new_page()
        page.goto(members.provider)
        assert (page.inner_text("h1"), page.inner_text("#stored")) == ("Ann", '"provider",null')


def test_every_command_that_opens_a_page_takes_playwrights_session(members, tmp_path, playwright_page):
    state = tmp_path / "state.json"
    with playwright_page.context.browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{members.origin}/in")
        page.fill("input", PASSWORD)
        page.click("button")
        page.wait_for_url(f"{members.origin}/")
        page.evaluate("""() => new Promise((done) => {
          localStorage.note = "Playwright";
          Object.assign(indexedDB.open("db"), { onupgradeneeded() { this.result.createObjectStore("a") }, onsuccess: done });
        })""")
        context.storage_state(path=state, indexed_db=True)
    given = ["--storage-state", state]

    flow = write_flow(tmp_path / "flow.json", members, SIGNED_IN, reads("#stored", '"Playwright",null'))
    replayed = run("replay", flow, *given)
    assert (replayed.returncode, "holds IndexedDB" in replayed.stderr) == (0, True)
    assert 'heading "Ann"' in run("inspect", members.origin, "h1", *given).stdout
    assert 'heading "Ann"' in run("find", members.origin, "Ann heading", *given).stdout
    script, log = tmp_path / "test_home.py", tmp_path / "log.txt"
    script.write_text('def test_home(page):\n    page.locator("#ann-heading").click()\n')
    log.write_text(
        'TimeoutError: Locator.click: Timeout 30000ms exceeded.\nCall log:\n  - waiting for locator("#ann-heading")\n'
    )
    assert 'heading "Ann"' in run("repair", script, "--error", log, "--url", members.origin, *given).stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["a.json", "b.json", "--save-storage-state=state.json"], "the session of one flow"),
        (["a.json", "--save-storage-state=a.json"], "is a flow or a report"),
        (["a.json", "--storage-state=a.json"], "is not a storage state"),
        (["a.json", "--storage-state=empty.json", "--html=empty.json"], "is the storage state"),
    ],
)
def test_a_mistake_with_a_session_file_stops_the_run_first(
    members, tmp_path, monkeypatch, arguments, message
):
    monkeypatch.chdir(tmp_path)
    for name in ("a.json", "b.json"):
        write_flow(tmp_path / name, members)
    (tmp_path / "empty.json").write_text('{"cookies": []}')
    done = run("replay", *arguments)
    assert (done.returncode, message in done.stderr, members.requests) == (2, True, [])
