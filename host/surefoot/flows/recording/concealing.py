"""Takes a text that the user calls secret out of all that a draft holds."""

import re
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from surefoot.chains.chain import Chain
from surefoot.errors import InputError
from surefoot.flows import steps
from surefoot.flows.recording.draft import Entry, RecordingDraft
from surefoot.flows.recording.edits import MadePlain, MadeSecret, VariableRenamed
from surefoot.flows.recording.events import Secret
from surefoot.flows.recording.slots import Piece, slot_at, with_pieces
from surefoot.flows.recording.variables import names_in, with_variable
from surefoot.flows.steps import Step, Target, Variable
from surefoot.model.fingerprint import MASK

_SHORTEST_WORD = 3  # A shorter one is sought only as a whole text.
_SHORTEST_IN_A_WORD = 12
_TELLING_START = 16  # Descriptions cut long texts short.
# Surefoot's and HTML's own words, which only happen to equal a secret.
_VOCABULARY = frozenset({"attribute", "kind", "locator_type", "path", "role", "strategy", "syntax", "tag"})


class Hidden:
    """A secret, in the spellings in which pages and addresses repeat it."""

    def __init__(self, variable: Variable, *texts: str) -> None:
        self.variable = variable
        self._texts = sorted({each for each in texts if each.strip()}, key=len, reverse=True)
        self._pattern = re.compile("|".join(map(_spellings, self._texts)))

    def pieces(self, piece: Piece) -> tuple[Piece, ...]:
        if not isinstance(piece, str):
            return (piece,)
        first, *rest = self._pattern.split(piece)
        return (first, *(each for after in rest for each in (self.variable, after)))

    def masked(self, value: Any) -> Any:
        """A text, or a struct or collection with texts at any depth."""
        match value:
            case str():
                return self._without_start(self._pattern.sub(MASK, value))
            case tuple():
                return tuple(map(self.masked, value))
            case dict():
                return {key: self.masked(each) for key, each in value.items()}
            case Struct():
                texts = {key: each for key, each in asdict(value).items() if key not in _VOCABULARY}
                return replace(value, **self.masked(texts))
        return value

    def is_in(self, value: object) -> bool:
        return bool(self.masked(value) != value)

    def _without_start(self, text: str) -> str:
        for secret in self._texts:
            start = text.rfind(secret[:_TELLING_START]) if len(secret) > _TELLING_START else -1
            if start >= 0 and secret.startswith(text[start:].removesuffix("…")):
                return text[:start] + MASK
        return text


def made_secret(draft: RecordingDraft, edit: MadeSecret) -> tuple[RecordingDraft, Hidden] | None:
    """None if there is nothing to hide."""
    step = next((each.step for each in draft.entries if each.event.id == edit.step), None)
    if step is None:
        return None
    slot = slot_at(step, edit.slot)
    if isinstance(slot.value, Variable):
        name, text = slot.value.variable, draft.defaults.get(slot.value.variable, "")
    else:
        taken = replace(draft, reserved_names=draft.reserved_names | names_in(draft))
        name, text = taken.free_name(Secret(_label(step, str(slot.value)))), str(slot.value)
    if not (slot.is_data and text.strip()):
        raise InputError("There is no text here to keep secret.")
    shown = step.effect.text if isinstance(step, steps.Fill) and step.effect and edit.slot == "value" else ""
    hidden = Hidden(Variable(variable=name, secret=True), text, shown or "")
    after = concealed(replace(draft, reserved_names=draft.reserved_names | {name}), hidden)
    for number, (old, new) in enumerate(zip(draft.entries, after.entries, strict=True), 1):
        if old.step.kind != new.step.kind:
            raise InputError(f"Step {number} finds its element only by that text. Pick it again first.")
    return after, hidden


def still_hidden(hidden: list[Hidden], event: object) -> list[Hidden]:
    """Follows what the user does to their variables."""
    for each in hidden:
        if isinstance(event, VariableRenamed) and event.variable == each.variable.variable:
            each.variable = Variable(variable=event.to, secret=True)
    return [each for each in hidden if not (isinstance(event, MadePlain) and each.is_in(event.text))]


