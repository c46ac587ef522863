"""Waits until an element can be used: visible, enabled, still, in view and not covered."""

from typing import NamedTuple

from selenium.webdriver.remote.webelement import WebElement

from surefoot.browsers.screen import Box, reveal_within
from surefoot.browsers.via_selenium import SeleniumFrame
from surefoot.flows.replaying import in_page
from surefoot.flows.replaying.activity import note_screen, noting_screen
from surefoot.flows.replaying.attempt import Attempt, NotYet
from surefoot.flows.replaying.screenshots import keep_evidence
from surefoot.flows.replaying.targets import Hit, find
from surefoot.flows.steps import Target

Point = tuple[int, int]


class Needs(NamedTuple):
    enabled: bool = True
    uncovered: bool = True
    field: bool = False
    """A floating label or a placeholder may lie over it."""
    itself: bool = False
    """The point must not be on another control inside it."""


class Control(NamedTuple):
    selector: str
    name: str


class Ready(NamedTuple):
    element: WebElement
    point: Point
    """In the top page's viewport."""
    frame: SeleniumFrame


def ready(
    attempt: Attempt,
    target: Target,
    needs: Needs,
    *,
    field: str = "target",
    control: Control | None = None,
    pictures: bool = False,
) -> Ready:
    """One look. The driver is left in the element's frame."""
    hit = find(attempt, target, field, pictures=pictures, hidden=control is not None)
    if hit.point:
        note_screen(hit.frame, hit.element)
        keep_evidence(attempt, target, hit)
        return Ready(hit.element, (round(hit.point[0]), round(hit.point[1])), hit.frame)
    element = control_of(attempt, hit, control) if control else hit.element
    point = _aim(attempt, hit, element, needs)
    if keep_evidence(attempt, target, hit):
        point = _aim(attempt, hit, element, needs)
    return Ready(element, point, hit.frame)


def control_of(attempt: Attempt, hit: Hit, control: Control) -> WebElement:
    element: WebElement | None = attempt.run(in_page.CONTROL, [hit.element, control.selector])
    if element is None:
        raise not_usable(f"is not {control.name}")
    return element


def not_usable(state: str) -> NotYet:
    return NotYet(f"The element was found, but it {state}.")


def _aim(attempt: Attempt, hit: Hit, element: WebElement, needs: Needs, *, may_scroll: bool = True) -> Point:
    answer = attempt.run(noting_screen(in_page.AIM), [hit.element, [element, needs._asdict()]])
    if not isinstance(answer, list):
        raise not_usable(answer or "could not be examined")
    x, y = answer
    moved = False
    with hit.frame.holders() as holders:
        for parent, holder in holders:
            spot = Box(x, y, x + 1, y + 1)
            placement = reveal_within(parent, holder, spot)
            parent.call("endRevealing", True)
            if needs.uncovered and not placement.is_reachable:
                raise not_usable("is in a frame that is covered")
            x, y, *_ = placement.on_screen(spot)
            moved |= placement.moved
    if moved and may_scroll:
        # The browser sends a click to the frame that it last drew there.
        return _aim(attempt, hit, element, needs, may_scroll=False)
    return round(x), round(y)
