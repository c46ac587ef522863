"""What is read out of a test script or a failure message.

A script yields thousands of small structs. Those that can be in no cycle have `gc=False`, here and in
`scripts`, which spares the garbage collector's passes over them.
"""

from typing import Literal

from msgspec import Struct

Language = Literal["python", "javascript", "typescript", "csharp", "java"]
Tool = Literal["playwright", "selenium"]


class Pattern(Struct, frozen=True):
    """A regular expression given in place of text."""

    source: str
    ignores_case: bool = False


class Call(Struct, frozen=True, gc=False):
    """One link of a locator, in Playwright for Python's spelling: `get_by_role`, `filter`, `nth`.

    Selenium's links are `locator` with `css=` or `xpath=`, `link_text` and `partial_link_text`.
    """

    method: str
    arguments: "tuple[Argument, ...]" = ()
    options: "tuple[tuple[str, Argument], ...]" = ()
    """Sorted by name, without those that have their default."""

    @property
    def values(self) -> "tuple[Argument, ...]":
        """Of the arguments, then of the options."""
        return (*self.arguments, *(value for _, value in self.options))


class Lookup(Struct, frozen=True, gc=False):
    """A locator as a test has it. Two spellings of one locator are equal, in any language."""

    tool: Tool
    calls: tuple[Call, ...]


Argument = str | int | bool | Pattern | Lookup
