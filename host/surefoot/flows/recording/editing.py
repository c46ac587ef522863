"""What each edit makes of a draft. The draft that was there stays as it was, for undoing."""

from typing import assert_never

from msgspec.structs import replace

from surefoot.chains.listing import with_first
from surefoot.dialects import DIALECTS
from surefoot.flows import steps
from surefoot.flows.recording import edits
from surefoot.flows.recording.draft import Entry, RecordingDraft
from surefoot.flows.recording.events import Kept
from surefoot.flows.recording.slots import with_slot
from surefoot.flows.recording.variables import made_plain, renamed
from surefoot.flows.steps import Step, Target

# These described the old element.
_RESET_BY_A_PICK: dict[str, dict[str, object]] = {
    "target": {"spot": None, "control": ""},
    "to": {"to_spot": None},
}


def edited(draft: RecordingDraft, edit: edits.Change) -> RecordingDraft:
    """Raises InputError for a value or name that cannot be used."""
    match edit:
        case edits.SetupChosen():
            return replace(draft, setup=edit.setup)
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
            entries.insert(place, _by_hand(entry, with_slot(entry.step, edit.slot, edit.value)))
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
    if not (edit.chain and edit.chain.locators and getattr(entry.step, edit.part, None)):
        return entry
    fields = {edit.part: steps.Target(chain=edit.chain), **_RESET_BY_A_PICK[edit.part]}
    # Or more typing into the old element would be folded into this step.
    began = Kept(id=entry.event.id, at=entry.event.at, tab=entry.event.tab)
    return Entry(_with_fields(entry.step, **fields), began)
