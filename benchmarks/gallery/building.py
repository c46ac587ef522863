"""Installs a library from npm and bundles its form. Both are kept until their sources change."""

import hashlib
import shutil
import subprocess
from collections.abc import Iterable
from pathlib import Path

APPS = Path(__file__).with_name("apps")
LIBRARIES = {"mui": "MUI", "antd": "Ant Design", "element-plus": "Element Plus", "radix": "Radix"}
CI_LIBRARY = "radix"  # The smallest to install.

_INSTALL = ("ci", "--ignore-scripts", "--no-audit", "--no-fund", "--no-update-notifier")
_BUNDLE = (
    "--bundle",
    "--minify",
    "--jsx=automatic",
    "--outdir=dist",
    "--log-level=error",
    "--tsconfig-raw={}",
    "--define:__VUE_OPTIONS_API__=true",
)


class GalleryError(Exception):
    """The gallery itself did not work, so it says nothing about Surefoot."""


def build(library: str) -> Path:
    """Returns the folder that holds app.js and app.css."""
    app = APPS / library
    lock = app / "package-lock.json"
    _renew(app / "node_modules", [lock], ["npm", *_INSTALL])
    (entry,) = app.glob("app.js*")
    sources = [lock, Path(__file__), APPS / "form.js", APPS / "page.css", *sorted(app.glob("app.*"))]
    _renew(app / "dist", sources, ["npm", "exec", "--no", "--", "esbuild", entry.name, *_BUNDLE])
    return app / "dist"


def _renew(folder: Path, sources: Iterable[Path], command: list[str]) -> None:
    stamp = folder / "gallery.stamp"
    wanted = hashlib.sha256(b"".join(each.read_bytes() for each in sources)).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    if not (program := shutil.which(command[0])):
        raise GalleryError(f"The gallery needs {command[0]}. Install Node.js 20 or newer.")
    done = subprocess.run([program, *command[1:]], cwd=folder.parent, capture_output=True, text=True)
    if done.returncode:
        raise GalleryError(f"`{' '.join(command)}` failed in {folder.parent}:\n{done.stderr}")
    stamp.write_text(wanted)
