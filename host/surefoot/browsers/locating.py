"""Finds a locator's plain matches, through frames and shadow roots."""

from collections.abc import Iterable
from typing import TypeVar, cast

from surefoot.browsers.page import Frame, ask_for
from surefoot.model.locator import Locator

AnyFrame = TypeVar("AnyFrame", bound=Frame)


def find_matches(top: AnyFrame, locator: Locator) -> tuple[AnyFrame, list[int]]:
    """The matches' frame and their refs. A frame that is missing or ambiguous gives no matches."""
    frame = enter_frames(top, locator.frames)
    return (frame, matches_in(frame, locator)) if frame else (top, [])


def enter_frames(top: AnyFrame, frames: Iterable[Locator]) -> AnyFrame | None:
    """None if one of them is missing or ambiguous."""
    frame = top
    for locator in frames:
        refs = matches_in(frame, locator)
        if len(refs) != 1:
            return None
        frame = cast(AnyFrame, frame.enter(refs[0]))
    return frame


def matches_in(frame: Frame, locator: Locator) -> list[int]:
    open_closed_roots(frame, [locator])
    return ask_for(list[int], frame, "locate", locator)


def open_closed_roots(frame: Frame, locators: Iterable[Locator]) -> None:
    for hosts in dict.fromkeys(each.hosts for each in locators if each.closed_root):
        for depth, host in enumerate(hosts):
            for ref in matches_in(frame, Locator(host, hosts=hosts[:depth])):
                frame.open_root(ref)
