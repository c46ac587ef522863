"""What the commands print through."""

from rich.console import Console
from rich.text import Text

from surefoot.characters import spelled_out

out = Console(highlight=False, emoji=False)
err = Console(highlight=False, emoji=False, stderr=True)


def plain(text: str, style: str = "", *, keep_lines: bool = False) -> Text:
    """Text from a page or a user, safe to print: never read as markup, control characters spelled out."""
    shown = spelled_out(text).replace("\t", "\\t")
    return Text(shown if keep_lines else shown.replace("\n", "\\n"), style)


def say(line: str) -> None:
    """One line of plain text, left unwrapped so that paths and commands can be copied."""
    out.print(plain(line), soft_wrap=True)
