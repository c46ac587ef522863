"""The manual's examples run, and its links lead somewhere."""

import re
from pathlib import Path

import pytest

import surefoot
from surefoot.demo import serve_shop
from surefoot.flows.file import parse_flow

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
LOGIN = 'def test_login(page):\n    page.fill("{}", "ada")\n    page.click("{}")\n'


def blocks(file, language):
    return re.findall(rf"^```{language}\n(.*?)^```", file.read_text("utf-8"), re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize(
    "file", [each for each in PAGES if blocks(each, "python")], ids=lambda each: each.name
)
def test_the_python_examples_run_on_the_demo_shop(file, page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("test_login.py").write_text(LOGIN.format("#username", "#submit"))
    Path("repaired.py").write_text(LOGIN.format("#user", "#submit"))
    with serve_shop() as shop:
        page.driver.get(shop.before_url)
        given = {"page": page.driver, "element": page.element(".product-card button")}
        names = {"surefoot": surefoot, "log_text": "Element not found: #submit", **given}
        for example in blocks(file, "python"):
            exec(compile(example, file.name, "exec"), names)
            assert capsys.readouterr().out.strip(), example
        page.driver.delete_all_cookies()


def test_the_example_flow_is_valid():
    file = ROOT / "docs/reference/flow-file.md"
    assert len(parse_flow(blocks(file, "json")[0], file).steps) == 4


def test_every_link_leads_to_a_file_and_a_heading():
    broken = []
    for file in PAGES:
        for path, heading in re.findall(
            r'(?:\]\(|src=")(?!http)([^)#"]*)#?([^)"]*)', file.read_text("utf-8")
        ):
            target = file.parent / path if path else file
            titles = (
                re.findall(r"^#+ (.+)", target.read_text("utf-8"), re.MULTILINE)
                if heading and target.exists()
                else []
            )
            anchors = [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in titles]
            if not target.exists() or (heading and heading not in anchors):
                broken.append(f"{file.name}: {path}#{heading}")
    assert broken == []
