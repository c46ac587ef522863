"""The named facts that speak for or against a candidate. `weights.json` says how loudly.

A fact that either side lacks is left out: unknown is not a mismatch.
"""

import math
from collections.abc import Iterator

from rapidfuzz.distance import Indel

from surefoot.matching.identity import Recorded, stands_with
from surefoot.matching.profile import Profile
from surefoot.matching.rarity import Rarity
from surefoot.matching.words import Words, essence, words_in, words_in_all

_NEARBY_PIXELS = 150
_SAME_COLUMN_PIXELS = 50
_SCREEN_PIXELS = 800
_SIMILAR_SPELLING = 0.6

Found = Iterator[tuple[str, float]]


def evidence(recorded: Recorded, candidate: Profile, rarity: Rarity) -> dict[str, float]:
    target = recorded.profile
    found = (
        *_wording(target, candidate, rarity),
        *_markup(target, candidate, rarity),
        *_icon(target, candidate, rarity),
        *_kind(target, candidate),
        *_company(recorded, candidate, rarity),
        *_place(target, candidate),
    )
    return {name: float(value) for name, value in found if value}


def likeness(one: Profile, other: Profile, rarity: Rarity) -> float:
    """How alike two elements are in themselves, whatever stands around them, from 0 to 1."""
    if not one.essences.isdisjoint(other.essences) or one.drawings & other.drawings:
        said = 1.0
    else:
        said = max(
            rarity.overlap(one.words or one.meaning, other.words or other.meaning),
            rarity.overlap(one.icon, other.icon) / 2,
        )
    return (said + rarity.overlap(one.meaning | one.classes, other.meaning | other.classes)) / 2


def _compared(name: str, ours: object, theirs: object) -> Found:
    if ours and theirs:
        yield f"{'same' if ours == theirs else 'other'}_{name}", 1


def _graded(name: str, ours: Words, theirs: Words, rarity: Rarity) -> Found:
    if ours and theirs:
        alike = rarity.overlap(ours, theirs)
        yield f"similar_{name}", alike
        yield f"other_{name}", not alike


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
    same = not target.essences.isdisjoint(candidate.essences)
    both_ways = [*pairs, *((theirs, ours) for ours, theirs in pairs)]
    kept = 1 if same else max(rarity.share(words_in(one), words_in(other)) for one, other in both_ways)
    alike = 1 if same else max(rarity.overlap(words_in(ours), words_in(theirs)) for ours, theirs in pairs)
    spelling = max(Indel.normalized_similarity(essence(ours), essence(theirs)) for ours, theirs in pairs)
    spelling = max(spelling - _SIMILAR_SPELLING, 0) / (1 - _SIMILAR_SPELLING)
    yield "same_words", same
    yield "kept_words", kept
    yield "similar_words", alike
    yield "similar_spelling", spelling
    yield "other_words", not (alike or spelling > 0.5)


def _markup(target: Profile, candidate: Profile, rarity: Rarity) -> Found:
    for attribute in ("id", "test-id"):
        yield from _compared("id", essence(target.written(attribute)), essence(candidate.written(attribute)))
    for attribute in ("name", "value"):
        yield from _compared(
            attribute, essence(target.attribute(attribute)), essence(candidate.attribute(attribute))
        )
    yield "similar_identifiers", rarity.overlap(target.identifiers, candidate.identifiers)
    if target.address and candidate.address:
        same = target.address == candidate.address
        alike = 1 if same else rarity.overlap(target.address_words, candidate.address_words)
        yield "same_address", same
        yield "same_page", target.address.partition("?")[0] == candidate.address.partition("?")[0] != ""
        yield "similar_address", alike
        yield "other_address", 1 - alike
    elif target.address == candidate.submits_to != "" or target.submits_to == candidate.address != "":
        # A link became a form's button, or the reverse. Two buttons of one form share nothing by this.
        yield from (("same_address", 1), ("same_page", 1), ("similar_address", 1))
    yield from _graded("classes", target.classes, candidate.classes, rarity)


def _icon(target: Profile, candidate: Profile, rarity: Rarity) -> Found:
    same_drawing = bool(target.drawings & candidate.drawings)
    if same_drawing or (target.icon and candidate.icon):
        alike = 1 if same_drawing else rarity.overlap(target.icon, candidate.icon)
        yield "similar_icon", alike
        # Where there are no words, the icon is all that says what it does.
        if not (target.wordings and candidate.wordings):
            yield "similar_lone_icon", alike
            yield "other_lone_icon", not alike


def _kind(target: Profile, candidate: Profile) -> Found:
    ours, theirs = target.description, candidate.description
    yield "same_tag", ours.tag == theirs.tag
    yield from _compared("role", ours.role, theirs.role)
    yield "other_family", target.family != candidate.family
    if ours.tag == theirs.tag == "input":
        yield from _compared("type", target.attribute("type"), candidate.attribute("type"))


def _company(recorded: Recorded, candidate: Profile, rarity: Rarity) -> Found:
    target = recorded.profile
    ours, theirs = target.description, candidate.description
    if recorded.keys:
        present = [stands_with(candidate, key) for key in recorded.keys]
        yield "same_row", (present[0] + sum(present) / len(present)) / 2
        yield "other_row", not any(present)
    if ours.items and theirs.items:
        yield "similar_item", rarity.overlap(words_in_all(*ours.items[0]), words_in_all(*theirs.items[0]))
    yield "similar_surroundings", rarity.overlap(target.surroundings, candidate.surroundings)
    if ours.section and theirs.section:
        alike = rarity.overlap(words_in(ours.section), words_in(theirs.section))
        yield "same_section", alike
        yield "other_section", 1 - math.sqrt(min(alike, 1))
    yield from _compared("header", essence(ours.header), essence(theirs.header))
    yield from _compared("landmark", ours.landmark, theirs.landmark)
    yield "similar_neighbours", rarity.overlap(target.neighbours, candidate.neighbours)
    for name, then, now in (("before", ours.before, theirs.before), ("after", ours.after, theirs.after)):
        same = bool(then and now and essence(then[0]) == essence(now[0]))
        yield f"same_text_{name}", same
        # A field with no label is known by the text before it, and a checkbox by the text after it.
        is_caption = target.family != "action" and (name == "after") == (target.family in ("toggle", "radio"))
        if is_caption and not target.wordings:
            yield "same_caption", same
    yield "similar_ancestors", rarity.overlap(target.ancestry, candidate.ancestry)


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
