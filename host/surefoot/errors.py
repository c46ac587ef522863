"""Every error that Surefoot raises on purpose."""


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
