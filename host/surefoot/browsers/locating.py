"""Finds a locator's plain matches, through frames and shadow roots."""

from collections.abc import Iterable, Sequence
from typing import TypeVar, cast

from surefoot.browsers.page import Frame, ask_for
from surefoot.errors import InputError
from surefoot.model.links import Link
from surefoot.model.locator import Locator

AnyFrame = TypeVar("AnyFrame", bound=Frame)


def find_matches(top: AnyFrame, locator: Locator) -> tuple[AnyFrame, list[int]]:
    """The matches' frame and their refs. A frame that is missing or ambiguous gives no matches."""
    frame = enter_frames(top, locator.frames)
    return (frame, matches_in(frame, locator)) if frame else (top, [])


def find_by_links(top: AnyFrame, links: Sequence[Sequence[Link]]) -> tuple[AnyFrame, list[int]]:
    """The matches' frame and their refs. A frame that is missing gives no matches."""
    frame = top
    for way_in in links[:-1]:
        refs = ask_for(list[int], frame, "lookUp", way_in)
        if not refs:
            return top, []
        if len(refs) > 1:
            raise InputError(f"The frame's locator matches {len(refs)} elements, and Playwright needs one.")
        if refs[0] not in ask_for(list[int], frame, "frameElements"):
            raise InputError("The frame's locator matches an element that is not a frame.")
        frame = cast(AnyFrame, frame.enter(refs[0]))
    return frame, ask_for(list[int], frame, "lookUp", links[-1])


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
