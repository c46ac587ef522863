"""Lays out, for every exporter, the steps to write and what to do with one that has no code."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from surefoot.errors import NotExpressible
from surefoot.flows import steps
from surefoot.flows.flow import Flow, is_script
from surefoot.flows.steps import AnswerDialog, Navigate, Step, Unsupported, Value, Variable, Viewport

Code = TypeVar("Code")

DEFAULT_VIEWPORT = Viewport(width=1280, height=900)

_MAY_SAVE = steps.WithEffect | steps.Check | steps.Drag | steps.Upload
_LEAVES = Navigate | steps.GoThroughHistory | steps.CloseTab


class Exported(Struct, frozen=True):
    text: str
    warnings: tuple[str, ...]


class Section(Struct, frozen=True):
    """The flow that is exported, or one of the set-up flows before it."""

    flow: Flow
    folder: str = "."
    """The way to its folder from that of the exported flow."""
    is_setup: bool = False


class Wait(NamedTuple):
    """For the page's requests and timers, in seconds."""

    quiet: float
    """How long the page must then rest. It stands in for work that a test cannot see."""
    timers: float
    """Longer ones are not waited for."""


_BEFORE_LEAVING = Wait(0.5, 5)
_UNTIL_AT_REST = Wait(0.5, 1.5)
_FOR_SUGGESTIONS = Wait(0.1, 1.5)
_FOR_A_DEBOUNCE = Wait(0, 1.5)


class Move(Struct, frozen=True):
    """A step and the dialogs that it opens, since some tools must have the answers beforehand."""

    section: Section
    number: int
    step: Step
    """Its tab counts through all sections."""
    answers: tuple[AnswerDialog, ...] = ()
    viewport: Viewport | None = None
    """To give its tab first. The tools size one tab at a time."""
    is_awaited: bool = False
    """It is the last action before a move with a wait, or is that move."""
    wait: Wait | None = None
    """After its step."""
    meets_a_menu: bool = False
    """What a hover opened may still be coming, or lie open under the pointer."""


def moves_of(sections: Sequence[Section]) -> list[Move]:
    return _with_waits(list(_with_menus(_with_viewports(_with_answers(sections)))))


def write_moves(
    moves: Sequence[Move], write: Callable[[Move], Sequence[Code]], fail: Callable[[str], Code]
) -> tuple[list[Code], tuple[str, ...]]:
    """The code and the warnings. A step that has no code becomes one that fails."""
    code: list[Code] = []
    warnings = []
    for move in moves:
        try:
            if isinstance(move.step, Unsupported):
                raise NotExpressible(f"{move.step.original}: {move.step.reason}")
            if isinstance(move.step, AnswerDialog):
                raise NotExpressible("No step before it can have opened a dialog.")
            if isinstance(move.step, Navigate) and _opens_a_script(move.section.flow, move.step):
                raise NotExpressible("Its address is a script, and no code of a flow is run.")
            code += write(move)
        except NotExpressible as reason:
            whose = f' of the set-up flow "{move.section.flow.name}"' * move.section.is_setup
            message = f"Step {move.number} ({move.step.kind}){whose} was not exported. {reason}"
            code.append(fail(message))
            warnings.append(f"{message} The test fails there until you write that step.")
    return code, tuple(warnings)


def shown_after(step: Step) -> tuple[steps.Shown, Value] | None:
    """What the step's own element must show afterwards."""
    if not (isinstance(step, steps.Click | steps.DragBy | steps.Fill | steps.Press) and step.target):
        return None
    if not step.effect or step.effect.in_opener:
        return None
    if step.effect.text is not None:
        return step.effect.shows, step.effect.text
    return ("value", step.value) if isinstance(step, steps.Fill) and not step.append else None


def checks_after(step: Step) -> list[Step]:
    if not (isinstance(step, steps.Select) and step.effect):
        return []
    return [
        steps.ExpectSelected(target=step.target, option=each, by=step.by, tab=step.tab)
        for each in step.options
    ]


