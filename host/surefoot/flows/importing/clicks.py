"""Adds a recorded click, unless it only repeats what another step does."""

import math
import re

from surefoot.flows import steps
from surefoot.flows.importing import controls
from surefoot.flows.importing.controls import are_same, control_kinds, paths_of
from surefoot.flows.importing.draft import ImportDraft
from surefoot.model.locator import Css, Markup, Query, Text, XPath

_NUMBER = re.compile(r"-?\d+(\.\d+)?")
_DOUBLE_CLICK_PIXELS = 4


def add_click(
    draft: ImportDraft, click: steps.Click, *, is_typed_into: bool, lists_halves: bool = True
) -> None:
    """`is_typed_into` says that the recording next sets this element's value.

    `lists_halves` says that the tool has written both clicks of a double click ahead of it.
    """
    last = draft.last if draft.last and draft.last.tab == click.tab else None
    may_be_passed_on = last is not draft.passed_on and not is_typed_into
    if click.count == 2:
        if lists_halves:
            _forget_single_clicks(draft, click)
        draft.steps.append(click)
    elif _ends_a_change(last, click):
        draft.leave_out("The value that it set is in the step before it.")
    elif may_be_passed_on and isinstance(last, steps.Click) and (merged := _as_one_click(last, click)):
        draft.steps[-1] = draft.passed_on = merged
        draft.leave_out("It is taken for the click that the label before it passes to its control.")
    else:
        draft.steps.append(click)


def forget_opening_click(draft: ImportDraft, target: steps.Target) -> None:
    """A click on a list, a file field or a colour field opens a window of the browser's own."""
    while isinstance(draft.last, steps.Click) and are_same(draft.last.target, target):
        draft.steps.pop()


def _ends_a_change(last: steps.Step | None, click: steps.Click) -> bool:
    """A list, a slider and a spin button report their new value first, and then the click that set it."""
    match last:
        case steps.Select(target=target):
            pass
        case steps.Fill(target=target, value=str(text)) if _NUMBER.fullmatch(text):
            pass
        case _:
            return False
    return click.button == "left" and are_same(target, click.target)


def _forget_single_clicks(draft: ImportDraft, double: steps.Click) -> None:
    for _ in range(2):
        last = draft.last
        if not (isinstance(last, steps.Click) and last.count == 1 and are_same(last.target, double.target)):
            return
        if last.spot and double.spot and _distance(last.spot, double.spot) > _DOUBLE_CLICK_PIXELS:
            return
        draft.steps.pop()


def _distance(one: steps.Spot, other: steps.Spot) -> float:
    return math.dist((one.x, one.y), (other.x, other.y))


def _as_one_click(first: steps.Click, second: steps.Click) -> steps.Click | None:
    """The click on a label, if the second is the one that the browser then sends to the label's control."""
    label, control = first.target, second.target
    kinds = control_kinds(control.locators)
    if {first.button, second.button} != {"left"} or kinds & controls.BUTTONS:
        return None
    if are_same(label, control):  # For a hidden control, the Recorder names what is around it.
        return first if controls.is_in_label(label) and first.spot and first.spot == second.spot else None
    if labels(label, control):
        return first
    is_label = controls.is_in_label(label)
    if is_label and first.spot and controls.is_around(control, label):
        return first
    has_other_name = controls.names_of(label) and controls.names_of(control, with_texts=False)
    may_be_its_box = is_label and not has_other_name and kinds & {"input", *controls.TOGGLES}
    # A label has no name of its own.
    may_be_its_label = _shows_the_name(label, control) and not controls.names_of(label, with_texts=False)
    if not (may_be_its_box or may_be_its_label) or not any(
        _is_address(each.target) for each in label.locators
    ):
        return None
    # Only the page can tell. Replay refuses the step if these locators lead to another label's control.
    # A name among them would overrule the others.
    paths = tuple(each for each in (*label.locators, *control.locators) if _is_address(each.target))
    return first.model_copy(update={"target": steps.Target(locators=paths)})


def _is_address(query: Query) -> bool:
    return isinstance(query, Css | XPath) or (isinstance(query, Markup) and bool(query.id))


def labels(label: steps.Target, control: steps.Target) -> bool:
    """Whether the selectors show that one is the label of the other."""
    paths = " ".join(paths_of(label.locators))
    if controls.ids_of(control) & set(re.findall(r"""[@[]for=["']?([^]"']+)""", paths)):
        return True
    return "label" in controls.words_in(paths).split() and _shows_the_name(label, control)


def _shows_the_name(label: steps.Target, control: steps.Target) -> bool:
    """The Recorder cuts a text short, and writes one only for an element that shows it."""
    queries = (each.target for each in control.locators)
    own = {each.text.casefold() for each in queries if isinstance(each, Text) and not each.exact}
    names = controls.names_of(control, with_texts=False)
    return any(name.startswith(text) for name in names for text in controls.names_of(label) - own)
