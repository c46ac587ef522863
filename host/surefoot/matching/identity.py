"""What set the element apart from its look-alikes: its row, its card or its section."""

from surefoot.matching.profile import Profile
from surefoot.matching.words import essence, spelled


def reads_the_same(one: Profile, other: Profile) -> bool:
    """Twins have the same words but for numbers or, having none, the same icon and names."""
    if one.words or other.words:
        return _letters(one) == _letters(other)
    return (one.icon, one.drawings, one.classes) == (other.icon, other.drawings, other.classes)


def twins_of(profile: Profile, recorded: list[Profile]) -> list[Profile]:
    return [each for each in recorded if each is not profile and reads_the_same(profile, each)]


def key_texts(target: Profile, twins: list[Profile]) -> tuple[str, ...]:
    """The texts around the target that were not around its twins, the most telling first."""
    element = target.description
    if not twins:
        return element.items[0] if element.in_row else ()
    shared = {essence(text) for twin in twins for text in _texts_around(twin)}
    for texts in (*element.items, (element.section,)):
        if own := tuple(text for text in texts if text and essence(text) not in shared):
            return own
    return ()


def stands_with(candidate: Profile, text: str) -> bool:
    """Whether that text, or a longer one that has it as whole words, is in its row or over its section."""
    wanted = f" {' '.join(spelled(text))} "
    return any(essence(text) == essence(each) or wanted in f" {' '.join(spelled(each))} " for each in _texts_around(candidate))


def _texts_around(profile: Profile) -> tuple[str, ...]:
    return (*profile.item_texts, profile.description.section)


def _letters(profile: Profile) -> frozenset[str]:
    return frozenset(word for word in profile.words if not word.isdigit())
