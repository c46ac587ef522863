"""Uses the encoder to score how alike the request and each element are, and which words are related."""

import re
from collections.abc import Sequence
from statistics import fmean

from surefoot.search.catalogue import Catalogue
from surefoot.search.encoding import Encoder, Vector
from surefoot.search.request import Request
from surefoot.search.scores import Scores, best_first, scaled, total
from surefoot.search.synonyms import Senses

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


def likeness(asked: Sequence[str], page: Catalogue, chosen: list[int], encoder: Encoder) -> list[Scores]:
    """For each text, every element's score: 0 if unrelated or not shortlisted, 1 if equal."""
    vectors = encoder.passages([page.wordings.distinct[number] for number in chosen])
    rows = _rescaled_cosines(encoder.queries(asked), vectors, encoder)
    return [page.wordings.spread(dict(zip(chosen, row, strict=True))) for row in rows]


def kindred_words(request: Request, page: Catalogue, chosen: list[int], encoder: Encoder) -> list[Senses]:
    """For each term, the page's words that the encoder finds akin to it: "macbook" for "laptop"."""
    texts = " ".join([*(page.wordings.distinct[number] for number in chosen), *page.texts.distinct])
    words = list(dict.fromkeys(_WORD.findall(texts.casefold())))[:MOST_WORDS]
    # One person's name is much like another's, and so are numbers.
    general = [
        term.word for term in request.terms if term.part not in ("value", "edge") and not term.is_particular
    ]
    if not words or not general:
        return [{} for _ in request.terms]
    kinship = _rescaled_cosines(encoder.passages(general), encoder.passages(words), encoder)
    kin = {
        term: {word: each for word, each in zip(words, row, strict=True) if each >= _LEAST_KINSHIP}
        for term, row in zip(general, kinship, strict=True)
    }
    return [kin.get(term.word, {}) for term in request.terms]


def _rescaled_cosines(ours: list[Vector], theirs: list[Vector], encoder: Encoder) -> list[Scores]:
    floor = _cosine_of_unrelated(encoder)
    return [
        [min((each - floor) / (1 - floor), 1) if each > floor else 0 for each in row]
        for row in encoder.cosines(ours, theirs)
    ]


def _cosine_of_unrelated(encoder: Encoder) -> float:
    """About 0.15 for MiniLM and 0.8 for E5. Measuring it puts every model on one scale."""
    vectors = encoder.passages(_UNRELATED)
    return fmean(
        each for number, row in enumerate(encoder.cosines(vectors, vectors)) for each in row[:number]
    )
