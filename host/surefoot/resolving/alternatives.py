"""Resolves alternative locators that have no fingerprint: they must agree on one element."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec import Struct

from surefoot.browsers.locating import enter_frames, open_closed_roots
from surefoot.browsers.page import Frame, ask_for, page_settings
from surefoot.chains.chain import RankedLocator
from surefoot.claims.model import Claim, HasText, Relative
from surefoot.dialects.wording import in_words
from surefoot.heal_switch import is_healing_off
from surefoot.model.fingerprint import Description, placed_name
from surefoot.model.locator import Label, Locator, Markup, Query, Role, TagText, Text
from surefoot.model.settings import Settings
from surefoot.resolving.claim_checks import first_unmet
from surefoot.resolving.outcomes import Located, LocatorCheck, Refusal

_FIELDS = ("input", "select", "textarea")
_ADVICE = "Record it again, or keep only the locators that find it."


class _Proposed(Struct, frozen=True):
    """An element that a locator proposes. The tuples have an item for each locator."""

    ref: int
    description: Description
    matched: tuple[bool, ...]
    reached: tuple[bool, ...]
    """The locator matches it, its label, or something in or around it."""


class _Proposals(Struct, frozen=True):
    counts: tuple[int, ...]
    candidates: tuple[_Proposed, ...]
    """Those that some locator singles out, in the locators' order; failing that, the first few matches."""


class _Look(NamedTuple):
    frame: Frame
    locators: Sequence[Locator]
    counts: Sequence[int]
    candidates: Sequence[_Proposed]


def resolve_alternatives(
    top: Callable[[], Frame], locators: Sequence[Locator], settings: Settings, *, allow_hidden: bool = False
) -> Located | Refusal:
    """One look. With `allow_hidden`, a locator that has no visible match counts its hidden ones."""
    ways_in = list(dict.fromkeys(each.frames for each in locators))
    if len(ways_in) > 1:
        # A look leaves the driver in its frame, so the one that counts is made again below.
        ways_in = [each for each in ways_in if _look(top(), each, locators, settings, allow_hidden)]
    if len(ways_in) > 1:
        return Refusal(f"Its locators match elements in different frames.\n{_ADVICE}")
    look = _look(top(), ways_in[0], locators, settings, allow_hidden) if ways_in else None
    if not look:
        lines = ["No visible element matches:", *(f"  {in_words(each)}" for each in locators)]
        checks = _checks(locators, [0] * len(locators))
        return Refusal(
            "\n".join([*lines, "Add the hover or scroll that shows it, or record it again."]), checks=checks
        )
    outcome = _decide(look)
    if isinstance(outcome, Located) and outcome.healed and (settings.suggest_only or is_healing_off()):
        reason = f"It would need healing, and that is switched off.\n  {outcome.reason}"
        return Refusal(reason, checks=outcome.checks, suggestions=(outcome,))
    return outcome


def _look(
    top: Frame, way_in: Sequence[Locator], locators: Sequence[Locator], settings: Settings, allow_hidden: bool
) -> _Look | None:
    """None if nothing matches in that frame."""
    if not (frame := enter_frames(top, way_in)):
        return None
    here = [each if each.frames == way_in else None for each in locators]
    open_closed_roots(frame, filter(None, here))
    proposals = ask_for(_Proposals, frame, "alternatives", here, allow_hidden, page_settings(settings))
    return _Look(frame, locators, proposals.counts, proposals.candidates) if proposals.candidates else None


def _decide(look: _Look) -> Located | Refusal:
    # Generated ids move from one element to the next, so a name that was recorded beside one is binding.
    fitting = [each for each in look.candidates if not _lacks_the_name(look, each)]
    if 1 not in look.counts:
        return _refusal(look, "No locator singles out one element", fitting)
    if not fitting:
        name = next(filter(None, (*map(_name_in, look.locators), *map(_text_in, look.locators))))
        return _refusal(look, f'What its locators find is not named "{name.text}"', fitting)
    best = fitting[0]
    dissenters = [index for index in range(len(look.locators)) if _dissents(look, index, best)]
    # Only a name overrules, and only a locator whose one match lacks that name.
    are_misnamed = all(look.counts[each] == 1 and _match_of(look, each) not in fitting for each in dissenters)
    if dissenters and not (are_misnamed and _is_found_by_name(look, best)):
        return _refusal(look, "Its locators lead to different elements", fitting)
    return _located(look, best, dissenters)


def _name_in(locator: Locator) -> HasText | None:
    """Its element's name, or else that of the element which it is a part of."""
    return next(filter(None, map(_name_of, (locator.target, *locator.scope[-1:]))), None)


def _name_of(query: Query) -> HasText | None:
    """A `Text` has none, because it may be what a field held."""
    match query:
        case Role(name=str(text), exact=exact) | Label(text, exact):
            return HasText(text, "name", "whole" if exact else "part", ignores_case=True)
        case TagText(text=text, exact=exact):
            return HasText(text, "shown", "whole" if exact else "part", ignores_case=True)
        case Markup(id="", attributes=(("name", text),)):  # Selenium IDE records this in place of a label.
            return HasText(text, "@name", "whole")
        case _:
            return None


