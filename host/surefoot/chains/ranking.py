"""Chooses and orders a chain's locators."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache, partial
from itertools import islice

from msgspec.structs import replace

from surefoot.chains.assessment import Assessment, assess, assess_selector, explained
from surefoot.chains.candidates import (
    Counted,
    markup_facts,
    plain_candidates,
    run_time_candidates,
    scoped_candidates,
)
from surefoot.chains.chain import FORMAT_VERSION, Chain, RankedLocator
from surefoot.chains.features import scope_features
from surefoot.chains.precedence import in_order
from surefoot.chains.query_kinds import KINDS, words_of
from surefoot.dialects import css, selenium
from surefoot.dialects.playwright_test_ids import written_for
from surefoot.errors import NotExpressible
from surefoot.model.facts import Capture, ElementFacts, Host
from surefoot.model.fingerprint import Description, Fingerprint
from surefoot.model.locator import Approach, Locator, Query
from surefoot.model.settings import Settings
from surefoot.scoring import additive, confidence
from surefoot.scoring.selectors import analyse_selector

_ALIKE_SELECTORS = {"test_id": "#x", "role": "div"}

Assess = Callable[[Counted], Assessment]
RateScope = Callable[[Query, int], float]


def build_chain(capture: Capture, settings: Settings) -> Chain:
    frames = tuple(_chain_within_frame(frame, settings, (), None) for frame in capture.frames)
    return replace(_chain_within_frame(capture.element, settings, frames, capture.approach), frames=frames)


def rank_selector(
    selector: str, settings: Settings, matches: int | None = None, least: float = 0
) -> RankedLocator:
    """Scores someone's CSS or XPath. Without a count, its uniqueness is estimated, as `least` or more."""
    assessment = assess_selector(selector, settings, matches)
    discounts = {}
    if matches is None and assessment.selector:
        discounts["No page to count its matches on"] = max(assessment.selector.estimated_uniqueness, least)
    return explained(assessment, discounts)


def rank_query(
    query: Query, settings: Settings, matches: int | None = None, least: float = 0
) -> RankedLocator:
    """The same for a role, a label, a text or a test id."""
    fingerprint = Fingerprint(Description(tag="", text=words_of(query)))
    assessment = assess(Counted(Locator(query), matches), fingerprint, settings)
    # It is as likely to be unique as a selector that asks as much of the element.
    alike = _ALIKE_SELECTORS.get(assessment.kind, "[title=x]")
    estimate = max(analyse_selector(alike, settings).estimated_uniqueness, least)
    return explained(assessment, {"No page to count its matches on": estimate} if matches is None else {})


def plain_assessments(element: ElementFacts, judge: Assess, rate_scope: RateScope) -> list[Assessment]:
    """Every candidate that has code, best first."""
    candidates = [*plain_candidates(element.facts), *scoped_candidates(element, rate_scope)]
    return in_order(list(map(judge, candidates)))


def scope_points(scope: Query, distance: int, settings: Settings) -> float:
    return confidence.points(scope_features(scope, distance, settings))


def shortlist(assessments: list[Assessment]) -> tuple[list[Assessment], list[Assessment]]:
    """The unique locators of the chain in order, and the ambiguous ones that it shows as warnings."""
    kept = _failing_differently(each for each in assessments if each.counted.matches == 1)
    # What is not unique is worth showing where people would have reached for it.
    covered = {KINDS[each.kind].locator_type for each in kept if not each.counted.locator.scope}
    ambiguous = [
        each
        for each in assessments
        if each.counted.matches != 1 and KINDS[each.kind].locator_type not in covered
    ]
    return kept, _one_of_each(ambiguous, lambda each: KINDS[each.kind].locator_type)


