"""The lines of a trace's files, in formats 7 to 10. Playwright does not document them."""

import re
from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import Struct, field

from surefoot.errors import InputError
from surefoot.traces.archive import Archive

OLDEST_FORMAT, NEWEST_FORMAT = 7, 10
_RELEASES = "Playwright 1.45 to 1.66"
_ESCAPE = re.compile(rb"\\ud[89ab]..\\ud[c-f]..|(\\ud[89a-f]..)|\\.")


class _Fields(Struct, rename="camel", gc=False):
    pass


class _Event(_Fields, tag_field="type"):
    pass


class Context(_Event, tag="context-options"):
    browser_name: str = ""
    title: str = ""
    wall_time: float = 0
    test_id_attribute_name: str = ""


class StackFrame(_Fields):
    file: str
    line: int = 0
    column: int = 0
    function: str = ""


class Before(_Event, tag="before"):
    call_id: str
    start_time: float = 0
    method: str = ""
    params: dict[str, Any] = {}
    step_id: str = ""
    """The runner's name for the call, before format 10."""
    stack: list[StackFrame] = []


class Fault(_Fields):
    message: str = ""


class After(_Event, tag="after"):
    call_id: str
    error: Fault | None = None


class Log(_Event, tag="log"):
    call_id: str
    message: str


class TestError(_Event, tag="error"):
    message: str
    stack: list[StackFrame] = []


class Viewport(_Fields):
    width: float
    height: float


class Override(_Fields):
    """A style sheet that a script has changed."""

    url: str
    file: str = ""
    sha1: str = ""
    ref: int = 0
    """How many snapshots back it is named."""


class FrameSnapshot(_Fields, kw_only=True):
    call_id: str = ""
    phase: str = ""
    snapshot_name: str = ""
    """Before format 9, the phase and the call, as in `input@call@13`."""
    page_id: str = ""
    frame_id: str
    frame_url: str
    doctype: str | None = None
    html: Any
    viewport: Viewport
    timestamp: float = 0
    resource_overrides: list[Override] = []
    is_main_frame: bool = False


class SnapshotEvent(_Event, tag="frame-snapshot"):
    snapshot: FrameSnapshot


class Pair(_Fields):
    name: str
    value: str = ""


class Request(_Fields):
    url: str
    method: str = "GET"
    cookies: list[Pair] = []
    headers: list[Pair] = []


class Content(_Fields):
    mime_type: str = ""
    file: str = field(default="", name="_file")
    sha1: str = field(default="", name="_sha1")


class Response(_Fields):
    status: int = -1
    cookies: list[Pair] = []
    content: Content = field(default_factory=Content)
    redirect_url: str = field(default="", name="redirectURL")


class Exchange(_Fields):
    request: Request
    response: Response
    time: float = 0
    """How many milliseconds it took."""
    start: float = field(default=0, name="_monotonicTime")
    frame: str = field(default="", name="_frameref")


class ExchangeEvent(_Event, tag="resource-snapshot"):
    snapshot: Exchange


class _Stacks(_Fields):
    files: list[str]
    stacks: list[tuple[int | str, list[tuple[int, int, int, str]]]]


class _Head(Struct):
    type: str
    version: int | None = None


Event = Context | Before | After | Log | TestError | SnapshotEvent | ExchangeEvent
_TYPES = {each.__struct_config__.tag for each in Event.__args__}
_decode_head, _decode_event = msgspec.json.Decoder(_Head).decode, msgspec.json.Decoder(Event).decode


def events_in(archive: Archive, name: str) -> Iterator[Event]:
    for number, line in enumerate(filter(bytes.strip, archive.read(name).splitlines())):
        head = _decode_head(line := _without_half_characters(line))
        if head.type == "context-options" or (number == 0 and name.endswith(".trace")):
            _check_format(archive, head.version)
        if head.type in _TYPES:
            yield _decode_event(line)


def stacks_in(archive: Archive, name: str) -> dict[str, list[StackFrame]]:
    """By the id of the call."""
    if not (text := archive.read(name)):
        return {}
    found = msgspec.json.decode(text, type=_Stacks)
    return {
        call if isinstance(call, str) else f"call@{call}": [
            StackFrame(file=found.files[file], line=line, column=column, function=function)
            for file, line, column, function in frames
        ]
        for call, frames in found.stacks
    }


def member_of(named: Content | Override) -> str:
    return named.file or (named.sha1 and f"resources/{named.sha1}")


def _without_half_characters(line: bytes) -> bytes:
    """A page that cuts a text short may split an emoji, and the decoder refuses the half."""
    return _ESCAPE.sub(lambda found: rb"\ufffd" if found[1] else found[0], line) if rb"\ud" in line else line


def _check_format(archive: Archive, version: int | None) -> None:
    if version is None or not OLDEST_FORMAT <= version <= NEWEST_FORMAT:
        older = "Surefoot" if (version or 0) > NEWEST_FORMAT else "Playwright"
        raise InputError(
            f"{archive.path} has trace format version {version or 'unknown'}, and this Surefoot reads "
            f"{OLDEST_FORMAT} to {NEWEST_FORMAT} ({_RELEASES}). Upgrade {older}."
        )
