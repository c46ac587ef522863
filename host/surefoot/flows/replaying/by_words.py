"""Chooses the element for a target that has only words. A doubt is a refusal."""

from typing import TYPE_CHECKING

from surefoot.browsers.page import Frame
from surefoot.flows import steps
from surefoot.flows.replaying.results import TargetResult
from surefoot.flows.replaying.step_run import NotYet, StepRun
from surefoot.flows.wording import value_in_words
from surefoot.model.fingerprint import placed_name

if TYPE_CHECKING:
    from surefoot.search.finding import Answer, Hit

_MOST_CANDIDATES_NAMED = 3


def best_match(run: StepRun, top: Frame, words: str, field: str) -> int:
    """One look. Returns the element's ref."""
    from surefoot.search.finding import search  # Late: a pinned flow needs no model.

    # Search prefers the elements that suit the action.
    step = run.step
    action = step.kind if isinstance(step, steps.Click | steps.Fill | steps.Check | steps.Select) else None
    answer = search(top, words, run.settings, action=action)
    if answer.notice:
        run.warnings["search"] = answer.notice
    quoted = value_in_words(words)
    if not answer.is_sure:
        reason = _refusal(quoted, answer)
        run.findings[field] = TargetResult("refused", "", reason, words=words)
        run.loading()
        raise NotYet(reason)
    best = answer.hits[0]
    reason = f"{quoted} is the {_scored(best)}."
    run.findings[field] = TargetResult("found", "", reason, placed_name(best.description), words=words)
    return best.ref


def _refusal(quoted: str, answer: "Answer") -> str:
    if not answer.hits:
        return f"Nothing on the page fits {quoted}. Use the words that the page uses, or record the step."
    candidates = (f"  {_scored(each)}" for each in answer.hits[:_MOST_CANDIDATES_NAMED])
    if answer.is_close:
        doubt = f"The best matches for {quoted} are too close to call"
        advice = "Add a word that tells them apart"
    else:
        doubt, advice = f"No match for {quoted} is sure enough to act on", "Use the words that the page uses"
    return "\n".join([f"{doubt}:", *candidates, f"{advice}, or record the step."])


def _scored(hit: "Hit") -> str:
    return f"{placed_name(hit.description)} (score {hit.score:.2f})"
