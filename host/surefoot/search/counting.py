"""What an ordinal may count through: twins, one spot in each row of a list, or all of a kind that fit."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from itertools import pairwise

from surefoot.search.catalogue import Catalogue
from surefoot.search.occurrences import FAINTLY
from surefoot.search.request import Request
from surefoot.search.scores import (
    Flags,
    Scores,
    Table,
    highest,
    highest_by_group,
    lacking,
    product,
    scaled,
    total,
)
from surefoot.search.surroundings import Surroundings

# Elements whose words and place fit this nearly alike are counted together.
_FITS_ALIKE = 0.15
_OF_ORDINALS = ("nth_in_series", "nth_link", "nth_fittest", "nth_of_kind", "not_nth", "other_twin", "too_few")


class Counting:
    def __init__(self, page: Catalogue, around: Surroundings) -> None:
        self._page, self._around = page, around

    def facts(self, request: Request, own_words: Scores, all_words: Scores) -> Table:
        page, nth, zeros = self._page, request.ordinal, [0.0] * len(self._page.listed)
        if not nth:
            at_end = self._picked(self._groups(page.twins), request.end) if request.end else zeros
            return {**dict.fromkeys(_OF_ORDINALS, zeros), "twin_at_end": at_end}
        series = self._groups(page.series)
        of_twins, in_a_list = (
            self._picked(self._runs(each), nth) for each in (self._groups(page.twins), series)
        )
        fittest = self._picked(self._groups(self._fittest(total(own_words, all_words))), nth)
        return {
            "nth_in_series": self._picked(series, nth),
            "nth_link": scaled(product(in_a_list, page.is_worded_link), request.opens),
            "nth_fittest": fittest,
            "nth_of_kind": scaled(fittest, bool(request.kind)),
            "not_nth": lacking(highest(of_twins, in_a_list, fittest)),
            "other_twin": product(page.is_repeated, lacking(of_twins)),
            "too_few": self._too_few_for(nth, own_words),
            "twin_at_end": zeros,
        }

    def _fittest(self, fit: Scores) -> Iterator[int | None]:
        """Its kind, for each element that fits about as well as the best of that kind."""
        kinds = self._page.kinds.numbers
        best = highest_by_group(fit, kinds)
        return (
            kind if own >= best[kind] - _FITS_ALIKE else None for kind, own in zip(kinds, fit, strict=True)
        )

    def _too_few_for(self, nth: int, own_words: Scores) -> Scores:
        # The header "File" is not one of several files just because other headers stand beside it.
        alike = list(zip(self._page.series, (each >= FAINTLY for each in own_words), strict=True))
        counts = Counter(alike)
        return product([counts[each] < max(2, abs(nth)) for each in alike], lacking(self._page.is_repeated))

    def _groups(self, keys: Iterable[Hashable]) -> list[list[int]]:
        groups: dict[Hashable, list[int]] = defaultdict(list)
        for index, (key, listed) in enumerate(zip(keys, self._page.listed, strict=True)):
            if key is not None:
                groups[key, listed.out_of_sight].append(index)
        return list(groups.values())

    def _runs(self, groups: list[list[int]]) -> Iterator[list[int]]:
        """The members of a group inside each ancestor that holds several: a page may have many lists."""
        for group in groups:
            depths = [self._around.shared_depth(*pair) for pair in pairwise(group)]
            for least in set(depths):
                cuts = [0, *(after for after, depth in enumerate(depths, 1) if depth < least), len(group)]
                yield from (group[start:end] for start, end in pairwise(cuts))

    def _picked(self, groups: Iterable[list[int]], nth: int) -> Flags:
        picked = {each[nth - (nth > 0)] for each in groups if len(each) >= max(2, abs(nth))}
        return [index in picked for index in range(len(self._page.listed))]
