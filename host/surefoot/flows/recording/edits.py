"""What the user does to the steps in the panel. Edits share the wire and the journal with events."""

from surefoot.flows.recording.events import BaseEvent


class Deleted(BaseEvent, frozen=True, tag="deleted"):
    step: str


class Promoted(BaseEvent, frozen=True, tag="promoted"):
    step: str
    place: int
    dialect: str | None = None
    """Whose locators `place` counts. None for the chain's own."""


class Postponed(BaseEvent, frozen=True, tag="postponed"):
    """An absence is picked while the element is there, and belongs after the steps that remove it."""

    step: str


Edit = Deleted | Promoted | Postponed
