"""Finds a chain's element on a page: a locator proposes, the fingerprint confirms, and doubt is a refusal."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress

import msgspec
from msgspec.structs import replace

from surefoot.browsers.locating import open_closed_roots
from surefoot.browsers.page import Frame, ask_for, page_settings
from surefoot.chains.assessment import rescored
from surefoot.chains.chain import Chain, RankedLocator
from surefoot.errors import BrowserError
from surefoot.heal_switch import is_healing_off
from surefoot.matching.candidates import WeighedCandidate
from surefoot.matching.matcher import FIT, explained_points, match
from surefoot.matching.prefilter import prefilter_for
from surefoot.matching.recognition.recorded import recorded_in
from surefoot.matching.unchanged import is_unchanged, reworded_in_place
from surefoot.model.fingerprint import Fingerprint
from surefoot.model.locator import Evidence, Locator
from surefoot.model.settings import Settings
from surefoot.model.survey import Sighting, Survey, sought
from surefoot.resolving import reasons
from surefoot.resolving.outcomes import Located, LocatorCheck, Refusal

POLL_SECONDS = 0.1

LastResort = Callable[[Frame, Chain], Located | str | None]
"""Tried in the element's frame before refusing. It may leave a note for the refusal instead."""


def resolve_chain(
    top: Callable[[], Frame],
    chain: Chain,
    settings: Settings,
    *,
    timeout: float,
    last_resort: LastResort | None = None,
) -> Located | Refusal:
    """Looks until `timeout`. A healed element is taken only once all that time has passed."""
    deadline = time.monotonic() + timeout
    while time.monotonic() < deadline:
        # A page that is loading may fail to answer.
        with suppress(BrowserError):
            outcome = look(top(), chain, settings)
            if isinstance(outcome, Located) and not outcome.healed:
                return outcome
        time.sleep(max(min(POLL_SECONDS, deadline - time.monotonic()), 0))
    return look(top(), chain, settings, last_resort=last_resort)


def look(
    top: Frame,
    chain: Chain,
    settings: Settings,
    *,
    last_resort: LastResort | None = None,
) -> Located | Refusal:
    """One look, with no waiting."""
    frame = top
    healed_frames: list[Located] = []
    for frame_chain in chain.frames:
        holder = _look_within(frame, frame_chain, settings, last_resort=None)
        if isinstance(holder, Refusal):
            return replace(
                holder,
                reason=reasons.frame_refused(chain, holder.reason),
                suggestions=(),
                reworded=None,
            )
        healed_frames += [holder] if holder.healed else []
        frame = frame.enter(holder.ref)
    outcome = _look_within(frame, chain, settings, last_resort=last_resort)
    for holder in healed_frames:
        if isinstance(outcome, Located):
            confidence = round(outcome.confidence * holder.confidence, 3)
            outcome = replace(
                outcome, healed=True, confidence=confidence, reason=f"{holder.reason} {outcome.reason}"
            )
    if isinstance(outcome, Located) and outcome.healed and (settings.suggest_only or is_healing_off()):
        return Refusal(reasons.only_suggested(chain, outcome), checks=outcome.checks, suggestions=(outcome,))
    return outcome


def _look_within(
    frame: Frame, chain: Chain, settings: Settings, *, last_resort: LastResort | None
) -> Located | Refusal:
    outcome = _find(frame, chain, settings)
    if isinstance(outcome, Refusal):
        # Earlier releases stored secrets in clear, and a password is known as one only once it is typed.
        masked = ask_for(Fingerprint, frame, "mask", chain.fingerprint)
        if masked != chain.fingerprint:
            chain = replace(chain, fingerprint=masked)
            outcome = _find(frame, chain, settings)
    if isinstance(outcome, Located) or not (last := last_resort and last_resort(frame, chain)):
        return outcome
    if isinstance(last, Located):
        return replace(last, checks=outcome.checks)
    return replace(outcome, reason=reasons.with_note(outcome.reason, last))


