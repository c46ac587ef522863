"""Loads flows, fills in their variables, and rejects bad ones before a browser starts."""

import json
import os
from collections.abc import Iterable, Mapping
from itertools import islice
from pathlib import Path
from typing import assert_never
from urllib.parse import urlsplit

from msgspec import Struct

from surefoot.browsers.keys import webdriver_key
from surefoot.browsers.storage_state import StorageState
from surefoot.errors import InputError
from surefoot.files import read_text, real_path
from surefoot.flows import steps
from surefoot.flows.file import parse_flow
from surefoot.flows.flow import Flow, absolute_url
from surefoot.flows.replaying.flow_texts import FlowTexts, variables_of
from surefoot.flows.replaying.redaction import Secrets
from surefoot.flows.setup import setup_chain
from surefoot.flows.steps import Step, Value
from surefoot.flows.wording import step_in_words

_SCHEMES = ("http", "https", "file")


class Options(Struct, frozen=True, kw_only=True):
    base_url: str = ""
    variables: Mapping[str, str] = {}
    headless: bool = True
    timeout: float = 10
    patience: float = 1.5
    fail_on_heal: bool = False
    take_suggestions: bool = False
    suggest_only: bool = False
    update: bool = False
    screenshots: bool = False
    reviews: bool = False
    """Each flow's result gets what a review shows."""
    defers_writing: bool = False
    """No flow is written. Its review holds what would have been."""
    remote: str = ""
    storage_state: StorageState | None = None
    """What a flow starts with, unless it has a set-up flow."""


class Plan(Struct, frozen=True):
    path: Path
    source: str
    flow: Flow
    options: Options
    values: Mapping[str, str]
    secrets: Secrets
    setup: "Plan | None" = None

    def with_setups(self) -> "list[Plan]":
        """In the order in which they run."""
        return [*(self.setup.with_setups() if self.setup else ()), self]

    def text(self, value: Value) -> str:
        parts = value if isinstance(value, tuple) else (value,)
        return "".join(each if isinstance(each, str) else self.values[each.variable] for each in parts)

    def url(self, value: Value) -> str:
        url = self.text(value)
        if self.options.base_url and (recorded := self._recorded_base()) and url.startswith(recorded):
            rest = url.removeprefix(recorded)
            url = "/" + rest.removeprefix("/") if rest[:1] in "/?#" else url
        return absolute_url(self.options.base_url or self.flow.base_url, url)

    def file(self, value: Value) -> Path:
        return real_path(self.path.parent / self.text(value))

    def _recorded_base(self) -> str:
        """Where the flow names none, the site of its first address: --base-url must not be ignored."""
        if self.flow.base_url:
            return self.flow.base_url.rstrip("/")
        urls = (self.text(each.url) for each in self.flow.steps if isinstance(each, steps.Navigate))
        first = urlsplit(next(urls, ""))
        return f"{first.scheme}://{first.netloc}" if first.netloc else ""


def plans_for(paths: Iterable[Path], options: Options) -> list[Plan]:
    """A folder stands for the JSON files in and below it. A set-up flow comes once, before its dependants."""
    if options.base_url and not _is_address(options.base_url):
        raise InputError("--base-url must begin with http://, https:// or file://.")
    plans: dict[Path, Plan] = {}
    for file in [file for path in paths for file in _files_at(path)]:
        _add_plan(file, options, plans)
    return list(plans.values())


def _add_plan(path: Path, options: Options, plans: dict[Path, Plan]) -> Plan:
    if (real := real_path(path)) not in plans:
        source = read_text(path)
        flow = parse_flow(source, path)
        chain = setup_chain(flow, path)
        setup = _add_plan(chain[-1][0], options, plans) if chain else None
        plans[real] = _plan(path, source, flow, options, setup)
    return plans[real]


def _files_at(path: Path) -> list[Path]:
    if not os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises on a name that is too long.
        return [path]
    files = sorted(each for each in path.rglob("*.json") if _is_flow_among_others(each))
    if not files:
        raise InputError(f"The folder {path} holds no flows (*.json).")
    return files


