"""A flow that is being put together from another tool's steps."""

import re
from itertools import chain, count
from urllib.parse import urlsplit

from msgspec import Struct

from surefoot.characters import shortened
from surefoot.errors import InputError
from surefoot.flows.flow import MOST_STEPS, Flow, is_script
from surefoot.flows.importing import controls
from surefoot.flows.importing.targets import value_in, without_values
from surefoot.flows.importing.untranslatable import Untranslatable
from surefoot.flows.steps import Click, Navigate, Resize, Step, Target, Unsupported, Value, Variable, Viewport

_LONGEST_QUOTE = 120
_NOT_COPIED = "its value looks secret and was not copied. Set {} in the environment."
# A recording does not say what type a field has, so its selectors' words have to.
_SECRET_FIELDS = {
    "PASSWORD": r"pass ?(word|wd|wort|code|phrase)|\b(pass|pwd?|passe)\b|contraseña|\bsenha\b",
    "CARD_CODE": r"\b(cvc|cvv|csc)\b|(security|verification) ?(code|value)",
    "CARD_NUMBER": r"\b(card|cc) ?(number|num|no)\b|credit ?card",
    "ONE_TIME_CODE": r"\b(t?otp|mfa|pin)\b|one ?time|\b2 ?fa\b",
    "SECRET": r"\b(secret|token|api ?key)\b",
}


class Imported(Struct, frozen=True):
    flow: Flow
    warnings: tuple[str, ...]


class ImportDraft(Struct):
    name: str
    base_url: str = ""
    place: str = ""
    """The step being read, as the other tool numbers and names it."""
    steps: list[Step] = []
    warnings: list[str] = []
    secrets: dict[str, Variable] = {}
    viewport: Viewport | None = None
    passed_on: Click | None = None
    """The last click on a label whose control's click has been left out."""

    @property
    def last(self) -> Step | None:
        return self.steps[-1] if self.steps else None

    def begin(self, place: str) -> None:
        self._check_length()
        self.place = place

    def warn(self, message: str) -> None:
        self.warnings.append(f"{self.place}: {message}")

    def leave_out(self, why: str) -> None:
        self.warn(f"left out. {why}")

    def unsupported(self, original: str, reason: str, tab: int) -> None:
        quote = shortened(original, _LONGEST_QUOTE)
        self.steps.append(Unsupported(original=quote, reason=reason, tab=tab))
        self.warn(f"not supported. {reason}")

    def resize(self, width: float, height: float, tab: int) -> None:
        try:
            viewport = Viewport(width=round(width), height=round(height))
        except (ValueError, OverflowError):
            self.leave_out("No window has that size.")
            return
        if self.viewport or not all(isinstance(each, Navigate) for each in self.steps):
            self.steps.append(Resize(viewport=viewport, tab=tab))
        else:
            self.viewport = viewport

    def without_secret(self, target: Target) -> Target:
        """Less the selectors that quote a secret field's value."""
        if controls.control_kinds(target.locators) & (controls.BUTTONS | controls.TOGGLES):
            return target
        bare = without_values(target)
        words = " ".join([*controls.paths_of(bare.locators), *controls.names_of(bare)])
        quoted = [value for value in map(value_in, target.locators) if value]
        is_known = any(value in secret for value in quoted for secret in self.secrets)
        return bare if quoted and (is_known or secret_kind(words)) else target

    def relative(self, url: str) -> str:
        """The first site that the flow visits becomes its base."""
        if is_script(url):
            raise Untranslatable("Its address is a script, and Surefoot runs no scripts.")
        try:
            parts = urlsplit(url)
        except ValueError:
            raise Untranslatable("Its address cannot be read.") from None
        if parts.password:
            raise Untranslatable("Its address holds a password, which a flow must not store.")
        if not self.base_url and parts.scheme in ("http", "https"):
            self.base_url = f"{parts.scheme}://{parts.netloc}"
        rest = url.removeprefix(self.base_url) or "/"
        return rest if rest.startswith("/") and not rest.startswith("//") else url

    def typed(self, value: Value, selectors: str) -> Value:
        """The value, or a secret variable in its place."""
        kind = secret_kind(selectors, value)
        if isinstance(value, Variable):
            return Variable(variable=value.variable, secret=bool(kind))
        key = value if isinstance(value, str) else repr(value)
        if kind and value and key not in self.secrets:
            taken = {each.variable for each in self.secrets.values()}
            names = chain([kind], (f"{kind}_{number}" for number in count(2)))
            name = next(each for each in names if each not in taken)
            self.secrets[key] = Variable(variable=name, secret=True)
            self.warn(_NOT_COPIED.format(name))
        return self.secrets.get(key, value)

    def forget_if_unused(self, value: Value) -> None:
        """Frees the name of a half-typed secret for the whole one."""
        if isinstance(value, Variable) and all(getattr(each, "value", None) != value for each in self.steps):
            self.secrets = {text: each for text, each in self.secrets.items() if each != value}
            notice = _NOT_COPIED.format(value.variable)
            self.warnings = [each for each in self.warnings if not each.endswith(notice)]

    def finished(self) -> Imported:
        self._check_length()
        if not self.steps:
            self.place = "The test"
            self.unsupported(self.name, "It has no step to replay.", 0)
        steps = tuple(map(_without_needless_spot, self.steps))
        flow = Flow(name=self.name, base_url=self.base_url, viewport=self.viewport, steps=steps)
        return Imported(flow, tuple(self.warnings))

    def _check_length(self) -> None:
        if len(self.steps) > MOST_STEPS:
            raise InputError(f"it has more than {MOST_STEPS:,} steps. Split the recording")


def _without_needless_spot(step: Step) -> Step:
    if not (isinstance(step, Click) and step.spot):
        return step
    is_needless = min(step.spot.x, step.spot.y) < 0 or controls.has_one_action(step.target)
    return step.model_copy(update={"spot": None}) if is_needless else step


def secret_kind(selectors: str, value: Value = "") -> str | None:
    if _is_card_number(value):
        return "CARD_NUMBER"
    words = controls.words_in(selectors)
    return next((kind for kind, pattern in _SECRET_FIELDS.items() if re.search(pattern, words)), None)


def _is_card_number(value: Value) -> bool:
    digits = re.sub(r"[ -]", "", value) if isinstance(value, str) else ""
    if not re.fullmatch(r"[2-6][0-9]{12,18}", digits):
        return False
    luhn = (sum(divmod(int(digit) * (1 + place % 2), 10)) for place, digit in enumerate(reversed(digits)))
    return sum(luhn) % 10 == 0