def concealed(draft: RecordingDraft, hidden: Hidden) -> RecordingDraft:
    for name in [name for name, text in draft.defaults.items() if hidden.is_in(text)]:
        defaults = {key: text for key, text in draft.defaults.items() if key != name}
        draft = replace(with_variable(draft, name, Variable(variable=name, secret=True)), defaults=defaults)
    return replace(
        draft,
        entries=[_concealed_entry(each, hidden) for each in draft.entries],
        variables={hidden.masked(key): each for key, each in draft.variables.items()},
    )


def _concealed_entry(entry: Entry, hidden: Hidden) -> Entry:
    step = with_pieces(entry.step, hidden.pieces)
    # An effect that is still to come would show the secret as the page has formatted it.
    return Entry(_masked_step(step, hidden), entry.event, entry.action if step is entry.step else "")


def _masked_step(step: Step, hidden: Hidden) -> Step:
    update: dict[str, object] = {}
    for field, value in step:
        if isinstance(value, Target):
            if (target := _concealed_target(value, hidden)) is None:
                reason = "Only a secret named its element. Record the step again."
                return steps.Unsupported(original=step.kind, reason=reason, tab=step.tab)
            update[field] = target
        elif isinstance(value, steps.Effect) and hidden.is_in(value.text):
            # A variable cannot be formatted or made part of a longer text, so nothing is left to compare.
            update[field] = None
        elif field in ("control", "original", "reason"):
            update[field] = hidden.masked(value)
    return step.model_copy(update=update)


def _concealed_target(target: Target, hidden: Hidden) -> Target | None:
    chain = target.chain and _concealed_chain(target.chain, hidden)
    words = None if hidden.is_in(target.words) else target.words
    locators = tuple(each for each in target.locators if not hidden.is_in(each))
    if not (locators or (chain.locators if chain else words)):
        return None
    return target.model_copy(update={"words": words, "chain": chain, "locators": locators})


def _concealed_chain(chain: Chain, hidden: Hidden) -> Chain:
    """A masked locator would match nothing, so it goes."""
    locators, markup = (
        tuple(hidden.masked(each) for each in group if not hidden.is_in(each.locator))
        for group in (chain.locators, chain.markup)
    )
    frames = tuple(_concealed_chain(each, hidden) for each in chain.frames)
    fingerprint = hidden.masked(chain.fingerprint)
    return replace(chain, locators=locators, markup=markup, fingerprint=fingerprint, frames=frames)


def _label(step: Step, text: str) -> str:
    """The field's name, unless that would give the text away."""
    target: Target | None = getattr(step, "target", None)
    element = target.chain.fingerprint.element if target and target.chain else None
    label = getattr(step, "control", "") or (element.name or element.label if element else "")
    return "" if text.strip().lower() in label.lower() else label


def _spellings(text: str) -> str:
    text = text.strip() if len(text.strip()) >= _SHORTEST_WORD else text
    if len(text) < _SHORTEST_WORD:
        return rf"\A{re.escape(text)}\Z"
    digits = re.sub(r"[\s-]", "", text)
    if digits.isdecimal() and len(digits) >= _SHORTEST_IN_A_WORD:
        return r"(?:[\s+-]|%20)?".join(digits)
    letters = "".join(map(_letter, re.findall(r"\s+|.", text)))
    could_be_in_a_word = len(text) < _SHORTEST_IN_A_WORD and (text.isalpha() or text.isdecimal())
    return rf"(?<![A-Za-z0-9]){letters}(?![A-Za-z0-9])" if could_be_in_a_word and text.isascii() else letters


def _letter(letter: str) -> str:
    """As typed, escaped in a selector, or percent-encoded."""
    if letter.isspace():
        return r"(?:\\?\s|\+|%20|%0[9AD])+"
    if letter.isascii() and letter.isalnum():
        return letter
    encoded = "".join(f"%(?:25)?{byte:02X}" for byte in letter.encode())
    return rf"(?:(?i:{encoded})|\\?{re.escape(letter)})"
