"""Replays several flows, each in a fresh browser, and leaves none running."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from pathlib import Path
from threading import Event
from typing import NamedTuple

from msgspec.structs import replace

from surefoot.browsers.launch import end_process
from surefoot.browsers.session import BrowserSession, new_session
from surefoot.browsers.storage_state import StorageState
from surefoot.errors import BrowserError
from surefoot.flows.replaying.plan import Plan
from surefoot.flows.replaying.results import FlowResult
from surefoot.flows.replaying.runner import OnStep, replay_flow, skipped_steps
from surefoot.flows.replaying.step_run import Interrupted
from surefoot.settings import load_settings

_LEAST_LOAD_SECONDS = 30
_GRACE_SECONDS = 1


class _Outcome(NamedTuple):
    result: FlowResult
    state: StorageState | None = None
    """The session at the end, if it is wanted and the flow did not fail."""


def replay_all(
    plans: Sequence[Plan],
    workers: int,
    on_step: OnStep,
    on_flow: Callable[[FlowResult], None],
    on_last_session: Callable[[StorageState], None] | None = None,
) -> list[FlowResult]:
    """The results are in the order of the plans. `on_step` and `on_flow` run on the workers' threads.

    Workers take the plans in order, so a flow waits only for a set-up flow that is running already.
    """
    settings = load_settings()
    stop = Event()
    browser_processes: set[int] = set()
    outcomes: dict[Path, Future[_Outcome]] = {}
    kept = {each.setup.path for each in plans if each.setup} | (
        {plans[-1].path} if on_last_session else set()
    )

    def in_new_browser(plan: Plan, state: StorageState | None) -> _Outcome:
        try:
            with new_session(
                headless=plan.options.headless,
                remote=plan.options.remote,
                load_seconds=max(plan.options.timeout, _LEAST_LOAD_SECONDS),
                processes=browser_processes,
            ) as session:
                if state:
                    plan.secrets.add(state.secrets())
                    with session.storage() as storage:
                        storage.restore(state)
                if plan.path not in kept:
                    return _Outcome(replay_flow(session, plan, settings, stop, on_step))
                return _keeping_session(
                    session, state, lambda: replay_flow(session, plan, settings, stop, on_step)
                )
        except BrowserError as error:
            return _not_started(plan, str(error))

    def replay(plan: Plan) -> _Outcome:
        state = plan.options.storage_state
        if plan.setup:
            state = outcomes[plan.setup.path].result().state
            plan.secrets.add(plan.setup.secrets.values)
        if stop.is_set():
            raise Interrupted
        if plan.setup and not state:
            results = (outcomes[each.path].result().result for each in plan.setup.with_setups())
            outcome = _held_back(plan, next(each for each in results if each.status == "failed"))
        else:
            outcome = in_new_browser(plan, state)
        if not stop.is_set():
            on_flow(outcome.result)
        return outcome

    with ThreadPoolExecutor(workers) as pool:
        try:
            for plan in plans:
                outcomes[plan.path] = pool.submit(replay, plan)
            ended = [each.result() for each in outcomes.values()]
        except BaseException:
            stop.set()
            wait(outcomes.values(), _GRACE_SECONDS)
            for process in list(browser_processes):
                end_process(process)
            raise
    if on_last_session and (last := ended[-1].state):
        on_last_session(last)
    return [each.result for each in ended]


def _keeping_session(
    session: BrowserSession, inherited: StorageState | None, replay: Callable[[], FlowResult]
) -> _Outcome:
    with session.storage() as storage:
        result = replay()
        if result.status == "failed":
            return _Outcome(result)
        try:
            if session.dialog_text() is not None:
                session.answer_dialog(accept=False)
            return _Outcome(result, storage.read(inherited))
        except BrowserError as error:
            return _Outcome(replace(result, status="failed", message=f"Its session cannot be read. {error}"))


def _held_back(plan: Plan, setup: FlowResult) -> _Outcome:
    cause = setup.message.partition("\n")[0]
    return _not_started(plan, f"Not started, because the set-up flow {setup.file} failed. {cause}")


def _not_started(plan: Plan, reason: str) -> _Outcome:
    name, steps = plan.secrets.scrub(plan.flow.name), skipped_steps(plan, 0)
    return _Outcome(FlowResult(name, str(plan.path), "failed", 0, steps, reason, started=False))
