"""Makes a step wait for the work of earlier actions: it may bring the next screen, or save something."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import Literal

from msgspec import Struct

from surefoot.browsers.errors import BrowserGone
from surefoot.browsers.page import DriverFrame, Frame, ask_for
from surefoot.errors import BrowserError
from surefoot.flows import steps
from surefoot.flows.replaying.page_secrets import page_address
from surefoot.flows.replaying.step_run import NotYet, StepRun
from surefoot.model.fingerprint import Description

_LOADING = "The page is still loading."
_STALLED = (
    "The last action still waits for a {}, and what was found stood on the page before that action. "
    "It may belong to the previous screen. If the next one is just slow, raise --timeout."
)
_UNSETTLED = "The page was still busy with the last action, so this may be the previous screen."
_UNSAVED = "The page was still sending something after the timeout. If that was a save, raise --timeout."


class Work(Struct, frozen=True):
    """A request or timer that is still open, as `extension/page/activity.js` follows it."""

    kind: Literal["request", "timer"]
    cause: Literal["input", "load"]
    repeats: bool
    """It is not the first of its kind since the last action, so there may be no end to them."""


class Debt(Struct, frozen=True):
    """Work of an action that would be lost if the page left."""

    kind: Literal["save", "request", "debounce", "timer"]
    """A save is a request that is not a GET. A debounce is a timer that typing started."""
    seconds: float
    """A request's age, or a timer's delay."""


class Activity(Struct, frozen=True, rename="camel"):
    work: tuple[Work, ...]
    debts: tuple[Debt, ...]
    may_owe_more: bool
    """The page may still be reacting to an input, or to the end of a debt."""
    quiet_seconds: float
    """Since the page came, or an input or its work could last have started more."""
    is_old: bool
    """The element stood on the page before the last action."""
    was_acted_on: bool
    address: str
    """Of the top page, and empty in a frame. Asking for it alone would take as long as all of this."""


class Trust(Enum):
    RECORDED = auto()
    """Its best locator finds it, among the recorded words."""
    UNCONFIRMED = auto()
    """Its best locator finds it, and might on another screen too."""
    DOUBTFUL = auto()
    """It was healed or searched for, or it stands under another heading."""


def trust_in(then: Description | None, now: Description, *, healed: bool) -> Trust:
    if healed or (then and then.section != now.section):
        return Trust.DOUBTFUL
    if not then:
        return Trust.UNCONFIRMED
    words = [(each.name, each.text, each.items, each.before, each.after) for each in (then, now)]
    return Trust.RECORDED if words[0] == words[1] else Trust.UNCONFIRMED


def wait_for_screen(run: StepRun, frame: Frame, ref: int, trust: Trust) -> None:
    """One look."""
    # A check may be of a toast, which the timer that it would wait for takes away.
    waits = trust is Trust.DOUBTFUL or bool(run.plan.options.patience and not steps.is_check(run.step))
    activity = ask_for(Activity, frame, "activityAround", ref)
    run.url = page_address(run.session, run.plan, activity.address)
    if not steps.is_check(run.step) and run.plan.options.patience:
        _wait_for_debts(run, frame, [each for each in activity.debts if _holds_up_an_action(run, each)])
    if trust is Trust.RECORDED and not activity.was_acted_on:
        return
    work = [each for each in activity.work if _may_replace(each, activity, trust)]
    if trust is not Trust.DOUBTFUL and _types_ahead(run.step):
        work = [each for each in work if each.kind != "timer"]
    # A look that began on one screen may have missed the best locator on the next.
    is_exposed = activity.is_old or (trust is Trust.DOUBTFUL and not activity.work)
    if waits and not run.is_last_look and (work or (is_exposed and _has_stirred(run, activity))):
        raise NotYet(_LOADING)
    caused = [each for each in work if each.cause == "input" and activity.is_old]
    if trust is Trust.DOUBTFUL and (single := next((each for each in caused if not each.repeats), None)):
        raise NotYet(_STALLED.format(single.kind))
    if waits and work:
        _write_off_work(frame)
    if caused and waits:
        run.warnings["screen"] = _UNSETTLED
        run.is_unsure = True
    run.is_early = bool(caused) and not isinstance(run.step, steps.ExpectText | steps.ExpectValue)


def wait_for_quiet(run: StepRun) -> None:
    """One look, for a step that has no element to go by. A page that never rests costs only the time."""
    frame = run.session.frame
    activity = ask_for(Activity, frame, "activityAround", None)
    if run.is_last_look:
        _write_off_work(frame)
    elif activity.work or _has_stirred(run, activity):
        raise NotYet(_LOADING)


def wait_before_leaving(run: StepRun) -> None:
    """Lets the present page finish its saves."""
    frame, run.trail.worked = run.trail.worked, None
    if frame:
        _wait_until_paid(run, frame)
    _wait_until_paid(run, None)


def _wait_until_paid(run: StepRun, given: DriverFrame | None) -> None:
    """A frame of another origin keeps its own account. None is the top page."""

    def look() -> None:
        try:
            frame = given or run.session.top()
            frame.resume()
            activity = ask_for(Activity, frame, "activityAround", None)
        except BrowserGone:
            raise
        except BrowserError:
            return  # The page has left or closed, or shows a dialog.
        _wait_for_debts(run, frame, activity.debts)
        if activity.may_owe_more and not run.is_last_look:
            raise NotYet(_LOADING)

    run.until(look)


def _holds_up_an_action(run: StepRun, debt: Debt) -> bool:
    """Other timers mostly animate, or take a toast away."""
    if debt.kind == "timer" or (debt.kind == "debounce" and _types_ahead(run.step)):
        return False
    return debt.kind == "save" or debt.seconds < run.plan.options.patience


def _types_ahead(step: steps.Step) -> bool:
    """A list forgets the letters before this one when its timer ends."""
    return isinstance(step, steps.Press) and len(step.key) == 1 and step.key.isalnum()


def _wait_for_debts(run: StepRun, frame: Frame, debts: Sequence[Debt]) -> None:
    if debts and not run.is_last_look:
        raise NotYet(_LOADING)
    if any(each.kind == "save" for each in debts):
        run.warnings["save"] = _UNSAVED
        _write_off_work(frame)


def _write_off_work(frame: Frame) -> None:
    """What has outlasted one step's time, and whatever it starts, holds up no later step."""
    frame.call("writeOffWork")


def _may_replace(work: Work, activity: Activity, trust: Trust) -> bool:
    """What has just come is the next screen, though perhaps only half of it."""
    if trust is Trust.DOUBTFUL:
        return activity.is_old or work.kind == "request"
    return activity.is_old and work.cause == "input"


def _has_stirred(run: StepRun, activity: Activity) -> bool:
    """Whether work may have ended during this look, which then saw the screen before it."""
    return activity.quiet_seconds < run.seconds_looking()
