"""The events of a recording. The same structs cross the wire and fill the journal."""

from typing import Annotated, Literal
from urllib.parse import urlsplit

from msgspec import Meta, Struct

from surefoot.chains.chain import Chain
from surefoot.flows.steps import LARGEST_VIEWPORT, MOST_POINTS, Shown
from surefoot.model.facts import Capture
from surefoot.model.locator import Approach

_NOT_EMPTY = Meta(min_length=1)
_Pixels = Annotated[int, Meta(ge=1, le=LARGEST_VIEWPORT)]

Modifiers = tuple[Literal["Alt", "Control", "Meta", "Shift"], ...]


class Spot(Struct, frozen=True):
    x: float
    y: float
    size: tuple[Annotated[float, Meta(gt=0)], Annotated[float, Meta(gt=0)]]


class Secret(Struct, frozen=True, omit_defaults=True):
    """Stands for text that stayed in the page."""

    label: str
    field: str = ""
    """The name of the form field or URL parameter."""
    mark: int = 0
    """Differs between two secrets of one field. Its key stays in the browser."""


Address = Annotated[tuple[str | Secret, ...], _NOT_EMPTY]


class BaseEvent(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="kind"):
    id: str
    """Unique, so that a repeat is recognised. A step has the id of the event that began it."""
    at: float = 0
    """Milliseconds since 1970."""
    tab: int = 0
    """Chrome's id."""


class OnElement(BaseEvent, frozen=True, kw_only=True):
    ref: int
    """The same number for the same element."""
    capture: Capture | None = None
    """Left out while the user goes on typing into one field."""
    chain: Chain | None = None
    """Takes the capture's place before the event is kept."""
    approach: Approach | None = None
    control: str = ""
    """The name of the field that the element is a part of."""


class Pressed(OnElement, frozen=True, tag="pressed"):
    button: Literal["left", "middle", "right"] = "left"
    modifiers: Modifiers = ()
    spot: Spot | None = None
    opens: bool = False
    """It may do more than place the caret, so it stays when typing follows."""


class Doubled(BaseEvent, frozen=True, tag="doubled"):
    """The last two presses were a double click."""


class Dropped(OnElement, frozen=True, tag="dropped"):
    """The last press was the start of a drag, which ended here."""

    spot: Spot | None = None
    to_spot: Spot | None = None


class Dragged(BaseEvent, frozen=True, tag="dragged"):
    """The last press was the start of a drag that ended on no other element."""

    path: Annotated[tuple[tuple[int, int], ...], Meta(min_length=1, max_length=MOST_POINTS)]
    spot: Spot | None = None


class Scrolled(OnElement, frozen=True, tag="scrolled"):
    x: float
    y: float
    on_page: bool = False


class Resized(BaseEvent, frozen=True, tag="resized"):
    width: _Pixels
    height: _Pixels


class Settled(BaseEvent, frozen=True, tag="settled"):
    """What an action's control shows now. With no `shows`, it is nothing that a replay could compare."""

    action: str
    shows: Shown | None = None
    text: str | None = None
    control: str = ""
    """Its name, if the action was in its list or calendar."""
    in_opener: bool = False


class Typed(OnElement, frozen=True, tag="typed"):
    value: str | Secret
    new_line: bool = False
    appends: bool = False
    by_keys: bool = False


class KeyDown(OnElement, frozen=True, tag="key"):
    key: Annotated[str, _NOT_EMPTY]
    modifiers: Modifiers = ()
    on_page: bool = False
    """No element had the focus."""
    in_list: bool = False
    """A list was open, whose option the key may have taken."""


class Chosen(OnElement, frozen=True, tag="chosen"):
    options: tuple[str | Secret, ...]


class Ticked(OnElement, frozen=True, tag="ticked"):
    checked: bool


class Uploaded(OnElement, frozen=True, tag="uploaded"):
    files: Annotated[tuple[str, ...], _NOT_EMPTY]
    opener: int | None = None
    """The element whose click opened the file chooser."""


class Picked(OnElement, frozen=True, tag="picked"):
    purpose: Literal["hover", "visible", "absent", "text", "value"]
    value: str | Secret = ""


class Leaving(BaseEvent, frozen=True, tag="leaving"):
    """The page itself started a navigation."""


class _AtAddress(BaseEvent, frozen=True):
    url: Address

    def __post_init__(self) -> None:
        if isinstance(self.url[0], str):
            urlsplit(self.url[0])  # Refuses a malformed one before it is in the journal.


class Arrived(_AtAddress, frozen=True, tag="arrived"):
    how: Literal["push", "replace", "reload", "traverse", "unseen"]
    """As the Navigation API says; "unseen" if it happened during a pause."""
    started: float = 0
    referred: bool = False
    opened_by_page: bool = False
    place: int = 0
    """In the tab's history."""
    moved: int = 0
    """How far through that history; 0 if that is not known."""


class Closed(BaseEvent, frozen=True, tag="closed"):
    pass


class UrlExpected(_AtAddress, frozen=True, tag="url_expected"):
    pass


class DialogAnswered(BaseEvent, frozen=True, tag="dialog"):
    accept: bool
    text: str | Secret | None = None


class Lost(BaseEvent, frozen=True, tag="lost"):
    """Stands for an event that the browser had no room for, or that its page could not report."""

    original: str
    was_formatted: bool = False
    """It edited formatted text in a way that no keys repeat."""


class Kept(BaseEvent, frozen=True, tag="kept"):
    """Gives an id to a step that no page event began: it came from a saved flow."""


Action = Pressed | Dropped | Typed | KeyDown | Chosen | Ticked | Uploaded | Picked | Scrolled
Event = (
    Action
    | Doubled
    | Dragged
    | Settled
    | Resized
    | Leaving
    | Arrived
    | Closed
    | UrlExpected
    | DialogAnswered
    | Lost
    | Kept
)
