"""Steps as Playwright calls, in Python or TypeScript."""

from collections.abc import Callable
from functools import partial
from typing import assert_never

from msgspec import Struct
from msgspec.structs import replace

from surefoot.dialects import playwright
from surefoot.dialects.playwright_test_ids import written_for
from surefoot.errors import NotExpressible
from surefoot.flows import steps
from surefoot.flows.exporting.plan import best_locator, option_index
from surefoot.flows.exporting.source import Values
from surefoot.settings import load_settings

_HISTORY = {"back": "go_back", "forward": "go_forward", "reload": "reload"}


class Calls(Struct, frozen=True):
    language: playwright.PlaywrightStyle
    values: Values
    options: Callable[[steps.Select, list[str]], str]
    """The argument of select_option, from an expression for each option."""
    file: str
    """Makes a path of an expression for a file's name."""
    wait_for_address: str
    """The call that waits until the address equals an expression, queries aside."""

    def of(self, step: steps.Step) -> list[str]:
        page, text, literal = page_name(step.tab), self.values.text, self.language.literal
        element = partial(self._element, page)
        call = self._call
        match step:
            case steps.Navigate():
                return [call(page, "goto", self.values.url(step.url))]
            case steps.GoThroughHistory():
                return [call(page, _HISTORY[step.move])]
            case steps.OpenTab():
                return []
            case steps.CloseTab():
                return [call(page, "close")]
            case steps.Click():
                options = {} if step.button == "left" else {"button": literal(step.button)}
                if step.modifiers:
                    options["modifiers"] = f"[{', '.join(map(literal, step.modifiers))}]"
                return [call(element(step.target), "click" if step.count == 1 else "dblclick", **options)]
            case steps.Hover():
                return [call(element(step.target), "hover")]
            case steps.Fill(append=True):
                keys = ("ControlOrMeta+a", "ArrowRight")
                to_end = [call(element(step.target), "press", literal(key)) for key in keys]
                return [*to_end, call(f"{page}.keyboard", "insert_text", text(step.value))]
            case steps.Fill():
                return [call(element(step.target), "fill", text(step.value))]
            case steps.Press():
                receiver = element(step.target) if step.target else f"{page}.keyboard"
                return [call(receiver, "press", literal("+".join([*step.modifiers, step.key])))]
            case steps.Select():
                chosen = [
                    str(option_index(each)) if step.by == "index" else text(each) for each in step.options
                ]
                return [call(element(step.target), "select_option", self.options(step, chosen))]
            case steps.Check():
                return [call(element(step.target), "check" if step.checked else "uncheck")]
            case steps.Drag():
                return [call(element(step.target), "drag_to", element(step.to))]
            case steps.Upload():
                files = ", ".join(self.file.format(_grouped(text(each))) for each in step.files)
                return [call(element(step.target), "set_input_files", f"[{files}]")]
            case steps.ExpectVisible():
                return [call(f"expect({element(step.target)})", "to_be_visible")]
            case steps.ExpectAbsent():
                return [call(f"expect({element(step.target)})", "to_be_hidden")]
            case steps.ExpectText():
                visible = {self.language.method("use_inner_text"): self.language.boolean(True)}
                return [call(f"expect({element(step.target)})", "to_have_text", text(step.text), **visible)]
            case steps.ExpectValue():
                return [call(f"expect({element(step.target)})", "to_have_value", text(step.value))]
            case steps.ExpectUrl(ignore_query=True):
                return [f"{page}.{self.wait_for_address.format(self.values.url(step.url))}"]
            case steps.ExpectUrl():
                method = self.language.method("to_have_url").replace("Url", "URL")
                return [f"expect({page}).{method}({self.values.url(step.url)})"]
            case steps.AnswerDialog() | steps.Unsupported():
                raise NotExpressible("It is not an action.")
            case _:
                assert_never(step)

    def _element(self, page: str, target: steps.Target) -> str:
        write = partial(playwright.write, replace(self.language, page=page))
        # The flow may have been recorded before the project's test-id attribute was set.
        return write(written_for(load_settings(), best_locator(target, "playwright-python", write)))

    def _call(self, receiver: str, method: str, *arguments: str, **options: str) -> str:
        named = [self.language.options(options, "")] if options else []
        return f"{receiver}.{self.language.method(method)}({', '.join([*arguments, *named])})"


def page_name(tab: int) -> str:
    return f"page{tab + 1}" if tab else "page"


def _grouped(expression: str) -> str:
    return f"({expression})" if " + " in expression else expression
