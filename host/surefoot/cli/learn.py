"""`surefoot learn`."""

from pathlib import Path
from typing import Annotated

import typer

from surefoot.cli.terminal import say, tell
from surefoot.errors import InputError


def learn(
    traces: Annotated[
        list[Path],
        typer.Argument(metavar="TRACES...", help="Playwright's trace.zip files, or folders of them."),
    ],
    relearn: Annotated[bool, typer.Option("--relearn", help="Capture learnt elements again.")] = False,
    prune: Annotated[
        bool, typer.Option("--prune", help="Drop the tests that are gone from .surefoot/.")
    ] = False,
) -> None:
    """Store the elements that passing Playwright tests used, for `repair --trace`."""
    from surefoot.healing.store import FOLDER
    from surefoot.settings import load_settings
    from surefoot.traces.archive import trace_files
    from surefoot.traces.learning import Lesson
    from surefoot.traces.project import Project
    from surefoot.traces.pruning import prune_others
    from surefoot.traces.runs import lessons_of

    files, project = trace_files(traces), Project(Path.cwd())
    lessons: list[Lesson] = []
    for each in lessons_of(files, project.root, load_settings(), relearn=relearn):
        if isinstance(each, InputError):
            tell(str(each), "red")
        else:
            lessons.append(each)
    for problem in dict.fromkeys(problem for each in lessons for problem in each.problems):
        tell(f"Warning: {problem}", "yellow")
    passed = [each for each in lessons if each.has_passed]
    if failed := len(lessons) - len(passed):
        tell(f"Left out {counted(failed, 'trace')} in which the test failed.", "yellow")
    if passed and not any(each.module for each in passed):
        tell(f"Warning: these traces name no file in {project.root}. Is that the project's folder?", "yellow")
    if passed:
        learnt, known = sum(each.learnt for each in passed), sum(each.known for each in passed)
        say(
            f"Learnt {counted(learnt, 'look-up')} of {counted(len(passed), 'passing test')}"
            f"{f', and knew {known} already' * bool(known)}. Commit {project.root / FOLDER}."
        )
    if len(lessons) < len(files):
        raise typer.Exit(2)
    if prune:
        pruned = prune_others(project, lessons)
        for problem in pruned.problems:
            tell(f"{problem} Until then no element is dropped.", "yellow")
        say(f"Pruned {counted(len(pruned.tests), 'test')} and {counted(len(pruned.elements), 'element')}.")
    if not passed:
        raise typer.Exit(1)


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
