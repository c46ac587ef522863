"""Expands a trace's snapshots, which refer back to the unchanged nodes of earlier ones."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, Literal

from msgspec import Struct

from surefoot.model.snapshot import Document, Node, Position, Snapshot
from surefoot.traces.events import FrameSnapshot, member_of

Phase = Literal["before", "action", "after"]
MOST_NODES = 500_000
VALUE = "__playwright_value_"
_TARGET = "__playwright_target__"
_OLD_PHASES = {"input": "action"}


class _Expanded(Struct, frozen=True, gc=False):
    node: Node | str
    size: int = 1
    """References could make a small file stand for a page without end."""
    marks: tuple[tuple[str, tuple[int, ...]], ...] = ()
    """The call that each marked element is the target of, and its path. Newer formats name no call."""


class Moment(Struct, frozen=True):
    """A snapshot, and when it was taken."""

    snapshot: Snapshot
    time: float
    page: str
    sheets: dict[str, str]
    """The archive's member for each style sheet that a script had changed."""


class Snapshots:
    def __init__(self) -> None:
        self._by_frame: defaultdict[str, list[tuple[Document, list[_Expanded], dict[str, str]]]]
        self._by_frame = defaultdict(list)
        self._by_call: defaultdict[tuple[str, str], list[tuple[FrameSnapshot, int]]] = defaultdict(list)
        self._marks: dict[tuple[str, int], tuple[tuple[str, tuple[int, ...]], ...]] = {}
        self.first_viewport = ""
        self.texts: dict[str, float] = {}
        """Every text and attribute value but those of fields, and when it was first seen."""
        self.fields: dict[str, dict[str, str]] = {}
        """By each value that a field has held, that field's attributes."""

    def __bool__(self) -> bool:
        return bool(self._by_call)

    def add(self, frame: FrameSnapshot) -> None:
        """Raises ValueError, TypeError or LookupError for one that is damaged."""
        earlier = self._by_frame[frame.frame_id]
        own: list[_Expanded] = []

        def expanded(raw: Any) -> _Expanded:
            if isinstance(raw, str):
                self.texts.setdefault(raw, frame.timestamp)
                own.append(_Expanded(raw))
            elif isinstance(raw[0], list):
                back, place = map(int, raw[0])
                return earlier[-back][1][place]
            else:
                children = [expanded(each) for each in raw[2:]]
                own.append(self._element(raw[0], dict(raw[1]) if raw[1:] else {}, children, frame.timestamp))
            return own[-1]

        root = expanded(frame.html)
        if not isinstance(root.node, Node):
            raise ValueError("a snapshot has no root element")
        sheets = {
            each.url: earlier[-each.ref][2].get(each.url, "") if each.ref else member_of(each)
            for each in frame.resource_overrides
        }
        if frame.is_main_frame and not self.first_viewport:
            self.first_viewport = f"{frame.viewport.width:.0f}x{frame.viewport.height:.0f}"
        phase = frame.phase or frame.snapshot_name.partition("@")[0]
        self._by_call[frame.call_id, _OLD_PHASES.get(phase, phase)].append((frame, len(earlier)))
        self._marks[frame.frame_id, len(earlier)] = root.marks
        earlier.append((Document(frame.frame_url, frame.doctype or "", root.node), own, sheets))
        frame.html = None

    def _element(
        self, tag: str, attributes: dict[str, str], children: list[_Expanded], time: float
    ) -> _Expanded:
        marks: list[tuple[str, tuple[int, ...]]]
        marks = [(attributes.pop(_TARGET), ())] if _TARGET in attributes else []
        marks += [(call, (at, *path)) for at, each in enumerate(children) for call, path in each.marks]
        if not isinstance(tag, str):
            raise TypeError("an element has no name")
        if (size := 1 + sum(each.size for each in children)) > MOST_NODES:
            raise ValueError(f"a snapshot has more than {MOST_NODES:,} nodes")
        for name, value in attributes.items():
            if not isinstance(value, str):
                raise TypeError(f"the attribute {name} is not text")
            if name == VALUE:
                self.fields.setdefault(value, attributes)
            else:
                self.texts.setdefault(value, time)
        return _Expanded(Node(tag, attributes, tuple(each.node for each in children)), size, tuple(marks))

    def of(self, call: str, phase: Phase) -> Moment | None:
        frames = self._by_call.get((call, phase), [])
        if not (top := next((frame for frame, _ in frames if frame.is_main_frame), None)):
            return None
        documents: dict[str, Document] = {}
        sheets: dict[str, str] = {}
        for frame, place in frames:
            documents[frame.frame_id], _, changed = self._by_frame[frame.frame_id][place]
            sheets |= changed
        targets = [
            Position(frame.frame_id, path)
            for frame, place in frames
            for marked, path in self._marks[frame.frame_id, place]
            if marked in (call, "")
        ]
        viewport = (round(top.viewport.width), round(top.viewport.height))
        target = targets[0] if len(targets) == 1 else None
        return Moment(Snapshot(documents, top.frame_id, viewport, target), top.timestamp, top.page_id, sheets)


def stood_there(later: Snapshot, earlier: Snapshot) -> bool:
    """Whether the target of `later` was in the same place, with the same text and markup around it."""
    if not (target := later.target) or not (before := earlier.documents.get(target.frame)):
        return False
    now = later.documents[target.frame]
    one: Node | str = now.root
    other: Node | str = before.root
    for place in target.path:
        if isinstance(one, str) or isinstance(other, str) or place >= len(other.children):
            return False
        one, other = one.children[place], other.children[place]
        if _markup(one) != _markup(other):
            return False
    return now.url == before.url and [*_texts(one)] == [*_texts(other)]


def _markup(node: Node | str) -> object:
    """Filling a form enables its button and changes its fields' state, but leaves them the same elements."""
    if isinstance(node, str):
        return node
    changing = ("__playwright_", "disabled", "aria-disabled")
    return node.tag, {name: each for name, each in node.attributes.items() if not name.startswith(changing)}


def _texts(node: Node | str) -> Iterator[str]:
    if isinstance(node, str):
        yield node
    else:
        for child in node.children:
            yield from _texts(child)
