"""Locators that keep their footing.

Names are imported on first use, so that the host and the command line start quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from surefoot.api import Found, Match, Suggestion, capture, find, locate, resolve
    from surefoot.chains.chain import Chain, RankedLocator
    from surefoot.errors import BrowserError, ElementNotFound, InputError, NotExpressible, SurefootError
    from surefoot.guard.on_files import guard
    from surefoot.guard.verdict import Offence, Verdict
    from surefoot.heal_switch import no_heal

__all__ = [
    "BrowserError",
    "Chain",
    "ElementNotFound",
    "Found",
    "InputError",
    "Match",
    "NotExpressible",
    "Offence",
    "RankedLocator",
    "Suggestion",
    "SurefootError",
    "Verdict",
    "capture",
    "find",
    "guard",
    "locate",
    "no_heal",
    "resolve",
]
_NAMES_BY_MODULE = {
    "api": ("Found", "Match", "Suggestion", "capture", "find", "locate", "resolve"),
    "chains.chain": ("Chain", "RankedLocator"),
    "errors": ("BrowserError", "ElementNotFound", "InputError", "NotExpressible", "SurefootError"),
    "heal_switch": ("no_heal",),
    "guard.on_files": ("guard",),
    "guard.verdict": ("Offence", "Verdict"),
}

# `surefoot.guard` is the function. Importing the package would take the name, so that is done here, once.
import_module("surefoot.guard")
del globals()["guard"]


def __getattr__(name: str) -> object:
    for module, names in _NAMES_BY_MODULE.items():
        if name in names:
            return getattr(import_module(f"surefoot.{module}"), name)
    raise AttributeError(f"module 'surefoot' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
