"""Gathers what a review shows of a flow: each heal and suggestion with its diff, and the failure."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from difflib import unified_diff
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from surefoot.browsers.photo_cache import keep_photo, kept_photo
from surefoot.errors import BrowserError
from surefoot.files import read_text
from surefoot.flows.file import replace_steps
from surefoot.flows.flow import target_for
from surefoot.flows.replaying.capturing import claims_to_keep
from surefoot.flows.replaying.plan import Plan
from surefoot.flows.replaying.results import FlowReview, StepChange, StepFault, StepResult
from surefoot.flows.replaying.step_run import Offer, StepRun
from surefoot.flows.steps import Step, Target
from surefoot.model.picture import Photo, Picture

_UNPROVEN = "Its flow failed, so nothing shows that the heal was right."
_UNTRUSTED = "This step or an earlier one may have met another element or screen."
_NO_CHAIN = "No chain could be taken of it."
_HOLDS_A_SECRET = "Its new chain would hold a secret."


def changes_of(run: StepRun, number: int, *, is_trusted: bool) -> Iterator[StepChange]:
    for field, unscrubbed in run.findings.items():
        found = run.plan.secrets.scrubbed(unscrubbed)
        before = _recorded_picture(run, field)
        change = StepChange(
            number,
            field,
            False,
            found.recorded,
            found.found,
            found.reason,
            found.confidence,
            before,
            None,
            {},
        )
        if found.suggestions:
            for each, offer in zip(found.suggestions, run.suggested.get(field, ()), strict=False):
                said = {"element": each.element, "reason": each.reason, "confidence": each.confidence}
                yield _offering(run, replace(change, is_suggestion=True, **said), offer)
        elif found.outcome == "healed" and field not in run.healed_to:
            yield replace(change, obstacle=_NO_CHAIN)
        elif found.outcome == "healed":
            offer = replace(run.healed_to[field], obstacle="" if is_trusted else _UNTRUSTED)
            yield _offering(run, change, offer)


def review_of(
    run: StepRun, last: StepResult, changes: Sequence[StepChange], updates: dict[int, Step]
) -> FlowReview:
    """`run` and `last` are of the step that the flow ended with."""
    if last.status != "failed":
        return FlowReview(tuple(changes), None, updates)
    unproven = (each if each.is_suggestion else replace(each, obstacle=_UNPROVEN) for each in changes)
    field = next(reversed(run.findings), "")
    is_refusal = bool(field) and run.findings[field].outcome == "refused" and not run.seen
    before = _recorded_picture(run, field) if field else None
    return FlowReview(tuple(unproven), StepFault(last.number, is_refusal, before, _seen_picture(run)))


def _offering(run: StepRun, change: StepChange, offer: Offer) -> StepChange:
    target: Target = getattr(run.step, change.field)
    change = replace(change, after=offer.picture, obstacle=run.plan.secrets.scrub_message(offer.obstacle))
    if run.plan.secrets.are_in([offer.chain]):
        return replace(change, obstacle=_HOLDS_A_SECRET)
    if isinstance(offer.picture, Photo):
        keep_photo(offer.chain, offer.picture)  # Once the change is written, this is the picture before.
    fields = {name: each for name, each in run.recaptured.items() if not isinstance(each, Target)}
    new = {
        **fields,
        change.field: target_for(offer.chain, target.words, claims_to_keep(run, target, change.field)),
    }
    diff = _diff(run.plan, change.number - 1, run.step.model_copy(update=new))
    return replace(change, fields=dict(new), diff=diff)


def _diff(plan: Plan, index: int, step: Step) -> str:
    """Of a copy, so that it is what writing would do. It is for reading: secrets are masked in it."""
    with TemporaryDirectory() as folder:
        copy = Path(folder) / "flow.json"
        copy.write_bytes(plan.source.encode())
        replace_steps(copy, {index: step})
        old, new = (text.replace("\r\n", "\n").split("\n") for text in (plan.source, read_text(copy)))
    lines = unified_diff(old, new, str(plan.path), str(plan.path), n=1, lineterm="")
    return "".join(f"{line[0]}{plan.secrets.scrub_message(line[1:])}\n" for line in lines)


def _recorded_picture(run: StepRun, field: str) -> Picture | None:
    chain = getattr(run.step, field).chain
    return (kept_photo(chain) or run.sketch_of(chain.fingerprint.element)) if chain else None


def _seen_picture(run: StepRun) -> Picture | None:
    if not run.seen:
        return None
    frame, ref, description = run.seen
    with suppress(BrowserError):
        frame.resume()
        return run.photo_of(frame, ref) or run.sketch_of(description)
    return run.sketch_of(description)
