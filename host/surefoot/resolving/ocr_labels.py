"""Joins the runs of text that OCR read into labels, and compares them with the one sought."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import Struct

from surefoot.browsers.screen import Box
from surefoot.matching.words import normalized

# Runs closer than these shares of their height are one label: a word's space, and a wrapped line.
WORD_GAP = 0.5
LINE_GAP = 0.33

# A shape that was read, and the letter that it may be. Each needs letters beside it, so numbers stay.
_CONFUSIONS = (
    (re.compile(r"(?<=[A-Za-z])0(?=[A-Za-z])|\b0(?=[A-Za-z]{3})"), "o"),
    (re.compile(r"(?<=[A-Za-z])[1|](?=[A-Za-z])|(?<=[a-z])I|(?<=[A-Z])I(?=[a-z])"), "l"),
    (re.compile(r"\bl(?=[a-z]{2})"), "I"),
)
# What `normalized` drops, although "1.5" is not "15" and "Zoom +" is not "Zoom -".
_FIGURES = re.compile(r"\d+(?:[.,]\d+)*|[+$€£¥%]|(?<!\w)-")


class Reading(Struct, frozen=True):
    text: str
    box: Box
    score: float
    """The recogniser's confidence, from 0 to 1."""


def says(read: str, wanted: str) -> bool:
    """Whether it is all of the wanted text and no more, with at most one kind of letter misread."""
    spellings = (read, *(shape.sub(letter, read) for shape, letter in _CONFUSIONS))
    return any(
        normalized(each) == normalized(wanted) and _figures(each) == _figures(wanted) for each in spellings
    )


def labels(runs: Iterable[Reading]) -> list[Reading]:
    """Joins the runs that a person would read as one label."""
    groups: list[list[Reading]] = []
    for run in runs:
        touching = [group for group in groups if any(_adjoin(run.box, each.box) for each in group)]
        groups = [group for group in groups if group not in touching]
        groups.append([*(each for group in touching for each in group), run])
    return [_joined(group) for group in groups]


def key_on_its_line(
    label: Reading, runs: Sequence[Reading], key: str, rival_keys: Sequence[str]
) -> Literal["ours", "another"] | None:
    """Whose key is the nearest on the label's line. Cards may stand side by side."""
    line = [each for each in runs if _share_a_line(each.box, label.box)]
    for run in sorted(line, key=lambda each: _gap_across(each.box, label.box)):
        if says(run.text, key):
            return "ours"
        is_renumbered = any(map(str.isalpha, key)) and _without_digits(run.text) == _without_digits(key)
        if is_renumbered or any(says(run.text, rival) for rival in rival_keys):
            return "another"
    return None


def _joined(group: list[Reading]) -> Reading:
    def place(run: Reading) -> tuple[float, float]:
        return min(each.box.top for each in group if _share_a_line(each.box, run.box)), run.box.left

    first, *others = sorted(group, key=place) if len(group) > 1 else group
    for each in others:
        first = Reading(f"{first.text} {each.text}", first.box.around(each.box), min(first.score, each.score))
    return first


def _adjoin(one: Box, other: Box) -> bool:
    height = min(one.height, other.height)
    if _share_a_line(one, other):
        return _gap_across(one, other) < WORD_GAP * height
    return _gap_across(one, other) < 0 and -one.within(other).height < LINE_GAP * height


def _share_a_line(one: Box, other: Box) -> bool:
    return one.within(other).height >= min(one.height, other.height) / 2


def _gap_across(one: Box, other: Box) -> float:
    return -one.within(other).width


def _figures(text: str) -> list[str]:
    return _FIGURES.findall(unicodedata.normalize("NFKC", text).replace("−", "-"))


def _without_digits(text: str) -> str:
    return re.sub(r"\d", "", normalized(text))
