"""Replays several flows, each in a fresh browser, and leaves none running."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from threading import Event

from surefoot.browsers.launch import end_process
from surefoot.browsers.session import new_session
from surefoot.errors import BrowserError
from surefoot.flows.replaying.plan import Plan
from surefoot.flows.replaying.results import FlowResult
from surefoot.flows.replaying.runner import OnStep, replay_flow, skipped_steps
from surefoot.flows.replaying.step_run import Interrupted
from surefoot.settings import load_settings

_LEAST_LOAD_SECONDS = 30
_GRACE_SECONDS = 1


def replay_all(
    plans: Sequence[Plan], workers: int, on_step: OnStep, on_flow: Callable[[FlowResult], None]
) -> list[FlowResult]:
    """The results are in the order of the plans. The callbacks run on the workers' threads."""
    settings = load_settings()
    stop = Event()
    browser_processes: set[int] = set()

    def replay(plan: Plan) -> FlowResult:
        if stop.is_set():
            raise Interrupted
        try:
            with new_session(
                headless=plan.options.headless,
                remote=plan.options.remote,
                load_seconds=max(plan.options.timeout, _LEAST_LOAD_SECONDS),
                processes=browser_processes,
            ) as session:
                result = replay_flow(session, plan, settings, stop, on_step)
        except BrowserError as error:
            name, steps = plan.secrets.scrub(plan.flow.name), skipped_steps(plan, 0)
            result = FlowResult(name, str(plan.path), "failed", 0, steps, str(error), started=False)
        if not stop.is_set():
            on_flow(result)
        return result

    with ThreadPoolExecutor(workers) as pool:
        futures = []
        try:
            futures += [pool.submit(replay, plan) for plan in plans]
            return [each.result() for each in futures]
        except BaseException:
            stop.set()
            wait(futures, _GRACE_SECONDS)
            for process in list(browser_processes):
                end_process(process)
            raise
