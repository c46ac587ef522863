"""A draft with its history. It takes the lines of a journal, whether a page or the panel made them."""

from msgspec import Struct
from msgspec.structs import replace

from surefoot.flows.recording import edits
from surefoot.flows.recording.checkpoint import Checkpoint, Source, is_saved_step
from surefoot.flows.recording.draft import Entry, RecordingDraft
from surefoot.flows.recording.editing import edited
from surefoot.flows.recording.events import Arrived, Event
from surefoot.flows.recording.folding import fold
from surefoot.flows.recording.resuming import arrive_first, resume

Line = Event | edits.Edit | Checkpoint


class _Done(Struct, frozen=True):
    """An edit that can be undone."""

    before: RecordingDraft
    after: tuple[Entry, ...]


class Editor:
    def __init__(self) -> None:
        self.draft = RecordingDraft()
        self.source: Source | None = None
        self._began_changed = False
        self._history: list[_Done] = []
        self._resumed: edits.Resumed | None = None
        """Until its tab has said which page it shows."""

    @property
    def can_undo(self) -> bool:
        return bool(self._history or self.step_to_undo)

    @property
    def is_changed(self) -> bool:
        return self._began_changed or self.can_undo

    @property
    def step_to_undo(self) -> Entry | None:
        """The last step that was recorded since the last edit."""
        older = {each.event.id for each in self._history[-1].after} if self._history else set()
        recorded = (each for each in reversed(self.draft.entries) if not is_saved_step(each))
        return next((each for each in recorded if each.event.id not in older), None)

    def take(self, line: Line) -> None:
        """A line that the draft has seen changes nothing."""
        if line.id in self.draft.seen:
            return
        match line:
            case Checkpoint():
                self.draft, self.source, self._began_changed = line.draft(), line.source, line.is_changed
            case edits.Undone():
                self._undo()
            case edits.Resumed():
                resume(self.draft, line)
                self._resumed = line
            case edits.MadeSecret():
                pass
            case Arrived() if self._resumed and line.tab == self._resumed.tab:
                arrive_first(self.draft, self._resumed, line)
                self._resumed = None
            case _ if isinstance(line, edits.Change):
                self._edit(line)
            case _:
                fold(self.draft, line)
        self.draft.seen.add(line.id)

    def _edit(self, edit: edits.Change) -> None:
        before, after = self.draft, edited(self.draft, edit)
        if after != before:
            self._history.append(_Done(before, tuple(after.entries)))
            # Folding changes these in place.
            self.draft = replace(after, entries=[*after.entries], variables={**after.variables})

    def _undo(self) -> None:
        if step := self.step_to_undo:
            self.draft.entries = [each for each in self.draft.entries if each is not step]
        elif self._history:
            done = self._history.pop()
            self.draft = replace(
                self.draft,
                entries=_restored(done, self.draft.entries),
                variables=done.before.variables,
                reserved_names=done.before.reserved_names,
                defaults=done.before.defaults,
                setup=done.before.setup,
            )


def _restored(done: _Done, entries: list[Entry]) -> list[Entry]:
    """A step that the edit left alone keeps what the page has done to it since, such as more typing."""
    after, now = ({each.event.id: each for each in group} for group in (done.after, entries))
    restored = (
        now.get(each.event.id) if after.get(each.event.id) == each else each for each in done.before.entries
    )
    return [each for each in restored if each]