def _is_flow_among_others(path: Path) -> bool:
    """Reports and files to upload may lie beside flows. A damaged flow must still be reported."""
    try:
        data = json.loads(read_text(path))
    except (ValueError, RecursionError):
        return path.is_file()
    return isinstance(data, dict) and "steps" in data


def _plan(path: Path, source: str, flow: Flow, options: Options, setup: Plan | None) -> Plan:
    if not flow.steps:
        raise InputError(f"{path} has no steps, so there is nothing to replay.")
    used = [variable for step in flow.steps for variable in variables_of(step)]
    secret_names = {each.variable for each in used if each.secret}
    defaults = {name: value for name, value in flow.variables.items() if name not in secret_names}
    known = {**defaults, **os.environ, **options.variables}
    names = dict.fromkeys(each.variable for each in used)
    if missing := [name for name in names if name not in known]:
        raise InputError(
            f"{path} needs a value for {', '.join(missing)}. "
            f"Set it in the environment, or pass --var {missing[0]}=VALUE."
        )
    earlier = setup.with_setups() if setup else []
    secrets = Secrets(
        [*(known[name] for name in secret_names), *(setup.secrets.values if setup else ())],
        FlowTexts([flow, *(each.flow for each in earlier)], options.base_url),
    )
    plan = Plan(path, source, flow, options, {name: known[name] for name in names}, secrets, setup)
    for number, step in enumerate(flow.steps, 1):
        try:
            _check(plan, step)
            _check_words(step, islice(flow.steps, number - 1))
        except (ValueError, OSError) as error:
            raise InputError(
                secrets.scrub_message(f"{path}, step {number} ({step_in_words(step)}): {error}")
            ) from None
    return plan


def _check(plan: Plan, step: Step) -> None:
    match step:
        case steps.Navigate():
            url = _absolute(plan, step.url)
            if url != "about:blank" and not _is_address(url):
                raise InputError(
                    "replay opens only http, https and file addresses, and runs no code of a flow."
                )
        case steps.ExpectUrl():
            _absolute(plan, step.url)
        case steps.Upload():
            for file in map(plan.file, step.files):
                if not file.is_file():
                    raise InputError(f"{file} is not a file. Put it there, or change the path in the step.")
        case steps.Press():
            webdriver_key(step.key)
        case (
            steps.GoThroughHistory()
            | steps.OpenTab()
            | steps.CloseTab()
            | steps.Resize()
            | steps.Scroll()
            | steps.Click()
            | steps.Hover()
            | steps.Fill()
            | steps.Select()
            | steps.Check()
            | steps.Drag()
            | steps.DragBy()
            | steps.AnswerDialog()
            | steps.ExpectVisible()
            | steps.ExpectAbsent()
            | steps.ExpectText()
            | steps.ExpectValue()
            | steps.ExpectChecked()
            | steps.ExpectSelected()
            | steps.Unsupported()
        ):
            pass  # Only a browser can tell.
        case _:
            assert_never(step)


def _absolute(plan: Plan, value: Value) -> str:
    url = plan.url(value)
    scheme, _ = urlsplit(url).scheme, urlsplit(url).port  # Raises for a port that is no number.
    if not scheme:
        raise InputError("the address is relative, and the flow has no base_url. Pass --base-url.")
    return url


def _check_words(step: Step, earlier: Iterable[Step]) -> None:
    for target in steps.targets_of(step):
        if target.unpinned_words:
            from surefoot.search.request import check_words  # Late: a pinned flow needs no search.

            check_words(target.unpinned_words)
    # A search that finds nothing proves nothing: words with a typing mistake would always pass.
    words = step.target.unpinned_words if isinstance(step, steps.ExpectAbsent) else None
    if words and not any(each.words == words for before in earlier for each in steps.targets_of(before)):
        raise InputError(
            "words alone cannot show that an element is absent. "
            "Use the same words in an earlier step, such as an expect_visible, while it is there."
        )


def _is_address(url: str) -> bool:
    return url.lower().startswith(tuple(f"{scheme}://" for scheme in _SCHEMES))
