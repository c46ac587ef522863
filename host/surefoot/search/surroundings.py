"""How near each element stands to a word: in its row, in its card, or only somewhere on the page."""

from collections.abc import Sequence

import numpy as np

from surefoot.search.catalogue import Catalogue, Floats
from surefoot.search.synonyms import Senses

# What a word is worth in a heading above the element, and in an ancestor's markup.
_IN_A_HEADING, _IN_MARKUP = 0.75, 0.8
# A word in a block of this many texts is half as near as one right beside the element.
_HALF_AS_NEAR = 12
_IN_OWN_BLOCK = 0.15
# Matches count in these steps, so that a running count of each step can tell what a range of texts holds.
_STEPS = (0.3, 0.45, 0.6, 0.8, 0.95)


class Surroundings:
    def __init__(self, page: Catalogue) -> None:
        self._page = page
        blocks = page.inventory.blocks
        rows = [(each.parent, each.start, each.end) for each in blocks]
        self._parents, self._starts, self._ends = np.array(rows, dtype=np.intp).reshape(-1, 3).T
        depths = [0] * len(blocks)
        for number, block in enumerate(blocks):
            depths[number] = depths[block.parent] + 1 if block.parent >= 0 else 0
        self._depths = np.array(depths, dtype=np.intp)
        self._homes = np.array([each.block for each in page.listed], dtype=np.intp)
        shown = np.cumsum([0, *map(bool, page.inventory.texts)])
        sizes = shown[self._ends] - shown[self._starts]
        self._closeness = _HALF_AS_NEAR / (_HALF_AS_NEAR + sizes) * (1 - 0.5 * sizes / max(shown[-1], 1))
        self._own_blocks = np.array(_own_blocks(page, depths), dtype=np.intp)

    def is_in_a_series(self, index: int) -> bool:
        """Whether it and a twin stand in rows or cards of one list, rather than in a header and a footer."""
        blocks, twins = self._page.inventory.blocks, self._page.twins
        own = self._own_blocks[index]
        others = (blocks[each] for each in self._own_blocks[twins == twins[index]] if each not in (own, -1))
        kind = blocks[own].parent, blocks[own].marks.partition(" ")[0]
        return own >= 0 and any((each.parent, each.marks.partition(" ")[0]) == kind for each in others)

    def depth_of(self, index: int) -> int:
        return int(self._depths[self._homes[index]]) + 1

    def nearness(self, terms: Sequence[Senses]) -> Floats:
        """From 0 to 1, with a row for each element and a column for each term."""
        in_texts = self._page.texts.matches(terms)
        held = np.zeros((len(self._parents), len(terms)))
        for step in _STEPS:
            running = np.vstack([np.zeros((1, len(terms))), np.cumsum(in_texts >= step, axis=0)])
            held[running[self._ends] > running[self._starts]] = step
        marked = self._page.block_marks.matches(terms) * _IN_MARKUP
        # A part that is called "sidebar" is that however long it is.
        near = np.maximum(held * self._closeness[:, None], marked * self._closeness[:, None] ** 0.25)
        by_depth = np.argsort(self._depths, kind="stable")
        for level in np.split(by_depth, np.flatnonzero(np.diff(self._depths[by_depth])) + 1)[1:]:
            near[level] = np.maximum(near[level], near[self._parents[level]])
        # However long a twin's own row or card is, all of it is about that twin.
        in_own = np.maximum(held, marked)[self._own_blocks] * (self._own_blocks >= 0)[:, None]
        own_closeness = self._closeness[self._own_blocks, None] ** _IN_OWN_BLOCK
        around = np.maximum(near[self._homes], in_own * own_closeness)
        above = self._page.sections.matches(terms) * _IN_A_HEADING
        both: Floats = 1 - (1 - around) * (1 - above)
        return both


def _own_blocks(page: Catalogue, depths: list[int]) -> list[int]:
    """For each twin, its largest ancestor that holds no other: its row or card. Otherwise -1."""
    parents = [each.parent for each in page.inventory.blocks]
    homes = [each.block for each in page.listed]
    shared_depths = [-1] * len(homes)
    latest: dict[int, int] = {}
    for index, twin in enumerate(page.twins.tolist()):
        if (before := latest.get(twin)) is not None:
            ours, theirs = homes[index], homes[before]
            while ours != theirs:  # A block's number is above its parent's.
                ours, theirs = parents[max(ours, theirs)], min(ours, theirs)
            shared_depths[index] = depths[ours]
            shared_depths[before] = max(shared_depths[before], depths[ours])
        latest[twin] = index
    own = []
    for block, shared in zip(homes, shared_depths, strict=True):
        while shared >= 0 and depths[block] > shared + 1:
            block = parents[block]
        own.append(block if 0 <= shared < depths[block] else -1)
    return own
