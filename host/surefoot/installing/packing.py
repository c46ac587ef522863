"""The extension as one zip, to hand to someone or to a store."""

import io
import json
import zipfile
from pathlib import Path

from surefoot import folders


def extension_zip() -> bytes:
    """The same bytes for the same files, whenever and wherever it is made."""
    folder, packed = folders.extension(), io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for file in sorted(folder.rglob("[!.]*.*")):
            if not file.name.endswith(".d.ts"):
                entry = zipfile.ZipInfo(file.relative_to(folder).as_posix())
                entry.external_attr = 0o644 << 16
                archive.writestr(entry, _packed(file), zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _packed(file: Path) -> bytes:
    if file != folders.extension() / "manifest.json":
        return file.read_bytes()
    manifest = json.loads(file.read_bytes())
    del manifest["key"]  # The Web Store rejects it, and gives the extension an id itself.
    return json.dumps(manifest, indent=2).encode() + b"\n"
