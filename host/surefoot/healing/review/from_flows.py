"""The review of a replay, and the writing of what its reader has chosen."""

import os
import re
from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from surefoot.errors import InputError
from surefoot.flows.replaying.plan import Plan
from surefoot.flows.replaying.results import FlowResult, StepChange
from surefoot.flows.replaying.write_back import write_back
from surefoot.flows.steps import is_unpinned
from surefoot.healing.review.entries import Entry, Flags, Review
from surefoot.healing.selection import Selection, short_id


def review_of_flows(flows: Sequence[FlowResult], selection: Selection) -> Review:
    return Review(tuple(entry for flow in flows for entry in _entries(flow, selection)), Flags("--update"))


def write_selected(
    plans: Sequence[Plan],
    flows: Sequence[FlowResult],
    selection: Selection,
    on_written: Callable[[FlowResult], None],
) -> list[FlowResult]:
    """For a replay that deferred its writing. A wrong id is an InputError, before anything is written."""
    selection.check({name: each.is_suggestion for flow in flows for name, each in _changes(flow).items()})
    for flow in flows:
        _check_no_rivals(flow, selection)
    results = []
    for plan, flow in zip(plans, flows, strict=True):
        warnings: list[str] = []
        steps = dict(flow.review.deferred) if flow.review and not selection.only else {}
        for name, change in _changes(flow).items():
            index = change.number - 1
            if not selection.takes(name, is_suggestion=change.is_suggestion):
                continue
            if change.obstacle:
                warnings.append(f"Step {change.number} was not updated with {name}. {change.obstacle}")
            else:
                steps[index] = steps.get(index, plan.flow.steps[index]).model_copy(update=change.fields)
        updated = write_back(plan, dict(sorted(steps.items())), warnings) if steps else ()
        pinned = tuple(number for number in updated if is_unpinned(plan.flow.steps[number - 1]))
        written = replace(flow, updated=updated, pinned=pinned, warnings=tuple(warnings))
        on_written(written)
        results.append(replace(written, warnings=flow.warnings + written.warnings))
    return results


def _check_no_rivals(flow: FlowResult, selection: Selection) -> None:
    accepted: dict[tuple[int, str], str] = {}
    for name, each in _changes(flow).items():
        if (
            name in selection.accept
            and (rival := accepted.setdefault((each.number, each.field), name)) != name
        ):
            raise InputError(f"{rival} and {name} replace the same element. Accept one of them.")


def _changes(flow: FlowResult) -> dict[str, StepChange]:
    changes: dict[str, StepChange] = {}
    for each in flow.review.changes if flow.review else ():
        name = _id(flow, each.number, each.field, each.recorded, each.element * each.is_suggestion)
        while name in changes:  # Twins have one name.
            name = short_id(name)
        changes[name] = each
    return changes


def _id(flow: FlowResult, *parts: object) -> str:
    """The same from any spelling of the flow's path, and in any checkout."""
    return short_id(os.path.relpath(flow.file).replace(os.sep, "/"), *parts)


def _entries(flow: FlowResult, selection: Selection) -> Iterator[Entry]:
    changes = _changes(flow)
    for name, each in changes.items():
        hunk = re.search(r"^@@ -(\d+)", each.diff, re.MULTILINE)
        yield Entry(
            id=name,
            kind="suggestion" if each.is_suggestion else "heal",
            title=flow.steps[each.number - 1].title,
            reason=each.reason,
            tests=(flow.name,),
            file=flow.file,
            line=int(hunk[1]) + 1 if hunk else 0,
            old=each.recorded,
            new=each.element,
            confidence=each.confidence,
            before=each.before,
            after=each.after,
            diff=each.diff,
            obstacle=each.obstacle,
            is_selected=selection.takes(name, is_suggestion=each.is_suggestion) and not each.obstacle,
        )
    fault = flow.review.fault if flow.review else None
    if not flow.started or (flow.status == "failed" and not flow.review):
        yield Entry(
            id=_id(flow), kind="other", title=flow.name, reason=flow.message, tests=(), file=flow.file
        )
    elif fault and not (
        fault.is_refusal
        and any(each.is_suggestion and each.number == fault.number for each in changes.values())
    ):
        step = flow.steps[fault.number - 1]
        yield Entry(
            id=_id(flow, step.number),
            kind="refusal" if fault.is_refusal else "other",
            title=step.title,
            reason=step.message,
            tests=(flow.name,),
            file=flow.file,
            before=fault.before,
            after=fault.after,
        )
