"""Renames a draft's variable, or puts plain text in its place."""

from msgspec.structs import replace
from pydantic import ValidationError

from surefoot.characters import shortened
from surefoot.errors import InputError
from surefoot.flows.recording.draft import SYSTEM_VARIABLES, RecordingDraft
from surefoot.flows.recording.slots import Piece, variables_in, with_pieces
from surefoot.flows.steps import Variable

_LONGEST_NAME = 200


def names_in(draft: RecordingDraft) -> set[str]:
    return {each.variable for entry in draft.entries for each in variables_in(entry.step)} | {*draft.defaults}


def renamed(draft: RecordingDraft, name: str, new_name: str) -> RecordingDraft:
    if name == new_name:
        return draft
    _check_name(draft, new_name)

    def rename(variable: Variable) -> Variable:
        return Variable(variable=new_name, secret=variable.secret) if variable.variable == name else variable

    return replace(
        with_variable(draft, name, Variable(variable=new_name, secret=is_secret(draft, name))),
        variables={key: rename(each) for key, each in draft.variables.items()},
        reserved_names=draft.reserved_names - {name} | {new_name},
        defaults={new_name if key == name else key: text for key, text in draft.defaults.items()},
    )


def made_plain(draft: RecordingDraft, name: str, text: str) -> RecordingDraft:
    defaults = {key: each for key, each in draft.defaults.items() if key != name}
    return replace(with_variable(draft, name, text), defaults=defaults)


def is_secret(draft: RecordingDraft, name: str) -> bool:
    """As in replay, one secret use makes it so in all steps."""
    return any(Variable(variable=name, secret=True) in variables_in(each.step) for each in draft.entries)


def with_variable(draft: RecordingDraft, name: str, new: Piece) -> RecordingDraft:
    def change(piece: Piece) -> tuple[Piece]:
        return (new if isinstance(piece, Variable) and piece.variable == name else piece,)

    return replace(
        draft, entries=[replace(each, step=with_pieces(each.step, change)) for each in draft.entries]
    )


def _check_name(draft: RecordingDraft, name: str) -> None:
    try:
        Variable(variable=name)
    except ValidationError:
        raise InputError(
            f'"{shortened(name, 40)}" cannot name a variable. Use A to Z, digits and _, and no digit first.'
        ) from None
    if len(name) > _LONGEST_NAME:
        raise InputError(f"A variable's name may have {_LONGEST_NAME} characters.")
    if name.upper() in SYSTEM_VARIABLES:
        raise InputError(f"The system sets {name}, and replay would type its value. Choose another name.")
    if name in names_in(draft):
        raise InputError(f"The flow already has a variable called {name}. Choose another name.")
