"""Whether a candidate is the kind of thing that the recorded element was."""

from collections.abc import Iterator

from surefoot.matching.profile import Profile
from surefoot.matching.recognition.doubt import Doubt

# Families between which a redesign may move a control.
_INTERCHANGEABLE = ({"action", "static"}, {"entry", "choice"}, {"action", "choice"}, {"action", "toggle"})
_PROSE_ROLES = ("heading", "paragraph")


def doubts_of_kind(then: Profile, now: Profile, *, is_redesign: bool) -> Iterator[Doubt]:
    ours, theirs = then.description, now.description
    if ours.visible and not theirs.visible:
        yield Doubt("kind", "it is hidden", rules_out=True)
    if then.family == now.family:
        return
    # In a list, the whole row often takes the click.
    is_clickable = theirs.tag != "label" and (theirs.in_row or bool(theirs.context and theirs.context.reacts))
    if {then.family, now.family} not in _INTERCHANGEABLE:
        yield Doubt("kind", "it is another kind of element", rules_out=True)
    elif now.family == "static" and not (is_redesign and is_clickable):
        yield Doubt("kind", "it is not a control", theirs.role in _PROSE_ROLES or theirs.tag == "label")
