"""What the commands print through."""

import re

from rich.console import Console
from rich.text import Text

out = Console(highlight=False, emoji=False)
err = Console(highlight=False, emoji=False, stderr=True)

# Control characters, line separators, text-direction overrides and halves of surrogate pairs.
_UNSAFE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def plain(text: str, style: str = "", *, keep_lines: bool = False) -> Text:
    """Text from a page or a user, safe to print: never read as markup, control characters spelled out."""
    lines = text.split("\n") if keep_lines else [text]
    return Text("\n".join(_UNSAFE.sub(_spell_out, line) for line in lines), style)


def say(line: str) -> None:
    """One line of plain text, left unwrapped so that paths and commands can be copied."""
    out.print(plain(line), soft_wrap=True)


def _spell_out(match: re.Match[str]) -> str:
    return match[0].encode("unicode_escape").decode()
