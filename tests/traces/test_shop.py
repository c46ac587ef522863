"""The whole job through the commands: learn on the old shop, fail on the redesign, repair, pass."""

import shutil
import sys
from pathlib import Path

import pytest

from surefoot.browsers.finding import find_browser
from tests.traces.gated_shop import PASSWORD, SESSION, USER, serve_gated_shop
from tests.traces.node_suite import NodeSuite, Project

HERE = Path(__file__).parent
SIGNING_IN = {"SHOP_USER": USER, "SHOP_PASSWORD": PASSWORD}
PATIENT = 10_000
DECOY = [
    (
        '<button id="pay-button" class="btn btn-primary">Pay now',
        '<button class="btn btn-primary" formaction="/decoy" formnovalidate>Save for later',
    )
]


class PythonSuite(Project):
    def __init__(self, folder, base_url):
        super().__init__(shutil.copytree(HERE / "python_suite", folder))
        (folder / "shop_tests.py").rename(folder / "test_shop.py")
        (folder / "fixtures.py").rename(folder / "conftest.py")
        self.base_url = base_url

    def run(self, *arguments, wait=2500):
        variables = {"SHOP_URL": self.base_url, "WAIT": str(wait), "CHROMIUM": str(find_browser())}
        return self.command(sys.executable, "-m", "pytest", "-q", *arguments, **SIGNING_IN, **variables)


@pytest.fixture
def gated():
    with serve_gated_shop() as served:
        yield served


def learnt_suite(kind, folder, gated):
    if kind == "python":
        suite = PythonSuite(folder, gated.url)
    else:
        suite = NodeSuite(folder, gated.url, source=HERE / "shop_suite", runner=kind, **SIGNING_IN)
    run = suite.run(wait=PATIENT)
    assert run.returncode == 0, run.stdout + run.stderr
    run = suite.surefoot("learn", "test-results")
    assert (run.returncode, run.stderr) == (0, "")
    return suite


def sources(suite):
    return {each: each.read_bytes() for each in suite.folder.glob("**/*") if each.suffix in (".ts", ".py")}


def leaks(text):
    typed = (USER, USER.partition("@")[0], PASSWORD, SESSION, "Lovelace", "Analytical", "4242 4242")
    return [each for each in typed if each.lower() in text.lower()]


@pytest.mark.parametrize("kind", ["newest", "python"])
def test_a_redesign_is_repaired_a_page_in_each_round_and_a_bug_is_not(tmp_path, gated, kind):
    suite = learnt_suite(kind, tmp_path / "suite", gated)
    assert leaks(suite.stored()) == []
    before, (order,) = sources(suite), gated.shop.orders

    gated.show("before", DECOY)
    assert suite.run().returncode == 1
    run = suite.surefoot("repair", "--trace", "test-results", "--write", "--review", "bug.md")
    assert (run.returncode, run.stdout) == (1, "")
    assert sources(suite) == before
    assert "Save for later" in run.stderr
    assert "Save for later" in suite.read("bug.md")

    gated.show("after")
    for _ in ("login", "catalogue", "checkout"):
        assert suite.run().returncode == 1
        run = suite.surefoot("repair", "--trace", "test-results", "--write", "--review", "review.html")
        assert run.returncode == 0, run.stderr
        assert leaks(run.stderr) == []
        assert suite.read("review.html").count("data:image/jpeg") >= 2
    run = suite.run(wait=PATIENT)
    assert run.returncode == 0, run.stdout
    assert (gated.shop.orders[-1].email, gated.shop.orders[-1].shipping) == (order.email, "express")
    assert (len(gated.shop.orders), gated.shop.decoy_clicks) == (2, 0)


def test_the_oldest_playwright(tmp_path, gated):
    suite = learnt_suite("oldest", tmp_path / "suite", gated)
    assert leaks(suite.stored()) == []
    gated.show("after")
    assert suite.run("--grep=finds").returncode == 1
    run = suite.surefoot("repair", "--trace", "test-results")
    assert run.returncode == 0, run.stderr
    assert [line[:5] for line in run.stdout.splitlines() if line.startswith("+ ")] == ["+    "] * 3
    assert "#login-email" in suite.read("pages/login.ts")

    gated.show("before", broken_path="/checkout")
    assert suite.run("--grep=buys").returncode == 1
    run = suite.surefoot("repair", "--trace", "test-results")
    assert (run.returncode, run.stdout) == (1, "")
    assert "its status is 500" in run.stderr
    assert "Something went wrong" in run.stderr
