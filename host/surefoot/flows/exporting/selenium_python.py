"""A flow as a pytest test on Selenium."""

from functools import partial
from typing import assert_never

from surefoot.dialects import literals, selenium
from surefoot.errors import NotExpressible
from surefoot.flows import steps
from surefoot.flows.exporting.plan import Exported, Move, best_locator, option_index, write_moves
from surefoot.flows.exporting.selenium_functions import DEFINITIONS, IMPORTS
from surefoot.flows.exporting.source import Values, python_module, used
from surefoot.flows.flow import Flow
from surefoot.model.locator import Locator

_HISTORY = {"back": "back", "forward": "forward", "reload": "refresh"}
_SELECT_BY = {"label": "select_by_visible_text", "value": "select_by_value", "index": "select_by_index"}


def write(flow: Flow, files: str) -> Exported:
    values = Values(flow)
    current = 0

    def lines(move: Move) -> list[str]:
        nonlocal current
        step, code = move.step, _statements(move.step, values)
        target: steps.Target | None = getattr(step, "target", None)
        if target and target.chain:
            code.insert(0, f"# {literals.comment(target.chain.description)}")
        if step.tab != current and not isinstance(step, steps.OpenTab):
            code.insert(0, f"switch_to_tab(driver, tabs, {step.tab})")
        current = step.tab
        return code + [f"answer_dialog(driver, {values.answer(each)})" for each in move.answers]

    body, warnings = write_moves(flow, lines, lambda message: f"pytest.fail({literals.python(message)})")
    body = used({"tabs": "tabs = [driver.current_window_handle]"}, "\n".join(body)) + body
    text = python_module(
        flow, files, imports=partial(used, IMPORTS), definitions=DEFINITIONS, parameter="driver", body=body
    )
    return Exported(text, warnings)


def _statements(step: steps.Step, values: Values) -> list[str]:
    match step:
        case steps.Navigate():
            return [f"driver.get({values.url(step.url)})"]
        case steps.GoThroughHistory():
            return [f"driver.{_HISTORY[step.move]}()"]
        case steps.OpenTab():
            return ["open_tab(driver, tabs)"]
        case steps.CloseTab():
            return ["driver.close()"]
        case steps.Click():
            return _holding(step.modifiers, _click(step))
        case steps.Hover():
            return [f"{_call('point_at', step.target)}.perform()"]
        case steps.Fill():
            return [_call("fill", step.target, values.text(step.value), *["append=True"] * step.append)]
        case steps.Press(target=steps.Target() as target):
            keys = ", ".join(map(_key, [*step.modifiers, step.key]))
            return [f"{_call('ready', target)}.send_keys({keys})"]
        case steps.Press():
            return _holding(step.modifiers, f"ActionChains(driver).send_keys({_key(step.key)}).perform()")
        case steps.Select():
            chosen = [
                str(option_index(each)) if step.by == "index" else values.text(each) for each in step.options
            ]
            return [_call("choose", step.target, f"Select.{_SELECT_BY[step.by]}", *chosen)]
        case steps.Check():
            return [_call("set_checked", step.target, str(step.checked))]
        case steps.Drag():
            if _best(step.target).frames != _best(step.to).frames:
                raise NotExpressible("Selenium cannot drag from one frame to another.")
            return [_call("drag", step.target, _element(step.to))]
        case steps.Upload():
            return [_call("upload", step.target, *map(values.text, step.files))]
        case steps.ExpectVisible() | steps.ExpectAbsent():
            return [_call(step.kind, step.target)]
        case steps.ExpectText():
            return [_call("expect_text", step.target, values.text(step.text))]
        case steps.ExpectValue():
            return [_call("expect_value", step.target, values.text(step.value))]
        case steps.ExpectUrl(ignore_query=True):
            return [f"expect_url_with_any_query(driver, {values.url(step.url)})"]
        case steps.ExpectUrl():
            return [f"expect_url(driver, {values.url(step.url)})"]
        case steps.AnswerDialog() | steps.Unsupported():
            raise NotExpressible("It is not an action.")
        case _:
            assert_never(step)


def _click(step: steps.Click) -> str:
    actions = _call("point_at", step.target)
    if step.button == "middle":
        return "middle_click(" * step.count + actions + ")" * step.count + ".perform()"
    if step.button == "right":
        return actions + ".context_click()" * step.count + ".perform()"
    if step.count == 2:
        return f"{actions}.double_click().perform()"
    return f"{actions}.click().perform()" if step.modifiers else _call("click", step.target)


def _holding(modifiers: tuple[steps.Modifier, ...], statement: str) -> list[str]:
    if not modifiers:
        return [statement]
    return [f"with holding(driver, {', '.join(map(_key, modifiers))}):", f"    {statement}"]


def _key(key: str) -> str:
    if key in selenium.KEY_CONSTANTS:
        return f"Keys.{selenium.KEY_CONSTANTS[key]}"
    if len(key) > 1:
        raise NotExpressible(f"Selenium has no key {key}.")
    return literals.python(key)


def _call(function: str, target: steps.Target, *arguments: str) -> str:
    return f"{function}({', '.join(['driver', _element(target), *arguments])})"


def _element(target: steps.Target) -> str:
    return _code(_best(target))


def _best(target: steps.Target) -> Locator:
    return best_locator(target, "selenium-python", _code)


def _code(locator: Locator) -> str:
    code = ""
    for each in (*locator.frames, locator):
        for depth, (by, value) in enumerate(selenium.lookups(each)):
            inside = f", {'host' if depth else 'frame'}={code}" if code else ""
            code = f"element(By.{selenium.PYTHON.strategies[by]}, {literals.python(value)}{inside})"
    return code
