"""Whether a healed element still is what its locator claims: its text, state, type and outcome.

`#send` and `div > a` are addresses, which a redesign may change. `:checked`, `.alert-success` and a text say
what the test expects. Where one of those does not hold, the test has found something.
"""

import re
from collections.abc import Sequence

from surefoot.browsers.locating import matches_in
from surefoot.browsers.page import Frame, ask_for
from surefoot.characters import folded
from surefoot.claims.comparing import is_synonym
from surefoot.claims.marks import (
    COLOURS,
    STATE_ATTRIBUTES,
    TROUBLES,
    class_meanings,
    meanings_of,
    outcomes_in,
)
from surefoot.claims.model import (
    Claim,
    Claims,
    Condition,
    Either,
    HasRole,
    HasText,
    Mark,
    NoOtherMark,
    Not,
    Relative,
    State,
    Unreadable,
    in_words,
    within,
)
from surefoot.claims.selector_steps import is_hook
from surefoot.errors import BrowserError
from surefoot.matching.words import are_opposed, words_in
from surefoot.model.fingerprint import Description
from surefoot.model.locator import Css, Locator

# On these, `danger` or `btn-primary` is only a colour.
_COLOURED_ROLES = ("button", "link")
_NAME_SOURCES = ("name", "label", "text", "@placeholder")


def first_unmet(
    frame: Frame, ref: int, claims: Claims, *, is_acted_on: bool, learnt: Description | None = None
) -> str | None:
    """A sentence on the first claim that does not hold for this element, or None if all do.

    A control that is acted on may meet its name with a synonym. `learnt` is the element as it was recorded.
    """
    if unreadable := next((each for each in within(claims) if isinstance(each, Unreadable)), None):
        return f"What {unreadable.written} expects of its element cannot be read."
    judge = _Judge(frame, ref, learnt)
    for claim in claims:
        try:
            if not judge.meeting([ref], [claim], is_acted_on):
                return f"The locator expects {in_words(claim)}, and that does not hold."
        except (BrowserError, re.error):
            return f"The locator expects {in_words(claim)}, and that cannot be tested here."
    return None


def changed_outcome(learnt: Description, now: Description) -> str | None:
    """A sentence if the element now tells of another outcome, which even a mere address does not ask for.

    A changed amount or name is left to the test's own assertion.
    """
    if learnt.visible and not now.visible:
        return "It is hidden, and was shown when it was learnt."
    before, after = _meanings(learnt), _meanings(now)
    gained = (after - before) & (after if before - after else TROUBLES)
    if gained and now.role not in _COLOURED_ROLES:
        return f'Its markup now says "{min(gained)}", which it did not when it was learnt.'
    if (variant := _other_variant(learnt, now)) and now.role not in _COLOURED_ROLES:
        return f'Its class "{variant}" has taken the place of another kind.'
    was, is_ = (each.text or each.name for each in (learnt, now))
    if outcomes_in(was) != outcomes_in(is_) or are_opposed(words_in(was), words_in(is_)):
        return f'It read "{was}" when it was learnt.'
    return None


def left_scope(frame: Frame, ref: int, scopes: Sequence[str]) -> str | None:
    """A sentence if one of these selectors still fits something, but nothing around the element."""
    judge = _Judge(frame, ref, None)
    for scope in scopes:
        is_inside = Relative("around", scope, (State(scope, scope),))
        if matches_in(frame, Locator(Css(scope))) and not judge.meeting([ref], [is_inside], False):
            return f"It is no longer inside {scope}, which is still on the page."
    return None


def _other_variant(learnt: Description, now: Description) -> str | None:
    """`badge-silver`, where `badge badge-gold` has become `badge badge-silver`."""
    before, after = {*learnt.classes}, {*now.classes}
    for base in sorted(before & after):
        lost, gained = (
            {each for each in names if each.startswith((f"{base}-", f"{base}_"))}
            for names in (before - after, after - before)
        )
        meanings = [class_meanings(" ".join(each)) for each in (lost, gained)]
        if lost and gained and not (meanings[0] and meanings[0] == meanings[1]):
            return min(gained)
    return None


def _meanings(element: Description) -> set[str]:
    names = [element.attributes.get(each, "") for each in ("id", "test-id")]
    classes = [*element.classes, *(element.attributes.get(each, "") for each in STATE_ATTRIBUTES)]
    return {
        meaning
        for group, is_class in ((names, False), (classes, True))
        for name in group
        for meaning in meanings_of(name, is_class=is_class)
    }


