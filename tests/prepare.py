"""Installs what the tests and checks need beyond Python packages. tests/run.py runs it."""

import compileall
import shutil
import subprocess
import sys

from benchmarks.gallery.building import CI_LIBRARY, GalleryError, build
from install_host import ROOT, digest, stop
from surefoot.errors import SurefootError
from surefoot.installing.prerequisites import apt_install, can_use_apt, provide_browser
from surefoot.search.encoding import DEFAULT_MODEL, load_encoder

# The default, one with prefixes, and the default's source, against which conversion is checked.
MODELS = (DEFAULT_MODEL, "intfloat/e5-small-v2", "sentence-transformers/all-MiniLM-L6-v2")
DEBIAN_PACKAGES = {"Xvfb": "xvfb", "xauth": "xauth", "xdotool": "xdotool", "ps": "procps", "npm": "npm"}


def missing_packages() -> list[str]:
    return [package for program, package in DEBIAN_PACKAGES.items() if not shutil.which(program)]


def provide_programs() -> None:
    if missing_packages() and can_use_apt():
        print(f"Installing {', '.join(missing_packages())} with apt.", flush=True)
        apt_install(*missing_packages())
    if missing := " ".join(missing_packages()):
        print(f"Tests that need these will fail. On Debian: sudo apt-get install {missing}", file=sys.stderr)


def provide_node_modules() -> None:
    npm = shutil.which("npm")
    stamp = ROOT / "node_modules/surefoot.stamp"
    wanted = digest(ROOT / "package-lock.json")
    if not npm or (stamp.exists() and stamp.read_text() == wanted):
        return
    if subprocess.call([npm, "ci", "--no-audit", "--no-fund", "--no-update-notifier"], cwd=ROOT):
        stop("`npm ci` failed; its message is above. Check the network and run this again.")
    stamp.write_text(wanted)


def provide_gallery() -> None:
    try:
        build(CI_LIBRARY)
    except GalleryError as error:
        print(f"The gallery's test will fail. {error}", file=sys.stderr)


def provide_models() -> None:
    for model in MODELS:
        try:
            problem = load_encoder(model).notice
        except SurefootError as error:
            problem = str(error)
        if problem:
            print(f"Tests that need the model {model} will fail. {problem}", file=sys.stderr)


if __name__ == "__main__":
    try:
        provide_browser(print)
    except SurefootError as error:
        stop(str(error))
    provide_programs()
    provide_node_modules()
    provide_gallery()
    provide_models()
    # Where Python may not write bytecode itself, every subprocess of the tests would compile anew.
    compileall.compile_dir(ROOT / "host", quiet=1)
