"""A chain: ranked locators that propose an element, and a fingerprint that confirms it."""

from __future__ import annotations

from contextlib import suppress

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from surefoot.dialects import dialect_named
from surefoot.errors import InputError, NotExpressible
from surefoot.model.explanation import Explanation
from surefoot.model.fingerprint import Fingerprint, short_name
from surefoot.model.locator import Locator, LocatorType, Strategy
from surefoot.scoring.confidence import for_an_ordinary_release
from surefoot.scoring.specified.strategy import STRATEGY_LABELS

FORMAT_VERSION = 1


class RankedLocator(Struct, frozen=True, omit_defaults=True):
    locator: Locator
    strategy: Strategy
    confidence: float
    """The chance that this locator alone finds exactly this element after a redesign that keeps it."""
    locator_type: LocatorType | None = None
    matches: int | None = None
    """How many elements it matched when it was captured; None where that was not counted."""
    warnings: tuple[str, ...] = ()
    explanation: Explanation | None = None

    @property
    def ordinary_confidence(self) -> float:
        """The same chance for an ordinary release, in which far more survives."""
        # The fit is of unique locators. No kind of release mends one that is ambiguous.
        return for_an_ordinary_release(self.confidence) if self.matches in (1, None) else self.confidence

    @property
    def label(self) -> str:
        return STRATEGY_LABELS[self.strategy]

    def code(self, dialect: str = "playwright-python") -> str:
        """The locator in that dialect. Raises NotExpressible, with the reason, if it has no such code."""
        return dialect_named(dialect).write(self.locator)


class Chain(Struct, frozen=True, omit_defaults=True, kw_only=True):
    version: int
    locators: tuple[RankedLocator, ...]
    """Best first."""
    fingerprint: Fingerprint
    frames: tuple[Chain, ...] = ()
    """A chain for each frame around the element, outermost first."""
    markup: tuple[RankedLocator, ...] = ()
    """The same as `locators` for dialects that have only CSS and XPath. Release 0.2 stored none."""

    @property
    def description(self) -> str:
        return short_name(self.fingerprint.element)

    def for_dialect(self, dialect: str) -> tuple[RankedLocator, ...]:
        """The locators that this dialect can write, best first, each counted and scored as its code."""
        from surefoot.chains.stand_ins import markup_of  # Late: it imports this module.

        chosen = dialect_named(dialect)
        by_code: dict[str, RankedLocator] = {}
        for each in self.locators if chosen.knows_words else self.markup or markup_of(self):
            with suppress(NotExpressible):
                by_code.setdefault(chosen.write(each.locator), each)
        return tuple(by_code.values())

    def to_json(self) -> str:
        return msgspec.json.encode(self).decode()

    @staticmethod
    def from_json(text: str | bytes) -> Chain:
        try:
            version = msgspec.json.decode(text, type=_Versioned).version
            if version <= FORMAT_VERSION:
                return msgspec.json.decode(text, type=Chain)
        except (msgspec.DecodeError, UnicodeError) as error:
            raise InputError(f"This is not a Surefoot chain: {error}.") from error
        raise InputError(
            f"This chain has format version {version}, and this Surefoot reads up to {FORMAT_VERSION}. "
            "Upgrade Surefoot."
        )


class _Versioned(Struct):
    version: int


def unexplained(chain: Chain) -> Chain:
    """For files: explanations would triple their size, and can be had by picking again."""
    locators, markup = (
        tuple(replace(each, explanation=None) for each in group) for group in (chain.locators, chain.markup)
    )
    return replace(chain, locators=locators, markup=markup, frames=tuple(map(unexplained, chain.frames)))
