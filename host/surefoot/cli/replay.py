"""`surefoot replay`."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.console import Console
from rich.text import Text

from surefoot.cli.model_download import encoder_for
from surefoot.cli.options import AsJson, StateFile, state_in
from surefoot.cli.reviewing import Accept, Only, ReviewFiles, write_report, write_reviews
from surefoot.cli.terminal import err, out, plain, print_json, tell
from surefoot.errors import InputError
from surefoot.files import real_path

if TYPE_CHECKING:
    from surefoot.browsers.storage_state import StorageState
    from surefoot.flows.replaying.plan import Plan
    from surefoot.flows.replaying.results import FlowResult, StepResult

_STYLES = {"passed": "green", "healed": "yellow", "failed": "bold red", "skipped": "dim"}
_INTERRUPTED = 130
_MOST_SECONDS = 3600


def replay(
    flows: Annotated[list[Path], typer.Argument(metavar="FLOW", help="Flow files, or folders of them.")],
    base_url: Annotated[str, typer.Option(metavar="URL", help="Replaces the flow's base_url.")] = "",
    var: Annotated[
        list[str] | None, typer.Option(metavar="NAME=VALUE", help="A variable's value. Repeatable.")
    ] = None,
    headed: Annotated[bool, typer.Option("--headed", help="Show the browser.")] = False,
    timeout: Annotated[float, typer.Option(metavar="SECONDS", help="How long a step may wait.")] = 10,
    patience: Annotated[
        float, typer.Option(metavar="SECONDS", help="How long to wait for the best locator before healing.")
    ] = 1.5,
    fail_on_heal: Annotated[bool, typer.Option("--fail-on-heal", help="Count a heal as a failure.")] = False,
    take_suggestions: Annotated[
        bool,
        typer.Option("--take-suggestions", help="Act on a refusal's first suggestion, which may be wrong."),
    ] = False,
    suggest_only: Annotated[
        bool, typer.Option("--suggest-only", help="Never heal: fail, and suggest the element.")
    ] = False,
    update: Annotated[bool, typer.Option("--update", help="Write heals back into flows that pass.")] = False,
    junit: Annotated[
        Path | None, typer.Option(metavar="FILE", dir_okay=False, help="Write JUnit XML.")
    ] = None,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", dir_okay=False, help="Write a report with screenshots.")
    ] = None,
    review: ReviewFiles = None,
    only: Only = None,
    accept: Accept = None,
    as_json: AsJson = False,
    workers: Annotated[int, typer.Option(metavar="N", min=1, help="Flows to run at once.")] = 1,
    remote: Annotated[str, typer.Option(metavar="URL", help="A Selenium Grid or WebDriver endpoint.")] = "",
    storage_state: StateFile = None,
    save_storage_state: Annotated[
        Path | None,
        typer.Option(metavar="FILE", dir_okay=False, help="Write the session that one flow ends with."),
    ] = None,
) -> None:
    """Replay flows in a browser. Each step passes, heals or fails."""
    from surefoot.flows.replaying.batch import replay_all
    from surefoot.flows.replaying.plan import Options, plans_for
    from surefoot.flows.replaying.results import counted
    from surefoot.flows.reports.as_html import html_report
    from surefoot.flows.reports.as_json import json_report
    from surefoot.flows.reports.as_junit import junit_report
    from surefoot.flows.steps import is_unpinned
    from surefoot.healing.review.from_flows import review_of_flows, write_selected
    from surefoot.healing.selection import selection_of
    from surefoot.settings import load_settings

    if not all(0 <= each <= _MOST_SECONDS for each in (timeout, patience)):
        raise InputError(f"--timeout and --patience take from 0 to {_MOST_SECONDS} seconds.")
    if take_suggestions and (suggest_only or load_settings().suggest_only):
        switch = "--suggest-only" if suggest_only else "the setting suggest_only"
        raise InputError(f"--take-suggestions and {switch} contradict each other. Drop one of them.")
    selection = selection_of(only, accept)
    if selection and not update:
        raise InputError("--only and --accept choose what --update writes. Add --update.")
    options = Options(
        base_url=base_url,
        variables=_variables(var or []),
        headless=not headed,
        timeout=timeout,
        patience=patience,
        fail_on_heal=fail_on_heal,
        take_suggestions=take_suggestions,
        suggest_only=suggest_only,
        update=update,
        screenshots=html is not None,
        reviews=bool(review or selection),
        defers_writing=bool(selection),
        remote=remote,
        storage_state=state_in(storage_state),
    )
    plans = plans_for(flows, options)
    reports = [(path, write) for path, write in ((junit, junit_report), (html, html_report)) if path]
    outputs = [*(path for path, _ in reports), *(review or ())]
    for path in outputs:
        if real_path(path) in (real_path(plan.path) for plan in plans):
            raise InputError(f"{path} is a flow. Give the report another name.")
    if junit and html and real_path(junit) == real_path(html):
        raise InputError(f"--junit and --html both name {html}. Give each report a name of its own.")
    if len({*map(real_path, outputs)}) < len(outputs):
        raise InputError("--review names the file of another report. Give each report a name of its own.")
    if storage_state and real_path(storage_state) in map(real_path, outputs):
        raise InputError(f"{storage_state} is the storage state. Give the report another name.")
    if save_storage_state:
        _check_saving(save_storage_state, plans, outputs)

    console = err if as_json else out
    is_interleaved = workers > 1 and len(plans) > 1
    results = None
    sessions: list[StorageState] = []
    with suppress(KeyboardInterrupt):
        if any(is_unpinned(step) for plan in plans for step in plan.flow.steps):
            encoder_for(load_settings())  # Now, so that no step's time goes into a download.
        results = replay_all(
            plans,
            workers,
            lambda plan, step: _print_step(console, f"{plan.path.stem}: " * is_interleaved, step),
            lambda flow: _print_flow(console, flow),
            sessions.append if save_storage_state else None,
        )
    if results is None:
        err.print("Interrupted.")
        raise typer.Exit(_INTERRUPTED)

    if len(results) > 1:
        console.print(f"Flows: {counted(results)}.")
    if selection:
        results = write_selected(plans, results, selection, lambda flow: _print_writing(console, flow))
    written = [write_report(console, path, write(results)) for path, write in reports]
    if review:
        written.append(write_reviews(console, review, review_of_flows(results, selection)))
    if save_storage_state:
        written.append(_save_session(console, save_storage_state, sessions))
    if as_json:
        print_json(json_report(results))
    if not all(written):
        raise typer.Exit(2)
    if failed := {each.file for each in results if each.status == "failed"}:
        held_back = {str(plan.path) for plan in plans if plan.setup and str(plan.setup.path) in failed}
        raise typer.Exit(1 if all(each.started or each.file in held_back for each in results) else 2)


def _check_saving(path: Path, plans: "list[Plan]", reports: list[Path]) -> None:
    if len(plans[-1].with_setups()) < len(plans):
        raise InputError(
            "--save-storage-state takes the session of one flow. Give only the one that signs in."
        )
    if real_path(path) in map(real_path, [*reports, *(plan.path for plan in plans)]):
        raise InputError(f"{path} is a flow or a report. Give the storage state another name.")


def _save_session(console: Console, path: Path, sessions: "list[StorageState]") -> bool:
    """False if the file is at fault."""
    from surefoot.browsers.storage_state import save_storage_state

    if not sessions:
        tell(f"{path} was not written, because the flow failed.", "yellow")
        return True
    try:
        warnings = save_storage_state(sessions[0], path)
    except InputError as error:
        tell(str(error))
        return False
    console.print(
        plain(f"Wrote {path}. Whoever has it is signed in: keep it out of version control."), soft_wrap=True
    )
    for warning in warnings:
        tell(f"Warning: {warning}", "yellow")
    return True


def _variables(pairs: list[str]) -> dict[str, str]:
    if not all("=" in each for each in pairs):
        raise InputError("--var takes NAME=VALUE.")  # What was given may be a secret.
    return {name: value for name, _, value in (each.partition("=") for each in pairs)}


def _print_step(console: Console, prefix: str, step: "StepResult") -> None:
    line = Text.assemble(plain(prefix, "dim"), f"{step.number:>3} ", (step.status, _STYLES[step.status]), " ")
    notes = [plain(each, "" if step.status == "failed" else "dim") for each in step.message.splitlines()]
    notes += map(plain, step.suggestion_lines)
    notes += [plain(f"Warning: {each}", "bold yellow") for each in step.warnings]
    console.print(Text(f"\n{'':11}").join([line + plain(step.words), *notes]), soft_wrap=True)


def _print_flow(console: Console, flow: "FlowResult") -> None:
    from surefoot.flows.replaying.results import counted

    account = f" in {flow.seconds:.1f} s. Steps: {counted(flow.steps)}."
    lines = [Text.assemble(plain(flow.name, "bold"), " ", (flow.status, _STYLES[flow.status]), account)]
    if flow.started and flow.message and all(each.status != "failed" for each in flow.steps):
        lines.append(plain(flow.message))
    console.print(Text("\n").join(lines), soft_wrap=True)
    if not flow.started:
        tell(flow.message, "yellow", keep_lines=True)
    _print_writing(console, flow)


def _print_writing(console: Console, flow: "FlowResult") -> None:
    lines = []
    if updated := [each for each in flow.updated if each not in flow.pinned]:
        lines.append(plain(f"Updated {flow.file}: step {', '.join(map(str, updated))}."))
    if flow.pinned:
        lines.append(
            plain(f"Pinned words to chains in {flow.file}: step {', '.join(map(str, flow.pinned))}.")
        )
    for line in lines:
        console.print(line, soft_wrap=True)
    for warning in flow.warnings:
        tell(f"Warning: {warning}", "yellow", keep_lines=True)
