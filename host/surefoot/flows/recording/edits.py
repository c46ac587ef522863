"""What the user does to the steps in the panel. Edits share the wire and the journal with events."""

from typing import Literal

from surefoot.flows.recording.events import BaseEvent, OnElement


class OnStep(BaseEvent, frozen=True, kw_only=True):
    step: str
    """Its id. An edit of a step that has gone changes nothing."""


class Deleted(OnStep, frozen=True, tag="deleted"):
    pass


class Promoted(OnStep, frozen=True, tag="promoted"):
    place: int
    dialect: str | None = None
    """Whose locators `place` counts. None for the chain's own."""


class Postponed(OnStep, frozen=True, tag="postponed"):
    """An absence is picked while the element is there, and belongs after the steps that remove it."""


class Moved(OnStep, frozen=True, tag="moved"):
    by: int


class Changed(OnStep, frozen=True, tag="changed"):
    slot: str
    value: str | bool
    was: str | None = None
    """The text that the user saw there. A slot's path shifts when a list loses a member."""


class EffectDropped(OnStep, frozen=True, tag="effect_dropped"):
    pass


class Repicked(OnElement, frozen=True, tag="repicked"):
    step: str
    part: Literal["target", "to"] = "target"


class MadeSecret(OnStep, frozen=True, tag="made_secret"):
    """Never in a journal: the journal begins anew, without the text."""

    slot: str


class MadePlain(BaseEvent, frozen=True, tag="made_plain"):
    variable: str
    text: str


class VariableRenamed(BaseEvent, frozen=True, tag="variable_renamed"):
    variable: str
    to: str


class SetupChosen(BaseEvent, frozen=True, tag="setup_chosen"):
    setup: str
    """As in `Flow.setup`."""


class Undone(BaseEvent, frozen=True, tag="undone"):
    pass


class Resumed(BaseEvent, frozen=True, tag="resumed"):
    """The browser's `tab` is recorded from here on, after the steps of a saved flow."""


StepEdit = Deleted | Promoted | Postponed | Moved | Changed | EffectDropped | Repicked
Change = StepEdit | MadePlain | VariableRenamed | SetupChosen
"""The edits that can be undone."""
Edit = Change | MadeSecret | Undone | Resumed
