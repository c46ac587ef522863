"""Steps that enter something. Each waits first and then acts once, outside any retry."""

from contextlib import suppress

from selenium.common import WebDriverException
from selenium.webdriver.remote.file_detector import UselessFileDetector
from selenium.webdriver.remote.webelement import WebElement

from surefoot.browsers.via_selenium import SeleniumFrame
from surefoot.errors import BrowserError
from surefoot.flows import steps
from surefoot.flows.replaying import in_page
from surefoot.flows.replaying.actionability import Control, Needs, control_of, not_usable, ready
from surefoot.flows.replaying.activity import note_screen, note_screen_at_focus
from surefoot.flows.replaying.attempt import Attempt, NotYet, StepFailed
from surefoot.flows.replaying.keyboard import press_keys, type_text
from surefoot.flows.replaying.screenshots import keep_evidence
from surefoot.flows.replaying.targets import find

_NOT_TEXT = ("button", "checkbox", "file", "hidden", "image", "radio", "reset", "submit")
_FILLABLE = Control(
    f"select, textarea, input:not({', '.join(f'[type={each}]' for each in _NOT_TEXT)}), "
    "[contenteditable]:not([contenteditable=false])",
    "a text field",
)
_LIST = Control("select", "a <select>")
_FILE_FIELD = Control("input[type=file]", "a file field")
_MOST_OPTIONS_SHOWN = 10


def fill(attempt: Attempt, step: steps.Fill) -> None:
    text = attempt.plan.text(step.value)

    def look() -> tuple[WebElement, str]:
        field = ready(attempt, step.target, Needs(field=True), control=_FILLABLE).element
        if field.tag_name == "select":
            return field, "chosen"
        way = attempt.run(in_page.START_FILLING, [field, step.append, attempt.plan.secrets.are_in(text)])
        if way not in ("typed", "set"):
            raise not_usable(way or "opened a dialog")
        return field, way

    field, way = attempt.until(look)
    if way == "chosen":
        # Chrome Recorder writes a choice in a list just as it writes typing.
        select(attempt, steps.Select(target=step.target, options=(step.value,), by="value"))
    elif way == "set":
        if refusal := attempt.run(in_page.SET_VALUE, [field, text]):
            raise StepFailed(refusal)
    elif text:
        type_text(attempt, text)
    elif not step.append:
        press_keys(attempt, ["Delete"])


def press(attempt: Attempt, step: steps.Press) -> None:
    def focus() -> None:
        if step.target:
            # A list of suggestions may lie over the field that has the focus.
            element = ready(attempt, step.target, Needs(uncovered=False)).element
            if not attempt.run(in_page.FOCUS, element):
                raise not_usable("does not take the focus")
        else:
            with suppress(BrowserError):  # The last step's frame may be gone, and the key needs none.
                note_screen_at_focus(SeleniumFrame(attempt.driver))

    attempt.until(focus)
    press_keys(attempt, [*step.modifiers, step.key])


def select(attempt: Attempt, step: steps.Select) -> None:
    wanted = [folded(attempt.plan.text(each)) for each in step.options]

    def look() -> tuple[WebElement, list[int]]:
        field = ready(attempt, step.target, Needs(field=True), control=_LIST).element
        takes_several, options = attempt.run(in_page.OPTIONS, field)
        if len(wanted) > 1 and not takes_several:
            raise not_usable("takes only one option")
        offered = {folded(each[step.by]): each for each in reversed(options) if not each["disabled"]}
        if missing := [each for each in wanted if each not in offered]:
            shown = ", ".join(f'"{each}"' for each in [*reversed(offered)][:_MOST_OPTIONS_SHOWN])
            raise NotYet(f'No enabled option has the {step.by} "{missing[0]}". It offers {shown or "none"}.')
        return field, [int(offered[each]["index"]) for each in wanted]

    attempt.run(in_page.CHOOSE, [*attempt.until(look)])


def upload(attempt: Attempt, step: steps.Upload) -> None:
    def look() -> WebElement:
        # File fields are mostly hidden behind a button.
        hit = find(attempt, step.target, hidden=True)
        field = control_of(attempt, hit, _FILE_FIELD)
        if not field.is_enabled():
            raise not_usable("is disabled")
        keep_evidence(attempt, step.target, hit)
        note_screen(hit.frame, hit.element)
        return field

    field = attempt.until(look)
    attempt.run("(field) => { field.value = '' }", field)  # The driver adds to the files that are there.
    paths = "\n".join(str(attempt.plan.file(each)) for each in step.files)
    try:
        field.send_keys(paths)  # Under --remote, Selenium first sends the files to the browser's machine.
    except WebDriverException as error:
        if "unknown command" not in str(error):
            raise
        # An endpoint that takes no files may share our disk.
        with attempt.driver.file_detector_context(UselessFileDetector):
            field.send_keys(paths)


def folded(text: str) -> str:
    return " ".join(text.split())
