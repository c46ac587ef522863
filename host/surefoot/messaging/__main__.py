"""The process that Chrome starts: `python -m surefoot.messaging`."""

import os
import sys
from typing import IO

from surefoot.messaging.dispatch import serve


def _take_stdout() -> IO[bytes]:
    """Keep stdout for frames. One stray print, even from a C library, would make Chrome hang up."""
    frames = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    return frames


if __name__ == "__main__":
    sys.exit(serve(sys.stdin.buffer, _take_stdout()))
