"""Sorts a flow's texts by what they can be. Whoever reads a report can compare it with these."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

import msgspec

from surefoot.dialects.wording import in_words
from surefoot.flows import steps
from surefoot.flows.flow import Flow, absolute_url
from surefoot.flows.steps import Step, Target, Variable, targets_of
from surefoot.flows.wording import step_in_words
from surefoot.model.fingerprint import placed_name, short_name

_FIELD_ATTRIBUTES = ("id", "name", "type", "autocomplete", "placeholder")
_ID = re.compile(r"""(?:#|\b(?:id|name)=["']?)([\w-]+)""")


class FlowTexts:
    """Of a flow and its set-up flows. Most runs have no secret that needs them, so they are read late."""

    def __init__(self, flows: Sequence[Flow] = (), base_url: str = "") -> None:
        self.flows, self._base_url = flows, base_url
        self._steps = [step for flow in flows for step in flow.steps]
        self._targets = [target for step in self._steps for target in targets_of(step)]

    @cached_property
    def titles(self) -> set[str]:
        return {*(flow.name for flow in self.flows), *map(step_in_words, self._steps)}

    @cached_property
    def identifiers(self) -> str:
        """The names of its variables, and the ids of its fields."""
        variables = (each.variable for step in self._steps for each in variables_of(step))
        return "\n".join(
            [*variables, *(each for name in self._field_names for each in _ID.findall(name))]
        ).casefold()

    @cached_property
    def names(self) -> str:
        """Where a word stands for itself: also in paths, on controls, and typed into ordinary fields."""
        elements = (each.chain.fingerprint.element for each in self._targets if each.chain)
        controls = (each.name or each.label for each in elements if each.role)
        paths = (re.split("[?#]", each)[0] for each in self.addresses)
        typed = (
            each.value for each in self._steps if isinstance(each, steps.Fill) and not _types_secret(each)
        )
        texts = [
            self.identifiers,
            *self._field_names,
            *controls,
            *paths,
            *(each for each in typed if isinstance(each, str)),
        ]
        return "\n".join(texts).casefold()

    @cached_property
    def addresses(self) -> list[str]:
        bases = [(flow, self._base_url or flow.base_url) for flow in self.flows]
        return [base for _, base in bases] + [
            absolute_url(base, step.url) if step.url.startswith("/") else step.url
            for flow, base in bases
            for step in flow.steps
            if isinstance(step, steps.Navigate | steps.ExpectUrl) and isinstance(step.url, str)
        ]

    @cached_property
    def locators(self) -> set[str]:
        ranked = (ranked for each in self._targets if each.chain for ranked in each.chain.locators)
        plain = (locator for each in self._targets for locator in each.locators)
        return {*map(in_words, plain), *(in_words(each.locator) for each in ranked)}

    @cached_property
    def phrases(self) -> set[str]:
        """How messages speak of its steps and elements."""
        elements = [each.chain.fingerprint.element for each in self._targets if each.chain]
        said = (step_in_words(each) for each in self._steps if not _types_secret(each))
        return {*said, *self.locators, *map(short_name, elements), *map(placed_name, elements)}

    @cached_property
    def written(self) -> set[str]:
        """Every text in its steps, as the file has it."""
        return set(texts_in([each.model_dump(mode="python") for each in self._steps]))

    @cached_property
    def _field_names(self) -> list[str]:
        return [_field_name(each.target) for each in self._steps if isinstance(each, steps.Fill)]


def variables_of(step: Step) -> Iterator[Variable]:
    for _, field in step:
        yield from (each for each in _parts(field) if isinstance(each, Variable))


def texts_in(value: object) -> Iterator[str]:
    return (text for _, text in keyed_texts_in(value))


def keyed_texts_in(value: object, key: str = "") -> Iterator[tuple[str, str]]:
    """Each text with the name of its field."""
    if isinstance(value, str):
        yield key, value
    elif isinstance(value, msgspec.Struct):
        yield from keyed_texts_in(msgspec.to_builtins(value))
    elif isinstance(value, dict):
        for name, each in value.items():
            yield from keyed_texts_in(each, name)
    elif isinstance(value, list | tuple):
        for each in value:
            yield from keyed_texts_in(each, key)


def _parts(field: object) -> list[object]:
    return [part for each in field for part in _parts(each)] if isinstance(field, tuple) else [field]


def _field_name(target: Target) -> str:
    if target.chain:
        element = target.chain.fingerprint.element
        return " ".join(
            [
                element.label,
                *(f"{key}={value}" for key, value in element.attributes.items() if key in _FIELD_ATTRIBUTES),
            ]
        )
    selectors = (re.sub(r"\[@?value\b[^]]*]", "", in_words(each)) for each in target.locators)
    return " ".join([target.words or "", *selectors])


def _types_secret(step: Step) -> bool:
    """Whether the file itself holds what goes into a secret field."""
    from surefoot.flows.importing.draft import secret_kind  # Late: it brings the importers along.

    return (
        isinstance(step, steps.Fill)
        and any(isinstance(each, str) for each in _parts(step.value))
        and bool(secret_kind(_field_name(step.target)))
    )
