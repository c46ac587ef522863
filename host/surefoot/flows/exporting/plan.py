"""Chooses, for every exporter, which locator to write and what to do with a step that has no code."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from surefoot.chains.chain import Chain
from surefoot.chains.listing import why_no_code, with_first
from surefoot.errors import NotExpressible
from surefoot.flows.flow import Flow, is_script
from surefoot.flows.steps import AnswerDialog, Navigate, Step, Target, Unsupported, Value, Variable
from surefoot.model.locator import Locator

Code = TypeVar("Code")


class Exported(Struct, frozen=True):
    text: str
    warnings: tuple[str, ...]


class Move(Struct, frozen=True):
    """A step and the dialogs that it opens, since some tools must have the answers beforehand."""

    number: int
    step: Step
    answers: tuple[AnswerDialog, ...] = ()


def write_moves(
    flow: Flow, write: Callable[[Move], Sequence[Code]], fail: Callable[[str], Code]
) -> tuple[list[Code], tuple[str, ...]]:
    """The code and the warnings. A step that has no code becomes one that fails."""
    code: list[Code] = []
    warnings = []
    for move in _moves(flow):
        try:
            if isinstance(move.step, Unsupported):
                raise NotExpressible(f"{move.step.original}: {move.step.reason}")
            if isinstance(move.step, AnswerDialog):
                raise NotExpressible("No step before it can have opened a dialog.")
            if isinstance(move.step, Navigate) and _opens_a_script(flow, move.step):
                raise NotExpressible("Its address is a script, and no code of a flow is run.")
            code += write(move)
        except NotExpressible as reason:
            message = f"Step {move.number} ({move.step.kind}) was not exported. {reason}"
            code.append(fail(message))
            warnings.append(f"{message} The test fails there until you write that step.")
    return code, tuple(warnings)


def best_locator(target: Target, dialect: str, write: Callable[[Locator], object]) -> Locator:
    """The dialect's first unique locator that `write` accepts, in frames that are chosen likewise."""
    if not target.chain:
        return _first_writable(target.locators, write)
    if target.locators:  # They hold what a check claims, which the chain's best may not.
        with suppress(NotExpressible):
            return _first_writable(target.locators, write)
    if not target.chain.frames:
        return _first_writable(_unique(target.chain, dialect), write)
    *frames, element = (
        _first_writable([replace(each, frames=()) for each in _unique(chain, dialect)], write)
        for chain in (*target.chain.frames, target.chain)
    )
    return replace(element, frames=tuple(frames))


def pieces(value: Value) -> tuple[str | Variable, ...]:
    return (value or ("",)) if isinstance(value, tuple) else (value,)


def default_of(flow: Flow, variable: Variable) -> str | None:
    return None if variable.secret else flow.variables.get(variable.variable)


def option_index(option: Value) -> int:
    if isinstance(option, str) and option.isdecimal() and len(option) < 10:
        return int(option)
    raise NotExpressible("An option's index must be a number.")


def _opens_a_script(flow: Flow, step: Navigate) -> bool:
    url = "".join(
        each if isinstance(each, str) else default_of(flow, each) or "" for each in pieces(step.url)
    )
    return is_script(url) or is_script(flow.base_url + url)


def _unique(chain: Chain, dialect: str) -> list[Locator]:
    if not chain.markup and _was_reordered(chain):
        chain = with_first(chain, chain.locators[0])
    if not (written := chain.for_dialect(dialect)):
        raise NotExpressible(why_no_code(chain, dialect))
    return [each.locator for each in written if each.matches == 1]


def _was_reordered(chain: Chain) -> bool:
    """Release 0.2 kept the user's choice of a first locator only in the order of `locators`."""
    return any(
        each.matches == 1 and each.confidence > chain.locators[0].confidence for each in chain.locators
    )


def _first_writable(locators: Sequence[Locator], write: Callable[[Locator], object]) -> Locator:
    reasons = []
    for locator in locators:
        try:
            write(locator)
        except NotExpressible as reason:
            reasons.append(str(reason))
        else:
            return locator
    raise NotExpressible(reasons[0] if reasons else "None of its locators matches just one element.")


def _moves(flow: Flow) -> Iterator[Move]:
    move = None
    for number, step in enumerate(flow.steps, 1):
        if move and isinstance(step, AnswerDialog):
            move = replace(move, answers=(*move.answers, step))
            continue
        if move:
            yield move
        move = Move(number, step)
    if move:
        yield move
