"""What each edit makes of a draft. The draft that was there stays as it was, for undoing."""

import math
from typing import assert_never

from msgspec.structs import replace

from surefoot.chains.listing import with_first
from surefoot.dialects import DIALECTS
from surefoot.errors import InputError
from surefoot.flows import steps
from surefoot.flows.recording import edits
from surefoot.flows.recording.draft import Entry, RecordingDraft
from surefoot.flows.recording.events import Kept
from surefoot.flows.recording.slots import slot_at, with_slot
from surefoot.flows.recording.variables import made_plain, names_in, renamed
from surefoot.flows.steps import Effect, Spot, Step, Target
from surefoot.model.fingerprint import Description

_CHANGED_MEANWHILE = "The step has changed meanwhile. Close it, and open it again."
_SPOTS = {"target": "spot", "to": "to_spot"}
_SAME_SIZE_PIXELS = 2


def edited(draft: RecordingDraft, edit: edits.Change) -> RecordingDraft:
    """Raises InputError for a value or name that cannot be used."""
    match edit:
        case edits.SetupChosen():
            return replace(draft, setup=edit.setup)
        case edits.MadePlain() | edits.VariableRenamed() if edit.variable not in names_in(draft):
            raise InputError(_CHANGED_MEANWHILE)
        case edits.MadePlain():
            return made_plain(draft, edit.variable, edit.text)
        case edits.VariableRenamed():
            return renamed(draft, edit.variable, edit.to)
    entries = [*draft.entries]
    place = next((place for place, each in enumerate(entries) if each.event.id == edit.step), None)
    if place is None:
        return draft
    entry = entries.pop(place)
    match edit:
        case edits.Deleted():
            pass
        case edits.Postponed():
            entries.append(entry)
        case edits.Moved():
            entries.insert(min(max(place + edit.by, 0), len(entries)), entry)
        case edits.Promoted():
            entries.insert(place, replace(entry, step=_promoted(entry.step, edit)))
        case edits.Changed():
            entries.insert(place, _by_hand(entry, _changed(entry.step, edit)))
        case edits.EffectDropped():
            entries.insert(place, _by_hand(entry, _with_fields(entry.step, effect=None)))
        case edits.Repicked():
            entries.insert(place, _repicked(entry, edit))
        case _:
            assert_never(edit)
    return replace(draft, entries=entries)


def _by_hand(entry: Entry, step: Step) -> Entry:
    """What the page reports later of the recorded action no longer describes this step."""
    return entry if step == entry.step else Entry(step, entry.event)


def _with_fields(step: Step, **fields: object) -> Step:
    """Those that its kind has."""
    return step.model_copy(update={name: value for name, value in fields.items() if hasattr(step, name)})


def _changed(step: Step, edit: edits.Changed) -> Step:
    if edit.was not in (None, slot_at(step, edit.slot).value):
        raise InputError(_CHANGED_MEANWHILE)
    return with_slot(step, edit.slot, edit.value)


def _promoted(step: Step, edit: edits.Promoted) -> Step:
    target: Target | None = getattr(step, "target", None)
    if not (target and target.chain and edit.dialect in (None, *DIALECTS)):
        return step
    choices = target.chain.for_dialect(edit.dialect) if edit.dialect else target.chain.locators
    if not 0 <= edit.place < len(choices):
        return step
    chain = with_first(target.chain, choices[edit.place])
    return _with_fields(step, target=target.model_copy(update={"chain": chain}))


def _repicked(entry: Entry, edit: edits.Repicked) -> Entry:
    old: Target | None = getattr(entry.step, edit.part, None)
    if old is None:
        raise InputError("This step has no element to pick.")
    if not (edit.chain and edit.chain.locators):
        raise InputError("No locator finds that element, so the step keeps its own. Pick another.")
    element = edit.chain.fingerprint.element
    effect: Effect | None = getattr(entry.step, "effect", None)
    spot: Spot | None = getattr(entry.step, _SPOTS[edit.part], None)
    fields = {
        edit.part: steps.Target(chain=edit.chain),
        _SPOTS[edit.part]: spot if spot and _spot_holds(spot, effect, element) else None,
        "effect": effect and _effect_on(element, effect, old),
        "control": "",
    }
    # Or more typing into the old element would be folded into this step.
    began = Kept(id=entry.event.id, at=entry.event.at, tab=entry.event.tab)
    return Entry(_with_fields(entry.step, **fields), began)


def _spot_holds(spot: Spot, effect: Effect | None, element: Description) -> bool:
    """On a canvas or a slider the spot is the action. On an element of another size it means nothing."""
    if element.tag == "canvas" or (effect and effect.shows == "value"):
        return True
    return spot.size is not None and math.dist(spot.size, element.box[2:]) <= _SAME_SIZE_PIXELS


def _effect_on(element: Description, effect: Effect, old: Target) -> Effect:
    """A list that showed the old option must show the new one. With no effect, a wrong pick would pass."""
    if effect.shows == "choice" and old.chain and effect.text == _caption(old.chain.fingerprint.element):
        return effect.model_copy(update={"text": _caption(element) or effect.text})
    return effect


def _caption(element: Description) -> str:
    return element.text or element.name
