"""Applies edits to a draft."""

from surefoot.chains.listing import with_first
from surefoot.dialects import DIALECTS
from surefoot.flows.recording import edits
from surefoot.flows.recording.draft import Entry, RecordingDraft
from surefoot.flows.steps import Target


def apply(draft: RecordingDraft, event: edits.Edit) -> None:
    if event.id in draft.seen:
        return
    draft.seen.add(event.id)
    match event:
        case edits.Deleted():
            draft.entries = [each for each in draft.entries if each.event.id != event.step]
        case edits.Postponed():
            draft.entries.sort(key=lambda each: each.event.id == event.step)
        case edits.Promoted():
            draft.entries = [
                _promoted(each, event) if each.event.id == event.step else each for each in draft.entries
            ]


def _promoted(entry: Entry, event: edits.Promoted) -> Entry:
    target: Target | None = getattr(entry.step, "target", None)
    if not (target and target.chain and event.dialect in (None, *DIALECTS)):
        return entry
    choices = target.chain.for_dialect(event.dialect) if event.dialect else target.chain.locators
    if not 0 <= event.place < len(choices):
        return entry
    promoted = Target(chain=with_first(target.chain, choices[event.place]), approach=target.approach)
    return Entry(entry.step.model_copy(update={"target": promoted}), entry.event)
