"""What the encoder has to say: how alike the request and each element are, and which words are akin."""

import re
from collections.abc import Sequence

import numpy as np

from surefoot.search.catalogue import Catalogue, Floats
from surefoot.search.encoding import Encoder
from surefoot.search.request import Request
from surefoot.search.synonyms import Senses

# On a larger page, only this much is embedded: the likeliest elements, and the words nearest the top.
SHORTLIST, MOST_WORDS = 300, 900
_LEAST_KINSHIP = 0.3
_WORD = re.compile(r"[^\W\d_]{3,24}")
_UNRELATED = ("invoice", "garden", "Log out", "violin", "Next page", "copper", "password", "Tuesday")


def shortlist(page: Catalogue, shared_words: Floats) -> list[int]:
    """The numbers of the wordings to embed. Of those that share no word, controls go before records."""
    is_record = page.wordings.where(lambda wording: any(map(str.isdigit, wording)))
    promise = shared_words + page.flags("acts") / 10 - is_record / 20
    in_order = page.wordings.numbers[np.argsort(-promise, kind="stable")]
    return list(dict.fromkeys(in_order.tolist()))[:SHORTLIST]


def likeness(asked: Sequence[str], page: Catalogue, chosen: list[int], encoder: Encoder) -> Floats:
    """A row for each element and a column for each text: 0 if unrelated or not shortlisted, 1 if equal."""
    alike = np.zeros((len(page.wordings.distinct), len(asked)))
    vectors = encoder.passages([page.wordings.distinct[number] for number in chosen])
    alike[chosen] = _rescaled(vectors @ encoder.queries(asked).T, encoder)
    return alike[page.wordings.numbers]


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
    kinship = _rescaled(encoder.passages(general) @ encoder.passages(words).T, encoder)
    kin = {
        term: {words[index]: float(row[index]) for index in np.flatnonzero(row >= _LEAST_KINSHIP)}
        for term, row in zip(general, kinship, strict=True)
    }
    return [kin.get(term.word, {}) for term in request.terms]


def _rescaled(cosines: np.ndarray, encoder: Encoder) -> Floats:
    floor = _cosine_of_unrelated(encoder)
    rescaled: Floats = np.clip((cosines - floor) / (1 - floor), 0, 1)
    return rescaled


def _cosine_of_unrelated(encoder: Encoder) -> float:
    """About 0.15 for MiniLM and 0.8 for E5. Measuring it puts every model on one scale."""
    vectors = encoder.passages(_UNRELATED)
    return float((vectors @ vectors.T)[np.triu_indices(len(_UNRELATED), 1)].mean())
