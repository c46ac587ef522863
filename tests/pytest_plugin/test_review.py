import re

from tests.pytest_plugin.suites import run_pytest, write_project

SUITE = """\
def test_save(page, url):
    page.goto(url)
    page.locator("#save").click(timeout=300)


def test_help(page, url):
    page.goto(url)
    page.locator("#help").click(timeout=300)


def test_print(page, url):
    page.goto(url)
    page.locator("#print").click(timeout=300)


def test_total(page, url):
    page.goto(url)
    assert page.locator("#total").inner_text() == "Total: 3"
"""
OLD = "<h1>Draft</h1><button id=save>Save</button> <a href=# id=help>Help</a><p id=total>Total: 3</p><input type=checkbox id=print aria-label=Print>"
NEW = "<h1>Draft</h1><button>Save</button> <a href=#>Help</a><p id=total>Total: 4</p>"


def test_a_review_shows_the_run_and_its_ids_choose_the_patch(tmp_path, site):
    project, url = write_project(tmp_path / "project", {"test_it.py": SUITE}), site.put(OLD)
    assert run_pytest(project, "--surefoot", url=url).returncode == 0
    site.put(NEW)
    reviews = "--surefoot-review=review.html", "--surefoot-review=review.md"
    done = run_pytest(project, "-p", "xdist.plugin", "-n", "1", *reviews, url=url)
    text = (project / "review.md").read_text()
    assert "2 heals, 1 refusal, 1 other failure" in text, done.stdout
    assert (project / "review.html").read_text().count("data:image/jpeg") == 5
    places = dict(re.findall(r"id `(\w+)` · `test_it.py:(\d+)`", text))
    assert list(places.values()) == ["3", "8", "13", "18"]

    flags = "--surefoot-patch=fix.diff", "-k", "save or help"
    done = run_pytest(project, *flags, "--surefoot-only=beef", url=url)
    assert (done.returncode, "the id beef" in done.stdout, (project / "fix.diff").exists()) == (
        4,
        True,
        False,
    )
    run_pytest(project, *flags, f"--surefoot-only={list(places)[1]}", url=url)
    assert re.findall(r"(?m)^- .*#(\w+)", (project / "fix.diff").read_text()) == ["help"]
