"""Uses the encoder to score how alike the request and each element are, and which words are related."""

import re
from collections.abc import Sequence
from functools import partial
from statistics import fmean

from surefoot.search.catalogue import Catalogue
from surefoot.search.encoding import Encoder, Vector
from surefoot.search.request import Request
from surefoot.search.scores import Scores, best_first, scaled, total
from surefoot.search.synonyms import Senses, is_a_short_name

# On a larger page, only this much is embedded: the likeliest elements, and the words nearest the top.
SHORTLIST, MOST_WORDS = 300, 900
_LEAST_KINSHIP = 0.3
_WORD = re.compile(r"[^\W\d_]{3,24}")
_UNRELATED = ("invoice", "garden", "Log out", "violin", "Next page", "copper", "password", "Tuesday")


def shortlist(page: Catalogue, shared_words: Scores) -> list[int]:
    """The numbers of the wordings to embed. Of those that share no word, controls go before records."""
    is_record = page.wordings.where(lambda wording: any(map(str.isdigit, wording)))
    promise = total(shared_words, scaled(page.flags("acts"), 0.1), scaled(is_record, -0.05))
    return list(dict.fromkeys(page.wordings.numbers[index] for index in best_first(promise)))[:SHORTLIST]


class Likeness:
    """Of texts to one request: 0 if unrelated, 1 if equal."""

    def __init__(self, asked: str, encoder: Encoder) -> None:
        self._asked, self._encoder = encoder.queries([asked]), encoder

    def of(self, texts: Sequence[str], *, as_controls: bool) -> Scores:
        return _rescaled_cosines(
            self._asked, self._encoder.passages(texts), self._encoder, as_controls=as_controls
        )[0]


def kindred_words(request: Request, page: Catalogue, chosen: list[int], encoder: Encoder) -> list[Senses]:
    """For each term, the page's words and short names that the encoder finds akin: "macbook" for "laptop"."""
    wordings = [page.wordings.distinct[number] for number in chosen]
    words = list(dict.fromkeys(_WORD.findall(" ".join([*wordings, *page.texts.distinct]).casefold())))
    texts = [*words[:MOST_WORDS], *filter(is_a_short_name, wordings)]
    # One person's name is much like another's, and so are numbers.
    general = [
        term.word for term in request.terms if term.part not in ("value", "edge") and not term.is_particular
    ]
    if not texts or not general:
        return [{} for _ in request.terms]
    kinship = _rescaled_cosines(encoder.passages(general), encoder.passages(texts), encoder)
    kin = {
        term: {text: each for text, each in zip(texts, row, strict=True) if each >= _LEAST_KINSHIP}
        for term, row in zip(general, kinship, strict=True)
    }
    return [kin.get(term.word, {}) for term in request.terms]


def _rescaled_cosines(
    ours: list[Vector], theirs: list[Vector], encoder: Encoder, *, as_controls: bool = False
) -> list[Scores]:
    cosines = partial(encoder.cosines, as_controls=as_controls)
    # About 0.15 for MiniLM and 0.8 for E5. Measuring it puts every model on one scale.
    unrelated = encoder.passages(_UNRELATED)
    floor = fmean(each for number, row in enumerate(cosines(unrelated, unrelated)) for each in row[:number])
    return [
        [min((each - floor) / (1 - floor), 1) if each > floor else 0 for each in row]
        for row in cosines(ours, theirs)
    ]
