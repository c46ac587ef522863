"""The named facts that speak for or against a candidate. `weights.json` says how loudly.

A fact that either side lacks is left out: unknown is not a mismatch.
"""

import math
from collections.abc import Iterator
from statistics import fmean

from rapidfuzz.distance import Indel

from surefoot.matching.profile import Profile
from surefoot.matching.recognition.recorded import Recorded
from surefoot.matching.word_rarity import Rarity
from surefoot.matching.words import normalized, words_in

_NEARBY_PIXELS = 150
_SAME_COLUMN_PIXELS = 50
_SCREEN_PIXELS = 800
_SIMILAR_SPELLING = 0.8

Found = Iterator[tuple[str, float]]


def facts_about(recorded: Recorded, candidate: Profile, rarity: Rarity) -> dict[str, float]:
    target = recorded.profile
    found = (
        *_wording(target, candidate, rarity),
        *_markup(target, candidate, rarity),
        *_icon(target, candidate, rarity),
        *_kind(target, candidate),
        *_company(recorded, candidate, rarity),
        *_place(target, candidate),
    )
    facts = {name: float(value) for name, value in found if value}
    if recorded.names and facts.get("same_row") == 1:
        facts.pop("other_end", None)  # A sort moves a row to the other end.
    return facts


def likeness(one: Profile, other: Profile, rarity: Rarity) -> float:
    """How alike two elements are in themselves, whatever stands around them, from 0 to 1."""
    if not one.plain_wordings.isdisjoint(other.plain_wordings) or one.drawings & other.drawings:
        said = 1.0
    else:
        said = max(
            rarity.overlap(one.words or one.meaning, other.words or other.meaning),
            rarity.overlap(one.icon, other.icon) / 2,
        )
    return (said + rarity.overlap(one.meaning | one.classes, other.meaning | other.classes)) / 2


def _same(ours: object, theirs: object) -> bool:
    return bool(ours) and ours == theirs


def _other(ours: object, theirs: object) -> bool:
    return bool(ours and theirs) and ours != theirs


def _wording(target: Profile, candidate: Profile, rarity: Rarity) -> Found:
    yield (
        "shared_meaning",
        rarity.overlap(target.meaning | target.classes, candidate.meaning | candidate.classes),
    )
    if not (target.wordings and candidate.wordings):
        yield "lost_words", bool(target.wordings)
        named, nameless = (target, candidate) if target.wordings else (candidate, target)
        yield "words_from_markup", rarity.share(named.words, nameless.meaning | nameless.classes)
        return
    pairs = [(ours, theirs) for ours in target.wordings for theirs in candidate.wordings]
    same = not target.plain_wordings.isdisjoint(candidate.plain_wordings)
    alike = 1 if same else max(rarity.overlap(words_in(ours), words_in(theirs)) for ours, theirs in pairs)
    yield "similar_words", alike
    spellings = (Indel.normalized_similarity(normalized(ours), normalized(theirs)) for ours, theirs in pairs)
    yield "other_words", not alike and max(spellings) <= _SIMILAR_SPELLING


def _markup(target: Profile, candidate: Profile, rarity: Rarity) -> Found:
    ids = ((target.written(name), candidate.written(name)) for name in ("id", "test-id"))
    yield "same_id", any(_same(normalized(ours), normalized(theirs)) for ours, theirs in ids)
    yield (
        "other_value",
        _other(normalized(target.attribute("value")), normalized(candidate.attribute("value"))),
    )
    yield "similar_identifiers", rarity.overlap(target.identifiers, candidate.identifiers)
    if target.address and candidate.address:
        yield "same_page", _same(target.address.partition("?")[0], candidate.address.partition("?")[0])
        same = target.address == candidate.address
        yield "similar_address", 1 if same else rarity.overlap(target.address_words, candidate.address_words)
    elif _same(target.address, candidate.submits_to) or _same(target.submits_to, candidate.address):
        # A link became a form's button, or the reverse. Two buttons of one form share nothing by this.
        yield from (("same_page", 1), ("similar_address", 1))
    yield (
        "other_classes",
        bool(target.classes and candidate.classes) and target.classes.isdisjoint(candidate.classes),
    )


def _icon(target: Profile, candidate: Profile, rarity: Rarity) -> Found:
    """Where there are no words, the icon is all that says what it does."""
    same_drawing = bool(target.drawings & candidate.drawings)
    if (same_drawing or (target.icon and candidate.icon)) and not (target.wordings and candidate.wordings):
        alike = 1 if same_drawing else rarity.overlap(target.icon, candidate.icon)
        yield "similar_lone_icon", alike
        yield "other_lone_icon", not alike


def _kind(target: Profile, candidate: Profile) -> Found:
    ours, theirs = target.description, candidate.description
    yield "same_tag", ours.tag == theirs.tag
    yield "other_role", _other(ours.role, theirs.role)
    yield "other_family", target.family != candidate.family
    yield (
        "other_type",
        ours.tag == theirs.tag == "input" and _other(target.attribute("type"), candidate.attribute("type")),
    )


def _company(recorded: Recorded, candidate: Profile, rarity: Rarity) -> Found:
    target = recorded.profile
    ours, theirs = target.description, candidate.description
    if recorded.keys:
        around = {each.text for each in candidate.mentions_as_in(target)}
        yield "same_row", fmean(key in around for key in recorded.keys)
    if ours.section and theirs.section:
        alike = rarity.overlap(words_in(ours.section), words_in(theirs.section))
        yield "other_section", 1 - math.sqrt(min(alike, 1))
    yield "same_header", _same(normalized(ours.header), normalized(theirs.header))
    yield "other_header", _other(normalized(ours.header), normalized(theirs.header))
    yield "same_landmark", _same(ours.landmark, theirs.landmark)
    yield "similar_neighbours", rarity.overlap(target.neighbours, candidate.neighbours)
    yield (
        "same_text_before",
        _same([*map(normalized, ours.before[:1])], [*map(normalized, theirs.before[:1])]),
    )
    yield "same_caption", not target.wordings and _same(target.caption_words, candidate.caption_words)


def _place(target: Profile, candidate: Profile) -> Found:
    ours, theirs = target.description, candidate.description
    if ours.path and theirs.path:
        yield "similar_path", Indel.normalized_similarity(ours.path.split("/"), theirs.path.split("/"))
    if all(ours.box[2:]) and all(theirs.box[2:]):
        yield "nearby", nearness(target, candidate)
        (x, y), (new_x, new_y) = ours.centre, theirs.centre
        # Pages grow and shrink downwards far more than sideways.
        sideways = min(abs(x - new_x), abs(ours.box[0] - theirs.box[0]))
        yield "same_column", 1 / (1 + sideways / _SAME_COLUMN_PIXELS)
        yield "other_end", abs(y - new_y) / (abs(y) + abs(new_y) + _SCREEN_PIXELS)
        ratios = (min(pair) / max(pair) for pair in zip(ours.box[2:], theirs.box[2:], strict=True))
        yield "similar_size", math.prod(ratios)


def nearness(one: Profile, other: Profile) -> float:
    """1 at the same spot, a half at a short way off."""
    return 1 / (1 + math.dist(one.description.centre, other.description.centre) / _NEARBY_PIXELS)
