"""What the commands print through."""

import io
import json
import os
import sys
from pathlib import Path
from typing import IO

import msgspec
from rich.console import Console
from rich.text import Text

from surefoot.characters import spelled_out


class _Console(Console):
    def on_broken_pipe(self) -> None:
        """A reader such as `head` has seen enough. The work goes on, to its files and its exit code."""
        discard(self.file)


out = _Console(highlight=False, emoji=False)
err = _Console(highlight=False, emoji=False, stderr=True)


def prepare_output() -> None:
    """Output may be closed, or in an encoding that lacks a character. Neither should stop a command."""
    sys.stdout = sys.stdout or Path(os.devnull).open("w")  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def discard(stream: IO[str]) -> None:
    """From now on, and also what it has buffered: Python would try that again at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def print_verbatim(text: str) -> None:
    """For programs: UTF-8 whatever the terminal's encoding, with the line ends as they are."""
    rest = text.encode(errors="surrogateescape")
    try:
        while rest:  # Under PYTHONUNBUFFERED, a write that fills the disk is cut short without an error.
            rest = rest[sys.stdout.buffer.write(rest) :]
        sys.stdout.flush()
    except BrokenPipeError:
        discard(sys.stdout)


def plain(text: str, style: str = "", *, keep_lines: bool = False) -> Text:
    """Text from a page or a user, safe to print: never read as markup, control characters spelled out."""
    shown = spelled_out(text).replace("\t", "\\t")
    return Text(shown if keep_lines else shown.replace("\n", "\\n"), style)


def say(line: str) -> None:
    """One line of plain text, left unwrapped so that paths and commands can be copied."""
    out.print(plain(line), soft_wrap=True)


def tell(text: str, style: str = "", *, keep_lines: bool = False) -> None:
    """The same on stderr, for what is not the command's result."""
    err.print(plain(text, style, keep_lines=keep_lines), soft_wrap=True)


def print_diff(diff: str) -> None:
    if sys.stdout.isatty():
        out.print(plain(diff.replace("\r\n", "\n").expandtabs(), keep_lines=True), soft_wrap=True, end="")
    else:
        print_verbatim(diff)  # Byte for byte, for `git apply`.


def print_json(value: object) -> None:
    # ASCII only: control characters from a page stay escaped, and any console encoding will do.
    print_verbatim(json.dumps(msgspec.to_builtins(value), indent=2) + "\n")
