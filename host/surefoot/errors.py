"""Every error that Surefoot raises on purpose."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from surefoot.api import Suggestion


class SurefootError(Exception):
    """The base of Surefoot's errors. The message names the cause and, where there is one, the fix."""


class InputError(SurefootError, ValueError):
    """A file, selector or argument cannot be used."""


class BrowserError(SurefootError):
    """The browser is missing, did not start, or could not answer."""


class NotExpressible(SurefootError):
    """A dialect has no way to write this locator."""


class ElementNotFound(SurefootError):
    """The resolver refused. The message names the nearest candidates and what ruled each out."""

    def __init__(self, *args: object, suggestions: Sequence["Suggestion"] = ()) -> None:
        super().__init__(*args)
        self.suggestions = tuple(suggestions)
        """Best first, and maybe none."""
