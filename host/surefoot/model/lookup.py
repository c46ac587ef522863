"""A locator as a test has it: the calls of Playwright or Selenium, whatever the language.

A script yields thousands of these. Those that can be in no cycle have `gc=False`, which spares the garbage
collector's passes over them.
"""

from typing import Literal

from msgspec import Struct

Tool = Literal["playwright", "selenium"]


class Regex(Struct, frozen=True):
    """A regular expression given in place of text."""

    source: str
    ignores_case: bool = False


class Call(Struct, frozen=True, gc=False):
    """One link of a locator, in Playwright for Python's spelling: `get_by_role`, `filter`, `nth`.

    The selector of a `locator` always names its engine, as in `css=a`. Selenium's links are such a `locator`,
    `link_text` and `partial_link_text`.
    """

    method: str
    arguments: "tuple[Argument, ...]" = ()
    options: "tuple[tuple[str, Argument], ...]" = ()
    """Sorted by name, without those that have their default."""

    @property
    def values(self) -> "tuple[Argument, ...]":
        """Of the arguments, then of the options."""
        return (*self.arguments, *(value for _, value in self.options))

    @property
    def selector(self) -> tuple[str, str]:
        """The engine and the rest of a `locator`. Both are empty for other calls."""
        engine, _, body = str(self.arguments[0]).partition("=") if self.method == "locator" else ("", "", "")
        return engine, body


class Lookup(Struct, frozen=True, gc=False):
    """Two spellings of one locator are equal, in any language."""

    tool: Tool
    calls: tuple[Call, ...]


Argument = str | int | bool | Regex | Lookup

CONTENT_FRAME = Call("content_frame")
