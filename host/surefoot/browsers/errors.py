"""The kinds of `BrowserError` that callers tell apart."""

from surefoot.errors import BrowserError


class BrowserGone(BrowserError):
    """The browser or its driver was closed, or crashed."""


class ElementGone(BrowserError):
    """The element has left the page."""


class CallInterrupted(BrowserError):
    """The page opened a dialog during a call, which so has no result."""


class CommandFailed(BrowserError):
    """The driver could not send input, or use a tab, a dialog or the history."""
