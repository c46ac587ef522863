import json
import re
import subprocess
import sys
import tomllib
import zipfile

from PIL import Image

from install_host import ROOT
from surefoot import folders
from tests.extension.user import user_at_browser


def test_the_wheel_holds_the_extension_the_demo_and_the_type_marker(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True
    )
    [wheel] = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        packed = set(archive.namelist())
    wanted = {"surefoot/py.typed", "surefoot/extension/manifest.json", "surefoot/demo/after/checkout.html"}
    for folder in (ROOT / "extension", ROOT / "host/surefoot/demo"):
        files = [file for file in folder.rglob("*.*") if file.suffix != ".pyc"]
        wanted |= {f"surefoot/{file.relative_to(folder.parent).as_posix()}" for file in files}
    assert wanted - packed == set()
    assert [name for name in packed if "node_modules" in name or name.endswith(".pyc")] == []


def test_the_zip_has_its_icons_and_picks_an_element_once_unzipped(tmp_path, site, monkeypatch):
    subprocess.run([sys.executable, "-m", "surefoot", "pack"], cwd=tmp_path, check=True)
    unzipped = tmp_path / "unzipped"
    with zipfile.ZipFile(tmp_path / "surefoot-extension.zip") as archive:
        archive.extractall(unzipped)
    manifest = json.loads((unzipped / "manifest.json").read_bytes())
    assert manifest["version"] == tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert [Image.open(unzipped / each).width for each in manifest["icons"].values()] == [16, 32, 48, 128]

    monkeypatch.setattr(folders, "extension", lambda: unzipped)
    with user_at_browser(tmp_path) as user:
        user.visit(site.put("<button>Save</button>"))
        user.ask_worker("start_picking")
        user.to_page()
        user.click("button")
        user.card_says('name="Save"')


def test_every_dependency_is_pinned():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = [line for lines in project["optional-dependencies"].values() for line in lines]
    needed = {re.match(r"[\w-]+", line)[0] for line in project["dependencies"] + extras}
    constraints = (ROOT / "constraints.txt").read_text().lower().replace("_", "-")
    assert needed - set(re.findall(r"^([\w-]+)==", constraints, re.MULTILINE)) == {"surefoot"}


def test_the_pins_name_no_download_address():
    assert "://" not in (ROOT / "constraints.txt").read_text()
    assert '"resolved"' not in (ROOT / "package-lock.json").read_text()