def _chain_within_frame(
    element: ElementFacts, settings: Settings, frames: tuple[Chain, ...], approach: Approach | None
) -> Chain:
    judge = cache(partial(assess, fingerprint=element.fingerprint, settings=settings, approach=approach))
    rate_scope = cache(partial(scope_points, settings=settings))
    hosts = [_best_for_host(host, judge) for host in element.hosts]
    discounts = {
        f"Shadow host {n} must be found too": additive.chance(each.points) for n, each in enumerate(hosts, 1)
    }

    def placed(frame_locators: list[RankedLocator], assessment: Assessment) -> RankedLocator:
        around = {
            f"Its frame {n} must be found too": each.confidence for n, each in enumerate(frame_locators, 1)
        }
        ranked = explained(assessment, discounts | around)
        locator = replace(ranked.locator, frames=tuple(each.locator for each in frame_locators))
        if ranked.locator_type:
            host_queries = tuple(each.counted.locator.target for each in hosts)
            locator = replace(
                locator, hosts=host_queries, closed_root=any(each.closed for each in element.hosts)
            )
        return replace(ranked, locator=written_for(settings, locator))

    unique, ambiguous = shortlist(plain_assessments(element, judge, rate_scope))
    run_time = [judge(each) for each in run_time_candidates(element.fingerprint.element)]
    coordinates = [each for each in run_time if each.kind == "point"]
    fallbacks = [each for each in run_time if each.kind != "point"]
    in_frames = partial(placed, [*map(_best_for_frame, frames)])
    locators = tuple(map(in_frames, [*unique, *fallbacks, *ambiguous, *coordinates]))
    in_markup = markup_shortlist(plain_assessments(markup_facts(element), judge, rate_scope), bool(hosts))
    in_markup_frames = partial(placed, [(frame.markup or frame.locators)[0] for frame in frames])
    markup = tuple(
        replace(each, locator=replace(each.locator, shallow=True))
        for each in map(in_markup_frames, in_markup)
    )
    return Chain(version=FORMAT_VERSION, locators=locators, markup=markup, fingerprint=element.fingerprint)


def markup_shortlist(assessments: list[Assessment], in_shadow_root: bool) -> list[Assessment]:
    """Selenium's, with the best that CSS alone can say."""
    writable = [each for each in assessments if _is_for_selenium(each.counted.locator, in_shadow_root)]
    unique, ambiguous = shortlist(writable)
    in_css = (each for each in writable if each.counted.matches == 1 and _is_css(each.counted.locator))
    kept = {each.counted for each in (*unique, *islice(in_css, 1))}
    return [*(each for each in writable if each.counted in kept), *ambiguous]


def _best_for_host(host: Host, judge: Assess) -> Assessment:
    """The best that CSS can say, as Selenium has nothing else inside a root. Its path is always one."""
    candidates = [
        each for each in plain_candidates(host.facts) if each.matches == 1 and _is_css(each.locator)
    ]
    return max(map(judge, candidates), key=lambda each: each.points)


def _best_for_frame(frame: Chain) -> RankedLocator:
    """The best that Selenium can write, which Playwright then can too."""
    for ranked in frame.locators:
        with suppress(NotExpressible):
            if ranked.matches == 1 and ranked.code("selenium-python"):
                return ranked
    return frame.locators[0]


def _is_css(locator: Locator) -> bool:
    with suppress(NotExpressible):
        return bool(css.write(locator))
    return False


def _is_for_selenium(locator: Locator, in_shadow_root: bool) -> bool:
    with suppress(NotExpressible):
        return bool(selenium.lookup([*locator.scope, locator.target], in_shadow_root=in_shadow_root))
    return False


def _failing_differently(best_first: Iterable[Assessment]) -> list[Assessment]:
    """One for each way of breaking, and no two in a row that lean on the same scope."""
    kept: dict[str, Assessment] = {}
    last_scope: tuple[Query, ...] = ()
    for each in best_first:
        cause, scope = KINDS[each.kind].breaks_with, each.counted.locator.scope
        if cause not in kept and not (scope and scope == last_scope):
            kept[cause], last_scope = each, scope
    return list(kept.values())


def _one_of_each(assessments: Iterable[Assessment], key: Callable[[Assessment], object]) -> list[Assessment]:
    firsts: dict[object, Assessment] = {}
    for each in assessments:
        firsts.setdefault(key(each), each)
    return list(firsts.values())
