"""Performs the steps that resize the viewport or scroll."""

from contextlib import suppress

from msgspec import Struct

from surefoot.browsers.page import DriverFrame, ask_for
from surefoot.errors import BrowserError
from surefoot.flows import steps
from surefoot.flows.replaying.capturing import capture_before_acting
from surefoot.flows.replaying.step_run import NotYet, StepRun
from surefoot.flows.replaying.targets import FoundElement, find
from surefoot.flows.replaying.waiting import Trust, wait_for_screen


class _Scrolled(Struct, rename="camel"):
    is_there: bool
    extent: tuple[int, int]
    is_fetching: bool


class _NotThere(NotYet):
    pass


def resize(run: StepRun, viewport: steps.Viewport | None) -> None:
    """None gives the window's own size."""
    size = (viewport.width, viewport.height) if viewport else None
    if not run.session.set_viewport(size) and size:
        run.warnings["viewport"] = (
            f"The remote browser did not take the viewport of {size[0]} by {size[1]}. "
            "The page may be laid out otherwise than recorded."
        )


def scroll(run: StepRun, step: steps.Scroll) -> None:
    """Keeps at it while the content grows. Scrolling twice to one position does no harm."""
    pane: FoundElement | None = None
    extent = None

    def look() -> None:
        nonlocal extent, pane
        # It is found again only if it goes: its rows, which describe it, change as it scrolls.
        known, pane = pane or (_find_pane(run, step.target) if step.target else None), None
        frame, ref = (known.frame, known.ref) if known else (run.session.top(), None)
        scrolled = ask_for(_Scrolled, frame, "scroll", ref, step.x, step.y)
        pane = known
        if scrolled.is_there:
            return
        if scrolled.extent != extent or scrolled.is_fetching:
            extent = scrolled.extent
            run.lose_calm()
        if run.loading() or not run.has_waited():
            raise _NotThere

    run.trail.hovered = None
    with suppress(_NotThere):
        run.until(look)


def _find_pane(run: StepRun, target: steps.Target) -> FoundElement:
    path = target.chain.fingerprint.element.path if target.chain else ""
    if (last := run.trail.scrolled) and last[0] == path != "" and _is_shown(*last[1:]):
        # Which rows it draws, and so how it reads, depends on how it came to this position.
        found = FoundElement("target", *last[1:], healed=False)
        wait_for_screen(run, found.frame, found.ref, Trust.RECORDED)
    else:
        found = find(run, target)
        capture_before_acting(run, target, found)
    run.trail.scrolled = path, found.frame, found.ref
    return found


def _is_shown(frame: DriverFrame, ref: int) -> bool:
    with suppress(BrowserError):
        frame.resume()
        return bool(ask_for(list[int], frame, "visible", [ref]))
    return False
