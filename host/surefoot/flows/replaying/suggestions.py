"""Describes a refusal's suggestions for the report, and tells whether a step may take one."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import cast

from surefoot.browsers.page import DriverFrame
from surefoot.dialects.wording import in_words
from surefoot.errors import BrowserError
from surefoot.flows import steps
from surefoot.flows.replaying.results import SuggestionResult
from surefoot.flows.replaying.step_run import StepRun
from surefoot.model.fingerprint import placed_name
from surefoot.resolving.outcomes import Located

_DIALECT = "playwright-python"


def may_take_suggestion(run: StepRun) -> bool:
    is_allowed = run.plan.options.take_suggestions and not run.settings.suggest_only
    return is_allowed and run.is_last_look and not steps.is_check(run.step)


def described(
    run: StepRun, target: steps.Target, suggestions: Iterable[Located]
) -> Iterator[SuggestionResult]:
    for each in suggestions:
        with suppress(BrowserError):  # One that has just left the page must not cost the refusal its reason.
            chain = run.chain_of(cast(DriverFrame, each.frame), each.ref)
            written = chain.for_dialect(_DIALECT)
            code = written[0].code(_DIALECT) if written else in_words(chain.locators[0].locator)
            confidence = each.confidence if target.chain else None
            yield SuggestionResult(placed_name(chain.fingerprint.element), code, each.reason, confidence)
