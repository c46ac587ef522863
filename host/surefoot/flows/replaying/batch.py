"""Replays several flows, each in a fresh browser, and leaves none running."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from threading import Event

from selenium.webdriver import ChromeOptions
from selenium.webdriver.remote.webdriver import WebDriver

from surefoot.browsers.launch import (
    BROWSER_FAULTS,
    end_process,
    first_line,
    process_of,
    quitting,
    start_browser,
    start_remote_browser,
)
from surefoot.errors import BrowserError
from surefoot.flows.replaying.activity import watch_new_pages
from surefoot.flows.replaying.attempt import Interrupted
from surefoot.flows.replaying.plan import Options, Plan
from surefoot.flows.replaying.results import FlowResult
from surefoot.flows.replaying.running import OnStep, replay_flow, skipped_steps
from surefoot.settings import load_settings

_LEAST_LOAD_SECONDS = 30
_GRACE_SECONDS = 1
# A password that a test types must not bring up the browser's own dialogs.
_PREFERENCES = {"credentials_enable_service": False, "profile.password_manager_leak_detection": False}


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
            with fresh_browser(plan.options, browser_processes) as driver:
                result = replay_flow(driver, plan, settings, stop, on_step)
        except BROWSER_FAULTS as error:
            reason = str(error) if isinstance(error, BrowserError) else first_line(error)
            name, steps = plan.secrets.scrub(plan.flow.name), skipped_steps(plan, 0)
            result = FlowResult(name, str(plan.path), "failed", 0, steps, reason, started=False)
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


@contextmanager
def fresh_browser(options: Options, processes: set[int]) -> Iterator[WebDriver]:
    wishes = ChromeOptions()
    wishes.unhandled_prompt_behavior = "ignore"  # A dialog waits for the step that answers it.
    wishes.timeouts = {"pageLoad": round(max(options.timeout, _LEAST_LOAD_SECONDS) * 1000)}
    wishes.add_experimental_option("prefs", _PREFERENCES)
    if options.remote:
        driver: WebDriver = start_remote_browser(options.remote, headless=options.headless, options=wishes)
    else:
        driver = start_browser(headless=options.headless, options=wishes)
    own = {process} if (process := process_of(driver)) else set()
    processes |= own
    try:
        with quitting(driver):
            watch_new_pages(driver)
            yield driver
    finally:
        processes -= own
