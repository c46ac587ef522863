"""Whether an element is as it was recorded, in everything that tells it from others."""

from surefoot.matching.profile import Profile
from surefoot.model.fingerprint import Description, Fingerprint
from surefoot.model.tuning import Tuning


def is_unchanged(fingerprint: Fingerprint, now: Description, tuning: Tuning) -> bool:
    then = fingerprint.element
    identity = _identity(then, tuning)
    if _identity(now, tuning) != identity:
        return False
    # What has no words, or a twin that is the same in all else, is known only by its place.
    is_anonymous = not Profile(then, tuning).meaning
    if is_anonymous or any(_identity(each, tuning) == identity for each in fingerprint.look_alikes):
        return (now.path, now.before, now.after) == (then.path, then.before, then.after)
    return True


def _identity(element: Description, tuning: Tuning) -> tuple[object, ...]:
    profile = Profile(element, tuning)
    own = (element.tag, element.role, element.visible, profile.essences, profile.meaning, profile.drawings)
    return (*own, element.items[:1], element.section, element.header, element.landmark)
