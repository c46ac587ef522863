"""Steps as Playwright statements, in Python or TypeScript."""

from collections.abc import Callable, Sequence
from functools import partial, reduce
from typing import assert_never

from msgspec import Struct
from msgspec.structs import replace

from surefoot.dialects import playwright
from surefoot.dialects.playwright_test_ids import written_for
from surefoot.errors import NotExpressible
from surefoot.flows import steps
from surefoot.flows.exporting.locators import absent_locators, alternatives, best_locator, name_in
from surefoot.flows.exporting.plan import Move, checks_after, option_index, shown_after
from surefoot.flows.exporting.source import Values, numbers, path_code, spot_code
from surefoot.model.locator import Locator, Text
from surefoot.model.settings import Settings

_DIALECT = "playwright-python"
_HISTORY = {"back": "go_back", "forward": "go_forward", "reload": "reload"}
# Playwright's own calls serve these. Others may be drawn over, or hold other controls.
_PLAIN_ROLES = ("button", "link", "menuitem", "option", "searchbox", "tab", "textbox")


class Syntax(Struct, frozen=True, kw_only=True):
    """What the two languages write differently, beyond locators."""

    style: playwright.PlaywrightStyle
    statement: str
    awaited: str
    block: Callable[[str, Sequence[str], str, Sequence[str]], list[str]]
    """Takes a function, its arguments, a name for what it hands over, and the statements that it wraps."""
    answers: str
    options: Callable[[steps.Select, list[str]], str]
    """The argument of select_option, from an expression for each option."""
    file: str
    """Makes a path of an expression for a file's name."""
    wait_for_address: str
    """The call that waits until the address equals an expression, queries aside."""
    size: str
    either: str


