"""Holds a step back while the element that it found may belong to a screen that is about to go."""

from enum import Enum, auto

from selenium.webdriver.remote.webelement import WebElement

from surefoot.browsers.via_selenium import SeleniumFrame
from surefoot.flows import steps
from surefoot.flows.replaying.activity import Activity, Work, activity_around, write_off_work
from surefoot.flows.replaying.attempt import Attempt, NotYet
from surefoot.model.fingerprint import Description

_LOADING = "The page is still loading."
_STALLED = (
    "The last action still waits for a {}, and what was found stood on the page before that action. "
    "It may belong to the previous screen. If the next one is just slow, raise --timeout."
)
_UNSETTLED = "The page was still busy with the last action, so this may be the previous screen."


class Trust(Enum):
    RECORDED = auto()
    """Its best locator finds it, among the recorded words."""
    UNCONFIRMED = auto()
    """Its best locator finds it, and might on another screen too."""
    DOUBTFUL = auto()
    """It was healed or searched for, or it stands under another heading."""


def trust_in(then: Description, now: Description, *, healed: bool) -> Trust:
    if healed or then.section != now.section:
        return Trust.DOUBTFUL
    words = [(each.name, each.text, each.items, each.before, each.after) for each in (then, now)]
    return Trust.RECORDED if words[0] == words[1] else Trust.UNCONFIRMED


def wait_for_screen(attempt: Attempt, frame: SeleniumFrame, element: WebElement, trust: Trust) -> None:
    """One look."""
    # A check may be of a toast, which the timer that it would wait for takes away.
    waits = trust is Trust.DOUBTFUL or bool(
        attempt.plan.options.patience and not steps.is_check(attempt.step)
    )
    activity = activity_around(frame, element)
    if trust is Trust.RECORDED and not activity.was_acted_on:
        return
    work = [each for each in activity.work if _may_replace(each, activity, trust)]
    # A look that began on one screen may have missed the best locator on the next.
    is_exposed = activity.is_old or (trust is Trust.DOUBTFUL and not activity.work)
    if waits and not attempt.is_last_look and (work or (is_exposed and _has_stirred(attempt, activity))):
        raise NotYet(_LOADING)
    caused = [each for each in work if each.cause == "input" and activity.is_old]
    if trust is Trust.DOUBTFUL and (single := next((each for each in caused if not each.repeats), None)):
        raise NotYet(_STALLED.format(single.kind))
    if waits and work:
        write_off_work(frame)
    if caused and waits:
        attempt.warnings["screen"] = _UNSETTLED
        attempt.is_unsure = True
    attempt.is_early = bool(caused) and not isinstance(attempt.step, steps.ExpectText | steps.ExpectValue)


def wait_for_quiet(attempt: Attempt) -> None:
    """One look, for a step that has no element to go by. A page that never rests costs only the time."""
    frame = SeleniumFrame(attempt.driver)
    activity = activity_around(frame, None)
    if attempt.is_last_look:
        write_off_work(frame)
    elif activity.work or _has_stirred(attempt, activity):
        raise NotYet(_LOADING)


def _may_replace(work: Work, activity: Activity, trust: Trust) -> bool:
    """What has just come is the next screen, though perhaps only half of it."""
    if trust is Trust.DOUBTFUL:
        return activity.is_old or work.kind == "request"
    return activity.is_old and work.cause == "input"


def _has_stirred(attempt: Attempt, activity: Activity) -> bool:
    """Whether work may have ended during this look, which then saw the screen before it."""
    return activity.quiet_seconds < attempt.seconds_looking()
