"""The host has no terminal, so what goes wrong is written to a file."""

from __future__ import annotations

from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from logging import Logger
    from pathlib import Path

MAX_LOG_BYTES = 1024 * 1024


def log_path() -> Path:
    from surefoot import folders

    return folders.home() / "host.log"


@cache
def log() -> Logger:
    """Made at the first problem: importing `logging` would delay the first reply."""
    import logging.handlers

    class SharedFile(logging.handlers.RotatingFileHandler):
        def emit(self, record: logging.LogRecord) -> None:
            """Opens the file for each record, because another browser's host may have rotated it."""
            super().emit(record)
            if self.stream:
                with suppress(OSError):
                    self.stream.close()
                self.stream = None

    handler: logging.Handler
    try:
        log_path().parent.mkdir(parents=True, exist_ok=True)
        handler = SharedFile(
            log_path(), maxBytes=MAX_LOG_BYTES, backupCount=1, encoding="utf-8", errors="backslashreplace"
        )
    except OSError:
        handler = logging.StreamHandler()
    handler.setFormatter(logging.Formatter("%(asctime)s [%(process)d] %(message)s"))
    logger = logging.getLogger("surefoot.host")
    logger.addHandler(handler)
    return logger
