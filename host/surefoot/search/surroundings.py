"""How near each element stands to a word: in its row, in its card, or only somewhere on the page."""

from collections import Counter
from collections.abc import Hashable
from functools import cached_property
from itertools import accumulate, islice

from surefoot.search.catalogue import Catalogue
from surefoot.search.scores import Scores, highest, product
from surefoot.search.synonyms import Senses

# What a word is worth in a heading above the element, and in an ancestor's markup.
_IN_A_HEADING, _IN_MARKUP = 0.75, 0.8
# A word in a block of this many texts is half as near as one right beside the element.
_HALF_AS_NEAR = 12
_IN_OWN_BLOCK = 0.15
_TEXTS_OF_A_CONTEXT = 4
# Matches count in these steps, so that a running count of each step can tell what a range of texts holds.
_STEPS = (0.3, 0.45, 0.6, 0.8, 0.95)


class Surroundings:
    def __init__(self, page: Catalogue) -> None:
        self._page = page
        blocks = page.inventory.blocks
        self._parents = [each.parent for each in blocks]
        self._depths = depths = [0] * len(blocks)
        for number, block in enumerate(blocks):
            depths[number] = depths[block.parent] + 1 if block.parent >= 0 else 0
        shown = [0, *accumulate(map(bool, page.inventory.texts))]
        self._sizes, whole = [shown[each.end] - shown[each.start] for each in blocks], max(shown[-1], 1)
        self._closeness = [
            _HALF_AS_NEAR / (_HALF_AS_NEAR + size) * (1 - 0.5 * size / whole) for size in self._sizes
        ]
        # A part that is called "sidebar" is that however long it is.
        self._closeness_by_markup = [each**0.25 for each in self._closeness]
        self.own_blocks = self._blocks_of_twins()
        # However long a twin's own row or card is, all of it is about that twin.
        self._own_closeness = [
            self._closeness[each] ** _IN_OWN_BLOCK if each >= 0 else 0 for each in self.own_blocks
        ]

    def is_in_a_series(self, index: int) -> bool:
        """Whether it and a twin stand in rows or cards of one list, rather than in a header and a footer."""
        return self._rows[self._row_kind(index)] > 1

    @cached_property
    def _rows(self) -> Counter[Hashable]:
        return Counter(self._row_kind(index) for index, own in enumerate(self.own_blocks) if own >= 0)

    def _row_kind(self, index: int) -> Hashable:
        row = self._page.inventory.blocks[own] if (own := self.own_blocks[index]) >= 0 else None
        return row and (self._page.twins[index], row.parent, row.marks.partition(" ")[0])

    def context_of(self, index: int) -> str:
        """The first texts of a twin's row or card, or those around a nameless element, or its heading."""
        inventory, listed, block = self._page.inventory, self._page.listed[index], self.own_blocks[index]
        if block < 0 and not listed.name:
            block = listed.block
            while block >= 0 and not self._sizes[block]:
                block = self._parents[block]
        texts = (
            inventory.texts[inventory.blocks[block].start : inventory.blocks[block].end] if block >= 0 else ()
        )
        others = (each for each in texts if each and each != listed.name)
        return " ".join(islice(others, _TEXTS_OF_A_CONTEXT)) or listed.section

    def depth_of(self, index: int) -> int:
        return self._depths[self._page.listed[index].block] + 1

    def shared_depth(self, one: int, other: int) -> int:
        """The depth of the nearest ancestor that two elements share."""
        ours, theirs = self._page.listed[one].block, self._page.listed[other].block
        while ours != theirs:  # A block's number is above its parent's.
            ours, theirs = self._parents[max(ours, theirs)], min(ours, theirs)
        return self._depths[ours]

    def nearness(self, term: Senses) -> Scores:
        """From 0 to 1 for each element."""
        page, held = self._page, self._held(term)
        marked = page.block_marks.matches(term, _IN_MARKUP)
        near = list(highest(product(held, self._closeness), product(marked, self._closeness_by_markup)))
        for number, block in enumerate(page.inventory.blocks):
            if block.parent >= 0 and near[block.parent] > near[number]:
                near[number] = near[block.parent]
        in_block = highest(held, marked)
        in_own = product([in_block[each] for each in self.own_blocks], self._own_closeness)
        around = highest([near[each.block] for each in page.listed], in_own)
        above = page.sections.matches(term, _IN_A_HEADING)
        return [1 - (1 - ours) * (1 - heading) for ours, heading in zip(around, above, strict=True)]

    def _held(self, term: Senses) -> Scores:
        """For each block, the step that the best match among its texts reaches."""
        blocks, in_texts = self._page.inventory.blocks, self._page.texts.matches(term)
        reached = {max((step for step in _STEPS if step <= each), default=0) for each in set(in_texts)}
        held = [0.0] * len(blocks)
        for step in sorted(reached - {0}):
            running = [0, *accumulate([each >= step for each in in_texts])]
            held = [
                step if running[block.end] > running[block.start] else lower
                for block, lower in zip(blocks, held, strict=True)
            ]
        return held

    def _blocks_of_twins(self) -> list[int]:
        """For each twin, its largest ancestor that holds no other: its row or card. Otherwise -1."""
        page = self._page
        shared_depths = [-1] * len(page.listed)
        latest: dict[int, int] = {}
        for index, twin in enumerate(page.twins):
            if (before := latest.get(twin)) is not None:
                shared_depths[index] = self.shared_depth(before, index)
                shared_depths[before] = max(shared_depths[before], shared_depths[index])
            latest[twin] = index
        own = []
        for listed, shared in zip(page.listed, shared_depths, strict=True):
            block = listed.block
            while shared >= 0 and self._depths[block] > shared + 1:
                block = self._parents[block]
            own.append(block if 0 <= shared < self._depths[block] else -1)
        return own
