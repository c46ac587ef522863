"""How near each element stands to a word: in its row, in its card, or only somewhere on the page."""

from itertools import accumulate

from surefoot.search.catalogue import Catalogue
from surefoot.search.scores import Scores, highest, product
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
        self._depths = depths = [0] * len(blocks)
        for number, block in enumerate(blocks):
            depths[number] = depths[block.parent] + 1 if block.parent >= 0 else 0
        shown = [0, *accumulate(map(bool, page.inventory.texts))]
        sizes, whole = [shown[each.end] - shown[each.start] for each in blocks], max(shown[-1], 1)
        self._closeness = [
            _HALF_AS_NEAR / (_HALF_AS_NEAR + size) * (1 - 0.5 * size / whole) for size in sizes
        ]
        # A part that is called "sidebar" is that however long it is.
        self._closeness_by_markup = [each**0.25 for each in self._closeness]
        self._own_blocks = _own_blocks(page, depths)
        # However long a twin's own row or card is, all of it is about that twin.
        self._own_closeness = [
            self._closeness[each] ** _IN_OWN_BLOCK if each >= 0 else 0 for each in self._own_blocks
        ]

    def is_in_a_series(self, index: int) -> bool:
        """Whether it and a twin stand in rows or cards of one list, rather than in a header and a footer."""
        blocks, twins = self._page.inventory.blocks, self._page.twins
        own = self._own_blocks[index]
        of_twins = {each for each, twin in zip(self._own_blocks, twins, strict=True) if twin == twins[index]}
        others = (blocks[each] for each in of_twins - {own, -1})
        kind = blocks[own].parent, blocks[own].marks.partition(" ")[0]
        return own >= 0 and any((each.parent, each.marks.partition(" ")[0]) == kind for each in others)

    def depth_of(self, index: int) -> int:
        return self._depths[self._page.listed[index].block] + 1

    def nearness(self, term: Senses) -> Scores:
        """From 0 to 1 for each element."""
        page, held = self._page, self._held(term)
        marked = page.block_marks.matches(term, _IN_MARKUP)
        near = list(highest(product(held, self._closeness), product(marked, self._closeness_by_markup)))
        for number, block in enumerate(page.inventory.blocks):
            if block.parent >= 0 and near[block.parent] > near[number]:
                near[number] = near[block.parent]
        in_block = highest(held, marked)
        in_own = product([in_block[each] for each in self._own_blocks], self._own_closeness)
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


def _own_blocks(page: Catalogue, depths: list[int]) -> list[int]:
    """For each twin, its largest ancestor that holds no other: its row or card. Otherwise -1."""
    parents = [each.parent for each in page.inventory.blocks]
    homes = [each.block for each in page.listed]
    shared_depths = [-1] * len(homes)
    latest: dict[int, int] = {}
    for index, twin in enumerate(page.twins):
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
