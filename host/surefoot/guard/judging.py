"""Gives the verdict on a repair, from the two scripts and the error alone."""

from collections.abc import Callable, Iterator

from surefoot.claims.model import in_words
from surefoot.dialects.playwright import lookup_in_words
from surefoot.errors import InputError
from surefoot.guard.differences import Differences, compare
from surefoot.guard.expectations import changed_expectation
from surefoot.guard.locator_checks import is_generic, unsuited_kind
from surefoot.guard.statements import steps_of
from surefoot.guard.substitutions import holds
from surefoot.guard.verdict import Offence, Verdict
from surefoot.model.lookup import Lookup
from surefoot.source.failures import Failure, failing_lookups, read_failures
from surefoot.source.failures.blame import starts_of
from surefoot.source.scripts import Script

_UNREADABLE = "The error does not show which locator failed"
_NOT_AT_FAULT = {
    "not_actionable": "was found but could not be used",
    "wrong_state": "was found but was not as expected",
}


def judge(
    original: Script,
    repaired: Script,
    error: str,
    *,
    strict: bool = False,
    failed_before: Callable[[Lookup], bool] = lambda _: False,
) -> Verdict:
    if original.syntax_error_line is not None:
        raise InputError(
            f"{original.path or 'The original script'} has a syntax error at line "
            f"{original.syntax_error_line}, so nothing can be compared with it. Correct that first."
        )
    if repaired.syntax_error_line is not None:
        reason = "The repaired script has a syntax error."
        return Verdict(False, (Offence("syntax_error", repaired.syntax_error_line, reason),))
    if not original.statements:
        return Verdict(True, (), ("The original script is empty, so there was nothing to protect.",))

    failures = read_failures(error)
    failing = failing_lookups(original, failures)
    old, new = steps_of(original), steps_of(repaired)
    comparison = compare(old, new, failing, original.uses)
    offences: list[Offence] = []
    warnings: list[str] = []
    if failing or any(each.lookup or each.lines or not each.is_locator_fault for each in failures):
        warnings += _about_failures(failures, failing)
    elif strict:
        reason = f"{_UNREADABLE}, and strict mode needs that. Give the test run's whole output."
        offences.append(Offence("unreadable_error", None, reason))
    else:
        # The shortest, because a chain changes with the locator that starts it.
        guess = tuple(sorted(comparison.changed_lookups, key=lambda lookup: len(lookup.calls))[:1])
        lenient = compare(old, new, guess, original.uses) if guess else comparison
        if lenient.changed_lookups:
            warnings.append(f"{_UNREADABLE}, so at most one locator may change.")
        else:
            comparison, failing = lenient, guess
            taken = f"; {lookup_in_words(guess[0])} is taken to be it." if guess else "."
            warnings.append(_UNREADABLE + taken)

    offences += comparison.offences
    offences += _validate(comparison, repaired, failures, failing, failed_before)
    offences += _changed_expectations(comparison, original)
    warnings += _about_new_locators(comparison, original, repaired, failing)
    offences = sorted(dict.fromkeys(offences), key=lambda offence: offence.line or 0)
    return Verdict(not offences, tuple(offences), tuple(dict.fromkeys(warnings)))


def _validate(
    comparison: Differences,
    repaired: Script,
    failures: tuple[Failure, ...],
    failing: tuple[Lookup, ...],
    failed_before: Callable[[Lookup], bool],
) -> Iterator[Offence]:
    shown = {
        *failing,
        *(each for failure in failures if failure.is_locator_fault for each in failure.readings),
    }
    missing = {each for failure in failures if failure.kind == "missing" for each in failure.readings}
    for (_, new), line in comparison.replaced.items():
        named = f"The new locator {lookup_in_words(new)}"
        # Narrowing helps a locator that matched several elements, and not one that matched none.
        narrowed = missing.intersection(starts_of(new)) and not any(
            call.method == "or_" for call in new.calls
        )
        if new in shown or narrowed:
            yield Offence("already_failed", line, f"{named} cannot work: the error shows it failing.")
        elif failed_before(new):
            yield Offence("already_failed", line, f"{named} failed in an earlier error for this script.")
        elif is_generic(new):
            reason = f"{named} is too generic. Name the element by its id, test id, label or text."
            yield Offence("generic", line, reason)

    new_lookups = {new for _, new in comparison.replaced}
    for use in repaired.uses:
        lookup = use.lookup
        kind = lookup and holds(lookup, new_lookups) and unsuited_kind(lookup, use.action)
        if lookup and kind and not _presses_keys(repaired, use.line):
            reason = f"The new locator {lookup_in_words(lookup)} finds an element of the kind {kind!r}"
            yield Offence("unsuited", use.line, f"{reason}, which does not suit {use.action}.")


def _changed_expectations(comparison: Differences, original: Script) -> Iterator[Offence]:
    for (old, new), line in comparison.replaced.items():
        if claim := changed_expectation(original, old, new):
            reason = (
                f"{lookup_in_words(old)} expects {in_words(claim)}, and {lookup_in_words(new)} does not. "
                "A repair may change a locator's address, but not what the test expects."
            )
            yield Offence("expectation", line, reason)


def _presses_keys(script: Script, line: int) -> bool:
    """Selenium presses Enter on a button with the call that types."""
    return any("Keys" in each.shape for each in script.statements if each.line <= line <= each.end_line)


def _about_failures(failures: tuple[Failure, ...], failing: tuple[Lookup, ...]) -> Iterator[str]:
    for failure in failures:
        named = lookup_in_words(failure.lookup) if failure.lookup else "the element"
        if failure.is_locator_fault and not failing:
            named = named if failure.lookup else "the failing locator"
            yield f"The original script does not spell {named}, so no locator may change."
        elif not failure.is_locator_fault and (failure.lookup or not failing):
            yield f"In the error, {named} {_NOT_AT_FAULT[failure.kind]}. That is no fault of its locator."


def _about_new_locators(
    comparison: Differences, original: Script, repaired: Script, failing: tuple[Lookup, ...]
) -> Iterator[str]:
    earlier = {use.lookup for use in original.uses}
    for (_, new), line in comparison.replaced.items():
        if new in earlier and new not in failing:
            yield f"Line {line}: the script already uses {lookup_in_words(new)}. Is it the same element?"
        if new.calls[-1].method == "nth":
            yield f"Line {line}: {lookup_in_words(new)} picks by position, which a new order will break."
    left = {use.lookup: use.line for use in reversed(repaired.uses) if use.lookup in failing}
    for lookup, line in left.items():
        if lookup:
            yield f"Line {line} still has the failing locator {lookup_in_words(lookup)}."
