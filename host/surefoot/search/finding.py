"""Finds the elements of a page that fit a tester's words."""

from msgspec import Struct

from surefoot import history
from surefoot.browsers.page import Frame, ask_for, page_settings
from surefoot.model.fingerprint import Description
from surefoot.model.inventory import inventory_from
from surefoot.model.locator import Locator, Markup, Role, Text
from surefoot.model.settings import Settings
from surefoot.search.candidates import candidates_of
from surefoot.search.catalogue import Catalogue
from surefoot.search.encoding import Encoder, load_encoder
from surefoot.search.features import Features
from surefoot.search.fusion import CLOSE, fused, promotion_score
from surefoot.search.heuristics import heuristic_score
from surefoot.search.ranking import fitted_weights, ranked
from surefoot.search.request import Action, check_words, names_an_edge, read_request

__all__ = ["CLOSE", "Action", "Answer", "Hit", "accept", "search"]

MOST_HITS = 5


class Hit(Struct, frozen=True):
    ref: int
    description: Description
    score: float
    semantic: float
    heuristic: float
    history: float
    origin: str = ""


class Answer(Struct, frozen=True):
    hits: tuple[Hit, ...]
    """Best first. Empty when nothing fits."""
    is_close: bool
    notice: str
    """Says so if the fallback answered, or if there was no history to be had."""
    is_sure: bool = False
    """Whether the best is so clearly the one that it may be acted on with nobody looking."""


def search(
    frame: Frame,
    words: str,
    settings: Settings,
    encoder: Encoder | None = None,
    *,
    action: Action | None = None,
) -> Answer:
    """`action` is what the caller will do with the element. Without an encoder, this waits for the model."""
    check_words(words)
    encoder = encoder or load_encoder(settings.search.model)
    inventory = inventory_from(frame.call("controls", names_an_edge(words)))
    if not inventory.listed:
        return Answer((), False, encoder.notice)
    page = Catalogue(inventory)
    features = Features(read_request(words, page.has_phrase, action), page, encoder)
    weights = fitted_weights()
    ranking = ranked(candidates_of(features, weights.ranking), weights)
    refs = [inventory.listed[index].ref for index in ranking.semantic]
    described = ask_for(list[Description | None], frame, "descriptions", refs, page_settings(settings))
    seen = [(fit, each) for fit, each in zip(ranking.semantic.items(), described, strict=True) if each]
    notices = [encoder.notice]
    try:
        tallies = history.tallies(inventory.origin, [_identity(each) for _, each in seen])
    except history.HistoryUnavailable as error:
        tallies = [history.Tally()] * len(seen)
        notices.append(str(error))
    hits = [_hit(*each, tally, features, settings) for each, tally in zip(seen, tallies, strict=True)]
    hits.sort(key=lambda each: -each.score)
    is_close = len(hits) > 1 and hits[0].score - hits[1].score < CLOSE
    is_sure = ranking.is_sure and not is_close and [each.ref for each in hits[:1]] == refs[:1]
    return Answer(tuple(hits[:MOST_HITS]), is_close, " ".join(filter(None, notices)), is_sure)


def accept(hit: Hit) -> None:
    """Counts a success for the element, which promotes it in later searches of its site."""
    history.record([history.Use(hit.origin, _identity(hit.description), succeeded=True)])


def _hit(
    fit: tuple[int, float],
    description: Description,
    tally: history.Tally,
    features: Features,
    settings: Settings,
) -> Hit:
    index, semantic = fit
    parts = semantic, heuristic_score(index, features, settings), promotion_score(*tally)
    ref = features.page.listed[index].ref
    score, semantic, heuristic, promotion = (
        round(each, 3) for each in (fused(*parts, settings.search), *parts)
    )
    return Hit(ref, description, score, semantic, heuristic, promotion, features.page.inventory.origin)


def _identity(element: Description) -> Locator:
    """What history knows the element by: its role and name, and the row or card that it is in."""
    name = element.name or element.text
    target = (
        Role(element.role or element.tag, name)
        if name
        else Markup(element.tag, classes=element.classes + element.icon)
    )
    return Locator(target, tuple(Text(texts[0]) for texts in element.items[:1]))
