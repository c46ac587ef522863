import json
from xml.etree import ElementTree

from selenium.webdriver import ChromeService

from surefoot.browsers.finding import find_browser, find_driver
from surefoot.flows import steps as s
from tests.cli.command import run
from tests.flows.replaying.player import css, write_flow

MARKUP = "<img src=x onerror=alert(1)>[red]\x1b[2J"


def test_reports_heals_and_failures_with_page_text_as_text(player, site, tmp_path):
    save = player.record("<h1>Draft</h1><button data-testid=save-draft>Save</button>", "button")
    site.put(f"<h1>Draft</h1><button>Save</button><p>{MARKUP.replace('<', '&lt;')}</p>")
    write_flow(tmp_path / "flows/a.json", site, s.Click(target=save))
    write_flow(
        tmp_path / "flows/b.json", site, s.ExpectText(target=css("p"), text="Saved"), s.Click(target=save)
    )
    junit, html = tmp_path / "junit.xml", tmp_path / "report.html"
    done = run(
        "replay",
        tmp_path / "flows",
        "--workers=2",
        "--timeout=.3",
        "--json",
        "--junit",
        junit,
        "--html",
        html,
    )

    assert done.returncode == 1
    healed, failed = json.loads(done.stdout)["flows"]
    assert (healed["status"], failed["status"]) == ("healed", "failed")
    assert MARKUP in failed["message"]
    escaped = MARKUP.replace("\x1b", "\\x1b")
    assert escaped in done.stderr
    assert 'a:   2 healed click "Save"' in done.stderr
    suite = ElementTree.parse(junit).find("testsuite")
    assert (suite.get("tests"), suite.get("failures")) == ("2", "1")
    assert escaped in suite.find("testcase[@name='b']/failure").text
    player.driver.get(html.as_uri())
    assert escaped in player.read("document.body.innerText")
    assert player.read("[...document.images].map(each => each.naturalWidth > 0)") == [True, True]


def test_fail_on_heal_turns_a_heal_into_exit_code_1(site, tmp_path):
    site.put("<button>Save</button>")
    flow = write_flow(tmp_path / "flow.json", site, s.Click(target=css("#save", "button")))
    done = run("replay", flow, "--patience=0", "--fail-on-heal")
    assert (done.returncode, "these steps healed: 2" in done.stdout) == (1, True)


def test_each_flow_starts_fresh_and_a_damaged_history_only_warns(site, tmp_path, home):
    home.mkdir()
    (home / "history.sqlite3").write_text("Not a database. " * 20)
    site.put(
        "<p id=p></p><script>p.textContent = localStorage.visits = +(localStorage.visits ?? 0) + 1</script>"
    )
    done = run(
        "replay",
        *(write_flow(tmp_path / name, site, s.ExpectText(target=css("p"), text="1")) for name in "ab"),
    )
    assert (done.returncode, "cannot be used" in done.stderr) == (0, True)


def test_runs_and_uploads_on_a_remote_driver_and_never_prints_its_password(site, tmp_path):
    site.put("<input type=file onchange='files[0].text().then(text => p.textContent = text)'><p id=p></p>")
    (tmp_path / "note.txt").write_text("Sent")
    upload = s.Upload(target=css("input"), files=["note.txt"])
    flow = write_flow(tmp_path / "flow.json", site, upload, s.ExpectText(target=css("p"), text="Sent"))
    service = ChromeService(str(find_driver(find_browser())))
    service.start()
    remote = f"http://ann:hunter2@127.0.0.1:{service.port}"
    try:
        done = run("replay", flow, "--remote", remote)
    finally:
        service.stop()
    gone = run("replay", flow, "--remote", remote, "--json")
    assert (done.returncode, gone.returncode) == (0, 2)
    assert f"http://127.0.0.1:{service.port} did not start a browser" in gone.stderr
    assert "hunter2" not in done.stdout + done.stderr + gone.stdout + gone.stderr
