"""Locators that keep their footing.

Names are imported on first use, so that the host and the command line start quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from surefoot.api import Found, capture, locate, resolve
    from surefoot.chains.chain import Chain, RankedLocator
    from surefoot.errors import BrowserError, ElementNotFound, InputError, NotExpressible, SurefootError

__all__ = [
    "BrowserError",
    "Chain",
    "ElementNotFound",
    "Found",
    "InputError",
    "NotExpressible",
    "RankedLocator",
    "SurefootError",
    "capture",
    "locate",
    "resolve",
]
_MODULES = ("errors", "chains.chain", "api")


def __getattr__(name: str) -> object:
    if name in __all__:
        for module in _MODULES:
            if value := getattr(import_module(f"surefoot.{module}"), name, None):
                return value
    raise AttributeError(f"module 'surefoot' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
