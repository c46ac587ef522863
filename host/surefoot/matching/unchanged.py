"""Tests whether an element is exactly as it was recorded, or stands in its place with other words."""

from collections.abc import Sequence

from surefoot.matching.candidates import WeighedCandidate
from surefoot.matching.profile import Profile
from surefoot.matching.recognition import doubts_about
from surefoot.matching.recognition.comparison import Comparison
from surefoot.matching.recognition.record import doubts_of_record
from surefoot.matching.recognition.recorded import Recorded
from surefoot.model.fingerprint import Description, Fingerprint
from surefoot.model.settings import Settings


def is_unchanged(fingerprint: Fingerprint, element: Description, settings: Settings) -> bool:
    """Whether all that recognition reads is as it was recorded, to the letter."""
    then, now = Profile(fingerprint.element, settings), Profile(element, settings)
    if _identity(now) != _identity(then) or now.mentions_as_in(then) != then.mentions:
        return False
    if then.description.context and (_looks(now) != _looks(then) or not then.drawings >= now.drawings):
        return False
    if not then.drawings <= now.drawings or (not then.has_letters and now.caption != then.caption):
        return False
    # What has no words, or a twin that is the same in all else, is known only by its place.
    others = (Profile(each, settings) for each in fingerprint.look_alikes)
    is_double = any(each.mentions == then.mentions and _identity(each) == _identity(then) for each in others)
    return _place(element) == _place(then.description) if is_double or not then.meaning else True


def reworded_in_place(
    recorded: Sequence[Recorded], candidates: Sequence[WeighedCandidate]
) -> Description | None:
    """What has the element's place and markup, and is not another record or a look-alike that moved up."""
    target, *look_alikes = recorded
    for candidate in candidates:
        now = candidate.profile
        pair = Comparison(target, now, is_redesign=False)
        is_in_place = now.description.path == target.profile.description.path and not pair.has_other_markup
        if is_in_place and any(each.is_of_words for each in candidate.doubts):
            is_another = any(doubts_of_record(pair)) or any(
                not doubts_about(each, now) for each in look_alikes
            )
            return None if is_another else now.description
    return None


def _identity(profile: Profile) -> tuple[object, ...]:
    element = profile.description
    kind = (element.tag, element.role, element.visible, element.landmark)
    return *kind, profile.says, profile.meaning, profile.classes, profile.submits_to


def _looks(profile: Profile) -> tuple[object, ...]:
    """What release 0.2 did not record."""
    return profile.description.unseen, profile.paint, profile.in_dialog


def _place(element: Description) -> tuple[object, ...]:
    return element.path, element.before, element.after
