"""The specified heuristic score: what makes an element a likely target, whatever the words mean."""

from surefoot.matching.words import singulars
from surefoot.model.settings import Settings
from surefoot.scoring.patterns import generated_pattern
from surefoot.search.features import Features

NEUTRAL = 0.5
TAG_BONUS = {"button": 0.3, "a": 0.2, "input": 0.2, "select": 0.2, "form": 0.1}
TYPE_BONUS = {"email": 0.3, "password": 0.3, "submit": 0.2}
WORD_IN_ID, WORD_IN_CLASS, WORDS_IN_NAME, WORDS_IN_TEXT = 0.2, 0.1, 0.3, 0.2
CLICKABLE, SHALLOW, DEEP = 0.1, 0.1, -0.1
SHALLOW_UNDER, DEEP_OVER = 5, 10
GENERATED_ID, GENERATED_CLASS, MOST_GENERATED_CLASSES = -0.2, -0.1, 3
NEEDS_AN_INDEX = -0.2
OUT_OF_SIGHT = 0.3


def heuristic_score(index: int, features: Features, settings: Settings) -> float:
    listed, depth = features.page.listed[index], features.around.depth_of(index)
    asked = {term.word for term in features.request.terms if term.part != "value"}

    def share_in(text: str) -> float:
        return len(asked.intersection(singulars(text))) / max(len(asked), 1)

    generated_classes = sum(bool(generated_pattern(each, settings)) for each in listed.classes.split())
    # The inventory gives the text apart only where the name is another.
    is_labelled = bool(listed.text or listed.editable)
    score = (
        NEUTRAL
        + TAG_BONUS.get(listed.tag, 0)
        + TYPE_BONUS.get(listed.type, 0) * (listed.type in asked)
        + WORD_IN_ID * bool(share_in(listed.id))
        + WORD_IN_CLASS * bool(share_in(listed.classes))
        + WORDS_IN_NAME * share_in(listed.name) * is_labelled
        + WORDS_IN_TEXT * share_in(listed.text if is_labelled else listed.name)
        + CLICKABLE * listed.acts
        + SHALLOW * (depth < SHALLOW_UNDER)
        + DEEP * (depth > DEEP_OVER)
        + GENERATED_ID * bool(listed.id and generated_pattern(listed.id, settings))
        + GENERATED_CLASS * min(generated_classes, MOST_GENERATED_CLASSES)
        + NEEDS_AN_INDEX * bool(features.page.is_repeated[index] and not listed.id)
    )
    return min(max(score, 0), 1) * (OUT_OF_SIGHT if listed.transparent else 1)