def _text_in(locator: Locator) -> HasText | None:
    text = locator.target
    return HasText(text.text, "shown", "part", ignores_case=True) if isinstance(text, Text) else None


def _claim_of(locator: Locator) -> Claim | None:
    name = _name_in(locator)
    return Relative("around", "", (name,)) if name and not _name_of(locator.target) else name


def _is_found_by_name(look: _Look, candidate: _Proposed) -> bool:
    return any(
        _name_in(each) for each, reaches in zip(look.locators, candidate.reached, strict=True) if reaches
    )


def _lacks_the_name(look: _Look, candidate: _Proposed) -> bool:
    if _is_found_by_name(look, candidate):
        return False
    names = [*dict.fromkeys(filter(None, map(_claim_of, look.locators)))] or _texts_owed(look, candidate)
    return bool(names) and all(
        first_unmet(look.frame, candidate.ref, (each,), is_acted_on=True) for each in names
    )


def _texts_owed(look: _Look, candidate: _Proposed) -> Sequence[Claim]:
    """With no name, a recorded text stands for one: a row of a virtual list has only that and its place."""
    pairs = zip(map(_text_in, look.locators), candidate.reached, strict=True)
    texts = [(text, reaches) for text, reaches in pairs if text]
    shows_words = candidate.description.text and candidate.description.tag not in _FIELDS
    return [text for text, _ in texts] if shows_words and not any(reaches for _, reaches in texts) else []


def _dissents(look: _Look, index: int, best: _Proposed) -> bool:
    """Whether that locator leads only to other elements."""
    locator = look.locators[index]
    # Chrome's Recorder writes a field's value as a text, which here matches only other things.
    if not look.counts[index] or (isinstance(locator.target, Text) and best.description.tag in _FIELDS):
        return False
    agreeing = (each for each, reaches in zip(look.locators, best.reached, strict=True) if reaches)
    return _voice_of(locator) not in map(_voice_of, agreeing)


def _voice_of(locator: Locator) -> object:
    """An imported name with no role becomes several locators, of which only one need agree."""
    queries = (
        locator.scope if _name_in(locator) and _is_plain(locator.target) else (*locator.scope, locator.target)
    )
    return tuple(map(_word_of, queries)), locator.hosts


def _is_plain(query: Query) -> bool:
    return not (_name_of(query) or isinstance(query, Text))


def _word_of(query: Query) -> object:
    match query:
        case Role(name=str(text), nth=None) | Label(text, nth=None) | Text(text, nth=None):
            return text
        case _:
            return query


def _match_of(look: _Look, index: int) -> _Proposed:
    """Of a locator that has just one."""
    return next(each for each in look.candidates if each.matched[index])


def _account_of(look: _Look, index: int) -> str:
    locator, count = in_words(look.locators[index]), look.counts[index]
    if count == 1:
        return f"{locator} finds the {placed_name(_match_of(look, index).description)}."
    return f"{locator} matches {count} elements."


def _located(look: _Look, taken: _Proposed, overruled: Sequence[int] = ()) -> Located:
    finders = (index for index, matches in enumerate(taken.matched) if matches)
    index = min(finders, key=lambda each: look.counts[each] > 1)
    notes = [_account_of(look, each) for each in overruled]
    # A later locator that only narrows the first one down has replaced nothing.
    voices = {_voice_of(each) for each, matches in zip(look.locators, taken.matched, strict=True) if matches}
    if not (notes or _voice_of(look.locators[0]) in voices):
        notes = [f"{in_words(look.locators[0])} does not find it."]
    reason = " ".join([*notes, f"Found by {in_words(look.locators[index])}."])
    checks = _checks(look.locators[: index + 1], look.counts, index)
    return Located(
        look.frame,
        taken.ref,
        taken.description,
        checks[-1].locator,
        healed=bool(notes),
        confidence=0.0,
        reason=reason + " No fingerprint confirms it." * bool(notes),
        checks=checks,
    )


def _refusal(look: _Look, doubt: str, suggested: Sequence[_Proposed]) -> Refusal:
    accounts = (f"  {_account_of(look, index)}" for index, count in enumerate(look.counts) if count)
    return Refusal(
        "\n".join([f"{doubt}:", *accounts, _ADVICE]),
        checks=_checks(look.locators, look.counts),
        suggestions=tuple(_located(look, each) for each in suggested),
    )


def _checks(
    locators: Sequence[Locator], counts: Sequence[int], holding: int | None = None
) -> tuple[LocatorCheck, ...]:
    return tuple(
        LocatorCheck(RankedLocator(locator, "css_selector", 0.0), counts[index], index == holding, 0.0)
        for index, locator in enumerate(locators)
    )
