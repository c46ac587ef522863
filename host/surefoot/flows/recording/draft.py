"""A recording so far: its steps, and what folding the next event needs to know."""

import re
from itertools import count
from urllib.parse import urlsplit

from msgspec import Struct

from surefoot.flows.flow import Flow
from surefoot.flows.recording.events import Address, Event, OnElement, Secret
from surefoot.flows.steps import Step, Target, Value, Variable, Viewport

_LONGEST_VARIABLE = 40
# Replay would find these in any environment, and type them.
SYSTEM_VARIABLES = frozenset({"HOME", "LANG", "OLDPWD", "PATH", "PWD", "SHELL", "TERM", "USER", "USERNAME"})


class Entry(Struct, frozen=True):
    step: Step
    event: Event
    """The one that began the step."""
    action: str = ""
    """The id of the last event that made it, whose effect may still come."""

    def is_on(self, ref: int | None) -> bool:
        return isinstance(self.event, OnElement) and self.event.ref == ref


class Tab(Struct):
    number: int
    first_place: int = 0
    """Replay has no history before this place."""
    steps_back: int = 0
    left_at: float | None = None
    is_open: bool = True
    viewport: Viewport | None = None


class RecordingDraft(Struct):
    base_url: str = ""
    entries: list[Entry] = []
    seen: set[str] = set()
    tabs: dict[int, Tab] = {}
    targets: dict[int, Target] = {}
    variables: dict[tuple[Secret, str], Variable] = {}
    reserved_names: set[str] = set()
    """Of the variables that came with a saved flow, or that the user named."""
    defaults: dict[str, str] = {}
    setup: str = ""
    viewport: Viewport | None = None

    def flow(self, name: str) -> Flow:
        return Flow(
            name=name,
            base_url=self.base_url,
            variables=self.defaults,
            setup=self.setup,
            viewport=self.viewport,
            steps=tuple(each.step for each in self.entries),
        )

    def tab(self, chrome_id: int) -> Tab:
        return self.tabs.setdefault(chrome_id, Tab(len(self.tabs)))

    def value(self, text: str | Secret, place: str = "") -> str | Variable:
        """Fields with one label in different places, such as the boxes of a code, get a variable each."""
        if isinstance(text, str):
            return text
        if (text, place) not in self.variables:
            self.variables[text, place] = Variable(variable=self.free_name(text), secret=True)
        return self.variables[text, place]

    def free_variable(self, value: Value) -> None:
        """Of a secret that was only half typed, so that the whole one gets its name."""
        if all(getattr(each.step, "value", None) != value for each in self.entries):
            self.variables = {key: each for key, each in self.variables.items() if each != value}

    def free_name(self, secret: Secret) -> str:
        taken = SYSTEM_VARIABLES | self.reserved_names | {each.variable for each in self.variables.values()}
        stem = _identifier(secret.label) or _identifier(secret.field) or "SECRET"
        names = (stem if number == 1 else f"{stem}_{number}" for number in count(1))
        return next(each for each in names if each not in taken)

    def url(self, address: Address) -> Value:
        """Relative to the first site of the recording."""
        start, *rest = (each if isinstance(each, str) else self._parameter(each) for each in address)
        if isinstance(start, str):
            scheme, site, *_ = urlsplit(start)
            self.base_url = self.base_url or f"{scheme}://{site}"
            if start.startswith(f"{self.base_url}/") and not start.startswith(f"{self.base_url}//"):
                start = start.removeprefix(self.base_url)
        return (start, *filter(None, rest)) if rest else start

    def _parameter(self, secret: Secret) -> str | Variable:
        """A form that was sent by GET repeats its fields' secrets."""
        typed = [name for (each, _), name in self.variables.items() if each.field == secret.field != ""]
        return typed[-1] if typed else self.value(secret)


def _identifier(words: str) -> str:
    return re.sub(r"[^A-Z0-9]+", "_", words.upper()).lstrip("_0123456789")[:_LONGEST_VARIABLE].rstrip("_")