def _find(frame: Frame, chain: Chain, settings: Settings) -> Located | Refusal:
    asked = [each for each in chain.locators if each.locator_type]
    locators = [each.locator for each in asked]
    open_closed_roots(frame, locators)
    if asked and (settled := _probe(frame, chain, asked[0], settings)):
        return settled

    recorded = recorded_in(chain.fingerprint, settings)
    wanted = sought(chain.fingerprint.element, prefilter_for(recorded))
    survey = ask_for(Survey, frame, "survey", wanted, locators, page_settings(settings))
    described = [each.description for each in survey.candidates]
    ranking = match(recorded, described, settings, survey.sample, survey.others)

    def located(candidate: WeighedCandidate) -> Located:
        sighting = survey.candidates[candidate.index]
        checks = _checks(asked, survey, sighting.ref, chain, settings)
        winner = _winner(chain, checks, candidate, ranking.candidates)
        points = explained_points(candidate)
        is_taken = candidate is ranking.accepted
        return Located(
            frame,
            sighting.ref,
            sighting.description,
            winner,
            healed=winner is not chain.locators[0] or not is_taken,
            confidence=round(candidate.probability, 3),
            reason=reasons.found(chain, winner, sighting.description, points)
            if is_taken
            else reasons.suggested(candidate),
            checks=checks,
            points=points,
        )

    if ranking.accepted:
        return located(ranking.accepted)
    return Refusal(
        reasons.refusal(chain, asked, survey, ranking.candidates),
        reasons.near_misses(ranking.candidates),
        _checks(asked, survey, None, chain, settings),
        tuple(map(located, ranking.suggestions)),
        reworded_in_place(recorded, ranking.candidates),
    )


def _probe(frame: Frame, chain: Chain, best: RankedLocator, settings: Settings) -> Located | None:
    """The quick way: the best locator has one match, and nothing that matters about it has changed."""
    hit = msgspec.json.decode(
        frame.call("probe", best.locator, page_settings(settings)), type=Sighting | None
    )
    if not (hit and is_unchanged(chain.fingerprint, hit.description, settings)):
        return None
    checks = (LocatorCheck(best, 1, True, best.confidence),)
    return Located(
        frame, hit.ref, hit.description, best, False, FIT.unchanged, reasons.unchanged(best), checks
    )


def _checks(
    asked: Sequence[RankedLocator], survey: Survey, taken: int | None, chain: Chain, settings: Settings
) -> tuple[LocatorCheck, ...]:
    return tuple(
        LocatorCheck(
            ranked,
            matches.count,
            holds=taken is not None and matches.ref == taken,
            confidence=rescored(ranked, matches.count, chain.fingerprint, settings)
            if matches.ref in (None, taken)
            else 0.0,
        )
        for ranked, matches in zip(asked, survey.matches, strict=True)
    )


def _winner(
    chain: Chain, checks: Sequence[LocatorCheck], best: WeighedCandidate, ranking: Sequence[WeighedCandidate]
) -> RankedLocator:
    """The first locator that holds; else position, if that is what told the element from a twin."""
    if holding := next((each.locator for each in checks if each.holds), None):
        return holding
    by_strategy = {each.strategy: each for each in chain.locators}
    others = (each for each in ranking if each is not best)
    is_at_the_point = best.profile.description.covers(*chain.fingerprint.element.centre)
    has_twin = any(
        each.profile.plain_wordings & best.profile.plain_wordings
        and not each.profile.is_related_to(best.profile)
        for each in others
    )
    is_told_by_text = "same_row" in best.facts
    if is_at_the_point and has_twin and not is_told_by_text and "coordinates" in by_strategy:
        return by_strategy["coordinates"]
    return by_strategy.get("evidence_scoring") or RankedLocator(Locator(Evidence()), "evidence_scoring", 0.0)
