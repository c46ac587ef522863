"""The parts of a step that the user may change, each named by its path: "value", "options.1", "url.2"."""

from collections.abc import Callable, Iterator

from msgspec import Struct
from pydantic import ValidationError

from surefoot.errors import InputError
from surefoot.flows import steps
from surefoot.flows.steps import Step, Value, Variable

Piece = str | Variable

_VALUES = {"url": "Address", "value": "Value", "text": "Text", "option": "Option", "message": "Must say"}
_LISTS = {"options": "Option", "files": "File"}
_TICKS = {"checked": "Ticked", "selected": "Chosen", "accept": "Accept", "ignore_query": "With any query"}
_SHOWN = "effect.text"


class Slot(Struct, frozen=True):
    path: str
    label: str
    value: Piece | bool
    is_data: bool = True
    """It could be a secret, unlike the name of a key."""
    is_spare: bool = False
    """Filling it adds to a list."""


def slots_of(step: Step) -> Iterator[Slot]:
    for field, value in step:
        if field in _VALUES:
            yield from _pieces(field, _VALUES[field], "" if value is None else value)
        elif field in _LISTS:
            for place, each in enumerate(value):
                yield from _pieces(f"{field}.{place}", _LISTS[field], each)
            yield Slot(f"{field}.{len(value)}", _LISTS[field], "", is_spare=True)
        elif field in _TICKS:
            yield Slot(field, _TICKS[field], value, is_data=False)
    if isinstance(step, steps.Press):
        yield Slot("key", "Key", step.key, is_data=False)
    if isinstance(step, steps.Fill) and step.effect and (step.by_keys or step.effect.text):
        yield Slot(_SHOWN, "Shown as, if the page formats it", step.effect.text or "", is_data=False)


def slot_at(step: Step, path: str) -> Slot:
    for slot in slots_of(step):
        if slot.path == path:
            return slot
    raise InputError("The step has no such part. It may have changed meanwhile.")


def with_slot(step: Step, path: str, value: Piece | bool) -> Step:
    """An emptied member of a list is removed."""
    slot = slot_at(step, path)
    if value == slot.value:
        return step
    if isinstance(value, bool) != isinstance(slot.value, bool):
        raise InputError(f"{slot.label} takes {'text' if isinstance(value, bool) else 'true or false'}.")
    if path == _SHOWN:
        return _validated(step, slot, effect={"shows": "value", "text": value or None})
    field, *places = path.split(".")
    new = _replaced(getattr(step, field), [*map(int, places)], value)
    if field in _LISTS and len(places) == 1 and value == "" and isinstance(new, tuple):
        new = new[: int(places[0])] + new[int(places[0]) + 1 :]
    return _without_stale_effect(_validated(step, slot, **{field: new}))


def with_pieces(step: Step, change: Callable[[Piece], tuple[Piece, ...]]) -> Step:
    """Puts what `change` makes of each text and variable in its place."""

    def changed(value: Value) -> Value:
        old = value if isinstance(value, tuple) else (value,)
        new = tuple(piece for each in old for piece in change(each))
        return value if new == old else _joined(new)

    update: dict[str, object] = {}
    for field, value in step:
        if field in _VALUES and value is not None:
            update[field] = changed(value)
        elif field in _LISTS:
            update[field] = tuple(map(changed, value))
    is_same = all(getattr(step, field) == value for field, value in update.items())
    return step if is_same else step.model_copy(update=update)


def variables_in(step: Step) -> list[Variable]:
    return [each.value for each in slots_of(step) if isinstance(each.value, Variable)]


def _pieces(path: str, label: str, value: Value) -> Iterator[Slot]:
    if isinstance(value, tuple):
        yield from (Slot(f"{path}.{place}", label, each) for place, each in enumerate(value))
    else:
        yield Slot(path, label, value)


def _replaced(old: object, places: list[int], new: object) -> object:
    if not (places and isinstance(old, tuple)):
        return new
    place, *deeper = places
    return (*old[:place], _replaced(old[place], deeper, new) if deeper else new, *old[place + 1 :])


def _joined(pieces: tuple[Piece, ...]) -> Value:
    joined: list[Piece] = []
    for piece in pieces:
        if joined and isinstance(piece, str) and isinstance(joined[-1], str):
            joined[-1] += piece
        elif piece:
            joined.append(piece)
    return tuple(joined) if len(joined) > 1 else next(iter(joined), "")


def _validated(step: Step, slot: Slot, **update: object) -> Step:
    try:
        return type(step).model_validate({**dict(step), **update})
    except ValidationError:
        raise InputError(f"{slot.label} cannot be empty. Delete the step instead.") from None


def _without_stale_effect(step: Step) -> Step:
    """What the control showed was the result of the old value, unless the page emptied it, as for a tag."""
    if not (isinstance(step, steps.WithEffect) and step.effect):
        return step
    if isinstance(step, steps.Fill) and step.effect.text == "":
        return step
    sets_a_value = isinstance(step, steps.Fill | steps.Select)
    return step.model_copy(update={"effect": steps.Effect(shows=step.effect.shows) if sets_a_value else None})
