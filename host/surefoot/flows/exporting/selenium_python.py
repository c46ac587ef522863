"""A flow as a pytest test on Selenium."""

from collections.abc import Sequence
from functools import partial
from typing import assert_never

from surefoot.dialects import literals, selenium
from surefoot.errors import NotExpressible
from surefoot.flows import steps
from surefoot.flows.exporting.locators import absent_locators, alternatives, best_locator
from surefoot.flows.exporting.plan import (
    Exported,
    Move,
    Section,
    checks_after,
    moves_of,
    option_index,
    shown_after,
    write_moves,
)
from surefoot.flows.exporting.selenium_functions import DEFINITIONS, IMPORTS
from surefoot.flows.exporting.source import (
    Values,
    base_url_of,
    numbers,
    path_code,
    python_block,
    python_module,
    spot_code,
    used,
)
from surefoot.model.locator import Css, Locator

_DIALECT = "selenium-python"
_HISTORY = {"back": "back", "forward": "forward", "reload": "refresh"}


def write(sections: Sequence[Section], files: str) -> Exported:
    base_url = base_url_of(sections)
    moves, current = moves_of(sections), 0
    unwatched = {each.step.tab for each in moves if each.is_awaited}

    def lines(move: Move) -> list[str]:
        nonlocal current
        step, code = move.step, _with_outcome(move, Values(move.section, base_url))
        once_in_the_tab = int(isinstance(step, steps.OpenTab))
        if size := move.viewport:
            code.insert(once_in_the_tab, _call("resize", str(size.width), str(size.height)))
        if step.tab in unwatched:
            unwatched.remove(step.tab)
            code.insert(once_in_the_tab, _call("watch_work"))
        if step.tab != current and not isinstance(step, steps.OpenTab):
            code.insert(0, f"switch_to_tab(driver, tabs, {step.tab})")
        current = step.tab
        return [*code, _call("settle", "quiet={}, timers={}".format(*move.wait))] if move.wait else code

    body, warnings = write_moves(moves, lines, lambda message: f"pytest.fail({literals.python(message)})")
    body = used({"tabs": "tabs = [driver.current_window_handle]"}, "\n".join(body)) + body
    text = python_module(
        sections,
        files,
        imports=partial(used, IMPORTS),
        definitions=DEFINITIONS,
        parameter="driver",
        body=body,
    )
    return Exported(text, warnings)


def _with_outcome(move: Move, values: Values) -> list[str]:
    """An open dialog must be answered before anything is read back."""
    step, shown = move.step, shown_after(move.step)
    target: steps.Target | None = getattr(step, "target", None)
    element = _element(step, target) if target else ""
    code = _statements(step, "control" if shown else element, values)
    if isinstance(step, steps.Check) and move.answers:
        code, shown = [_call("click", "control")], ("tick", str(step.checked).lower())
    code += [_call("answer_dialog", *values.answer(each)) for each in move.answers]
    if shown:
        arguments = ["driver", element, literals.python(shown[0]), values.text(shown[1])]
        code = python_block("ending_with", arguments, "control", code)
    for check in checks_after(step):
        code += _statements(check, element, values)
    if target and target.chain:
        code.insert(0, f"# {literals.comment(target.chain.description)}")
    return code


