"""Chooses, for every exporter, which locators to write."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from surefoot.chains.chain import Chain, RankedLocator
from surefoot.chains.data_text import CONTROL_ROLES
from surefoot.chains.listing import why_no_code, with_first
from surefoot.chains.query_kinds import words_of
from surefoot.dialects import dialect_named, xpath
from surefoot.errors import InputError, NotExpressible
from surefoot.flows import steps
from surefoot.flows.steps import Step, Target, is_check
from surefoot.model.fingerprint import MASK, Description
from surefoot.model.locator import Css, Label, Locator, Path, Role, TagText, Text, XPath
from surefoot.model.settings import Settings
from surefoot.scoring.selectors import analyse_selector

Write = Callable[[Locator], object]

_MAY_BE_HIDDEN = steps.Upload | steps.ExpectValue | steps.ExpectChecked | steps.ExpectSelected


class Alternatives(Struct, frozen=True):
    """Locators among which the test chooses as replay does. See `AGREED` in `page_scripts.py`."""

    locators: tuple[Locator, ...]
    name: str
    """What the element was called. It outranks an id that has moved to another element."""
    text: str
    """A part of its text, for one with no name. It does not bind a field, whose value it may be."""
    first_binds: bool
    """A check's first locator says what is claimed, so the others may only narrow it down."""
    hidden: bool

    @property
    def wordings(self) -> dict[str, str]:
        return {rule: words for rule, words in (("name", self.name), ("text", self.text)) if words}


def best_locator(target: Target, dialect: str, write: Write) -> Locator:
    """The dialect's first unique locator that `write` accepts, in frames that are chosen likewise."""
    if not target.chain:
        return _writable(target.locators, write)[0]
    if target.locators:  # They hold what a check claims, which the chain's best may not.
        with suppress(NotExpressible):
            return _writable(target.locators, write)[0]
    if not target.chain.frames:
        return _writable(_unique(target.chain, dialect), write)[0]
    *frames, element = (
        _writable([replace(each, frames=()) for each in _unique(chain, dialect)], write)[0]
        for chain in (*target.chain.frames, target.chain)
    )
    return replace(element, frames=tuple(frames))


def alternatives(step: Step, target: Target, dialect: str, write: Write) -> Alternatives | None:
    """None where the chain's locator is enough."""
    if target.chain and not target.locators:
        return None if is_check(step) else _held_to_its_words(target, target.chain, dialect, write)
    try:
        usable = _writable(target.locators, write)
    except NotExpressible:
        if target.chain:
            return None
        raise
    name = next(filter(None, map(name_in, target.locators)), "")
    # Chrome's Recorder writes a field's value as a part of a text, which here matches only other things.
    voters = [each for each in usable if not (isinstance(each.target, Text) and not each.target.exact)]
    here = tuple(each for each in voters or usable if each.frames == (voters or usable)[0].frames)
    hidden = isinstance(step, _MAY_BE_HIDDEN) or (isinstance(step, steps.ExpectText) and step.text == "")
    texts = (each.target.text for each in target.locators if isinstance(each.target, Text))
    return Alternatives(
        here,
        name,
        "" if name else next(texts, ""),
        first_binds=is_check(step) and len(here) > 1,
        hidden=hidden,
    )


def _held_to_its_words(target: Target, chain: Chain, dialect: str, write: Write) -> Alternatives | None:
    """For an option that has only its place. Replay would notice another one there by the fingerprint."""
    element = chain.fingerprint.element
    text = element.text.partition(MASK)[0]
    if not (text and _is_clicked(element)):
        return None
    locator = best_locator(target, dialect, write)
    is_by_place = isinstance(locator.target, Path)
    return Alternatives((locator,), "", text, first_binds=False, hidden=False) if is_by_place else None


def absent_locators(target: Target, dialect: str, write: Write) -> list[Locator]:
    """Alternatives by position are left out: whatever moves into the element's place matches them."""
    if target.chain:
        return [best_locator(target, dialect, write)]
    first, *others = _writable(target.locators, write)
    return [first, *(each for each in others if not _is_positional(each))]


def name_in(locator: Locator) -> str:
    match locator.target:
        case Role(name=str(text), exact=True) | Label(text, True) | TagText(text=text, exact=True):
            return text
        case _:
            return ""


def _is_positional(locator: Locator) -> bool:
    match locator.target:
        case Css(selector=text) | XPath(expression=text):
            with suppress(InputError):
                return bool(analyse_selector(text, Settings()).positional)
            return True
        case query:
            return isinstance(query, Path) or query.nth is not None


def _unique(chain: Chain, dialect: str) -> list[Locator]:
    # Release 0.2 kept the user's choice of a first locator only in the order of `locators`.
    if not chain.markup and _was_reordered(chain.locators):
        chain = with_first(chain, chain.locators[0])
    if not (written := chain.for_dialect(dialect)):
        raise NotExpressible(why_no_code(chain, dialect))
    ranked = [each for each in written if each.matches == 1]
    unique = [each.locator for each in ranked]
    if _is_picked_by_place(chain, ranked):
        unique.sort(key=lambda each: not words_of(each.target))
    return list(filter(None, map(_as_counted, unique))) if dialect_named(dialect).knows_words else unique


def _is_picked_by_place(chain: Chain, ranked: Sequence[RankedLocator]) -> bool:
    """A path outranks words that are data, but a test would not notice another option in its place."""
    is_by_place = bool(ranked) and isinstance(ranked[0].locator.target, Path)
    return is_by_place and _is_clicked(chain.fingerprint.element) and not _was_reordered(ranked)


def _is_clicked(element: Description) -> bool:
    return element.role in CONTROL_ROLES or bool(element.context and element.context.reacts)


def _as_counted(locator: Locator) -> Locator | None:
    """One that was put first under Selenium was counted outside shadow roots, so it becomes an XPath."""
    if not locator.shallow:
        return locator
    with suppress(NotExpressible):
        if not locator.hosts:
            return Locator(XPath(xpath.expression([*locator.scope, locator.target])), frames=locator.frames)
    return None


def _was_reordered(ranked: Sequence[RankedLocator]) -> bool:
    """Whether the user put a weaker locator first."""
    return any(each.matches == 1 and each.confidence > ranked[0].confidence for each in ranked)


def _writable(locators: Sequence[Locator], write: Write) -> list[Locator]:
    """At least one."""
    written, reasons = [], []
    for locator in locators:
        try:
            write(locator)
        except NotExpressible as reason:
            reasons.append(str(reason))
        else:
            written.append(locator)
    if not written:
        raise NotExpressible(reasons[0] if reasons else "None of its locators matches just one element.")
    return written
