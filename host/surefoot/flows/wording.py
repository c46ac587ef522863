"""A step as a tester would say it. Variables are named, never filled in."""

from typing import assert_never

from surefoot.characters import folded, shortened
from surefoot.dialects.wording import in_words
from surefoot.flows import steps
from surefoot.flows.steps import Step, Target, Value
from surefoot.model.fingerprint import short_name

_LONGEST_VALUE = 60
_MOVES = {"back": "go back", "forward": "go forward", "reload": "reload the page"}


def step_in_words(step: Step) -> str:
    """For example: click "Save". One line, unless a locator holds a line break; escape it where it is put."""
    names_its_tab = isinstance(step, steps.OpenTab | steps.CloseTab)
    return _action(step) + (f" in tab {step.tab}" if step.tab and not names_its_tab else "")


def target_in_words(target: Target, *, with_row: bool = True) -> str:
    if words := target.unpinned_words:
        return value_in_words(words)
    if not target.chain:
        return in_words(target.locators[0])
    element = target.chain.fingerprint.element
    kind, _, words = short_name(element).partition(" ")
    beside = f" beside {value_in_words(element.row_name)}" if with_row and element.row_name else ""
    return (words or f"the {kind}") + beside


def value_in_words(value: Value) -> str:
    if isinstance(value, tuple):
        return " + ".join(map(value_in_words, value)) or '""'
    if not isinstance(value, str):
        return f"${value.variable}"
    line = folded(value)
    return f'"{shortened(line, _LONGEST_VALUE)}"'


def _control(step: steps.Click | steps.DragBy | steps.Fill | steps.Press) -> str:
    return value_in_words(step.control) if step.control or not step.target else target_in_words(step.target)


def _scrolled(step: steps.Scroll) -> str:
    """A list's text is that of all its rows, and would not name it."""
    if not (step.target and step.target.chain):
        return target_in_words(step.target) if step.target else "the page"
    element = step.target.chain.fingerprint.element
    if element.tag == "html":
        return "the frame"
    return value_in_words(element.name) if element.name else "the list"


def _outcome(step: steps.Click | steps.DragBy, shows: steps.Shown, text: str) -> str:
    match shows:
        case "value":
            return f"set {_control(step)} to {value_in_words(text)}"
        case "tick":
            return f"{'uncheck' if text == 'false' else 'check'} {_control(step)}"
        case "choice":
            option = target_in_words(step.target, with_row=False)
            return f"choose {option}" + f" in {_control(step)}" * bool(step.control)


def _action(step: Step) -> str:
    match step:
        case steps.Navigate():
            return f"go to {value_in_words(step.url)}"
        case steps.GoThroughHistory():
            return _MOVES[step.move]
        case steps.OpenTab():
            return f"open tab {step.tab}"
        case steps.CloseTab():
            return f"close tab {step.tab}"
        case steps.Resize():
            return f"resize the viewport to {step.viewport.width} by {step.viewport.height}"
        case steps.Scroll():
            place = f"{step.x:.0f}, {step.y:.0f}" if step.x else f"{step.y:.0f}"
            return f"scroll {_scrolled(step)} to {place} px"
        case steps.Click() | steps.DragBy() if step.effect and step.effect.text is not None:
            return _outcome(step, step.effect.shows, step.effect.text)
        case steps.Click():
            manner = [*step.modifiers, *["double"] * (step.count == 2), *{step.button} - {"left"}, "click"]
            return f"{'-'.join(manner)} {_control(step)}"
        case steps.Hover():
            return f"hover over {target_in_words(step.target)}"
        case steps.Fill(append=True):
            return f"type {value_in_words(step.value)} into {_control(step)}"
        case steps.Fill():
            return f"fill {_control(step)} with {value_in_words(step.value)}"
        case steps.Press():
            keys = "+".join([*step.modifiers, "Space" if step.key == " " else step.key])
            return f"press {keys}" + (f" in {_control(step)}" if step.target else "")
        case steps.Select():
            options = ", ".join(map(value_in_words, step.options)) or "nothing"
            return f"select {options} in {target_in_words(step.target)}"
        case steps.Check():
            return f"{'check' if step.checked else 'uncheck'} {target_in_words(step.target)}"
        case steps.Drag():
            return f"drag {target_in_words(step.target)} to {target_in_words(step.to)}"
        case steps.DragBy():
            x, y = step.path[-1]
            return f"drag {_control(step)} by {x:.0f}, {y:.0f} px"
        case steps.Upload():
            return f"upload {', '.join(map(value_in_words, step.files))} to {target_in_words(step.target)}"
        case steps.AnswerDialog():
            typed = "" if step.text is None else f" with {value_in_words(step.text)}"
            saying = f" {value_in_words(step.message)}" if step.message else ""
            return f"{'accept' if step.accept else 'dismiss'} the dialog{saying}{typed}"
        case steps.ExpectVisible():
            return f"expect {target_in_words(step.target)} to be visible"
        case steps.ExpectAbsent():
            return f"expect {target_in_words(step.target)} to be absent"
        case steps.ExpectText():
            name, text = target_in_words(step.target), value_in_words(step.text)
            return f"expect the text {text}" if name == text else f"expect {name} to read {text}"
        case steps.ExpectValue():
            return f"expect {target_in_words(step.target)} to hold {value_in_words(step.value)}"
        case steps.ExpectChecked():
            return f"expect {target_in_words(step.target)} to be {'un' * (not step.checked)}checked"
        case steps.ExpectSelected():
            option, verb = value_in_words(step.option), "to be" if step.selected else "not to be"
            return f"expect {option} {verb} chosen in {target_in_words(step.target)}"
        case steps.ExpectUrl():
            return (
                f"expect the address to be {value_in_words(step.url)}"
                + ", with any query" * step.ignore_query
            )
        case steps.Unsupported():
            return f"unsupported step {value_in_words(step.original)}"
        case _:
            assert_never(step)