def _statements(step: steps.Step, element: str, values: Values) -> list[str]:
    match step:
        case steps.Navigate():
            return [f"driver.get({values.url(step.url)})"]
        case steps.GoThroughHistory():
            return [f"driver.{_HISTORY[step.move]}()"]
        case steps.OpenTab():
            return ["open_tab(driver, tabs)"]
        case steps.CloseTab():
            return ["driver.close()"]
        case steps.Resize():
            return []
        case steps.Scroll():
            return [_call("scroll", element or _code(Locator(Css("html"))), numbers(step.x, step.y))]
        case steps.Click():
            return _click(step, element)
        case steps.Hover() | steps.ExpectVisible():
            return [_call(step.kind, element)]
        case steps.Fill():
            flags = _flags(append=step.append, by_keys=step.by_keys)
            return [_call("fill", element, values.text(step.value), *flags)]
        case steps.Press():
            keys = map(_key, [*step.modifiers, step.key])
            return [_call("press_in", element, *keys) if element else _call("press", *keys)]
        case steps.Select():
            chosen = (_option(each, step.by, values) for each in step.options)
            return [_call("choose", element, literals.python(step.by), *chosen)]
        case steps.Check():
            return [_call("set_checked", element, str(step.checked))]
        case steps.Drag():
            start, end = (best_locator(each, _DIALECT, _code) for each in (step.target, step.to))
            if start.frames != end.frames:
                raise NotExpressible("Selenium cannot drag from one frame to another.")
            spots = _spots(spot=step.spot, goal_spot=step.to_spot)
            return [_call("drag", element, _element(step, step.to), *spots)]
        case steps.DragBy():
            return [_call("drag_by", element, path_code(step.path), *_spots(spot=step.spot))]
        case steps.Upload():
            return [_call("upload", element, *map(values.file, step.files))]
        case steps.ExpectAbsent():
            return [_call(step.kind, _code(each)) for each in absent_locators(step.target, _DIALECT, _code)]
        case steps.ExpectText():
            return [_call(step.kind, element, values.text(step.text))]
        case steps.ExpectValue():
            return [_call(step.kind, element, values.text(step.value))]
        case steps.ExpectChecked():
            return [_call(step.kind, element, str(step.checked))]
        case steps.ExpectSelected():
            option = literals.python(step.by), _option(step.option, step.by, values)
            return [_call(step.kind, element, *option, str(step.selected))]
        case steps.ExpectUrl(ignore_query=True):
            return [_call("expect_url_with_any_query", values.url(step.url))]
        case steps.ExpectUrl():
            return [_call(step.kind, values.url(step.url))]
        case steps.AnswerDialog() | steps.Unsupported():
            raise NotExpressible("It is not an action.")
        case _:
            assert_never(step)


def _click(step: steps.Click, element: str) -> list[str]:
    button = [f"button={literals.python(step.button)}"] * (step.button != "left")
    code = [_call("click", element, *_spots(spot=step.spot), *button, *["count=2"] * (step.count == 2))]
    return (
        python_block("holding", ["driver", *map(_key, step.modifiers)], "", code) if step.modifiers else code
    )


def _option(option: steps.Value, by: steps.OptionKey, values: Values) -> str:
    return str(option_index(option)) if by == "index" else values.text(option)


def _spots(**spots: steps.Spot | None) -> list[str]:
    return [f"{name}={spot_code(spot)}" for name, spot in spots.items() if spot]


def _flags(**flags: bool) -> list[str]:
    return [f"{name}=True" for name, is_set in flags.items() if is_set]


def _key(key: str) -> str:
    if key in selenium.KEY_CONSTANTS:
        return f"Keys.{selenium.KEY_CONSTANTS[key]}"
    if len(key) > 1:
        raise NotExpressible(f"Selenium has no key {key}.")
    return literals.python(key)


def _call(function: str, *arguments: str) -> str:
    return f"{function}({', '.join(['driver', *arguments])})"


def _element(step: steps.Step, target: steps.Target) -> str:
    if not (choice := alternatives(step, target, _DIALECT, _code)):
        return _code(best_locator(target, _DIALECT, _code))
    if len(choice.locators) == 1 and not choice.wordings:
        return _code(choice.locators[0])
    finders = f"[{', '.join(map(_code, choice.locators))}]"
    wordings = [f"{rule}={literals.python(words)}" for rule, words in choice.wordings.items()]
    flags = _flags(first_binds=choice.first_binds, hidden=choice.hidden)
    return f"one_of({', '.join([finders, *wordings, *flags])})"


def _code(locator: Locator) -> str:
    code = ""
    for each in (*locator.frames, locator):
        for depth, (by, value) in enumerate(selenium.lookups(each)):
            inside = f", {'host' if depth else 'frame'}={code}" if code else ""
            code = f"element(By.{selenium.PYTHON.strategies[by]}, {literals.python(value)}{inside})"
    return code
