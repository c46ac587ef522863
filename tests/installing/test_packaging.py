import hashlib
import json
import re
import subprocess
import sys
import tomllib
import zipfile

from PIL import Image

from install_host import ROOT
from surefoot.browsers import with_extension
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


def id_of_folder(folder):
    """Chrome's id for an unpacked extension that has no key."""
    digest = hashlib.sha256(bytes(folder.resolve())).hexdigest()[:32]
    return "".join(chr(ord("a") + int(digit, 16)) for digit in digest)


def with_all_sites(folder):
    manifest = json.loads((folder / "manifest.json").read_bytes())
    manifest["host_permissions"] = manifest.pop("optional_host_permissions")
    (folder / "manifest.json").write_text(json.dumps(manifest))
    return folder


def test_the_zip_has_its_icons_and_picks_an_element_once_unzipped(tmp_path, site, monkeypatch):
    subprocess.run([sys.executable, "-m", "surefoot", "pack"], cwd=tmp_path, check=True)
    unzipped = tmp_path / "unzipped"
    with zipfile.ZipFile(tmp_path / "surefoot-extension.zip") as archive:
        archive.extractall(unzipped)
    manifest = json.loads((unzipped / "manifest.json").read_bytes())
    assert manifest["version"] == tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert [Image.open(unzipped / each).width for each in manifest["icons"].values()] == [16, 32, 48, 128]

    assert "key" not in manifest

    monkeypatch.setattr(with_extension, "_copy_with_all_sites", lambda _: with_all_sites(unzipped))
    with user_at_browser(tmp_path, extension=id_of_folder(unzipped)) as user:
        user.open_popup()
        user.sees("#problem", "does not allow this copy")
        _, *command = user.find("#problem code").text.split()
        profile = ["--user-data-dir", tmp_path / "profile"]
        subprocess.run([sys.executable, "-m", "surefoot", *command, *profile], check=True)
        user.find("#retry").click()
        user.find("#chain > *")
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
