import re
import subprocess

import pytest

from surefoot.demo import serve_shop
from tests.pytest_plugin.suites import PLAYWRIGHT, SELENIUM, learnt, run_pytest, write_project

BROKEN = ("full-name", "checkout-link", "pay-button")


@pytest.mark.parametrize(
    ("files", "broken"),
    [(SELENIUM, (*BROKEN, "add-to-cart")), (PLAYWRIGHT, (*BROKEN, "product-card"))],
    ids=["selenium", "playwright"],
)
def test_a_page_object_suite_survives_the_redesign_and_is_patched(tmp_path, files, broken):
    project = write_project(tmp_path / "my project", files)
    with serve_shop() as shop:
        first = run_pytest(project, "--surefoot", url=shop.before_url)
        assert first.returncode == 0, first.stdout
        memory = learnt(project)
        port = shop.before_url.rpartition(":")[2]
        assert not re.search(f"4000123412341234|buyer@|:{port}|explanation|{tmp_path}", str(memory))

        assert run_pytest(project, url=shop.after_url).returncode == 1

        healed = run_pytest(project, "--surefoot-patch", "fix.diff", url=shop.after_url)
        assert healed.returncode == 0, healed.stdout
        assert "not patched" not in healed.stdout, healed.stdout
        assert re.search(
            r"pages.py:\d+ healed in test_shop.py::test_buying\n  old: .*pay-button.*\n  new: .*Pay now.*\n  confidence [01]\.\d\d: \w",
            healed.stdout,
        ), healed.stdout
        assert learnt(project) == memory

        subprocess.run(["git", "apply", "fix.diff"], cwd=project, check=True)
        patched = run_pytest(project, url=shop.after_url)
        assert patched.returncode == 0, patched.stdout

    assert [(order.version, order.items, order.name) for order in shop.orders] == [
        (version, ("tablet", "watch"), "Test Buyer") for version in ("before", "after", "after")
    ]
    for name, text in files.items():
        for old, new in zip(text.splitlines(), (project / name).read_text().splitlines(), strict=True):
            assert (old != new) == any(word in old for word in broken), (old, new)
