"""A whole draft as the first line of a journal: a saved flow that was opened, or a draft without a secret."""

import hashlib
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from surefoot.flows.file import flow_text, parse_flow
from surefoot.flows.flow import Flow
from surefoot.flows.recording.draft import Entry, RecordingDraft, Tab
from surefoot.flows.recording.events import BaseEvent, Kept, KeyDown, OnElement, Pressed, Secret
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


class _Origin(Struct, frozen=True, array_like=True):
    """An `Entry` without its step."""

    event: Kept | Pressed | KeyDown
    """Stands for the one that began the step, which may have held a part of a secret."""
    action: str = ""


class Checkpoint(BaseEvent, frozen=True, tag="checkpoint"):
    flow: str
    origins: tuple[_Origin, ...]
    source: Source | None = None
    is_changed: bool = False
    seen: frozenset[str] = frozenset()
    tabs: tuple[tuple[int, Tab], ...] = ()
    variables: tuple[tuple[tuple[Secret, str], Variable], ...] = ()

    def draft(self) -> RecordingDraft:
        flow = parse_flow(self.flow, Path("The journal"))
        steps = zip(flow.steps, self.origins, strict=True)
        draft = RecordingDraft(
            base_url=flow.base_url,
            entries=[Entry(step, each.event, each.action) for step, each in steps],
            seen={*self.seen},
            tabs=dict(self.tabs),
            variables=dict(self.variables),
            defaults=flow.variables,
            setup=flow.setup,
            viewport=flow.viewport,
        )
        draft.reserved_names = names_in(draft)
        for entry in draft.entries:
            if isinstance(entry.event, OnElement) and (targets := targets_of(entry.step)):
                draft.targets[entry.event.ref] = targets[0]  # Further typing comes without its element.
        return draft


def digest_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def is_saved_step(entry: Entry) -> bool:
    return entry.event.id.startswith(_SAVED_STEP)


def of_file(name: str, text: str, flow: Flow) -> Checkpoint:
    origins = tuple(_Origin(Kept(id=f"{_SAVED_STEP}{place}")) for place in range(len(flow.steps)))
    return Checkpoint(text, origins, Source(name, flow.name, digest_of(text)), id="opened")


def of_draft(draft: RecordingDraft, source: Source | None) -> Checkpoint:
    return Checkpoint(
        id="begun anew",
        flow=flow_text(draft.flow("")).encode(errors="backslashreplace").decode(),
        origins=tuple(_Origin(_stand_in(each.event), each.action) for each in draft.entries),
        source=source,
        is_changed=True,
        seen=frozenset(draft.seen),
        tabs=tuple(draft.tabs.items()),
        variables=tuple(draft.variables.items()),
    )


def _stand_in(event: BaseEvent) -> Kept | Pressed | KeyDown:
    if isinstance(event, Pressed | KeyDown):
        return replace(event, chain=None, control="")
    if isinstance(event, OnElement):
        return Pressed(id=event.id, at=event.at, tab=event.tab, ref=event.ref)
    return Kept(id=event.id, at=event.at, tab=event.tab)
