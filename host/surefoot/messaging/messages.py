"""What the extension and the host say to each other."""

from typing import Annotated, Literal

from msgspec import Meta, Raw, Struct

from surefoot.model.facts import Capture
from surefoot.model.locator import Locator

PROTOCOL = 1

ErrorCode = Literal["bad_message", "wrong_protocol", "bad_input", "page", "too_large", "internal"]


class Numbered(Struct, frozen=True, tag_field="type"):
    """Each side numbers what it asks, and the answer carries that number."""

    id: int


# From the extension


class Hello(Numbered, frozen=True, tag="hello"):
    protocol: int
    profile: Annotated[str, Meta(pattern=r"\A[0-9a-z-]{0,64}\Z")] = ""
    """Tells apart the browsers that share Surefoot's folder."""


class GetPageSettings(Numbered, frozen=True, tag="page_settings"):
    pass


class StorePick(Numbered, frozen=True, tag="picked"):
    capture: Capture


class GetView(Numbered, frozen=True, tag="view"):
    pass


class ChooseDialect(Numbered, frozen=True, tag="choose_dialect"):
    dialect: str


class TabRequest(Numbered, frozen=True):
    """A request whose handler calls back into a page, and so cannot run on the reader's thread."""

    tab: int


class Highlight(TabRequest, frozen=True, tag="highlight"):
    locator: Locator


class TrySelector(TabRequest, frozen=True, tag="try_selector"):
    selector: str


class CheckPick(TabRequest, frozen=True, tag="check"):
    dialect: str | None = None
    """Whose rows to check; the chosen one if left out."""


class StartSearch(TabRequest, frozen=True, tag="search"):
    words: str


class GetSearch(Numbered, frozen=True, tag="search_view"):
    pass


class ClearSearch(Numbered, frozen=True, tag="clear_search"):
    pass


class OpenMatch(TabRequest, frozen=True, tag="open_match"):
    ref: int


class Record(Numbered, frozen=True, tag="record"):
    recording: str
    event: Raw
    """An `Event` or `Edit` of `flows.recording`, whose modules would delay the first reply."""


class GetSteps(Numbered, frozen=True, tag="steps"):
    recording: str
    start: Annotated[int, Meta(ge=0)] = 0


class GetChoices(Numbered, frozen=True, tag="choices"):
    recording: str
    step: str


class GetStepForm(Numbered, frozen=True, tag="step_form"):
    recording: str
    step: str


class OpenFlow(Numbered, frozen=True, tag="open_flow"):
    recording: str
    """A new id, under which the flow is edited like a recording."""
    name: str


class DiscardRecording(Numbered, frozen=True, tag="discard"):
    recording: str


class FinishRecording(Numbered, frozen=True, tag="finish"):
    recording: str


class GetFlows(Numbered, frozen=True, tag="flows"):
    pass


class RenameFlow(Numbered, frozen=True, tag="rename"):
    name: str
    to: str


class ExportFlow(Numbered, frozen=True, tag="export"):
    name: str
    format: str
    start: int = 0


class SaveExport(Numbered, frozen=True, tag="save_export"):
    name: str
    format: str
    replace: bool = False


class DeleteFlow(Numbered, frozen=True, tag="delete_flow"):
    name: str


class Return(Numbered, frozen=True, tag="return"):
    """The answer to a `PageCall`."""

    json: str = "null"
    error: str | None = None


RecordingRequest = (
    Record
    | GetSteps
    | GetChoices
    | GetStepForm
    | OpenFlow
    | DiscardRecording
    | FinishRecording
    | GetFlows
    | RenameFlow
    | DeleteFlow
    | ExportFlow
    | SaveExport
)
Request = (
    GetPageSettings
    | StorePick
    | GetView
    | ChooseDialect
    | Highlight
    | TrySelector
    | CheckPick
    | StartSearch
    | GetSearch
    | ClearSearch
    | OpenMatch
    | RecordingRequest
)
Incoming = Hello | Request | Return


# From the host


class Result(Numbered, frozen=True, tag="result"):
    result: object
    protocol: int = PROTOCOL


class Error(Struct, frozen=True, tag_field="type", tag="error"):
    id: int | None
    """None when the request's own id could not be read."""
    code: ErrorCode
    message: str
    protocol: int = PROTOCOL


class PageCall(Numbered, frozen=True, tag="call"):
    """Run a method of the page API in one frame of a tab."""

    tab: int
    frame: int
    method: str
    args: tuple[object, ...]
