"""Ranks the CSS and XPath locators of a chain from release 0.2, which holds them only as stand-ins."""

from msgspec.structs import replace

from surefoot.chains.assessment import assess, explained
from surefoot.chains.candidates import Counted, is_markup
from surefoot.chains.chain import Chain, RankedLocator
from surefoot.chains.query_kinds import KINDS, kind_of
from surefoot.model.settings import Settings


def markup_of(chain: Chain) -> list[RankedLocator]:
    """A stand-in was kept only where it had the count of the query that it stands for."""
    discounts = {
        f"Its frame {n} must be found too": each.locators[0].confidence
        for n, each in enumerate(chain.frames, 1)
    }
    found = []
    for ranked in (each for each in chain.locators if KINDS[kind_of(each.locator.target)].locator_type):
        *scope, target = (each.stand_in or each for each in (*ranked.locator.scope, ranked.locator.target))
        locator = replace(ranked.locator, scope=tuple(scope), target=target)
        if locator != ranked.locator:
            ranked = explained(
                assess(Counted(locator, ranked.matches), chain.fingerprint, Settings()), discounts
            )
        if all(map(is_markup, (*scope, target))):
            found.append(replace(ranked, locator=replace(locator, shallow=True)))
    return sorted(found, key=lambda each: (each.matches != 1, -each.confidence))