class Statements(Struct, frozen=True):
    syntax: Syntax
    values: Values
    settings: Settings

    def of(self, move: Move) -> list[str]:
        step, syntax, page = move.step, self.syntax, page_name(move.step.tab)
        target: steps.Target | None = getattr(step, "target", None)
        element = self._element(step, target) if target and not isinstance(step, steps.ExpectAbsent) else ""
        shown = shown_after(step)
        code = self._lines(step, "control" if shown else element, may_be_covered=move.meets_a_menu)
        if shown:
            arguments = [element, syntax.style.literal(shown[0]), self.values.text(shown[1])]
            code = syntax.block(syntax.style.method("ending_with"), arguments, "control", code)
        if move.answers and code:
            answers = syntax.answers.format(
                ", ".join(f"[{', '.join(self.values.answer(each))}]" for each in move.answers)
            )
            code = syntax.block("answering", [page, answers], "", code)
        if size := move.viewport:
            resize = self._call(page, "set_viewport_size", syntax.size.format(size.width, size.height))
            code.insert(0, syntax.statement.format(resize))
        for check in checks_after(step):
            code += self._lines(check, element)
        if move.wait:
            seconds = {name: str(each) for name, each in move.wait._asdict().items()}
            code.append(syntax.statement.format(self._call("", "settle", page, **seconds)))
        return code

    def _lines(self, step: steps.Step, element: str, *, may_be_covered: bool = False) -> list[str]:
        return [self.syntax.statement.format(each) for each in self._calls(step, element, may_be_covered)]

    def _calls(self, step: steps.Step, element: str, may_be_covered: bool) -> list[str]:
        page, text, call, style = page_name(step.tab), self.values.text, self._call, self.syntax.style
        own, expectation = partial(self._call, ""), f"expect({element})"
        match step:
            case steps.Navigate():
                return [call(page, "goto", self.values.url(step.url))]
            case steps.GoThroughHistory():
                return [call(page, _HISTORY[step.move])]
            case steps.OpenTab() | steps.Resize():
                return []
            case steps.CloseTab():
                return [call(page, "close")]
            case steps.Scroll():
                box = element or call(page, "locator", style.literal("html"))
                return [own("scroll", box, numbers(step.x, step.y))]
            case steps.Click():
                return [self._click(step, element, may_be_covered)]
            case steps.Hover():
                return [call(element, "hover") if _is_plain(step.target) else own("hover", element)]
            case steps.Fill(append=False, by_keys=False) if _is_plain(step.target):
                return [call(element, "fill", text(step.value))]
            case steps.Fill():
                return [
                    own(
                        "fill",
                        element,
                        text(step.value),
                        **self._flags(append=step.append, by_keys=step.by_keys),
                    )
                ]
            case steps.Press():
                keys = style.literal("+".join([*step.modifiers, step.key]))
                return [call(element or f"{page}.keyboard", "press", keys)]
            case steps.Select():
                chosen = [self._option(each, step.by) for each in step.options]
                return [call(element, "select_option", self.syntax.options(step, chosen))]
            case steps.Check():
                return [own("set_checked", element, style.boolean(step.checked))]
            case steps.Drag():
                spots = _spots(spot=step.spot, goal_spot=step.to_spot)
                return [own("drag", element, self._element(step, step.to), **spots)]
            case steps.DragBy():
                return [own("drag_by", element, path_code(step.path), **_spots(spot=step.spot))]
            case steps.Upload():
                files = (self.syntax.file.format(_grouped(self.values.file(each))) for each in step.files)
                return [call(element, "set_input_files", f"[{', '.join(files)}]")]
            case steps.ExpectVisible():
                return [call(expectation, "to_be_visible")]
            case steps.ExpectAbsent():
                write = partial(self._write, page)
                locators = map(write, absent_locators(step.target, _DIALECT, write))
                visible = (call(each, "filter", **self._flags(visible=True)) for each in locators)
                return [call(f"expect({each})", "to_have_count", "0") for each in visible]
            case steps.ExpectText():
                return [
                    call(expectation, "to_have_text", text(step.text), **self._flags(use_inner_text=True))
                ]
            case steps.ExpectValue():
                return [call(expectation, "to_have_value", text(step.value))]
            case steps.ExpectChecked():
                return [own("expect_checked", element, style.boolean(step.checked))]
            case steps.ExpectSelected():
                option = style.literal(step.by), self._option(step.option, step.by)
                return [own("expect_selected", element, *option, style.boolean(step.selected))]
            case steps.ExpectUrl(ignore_query=True):
                return [f"{page}.{self.syntax.wait_for_address.format(self.values.url(step.url))}"]
            case steps.ExpectUrl():
                method = style.method("to_have_url").replace("Url", "URL")
                return [f"expect({page}).{method}({self.values.url(step.url)})"]
            case steps.AnswerDialog() | steps.Unsupported():
                raise NotExpressible("It is not an action.")
            case _:
                assert_never(step)

    def _click(self, step: steps.Click, element: str, may_be_covered: bool) -> str:
        literal = self.syntax.style.literal
        options = {} if step.button == "left" else {"button": literal(step.button)}
        if step.modifiers:
            options["modifiers"] = f"[{', '.join(map(literal, step.modifiers))}]"
        if _is_plain(step.target) and not (step.spot or may_be_covered):
            return self._call(element, "click" if step.count == 1 else "dblclick", **options)
        if step.count == 2:
            options["click_count"] = "2"
        return self._call("", "click", element, **_spots(spot=step.spot), **options)

    def _option(self, option: steps.Value, by: steps.OptionKey) -> str:
        return str(option_index(option)) if by == "index" else self.values.text(option)

    def _element(self, step: steps.Step, target: steps.Target) -> str:
        write = partial(self._write, page_name(step.tab))
        if not (choice := alternatives(step, target, _DIALECT, write)):
            return write(best_locator(target, _DIALECT, write))
        # An imported name with no role becomes several locators, of which only one need match.
        named = [each for each in choice.locators if choice.name and _goes_by(each, choice.name)]
        written = [write(each) for each in choice.locators if each not in named]
        if choice.name:
            guesses = map(write, named or [Locator(Text(choice.name), frames=choice.locators[0].frames)])
            written.insert(0, reduce(self.syntax.either.format, guesses))
        rules = {rule: self.syntax.style.literal(words) for rule, words in choice.wordings.items()}
        rules |= self._flags(first_binds=choice.first_binds, hidden=choice.hidden)
        return self.syntax.awaited.format(self._call("", "one_of", f"[{', '.join(written)}]", **rules))

    def _write(self, page: str, locator: Locator) -> str:
        # The flow may have been recorded before the project's test-id attribute was set.
        return playwright.write(replace(self.syntax.style, page=page), written_for(self.settings, locator))

    def _flags(self, **flags: bool) -> dict[str, str]:
        return {name: self.syntax.style.boolean(True) for name, is_set in flags.items() if is_set}

    def _call(self, receiver: str, method: str, /, *arguments: str, **options: str) -> str:
        """Without a receiver, it calls one of the test's own functions."""
        style = self.syntax.style
        named = [style.options({style.method(key): options[key] for key in options}, "")] if options else []
        return f"{receiver and receiver + '.'}{style.method(method)}({', '.join([*arguments, *named])})"


def page_name(tab: int) -> str:
    return f"page{tab + 1}" if tab else "page"


def _is_plain(target: steps.Target) -> bool:
    if not target.chain:
        return False
    element = target.chain.fingerprint.element
    is_known = element.role in _PLAIN_ROLES or element.tag in ("button", "textarea")
    is_password = element.attributes.get("type") == "password"
    is_drawn_by_the_page = element.role == "textbox" and element.tag not in ("input", "textarea")
    return (
        (is_known or is_password)
        and element.tag != "option"
        and not is_drawn_by_the_page
        and not element.unseen
    )


def _goes_by(locator: Locator, name: str) -> bool:
    return name_in(locator) == name or (isinstance(locator.target, Text) and locator.target.text == name)


def _spots(**spots: steps.Spot | None) -> dict[str, str]:
    return {name: spot_code(spot) for name, spot in spots.items() if spot}


def _grouped(expression: str) -> str:
    return f"({expression})" if " + " in expression else expression
