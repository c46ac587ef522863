import os
import signal
import stat
import subprocess
import sys

import pytest

from surefoot import files
from surefoot.errors import InputError
from surefoot.files import read_text, write_atomically

# Python ignores the signal of a write past the size limit. With it back, the system kills the writer there.
KILLED_PART_OF_THE_WAY = """
import resource, signal, sys
from pathlib import Path
from surefoot.files import write_atomically
signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
write_atomically(Path(sys.argv[1]), "new" * 1000)
"""


def test_a_writer_that_is_killed_half_way_leaves_the_old_file_and_nothing_that_is_taken_for_one(tmp_path):
    path = tmp_path / "flow.json"
    path.write_text("old")
    killed = subprocess.run([sys.executable, "-c", KILLED_PART_OF_THE_WAY, path])
    assert (killed.returncode, path.read_text()) == (-signal.SIGXFSZ, "old")
    (draft,) = set(tmp_path.iterdir()) - {path}
    assert (draft.name[0], draft.suffix, draft.stat().st_size) == (".", ".tmp", 100)
    write_atomically(path, "new")
    assert path.read_text() == "new"


def test_a_rewritten_file_keeps_its_mode_and_its_link(tmp_path):
    script, link = tmp_path / "script.py", tmp_path / "link.py"
    script.touch(mode=0o700)
    link.symlink_to(script)
    write_atomically(link, "new")
    assert (link.is_symlink(), script.read_text(), stat.S_IMODE(script.stat().st_mode)) == (
        True,
        "new",
        0o700,
    )


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)) as reader:
        write_atomically(pipe, "text")
        assert (reader.read(), pipe.is_fifo()) == ("text", True)


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    with (path := tmp_path / "video.json").open("wb") as sparse:
        sparse.truncate(files.LARGEST_FILE_MB * 10**6 + 1)
    with pytest.raises(InputError, match="larger than 500 MB"):
        read_text(path)
    path.unlink()
