"""The steps of a flow. A new kind is a class here, named in `Step`; mypy then lists what else to touch."""

from typing import Annotated, Any, Literal, Self, TypeVar, get_args

import msgspec
from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    GetPydanticSchema,
    PositiveFloat,
    WithJsonSchema,
    model_validator,
)
from pydantic_core import core_schema

from surefoot.chains.chain import Chain
from surefoot.flows.limits import TOO_DEEP, check_size
from surefoot.model.locator import Approach, Locator

Shape = TypeVar("Shape", Chain, Locator)

LARGEST_VIEWPORT = 10_000
MOST_POINTS = 1000


def _via_msgspec(shape: type[Shape]) -> GetPydanticSchema:
    def validate(value: object) -> Shape:
        try:
            struct = value if isinstance(value, shape) else msgspec.convert(value, shape)
        except RecursionError:
            raise ValueError(TOO_DEEP) from None
        check_size(struct)
        return struct

    serialize = core_schema.plain_serializer_function_ser_schema(msgspec.to_builtins)
    return GetPydanticSchema(
        lambda *_: core_schema.no_info_plain_validator_function(validate, serialization=serialize)
    )


def _defined_elsewhere(name: str) -> WithJsonSchema:
    """`schema.py` puts msgspec's own definition in its place."""
    return WithJsonSchema({"surefoot-struct": name})


class Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Target(Part):
    """The element of a step."""

    words: str | None = Field(
        default=None,
        pattern=r"\S",
        description="The element in plain words. Alone, the first passing replay pins them to a chain.",
    )
    chain: Annotated[Chain, _via_msgspec(Chain), _defined_elsewhere("Chain")] | None = None
    locators: tuple[Annotated[Locator, _via_msgspec(Locator), _defined_elsewhere("Locator")], ...] = Field(
        default=(),
        description="Alternatives with no fingerprint, as imported. Beside a chain, what a check claims.",
    )
    approach: Approach | None = Field(default=None, description="How the pointer came to it when recorded.")

    @property
    def unpinned_words(self) -> str | None:
        """Its words, if they are all that it has."""
        return None if self.chain or self.locators else self.words

    @model_validator(mode="after")
    def _names_an_element(self) -> Self:
        if not (self.locators or (self.chain and self.chain.locators) or self.unpinned_words):
            raise ValueError("it needs a chain or locators, or words")
        return self


class Variable(Part):
    """Text that replay takes from --var or the environment."""

    variable: str = Field(pattern=r"^[A-Za-z_][A-Za-z0-9_]*$")
    secret: bool = Field(default=False, description="Its value must never be shown or stored.")


Value = str | Variable | tuple[str | Variable, ...]
"""Text, a variable, or several of them joined. A string is never searched for placeholders."""

Modifier = Literal["Alt", "Control", "Meta", "Shift"]
MODIFIERS: dict[str, Modifier] = {name: name for name in get_args(Modifier)}
OptionKey = Literal["label", "value", "index"]
Shown = Literal["value", "tick", "choice"]


class Spot(Part):
    """A point of an element, in pixels from the top left corner of its border."""

    x: float
    y: float
    size: tuple[PositiveFloat, PositiveFloat] | None = Field(
        default=None, description="The element's width and height then. With them, the spot scales."
    )


class Viewport(Part):
    width: int = Field(ge=1, le=LARGEST_VIEWPORT)
    height: int = Field(ge=1, le=LARGEST_VIEWPORT)


class Effect(Part):
    """What the step's control showed afterwards. Replay fails where it ends otherwise."""

    shows: Shown = Field(description="A field's or slider's value, a tick, or what is chosen in a list.")
    text: str | None = Field(
        default=None, description='A tick is "true", "false" or "mixed". Left out, it is what the step set.'
    )
    in_opener: bool = Field(
        default=False, description="The field that opened the step's list or calendar shows it."
    )


class _Step(Part):
    kind: Any
    tab: int = Field(default=0, ge=0, description="0 is the first tab; others count in the order of opening.")
    suggest_only: bool = Field(
        default=False, description="Its element is never healed: what would have been is only suggested."
    )


class WithEffect(_Step):
    effect: Effect | None = None
    control: str = Field(default="", description="The name of the control that it works, for its wording.")


class Navigate(_Step):
    kind: Literal["navigate"] = "navigate"
    url: Value = Field(description="Relative to the flow's base_url, unless it is absolute.")


class GoThroughHistory(_Step):
    kind: Literal["history"] = "history"
    move: Literal["back", "forward", "reload"]


class OpenTab(_Step):
    """The user opens an empty tab, which gets the number in `tab`. Tabs that a page opens need no step."""

    kind: Literal["open_tab"] = "open_tab"


class CloseTab(_Step):
    kind: Literal["close_tab"] = "close_tab"


class Resize(_Step):
    """Changes the viewport, for all tabs."""

    kind: Literal["resize"] = "resize"
    viewport: Viewport


