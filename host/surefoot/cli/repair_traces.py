"""`surefoot repair --trace`."""

from collections.abc import Sequence
from pathlib import Path
from textwrap import indent

import typer

from surefoot.cli.reviewing import write_reviews
from surefoot.cli.terminal import err, print_diff, tell
from surefoot.files import write_atomically
from surefoot.healing.patch import Patch, make_patch
from surefoot.healing.results import Outcome
from surefoot.healing.review.entries import Entry
from surefoot.healing.review.from_outcomes import review_of
from surefoot.healing.selection import Selection
from surefoot.settings import load_settings
from surefoot.traces.archive import trace_files
from surefoot.traces.project import Project
from surefoot.traces.runs import outcomes_of

_VERDICTS = {"suggestion": "suggested", "refusal": "refused", "other": "not a locator's fault"}
_MOST_TESTS_NAMED = 3


def repair_traces(
    traces: Sequence[Path], selection: Selection, reviews: Sequence[Path], *, write: bool
) -> None:
    project = Project(Path.cwd())
    outcomes = outcomes_of(trace_files(traces), project, load_settings())
    patch = make_patch(project.root, outcomes, selection, needs_proof=False)
    review = review_of(project.root, outcomes, patch)
    for problem in (problem for each in outcomes for problem in each.problems):
        tell(f"Warning: {problem}", "yellow")
    for _, entries in review.sections():
        for entry in entries:
            _tell_of(entry)
    print_diff(patch.diff)
    for file, text in patch.texts.items() if write else ():
        write_atomically(project.root / file, text)
        tell(f"Wrote {file}.")
    tell(f"{review.summary}." if review.entries else "None of these traces shows a failure.")
    if patch.diff:
        tell("Run the tests again." if write else "Nothing was written. Apply the diff with --write.")
    if any(
        each.kind == "suggestion" and each.can_be_taken and not each.is_selected for each in review.entries
    ):
        tell("Take a suggestion with --accept ID.")
    if not write_reviews(err, reviews, review):
        raise typer.Exit(2)
    if not all(_is_repaired(each, patch) for each in outcomes):
        raise typer.Exit(1)


def _tell_of(entry: Entry) -> None:
    verdict = "repaired" if entry.is_selected else _VERDICTS.get(entry.kind, "not patched")
    name = f" [{entry.id}]" * (entry.kind in ("heal", "suggestion"))
    tell(f"{entry.place or 'In a trace'}: {verdict}{name}", "green" if entry.is_selected else "yellow")
    more = len(entry.tests) - _MOST_TESTS_NAMED
    lines = [
        entry.old and f"old: {entry.old}",
        entry.new and f"new: {entry.new}",
        f"the {entry.title}, {entry.certainty}" if entry.certainty else entry.title,
        entry.reason,
        entry.obstacle,
        f"in {'; '.join(entry.tests[:_MOST_TESTS_NAMED])}{f' and {more} more' * (more > 0)}",
    ]
    tell(indent("\n".join(filter(None, lines)), "  "), keep_lines=True)


def _is_repaired(outcome: Outcome, patch: Patch) -> bool:
    mended = {each.asked for each in patch.written}
    found = {each.asked for each in (*outcome.heals, *outcome.suggestions)}
    return found | {each.asked for each in outcome.failures} <= mended
