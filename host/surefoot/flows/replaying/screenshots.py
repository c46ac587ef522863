"""Takes the report's screenshots, with every secret covered."""

from collections.abc import Callable
from contextlib import suppress

from surefoot.browsers.masking import masked
from surefoot.browsers.page import DriverFrame, ask
from surefoot.errors import BrowserError
from surefoot.flows.replaying.redaction import Secrets
from surefoot.flows.replaying.step_run import StepRun


def photograph_element(run: StepRun, name: str, frame: DriverFrame, ref: int, *, scroll: bool) -> None:
    """The page with the element outlined. The session ends in the element's frame."""
    frame.call("outline", ref, scroll)
    take_screenshot(run, name)
    frame.resume()
    frame.call("removePaint")


def take_screenshot(run: StepRun, name: str) -> None:
    """Where a secret could not be covered, there is no picture."""
    with suppress(BrowserError):
        top = run.session.top()
        try:
            _in_every_frame(top, lambda frame: _cover_secrets(frame, run.plan.secrets))
            run.screenshots[name] = top.screenshot()
        finally:
            _in_every_frame(top, lambda frame: frame.call("removePaint"))


def _cover_secrets(frame: DriverFrame, secrets: Secrets) -> None:
    texts = ask(frame, "shownTexts")
    shown = [value or text for value, text in texts]
    telling = [
        secrets.are_in(each) or secrets.have_part(each[0]) or safe.count("•") > text.count("•")
        for each, text, safe in zip(texts, shown, masked(frame, shown), strict=True)
    ]
    frame.call("coverSecrets", [index for index, tells in enumerate(telling) if tells])


def _in_every_frame(frame: DriverFrame, visit: Callable[[DriverFrame], object]) -> None:
    visit(frame)
    for ref in ask(frame, "shownFrames"):
        try:
            _in_every_frame(frame.enter(ref), visit)
        finally:
            frame.resume()