class Scroll(_Step):
    """Scrolls to a position, or as far towards it as the content goes once it has stopped growing."""

    kind: Literal["scroll"] = "scroll"
    target: Target | None = Field(default=None, description="What scrolls. Without one, the top page.")
    x: float = 0
    y: float = 0


class Click(WithEffect):
    kind: Literal["click"] = "click"
    target: Target
    button: Literal["left", "middle", "right"] = "left"
    count: Literal[1, 2] = 1
    modifiers: tuple[Modifier, ...] = ()
    spot: Spot | None = None


class Hover(_Step):
    kind: Literal["hover"] = "hover"
    target: Target


class Fill(WithEffect):
    """Replaces the text of an input, a text area or editable content."""

    kind: Literal["fill"] = "fill"
    target: Target
    value: Value
    append: bool = Field(default=False, description="Types after the text that is there.")
    by_keys: bool = Field(default=False, description="The page handles each key, so exports must type too.")


class Press(WithEffect):
    kind: Literal["press"] = "press"
    key: str = Field(min_length=1, description='As KeyboardEvent.key names it: "Enter", "ArrowDown", "a".')
    modifiers: tuple[Modifier, ...] = ()
    target: Target | None = Field(default=None, description="Without one, whatever has the focus.")


class Select(WithEffect):
    kind: Literal["select"] = "select"
    target: Target
    options: tuple[Value, ...]
    by: OptionKey = "label"


class Check(_Step):
    kind: Literal["check"] = "check"
    target: Target
    checked: bool = True


class Drag(_Step):
    kind: Literal["drag"] = "drag"
    target: Target
    to: Target
    spot: Spot | None = None
    to_spot: Spot | None = Field(default=None, description="On `to`, where it stood before the drag.")


class DragBy(WithEffect):
    """A drag that ends on no other element: of a slider, on a canvas, or of a splitter."""

    kind: Literal["drag_by"] = "drag_by"
    target: Target
    spot: Spot | None = None
    path: tuple[tuple[float, float], ...] = Field(
        min_length=1, max_length=MOST_POINTS, description="Pixels from the press. The last is the release."
    )


class Upload(_Step):
    kind: Literal["upload"] = "upload"
    target: Target
    files: tuple[Value, ...] = Field(min_length=1, description="Relative to the flow file's folder.")


class AnswerDialog(_Step):
    """Answers the alert, confirm or prompt that the step before it opened."""

    kind: Literal["dialog"] = "dialog"
    accept: bool = True
    text: Value | None = Field(default=None, description="What to type into a prompt.")
    message: Value = Field(default="", description="What the dialog must say, if that is checked.")


class ExpectVisible(_Step):
    kind: Literal["expect_visible"] = "expect_visible"
    target: Target


class ExpectAbsent(_Step):
    """The element is gone or hidden."""

    kind: Literal["expect_absent"] = "expect_absent"
    target: Target


class ExpectText(_Step):
    """Compares the whole visible text, with white space folded."""

    kind: Literal["expect_text"] = "expect_text"
    target: Target
    text: Value


class ExpectValue(_Step):
    kind: Literal["expect_value"] = "expect_value"
    target: Target
    value: Value


class ExpectChecked(_Step):
    kind: Literal["expect_checked"] = "expect_checked"
    target: Target
    checked: bool = True


class ExpectSelected(_Step):
    """The option is among those chosen in a <select>, or is not."""

    kind: Literal["expect_selected"] = "expect_selected"
    target: Target
    option: Value
    by: OptionKey = "label"
    selected: bool = True


class ExpectUrl(_Step):
    kind: Literal["expect_url"] = "expect_url"
    url: Value = Field(description="Relative to the flow's base_url, unless it is absolute.")
    ignore_query: bool = Field(default=False, description="Leave queries out. A route after # still counts.")


class Unsupported(_Step):
    """An imported step that Surefoot cannot perform. Replay fails here until it is replaced or deleted."""

    kind: Literal["unsupported"] = "unsupported"
    original: str
    reason: str


Step = Annotated[
    Navigate
    | GoThroughHistory
    | OpenTab
    | CloseTab
    | Resize
    | Scroll
    | Click
    | Hover
    | Fill
    | Press
    | Select
    | Check
    | Drag
    | DragBy
    | Upload
    | AnswerDialog
    | ExpectVisible
    | ExpectAbsent
    | ExpectText
    | ExpectValue
    | ExpectChecked
    | ExpectSelected
    | ExpectUrl
    | Unsupported,
    Field(discriminator="kind"),
]


def targets_of(step: Step) -> list[Target]:
    return [value for _, value in step if isinstance(value, Target)]


def is_check(step: Step) -> bool:
    return step.kind.startswith("expect_")


def is_unpinned(step: Step) -> bool:
    return any(each.unpinned_words for each in targets_of(step))
