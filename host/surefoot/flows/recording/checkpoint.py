"""A whole draft as the first line of a journal: a saved flow that was opened, or a draft without a secret."""

import hashlib
from pathlib import Path

from msgspec import Struct, field

from surefoot.flows.file import flow_text, parse_flow
from surefoot.flows.flow import Flow
from surefoot.flows.recording.draft import Entry, RecordingDraft, Tab
from surefoot.flows.recording.events import BaseEvent, Kept, OnElement, Pressed, Secret
from surefoot.flows.recording.variables import names_in
from surefoot.flows.steps import Variable, targets_of

_SAVED_STEP = "saved-"


class Source(Struct, frozen=True):
    """The saved flow that a draft came from."""

    name: str
    """Its file's."""
    title: str
    """Its `Flow.name`, which a person may have written otherwise."""
    digest: str


class Checkpoint(BaseEvent, frozen=True, tag="checkpoint"):
    flow: str
    began: tuple[Kept | Pressed, ...]
    """For each step, what stands for the event that began it, which may have held a part of a secret."""
    source: Source | None = None
    is_changed: bool = False
    seen: frozenset[str] = frozenset()
    tabs: dict[int, Tab] = field(default_factory=dict)
    variables: tuple[tuple[tuple[Secret, str], str], ...] = ()

    def draft(self) -> RecordingDraft:
        flow = parse_flow(self.flow, Path("The journal"))
        draft = RecordingDraft(
            base_url=flow.base_url,
            entries=[Entry(step, event) for step, event in zip(flow.steps, self.began, strict=True)],
            seen={*self.seen},
            tabs=self.tabs,
            variables={key: Variable(variable=name, secret=True) for key, name in self.variables},
            defaults=flow.variables,
            setup=flow.setup,
            viewport=flow.viewport,
        )
        draft.reserved_names = names_in(draft)
        for step, event in zip(flow.steps, self.began, strict=True):
            if isinstance(event, Pressed) and (targets := targets_of(step)):
                draft.targets[event.ref] = targets[0]  # Further typing comes without its element.
        return draft


def digest_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def is_saved_step(entry: Entry) -> bool:
    return entry.event.id.startswith(_SAVED_STEP)


def of_file(name: str, text: str, flow: Flow) -> Checkpoint:
    began = tuple(Kept(id=f"{_SAVED_STEP}{place}") for place in range(len(flow.steps)))
    return Checkpoint(text, began, Source(name, flow.name, digest_of(text)), id="opened")


def of_draft(draft: RecordingDraft, source: Source | None) -> Checkpoint:
    return Checkpoint(
        id="begun anew",
        flow=flow_text(draft.flow("")).encode(errors="backslashreplace").decode(),
        began=tuple(_stand_in(each.event) for each in draft.entries),
        source=source,
        is_changed=True,
        seen=frozenset(draft.seen),
        tabs=draft.tabs,
        variables=tuple((key, each.variable) for key, each in draft.variables.items()),
    )


def _stand_in(event: BaseEvent) -> Kept | Pressed:
    if isinstance(event, OnElement):
        return Pressed(id=event.id, at=event.at, tab=event.tab, ref=event.ref)
    return Kept(id=event.id, at=event.at, tab=event.tab)