class _Judge:
    def __init__(self, frame: Frame, subject: int, learnt: Description | None) -> None:
        self._frame, self._subject, self._learnt = frame, subject, learnt

    def meeting(self, refs: list[int], claims: Sequence[Claim], is_acted_on: bool) -> list[int]:
        """Those of the elements for which all the claims hold."""
        for claim in claims:
            verdicts = self._verdicts(refs, claim, is_acted_on) if refs else []
            refs = [ref for ref, holds in zip(refs, verdicts, strict=True) if holds]
        return refs

    def _verdicts(self, refs: list[int], claim: Claim, is_acted_on: bool) -> list[bool]:
        match claim:
            case HasText():
                return self._wording(refs, claim, is_acted_on)
            case State(css, binds_actions=binds):
                is_waived = is_acted_on and not binds
                return [is_waived or bool(each) for each in self._read(refs, "css", css)]
            case Mark(css):
                return [
                    bool(fits) or (ref == self._subject and self._is_marked_anew(claim))
                    for ref, fits in zip(refs, self._read(refs, "css", css), strict=True)
                ]
            case NoOtherMark(meanings):
                return [
                    class_meanings(" ".join(each)) <= meanings | COLOURS
                    for each in self._read(refs, "@class")
                ]
            case HasRole(role):
                return [each == [role] for each in self._read(refs, "role")]
            case Condition(xpath):
                return [bool(each) for each in self._read(refs, "xpath", xpath)]
            case Not(claims):
                met = self.meeting(refs, claims, False)
                return [ref not in met for ref in refs]
            case Either(options):
                met = [ref for each in options if each for ref in self.meeting(refs, each, is_acted_on)]
                return [ref in met for ref in refs]
            case Relative():
                return [self._has_relative(ref, claim, is_acted_on) for ref in refs]
            case Unreadable():
                return [False] * len(refs)

    def _wording(self, refs: list[int], claim: HasText, is_acted_on: bool) -> list[bool]:
        found = self._read(refs, claim.source)
        verdicts = [any(_reads(text, claim) for text in texts) for texts in found]
        if not is_acted_on or all(verdicts):
            return verdicts
        # A field's placeholder may have become its label, or a button's value its text.
        others = zip(*(self._read(refs, source) for source in _NAME_SOURCES), strict=True)
        names = [
            texts or [text for each in rest for text in each]
            for texts, rest in zip(found, others, strict=True)
        ]
        return [any(_reads(name, claim) or _means(name, claim) for name in each) for each in names]

    def _has_relative(self, ref: int, claim: Relative, is_acted_on: bool) -> bool:
        is_text = any(isinstance(each, HasText) for each in within(claim.claims))
        wanted = {"axis": claim.axis, "address": claim.address, "role": claim.role, "isText": is_text}
        relatives = ask_for(list[int], self._frame, "relatives", ref, wanted)
        # The words inside a control are its name. Those around it say which record it is about.
        return bool(self.meeting(relatives, claim.claims, is_acted_on and claim.axis == "inside"))

    def _is_marked_anew(self, claim: Mark) -> bool:
        """`.alert-success` is met by `.toast--success`, but not by a name that was there beside it."""
        before = {*self._learnt.classes, *self._learnt.attributes.values()} if self._learnt else set()
        (pairs,) = self._read([self._subject], "attributes")
        marks: list[tuple[str, bool]] = []
        for name, _, value in (each.partition("=") for each in pairs):
            if name == "class" or name in STATE_ATTRIBUTES:
                marks += [(each, True) for each in value.split()]
            elif name == "id" or is_hook(name):
                marks.append((value, False))
        return any(
            claim.meaning in meanings_of(name, is_class=is_class)
            for name, is_class in marks
            if name not in before and (is_class or not claim.is_class)
        )

    def _read(self, refs: list[int], what: str, argument: str = "") -> list[list[str]]:
        return ask_for(list[list[str]], self._frame, "readings", refs, what, argument)


def _reads(text: str, claim: HasText) -> bool:
    if claim.match == "pattern":
        return bool(re.search(claim.text, text, re.IGNORECASE if claim.ignores_case else 0))
    wanted = folded(claim.text)
    if claim.ignores_case:
        text, wanted = text.lower(), wanted.lower()
    if claim.match == "whole":
        return text == wanted
    start, end = "^" * (claim.match == "start"), "$" * (claim.match == "end")
    return bool(re.search(start + re.escape(wanted) + end, text))


def _means(name: str, claim: HasText) -> bool:
    return claim.match != "pattern" and is_synonym(claim.text, name)
