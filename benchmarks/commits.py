"""An earlier commit's package, for a benchmark to run beside today's."""

import io
import subprocess
import tarfile
from pathlib import Path

REPOSITORY = Path(__file__).parents[1]


def exported(commit: str, folder: Path) -> Path:
    command = ["git", "archive", commit, "host", "extension", "pyproject.toml"]
    archive = subprocess.run(command, cwd=REPOSITORY, stdout=subprocess.PIPE, check=True).stdout
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    return folder
