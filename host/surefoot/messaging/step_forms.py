"""What the panel offers for changing one step."""

from typing import Literal

from msgspec import Struct

from surefoot.flows.recording.slots import Slot, slots_of
from surefoot.flows.steps import Drag, Step, Target, Variable
from surefoot.messaging.step_views import effect_in_words

# JSON takes up to six bytes for a character, and a reply has to fit in 1 MiB.
_MOST_CHARACTERS = 100_000
_MOST_SLOTS = 100


class SlotView(Struct, frozen=True):
    slot: str
    label: str
    kind: Literal["text", "spare", "tick", "variable", "secret"]
    value: str | bool
    """For a variable, its name."""
    can_be_secret: bool


class StepForm(Struct, frozen=True):
    slots: list[SlotView]
    is_cut: bool
    """Some parts are too long to be shown."""
    effect: str
    picks: list[tuple[str, str]]
    """The parts that name an element, each with the caption of its button."""


def step_form(step: Step) -> StepForm:
    slots, shown, room = [*map(_slot_view, slots_of(step))], [], _MOST_CHARACTERS
    for slot in slots[:_MOST_SLOTS]:
        if (length := len(str(slot.value))) <= room:
            shown.append(slot)
            room -= length
    return StepForm(shown, len(shown) < len(slots), effect_in_words(step), _picks(step))


def _slot_view(slot: Slot) -> SlotView:
    path, label, value = slot.path, slot.label, slot.value
    if isinstance(value, Variable):
        return SlotView(
            path, label, "secret" if value.secret else "variable", value.variable, not value.secret
        )
    if isinstance(value, bool):
        return SlotView(path, label, "tick", value, False)
    return SlotView(
        path, label, "spare" if slot.is_spare else "text", value, slot.is_data and bool(value.strip())
    )


def _picks(step: Step) -> list[tuple[str, str]]:
    if isinstance(step, Drag):
        return [("target", "Pick the start"), ("to", "Pick the end")]
    return [("target", "Pick again")] if isinstance(getattr(step, "target", None), Target) else []
