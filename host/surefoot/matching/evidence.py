"""The named facts that speak for or against a candidate. `weights.json` says how loudly.

A fact that either side lacks is left out: unknown is not a mismatch.
"""

import math
from collections.abc import Iterator

from rapidfuzz.distance import Indel

from surefoot.matching.identity import stands_with
from surefoot.matching.profile import Profile
from surefoot.matching.rarity import Rarity
from surefoot.matching.words import essence, words_in

_NEARBY_PIXELS = 150
_SIMILAR_SPELLING = 0.6

Found = Iterator[tuple[str, float]]


def evidence(target: Profile, keys: tuple[str, ...], candidate: Profile, rarity: Rarity) -> dict[str, float]:
    found = (
        *_wording(target, candidate, rarity),
        *_markup(target, candidate, rarity),
        *_kind(target, candidate),
        *_company(target, keys, candidate, rarity),
        *_place(target, candidate),
    )
    return {name: float(value) for name, value in found if value}


def _compared(name: str, ours: object, theirs: object) -> Found:
    if ours and theirs:
        yield f"{'same' if ours == theirs else 'other'}_{name}", 1


def _wording(target: Profile, candidate: Profile, rarity: Rarity) -> Found:
    yield "shared_meaning", rarity.overlap(target.meaning, candidate.meaning)
    if not (target.wordings and candidate.wordings):
        yield "lost_words", bool(target.wordings)
        named, nameless = (target, candidate) if target.wordings else (candidate, target)
        yield "words_from_markup", rarity.share(named.words, nameless.meaning | nameless.classes)
        return
    pairs = [(ours, theirs) for ours in target.wordings for theirs in candidate.wordings]
    same = not target.essences.isdisjoint(candidate.essences)
    kept = 1 if same else max(rarity.share(words_in(ours), words_in(theirs)) for ours, theirs in pairs)
    alike = 1 if same else max(rarity.overlap(words_in(ours), words_in(theirs)) for ours, theirs in pairs)
    spelling = max(Indel.normalized_similarity(essence(ours), essence(theirs)) for ours, theirs in pairs)
    yield "same_words", same
    yield "kept_words", kept
    yield "similar_words", alike
    yield "similar_spelling", max(spelling - _SIMILAR_SPELLING, 0) / (1 - _SIMILAR_SPELLING)
    yield "other_words", not alike


def _markup(target: Profile, candidate: Profile, rarity: Rarity) -> Found:
    for fact, attribute in (("id", "id"), ("id", "test-id"), ("name", "name")):
        yield from _compared(fact, essence(target.written(attribute)), essence(candidate.written(attribute)))
    yield from _compared("value", target.attribute("value"), candidate.attribute("value"))
    yield "similar_identifiers", rarity.overlap(target.identifiers, candidate.identifiers)
    if target.address and candidate.address:
        alike = 1 if target.address == candidate.address else rarity.overlap(target.address_words, candidate.address_words)
        yield "same_address", target.address == candidate.address
        yield "similar_address", alike
        yield "other_address", 1 - alike
    yield "similar_classes", rarity.overlap(target.classes, candidate.classes)
    if (target.icon or target.drawings) and (candidate.icon or candidate.drawings):
        alike = 1 if target.drawings & candidate.drawings else rarity.overlap(target.icon, candidate.icon)
        yield "similar_icon", alike
        yield "other_icon", 1 - alike


def _kind(target: Profile, candidate: Profile) -> Found:
    ours, theirs = target.description, candidate.description
    yield "same_tag", ours.tag == theirs.tag
    yield "other_role", bool(ours.role and theirs.role and ours.role != theirs.role)
    yield "other_family", target.family != candidate.family
    if ours.tag == theirs.tag == "input":
        yield from _compared("type", target.attribute("type"), candidate.attribute("type"))


def _company(target: Profile, keys: tuple[str, ...], candidate: Profile, rarity: Rarity) -> Found:
    ours, theirs = target.description, candidate.description
    if keys:
        present = [stands_with(candidate, key) for key in keys]
        yield "same_row", (present[0] + sum(present) / len(present)) / 2
        yield "other_row", not any(present)
    yield "similar_surroundings", rarity.overlap(target.surroundings, candidate.surroundings)
    yield from _compared("section", essence(ours.section), essence(theirs.section))
    yield from _compared("landmark", ours.landmark, theirs.landmark)
    yield "similar_neighbours", rarity.overlap(target.neighbours, candidate.neighbours)
    for name, before, now in (("before", ours.before, theirs.before), ("after", ours.after, theirs.after)):
        yield f"same_text_{name}", bool(before and now and essence(before[0]) == essence(now[0]))
    yield "similar_ancestors", rarity.overlap(target.ancestry, candidate.ancestry)


def _place(target: Profile, candidate: Profile) -> Found:
    ours, theirs = target.description, candidate.description
    if ours.path and theirs.path:
        yield "similar_path", Indel.normalized_similarity(ours.path.split("/"), theirs.path.split("/"))
    if all(ours.box[2:]) and all(theirs.box[2:]):
        yield "nearby", nearness(target, candidate)
        ratios = (min(pair) / max(pair) for pair in zip(ours.box[2:], theirs.box[2:], strict=True))
        yield "similar_size", math.prod(ratios)


def nearness(one: Profile, other: Profile) -> float:
    """1 at the same spot, a half at a short way off."""
    return 1 / (1 + math.dist(one.description.centre, other.description.centre) / _NEARBY_PIXELS)
