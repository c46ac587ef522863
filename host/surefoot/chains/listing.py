"""A chain as one dialect shows it, and the user's choice of a first locator."""

from msgspec.structs import replace

from surefoot.chains.chain import Chain, RankedLocator
from surefoot.chains.stand_ins import markup_of
from surefoot.dialects import dialect_named
from surefoot.errors import NotExpressible


def rows_of(chain: Chain, dialect: str) -> tuple[RankedLocator, ...]:
    """The locators that have code in the dialect, then the fallbacks that work only at run time."""
    return *chain.for_dialect(dialect), *(each for each in chain.locators if not each.locator_type)


def as_shown(chain: Chain, dialect: str) -> Chain:
    """So that the resolver reports a heal exactly when the first row's code breaks, in its frames too."""
    rows = rows_of(chain, dialect)
    if not rows[0].locator_type:
        return chain
    frames = (
        replace(
            frame,
            locators=tuple(sorted((*frame.locators, *frame.markup), key=lambda each: each.locator != used)),
        )
        for frame, used in zip(chain.frames, rows[0].locator.frames, strict=True)
    )
    return replace(chain, locators=rows, frames=tuple(frames))


def why_no_code(chain: Chain, dialect: str) -> str:
    """For a dialect that can write none of the chain's locators."""
    chosen = dialect_named(dialect)
    candidates = chain.locators if chosen.knows_words else chain.markup or chain.locators
    for each in filter(lambda each: each.locator_type, candidates):
        try:
            chosen.write(each.locator)
        except NotExpressible as reason:
            return str(reason)
    return f"The chain has no locator for {chosen.title}. Capture the element again."


def with_first(chain: Chain, chosen: RankedLocator) -> Chain:
    """The chosen locator leads in every dialect that can say it."""
    in_markup = markup_of(replace(chain, locators=(chosen,)))
    return replace(
        chain,
        locators=_led_by(chosen, chain.locators),
        markup=_led_by(in_markup[0], chain.markup or tuple(markup_of(chain))) if in_markup else chain.markup,
    )


def _led_by(chosen: RankedLocator, ranked: tuple[RankedLocator, ...]) -> tuple[RankedLocator, ...]:
    """A list's own entry has the count of its tools, in which the locator may not be unique."""

    def is_chosen(each: RankedLocator) -> bool:
        return (
            replace(each.locator, shallow=chosen.locator.shallow, frames=chosen.locator.frames)
            == chosen.locator
        )

    first = next(filter(is_chosen, ranked), replace(chosen, explanation=None))
    if first.matches != chosen.matches:
        return ranked
    return first, *(each for each in ranked if each is not first)
