"""What Selenium IDE remembers from one command to the next: variables, the frame, windows and dialogs."""

from collections import deque

from msgspec import Struct

from surefoot.dialects import recorder, selenium_ide
from surefoot.flows import steps
from surefoot.flows.importing.draft import ImportDraft
from surefoot.flows.importing.ide_text import expanded, value_of
from surefoot.flows.importing.targets import target_of, without_values
from surefoot.flows.importing.untranslatable import Untranslatable
from surefoot.model.locator import Locator


class Command(Struct, rename="camel"):
    command: str = ""
    target: str = ""
    targets: list[list[str]] = []
    value: str = ""
    opens_window: bool = False
    window_handle_name: str = ""

    @property
    def selectors(self) -> list[str]:
        """Editing a target in the IDE leaves the old alternatives behind, and they name another element."""
        alternatives = [each[0] for each in self.targets if each]
        return [self.target, *alternatives] if self.target in alternatives else [self.target]

    @property
    def is_wordless(self) -> bool:
        """Whether the IDE recorded all its kinds of selector, and found no text for one."""
        kinds = {each[-1] for each in self.targets if each}
        return "xpath:position" in kinds and "xpath:innerText" not in kinds


class IdeState(Struct):
    draft: ImportDraft
    pending: deque[Command]
    """The commands that have not been read yet."""
    stored: dict[str, str] = {}
    frames: tuple[Locator, ...] = ()
    tab: int = 0
    last_tab: int = 0
    handles: dict[str, int] = {}
    next_answer: steps.AnswerDialog | None = None
    """Chosen for a dialog that has not opened yet."""
    open_dialog: int | None = None
    """The index of the step that answers the dialog whose text was checked last."""

    def add(self, step: steps.Step) -> None:
        self.draft.steps.append(step.model_copy(update={"tab": self.tab}))
        self.open_dialog = None

    def text(self, written: str) -> str:
        return expanded(written, self.stored)

    def target(self, selectors: list[str]) -> steps.Target:
        texts = [self.text(each) for each in selectors]
        if "${" in texts[0]:
            raise Untranslatable("Its locator depends on a variable.")
        return self.draft.without_secret(target_of(filter(None, map(selenium_ide.parse, texts)), self.frames))

    def clicked(self, command: Command) -> steps.Target:
        """The text that was recorded beside its selectors binds, as a name does."""
        locators = self.target(command.selectors).locators
        if len(locators) == 1:
            return steps.Target(locators=locators)
        return steps.Target(locators=tuple(map(selenium_ide.as_name, locators)))

    def typed_into(self, command: Command) -> steps.Target:
        return without_values(self.target(command.selectors))

    def upcoming(self, distance: int = 0) -> Command:
        """An empty command, past the end."""
        return self.pending[distance] if distance < len(self.pending) else Command()

    def upcoming_target(self, distance: int = 0) -> steps.Target | None:
        try:
            return self.target(self.upcoming(distance).selectors)
        except Untranslatable:
            return None


def select_frame(state: IdeState, command: Command) -> None:
    kind, _, which = state.text(command.target).partition("=")
    if kind == "relative" and which in ("top", "parent"):
        state.frames = state.frames[:-1] if which == "parent" else ()
    elif kind == "index" and which.isdecimal() and len(which) < 5:
        state.frames += (recorder.frame_at(int(which)),)
    else:
        state.frames += (Locator(state.target(command.selectors).locators[0].target),)


def select_window(state: IdeState, command: Command) -> None:
    name = command.target.removeprefix("handle=${").removesuffix("}")
    if name not in state.handles:
        raise Untranslatable("No earlier command stored this window's handle.")
    state.tab, state.frames = state.handles[name], ()


def note_new_window(state: IdeState, command: Command) -> None:
    if command.opens_window:
        state.last_tab += 1
        state.handles[command.window_handle_name] = state.last_tab


def answer(state: IdeState, command: Command, *, accept: bool) -> None:
    is_typed = "answer" in command.command.lower()
    text = value_of(state.text(command.target)) if is_typed else None
    step = steps.AnswerDialog(accept=accept, text=text, tab=state.tab)
    if "OnNext" in command.command:
        state.next_answer = step
    elif state.open_dialog is None:
        state.next_answer = None
        state.add(step)
    else:
        checked = state.draft.steps[state.open_dialog]
        state.draft.steps[state.open_dialog] = checked.model_copy(update={"accept": accept, "text": text})
        state.open_dialog = None


def check_dialog(state: IdeState, message: steps.Value) -> None:
    """It is accepted, unless a command before or after this one gives another answer."""
    state.add((state.next_answer or steps.AnswerDialog()).model_copy(update={"message": message}))
    state.next_answer, state.open_dialog = None, len(state.draft.steps) - 1