def pieces(value: Value) -> tuple[str | Variable, ...]:
    return (value or ("",)) if isinstance(value, tuple) else (value,)


def default_of(flow: Flow, variable: Variable) -> str | None:
    return None if variable.secret else flow.variables.get(variable.variable)


def option_index(option: Value) -> int:
    if isinstance(option, str) and option.isdecimal() and len(option) < 10:
        return int(option)
    raise NotExpressible("An option's index must be a number.")


def pixels(number: float) -> float:
    """As short as it can be written."""
    if not math.isfinite(number):
        raise NotExpressible("A position must be a finite number.")
    rounded = round(float(number), 1)
    return int(rounded) if rounded.is_integer() else rounded


def _opens_a_script(flow: Flow, step: Navigate) -> bool:
    url = "".join(
        each if isinstance(each, str) else default_of(flow, each) or "" for each in pieces(step.url)
    )
    return is_script(url) or is_script(flow.base_url + url)


def _with_answers(sections: Sequence[Section]) -> Iterator[Move]:
    """Each section goes on in the first tab. The tabs that it opens count after those of the ones before."""
    opened = 0
    for section in sections:
        moves: list[Move] = []
        for number, step in enumerate(section.flow.steps, 1):
            if moves and isinstance(step, AnswerDialog):
                moves[-1] = replace(moves[-1], answers=(*moves[-1].answers, step))
            else:
                tab = step.tab and step.tab + opened
                moves.append(Move(section, number, step.model_copy(update={"tab": tab})))
        opened += max((each.tab for each in section.flow.steps), default=0)
        yield from moves


def _with_viewports(moves: Iterator[Move]) -> Iterator[Move]:
    wanted: Viewport | None = None
    given: dict[int, Viewport] = {}
    closed: set[int] = set()
    for move in moves:
        step = move.step
        if move.number == 1:
            wanted = move.section.flow.viewport or (wanted and DEFAULT_VIEWPORT)
        if isinstance(step, steps.Resize):
            wanted = step.viewport
        if isinstance(step, steps.CloseTab):
            closed.add(step.tab)
        if step.tab in closed and isinstance(step, steps.Resize):
            continue
        if wanted and step.tab not in closed and given.get(step.tab) != wanted:
            given[step.tab] = wanted
            move = replace(move, viewport=wanted)
        yield move


def _with_menus(moves: Iterator[Move]) -> Iterator[Move]:
    by_pointer: list[str] = []
    for move in moves:
        yield replace(move, meets_a_menu="hover" in by_pointer[-2:])
        by_pointer += [move.step.kind] * isinstance(move.step, steps.Click | steps.Hover)


def _with_waits(moves: list[Move]) -> list[Move]:
    """Checks go first, as what they look for may not stay."""
    action = None
    for index, move in enumerate(moves):
        if isinstance(move.step, _MAY_SAVE):
            action = index
        following = moves[index + 1].step if index + 1 < len(moves) else None
        if action is not None and (wait := _wait_between(moves[action].step, following)):
            moves[action] = replace(moves[action], is_awaited=True)
            moves[index] = replace(moves[index], wait=wait)
            action = None
    return moves


def _wait_between(action: Step, following: Step | None) -> Wait | None:
    """None where the next step's own element is enough to wait for."""
    match action, following:
        case _ if following is None or isinstance(following, _LEAVES):
            return _BEFORE_LEAVING
        case _, steps.Hover():  # What the action brings may yet push the element from under the pointer.
            return _UNTIL_AT_REST
        case steps.Drag() | steps.DragBy(), _:  # A list may take the new order only after an animation.
            return _UNTIL_AT_REST
        case steps.Click(target=one), steps.Click(target=other):
            return _UNTIL_AT_REST if _first_locator(one) == _first_locator(other) else None
        case steps.Fill(), steps.Press():
            return _FOR_SUGGESTIONS
        case steps.Fill(), steps.Click():
            return _FOR_A_DEBOUNCE
        case _:
            return None


def _first_locator(target: steps.Target) -> object:
    return target.chain.locators[0].locator if target.chain and target.chain.locators else target.locators
