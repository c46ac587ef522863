"""A flow as the JSON of Chrome's Recorder."""

import json
from bisect import bisect_right
from collections import defaultdict
from contextlib import suppress
from operator import itemgetter
from typing import assert_never

from surefoot.chains.chain import Chain
from surefoot.characters import folded
from surefoot.dialects import recorder
from surefoot.dialects.literals import typescript
from surefoot.errors import NotExpressible
from surefoot.flows import steps
from surefoot.flows.exporting.plan import (
    Exported,
    Move,
    best_locator,
    default_of,
    option_index,
    pieces,
    write_moves,
)
from surefoot.flows.flow import QUERY, Flow, absolute_url

Json = dict[str, object]

_VIEWPORT: Json = {
    "type": "setViewport",
    "width": 1280,
    "height": 900,
    "deviceScaleFactor": 1,
    "isMobile": False,
    "hasTouch": False,
    "isLandscape": False,
}
_BUTTONS = {"left": "primary", "middle": "auxiliary", "right": "secondary"}
# The format demands a spot to click. Without a recorded size, this is inside most elements.
_LIKELY_INSIDE = 8
_IS_VISIBLE = "element?.checkVisibility({ visibilityProperty: true })"
_OPTION_KEYS = {"label": "option.label", "value": "option.value", "index": "String(option.index)"}


def write(flow: Flow, _files: str) -> Exported:
    url_checks = defaultdict(list)
    for number, step in enumerate(flow.steps, 1):
        if isinstance(step, steps.ExpectUrl) and not step.ignore_query:
            url_checks[step.tab].append((number, step))

    def entries(move: Move) -> list[Json]:
        if move.answers:
            raise NotExpressible("Chrome's Recorder cannot answer the dialog that it opens.")
        written = _entries(flow, move.step)
        if not move.step.tab:
            return written
        if any(each["type"] == "keyDown" for each in written):
            raise NotExpressible("Chrome's Recorder presses keys only in the first tab.")
        address = _tab_address(flow, move, url_checks[move.step.tab])
        return [{**each, "target": address} for each in written]

    written, warnings = write_moves(flow, entries, _failure)
    recording = {"title": flow.name, "timeout": 10_000, "steps": [_VIEWPORT, *written]}
    return Exported(json.dumps(recording, indent=2) + "\n", warnings)


def _entries(flow: Flow, step: steps.Step) -> list[Json]:
    match step:
        case steps.Navigate():
            return [{"type": "navigate", "url": _url(flow, step.url)}]
        case steps.CloseTab():
            return [{"type": "close"}]
        case steps.Click():
            kind = "click" if step.count == 1 else "doubleClick"
            button = {} if step.button == "left" else {"button": _BUTTONS[step.button]}
            return _holding(step.modifiers, [_on(step.target, kind) | _offset(step.target) | button])
        case steps.Hover():
            return [_on(step.target, "hover")]
        case steps.Fill(append=False):
            return [_on(step.target, "change") | {"value": _text(flow, step.value)}]
        case steps.Fill():
            added = f"document.execCommand('insertText', false, {typescript(_text(flow, step.value))})"
            to_end = "getSelection().modify('move', 'forward', 'documentboundary')"
            return [_until(step.target, f"element && (element.focus(), {to_end}, {added}, true)")]
        case steps.Press():
            focus = [_until(step.target, "element && (element.focus(), true)")] if step.target else []
            return focus + _holding((*step.modifiers, step.key), [])
        case steps.Select(by="value", options=(option,)):
            return [_on(step.target, "change") | {"value": _text(flow, option)}]
        case steps.Select():
            return [_until(step.target, _choosing(flow, step))]
        case steps.Check():
            is_set = f"(element.checked ?? element.ariaChecked === 'true') === {json.dumps(step.checked)}"
            return [_until(step.target, f"element && ({is_set} || (element.click(), {is_set}))")]
        case steps.ExpectVisible():
            return [_until(step.target, _IS_VISIBLE)]
        case steps.ExpectAbsent():
            return [_until(step.target, f"!{_IS_VISIBLE}")]
        case steps.ExpectText():
            text = typescript(folded(_text(flow, step.text)))
            return [_until(step.target, rf"element?.innerText.replace(/\s+/g, ' ').trim() === {text}")]
        case steps.ExpectValue():
            return [_on(step.target, "waitForElement") | {"properties": {"value": _text(flow, step.value)}}]
        case steps.ExpectUrl():
            part = f'.replace(/{QUERY}/g, "")' * step.ignore_query
            return [_expression(f"location.href{part} === {typescript(_url(flow, step.url))}{part}")]
        case (
            steps.GoThroughHistory()
            | steps.OpenTab()
            | steps.Drag()
            | steps.Upload()
            | steps.AnswerDialog()
            | steps.Unsupported()
        ):
            raise NotExpressible("Chrome's Recorder has no such step.")
        case _:
            assert_never(step)


def _on(target: steps.Target, kind: str) -> Json:
    return {"type": kind, "selectors": _selectors(target), **_frame_path(target)}


def _selectors(target: steps.Target) -> list[list[str]]:
    """The Recorder has Selenium's CSS and XPath, and of Playwright's locators only a role with a name."""
    with suppress(NotExpressible):
        selectors = recorder.selectors(best_locator(target, "playwright-python", recorder.selectors))
        if selectors[0][0].startswith("aria/"):
            return selectors
    return recorder.selectors(best_locator(target, "selenium-python", recorder.selectors))


def _offset(target: steps.Target) -> Json:
    width, height = target.chain.fingerprint.element.box[2:] if target.chain else (0, 0)
    return {"offsetX": width // 2 or _LIKELY_INSIDE, "offsetY": height // 2 or _LIKELY_INSIDE}


def _until(target: steps.Target, condition: str) -> Json:
    """For what the format has no step: it cannot tell hidden from visible, or choose an option by label."""
    element = recorder.script(best_locator(target, "selenium-python", recorder.script))
    return _expression(f"((element) => Boolean({condition}))({element})") | _frame_path(target)


def _expression(expression: str) -> Json:
    return {"type": "waitForExpression", "expression": expression}


def _failure(message: str) -> Json:
    """The player skips custom steps and retries an expression that throws, so this waits only briefly."""
    return _expression(f"(() => {{ throw new Error({typescript(message)}); }})()") | {"timeout": 1}


def _holding(keys: tuple[str, ...], inner: list[Json]) -> list[Json]:
    down: list[Json] = [{"type": "keyDown", "key": key} for key in keys]
    return down + inner + [each | {"type": "keyUp"} for each in reversed(down)]


def _choosing(flow: Flow, step: steps.Select) -> str:
    texts = [str(option_index(each)) if step.by == "index" else _text(flow, each) for each in step.options]
    wanted, key = f"[{', '.join(map(typescript, texts))}]", _OPTION_KEYS[step.by]
    return (
        f"element && {wanted}.every((each) => [...element.options].some((option) => {key} === each)) && ("
        f"[...element.options].forEach((option) => option.selected = {wanted}.includes({key})), "
        "['input', 'change'].forEach((type) => element.dispatchEvent(new Event(type, { bubbles: true }))), "
        "true)"
    )


def _frame_path(target: steps.Target) -> Json:
    if target.chain and target.chain.frames:
        path = [_place_of(frame) for frame in target.chain.frames]
    else:
        locator = target.chain.locators[0].locator if target.chain else target.locators[0]
        path = [recorder.frame_index(frame) for frame in locator.frames]
    if None in path:
        raise NotExpressible("Chrome's Recorder names a frame by its place, which this flow does not hold.")
    return {"frame": path} if path else {}


def _place_of(frame: Chain) -> int | None:
    """A chain shows the place only of a frame that is alone in its document."""
    has_peers = any(each.tag in ("iframe", "frame") for each in frame.fingerprint.look_alikes)
    return None if has_peers or any((each.matches or 0) > 1 for each in frame.locators) else 0


def _tab_address(flow: Flow, move: Move, checks: list[tuple[int, steps.ExpectUrl]]) -> str:
    """The Recorder names a tab by its address, which a flow knows only where it checks it."""
    if not checks:
        raise NotExpressible("Chrome's Recorder names a tab by its address. Check the whole URL in that tab.")
    so_far = bisect_right(checks, move.number, key=itemgetter(0))
    return _url(flow, checks[max(so_far - 1, 0)][1].url)


def _url(flow: Flow, url: steps.Value) -> str:
    try:
        return absolute_url(flow.base_url, _text(flow, url))
    except ValueError as error:
        raise NotExpressible(f"Its address cannot be read: {error}.") from None


def _text(flow: Flow, value: steps.Value) -> str:
    text = ""
    for piece in pieces(value):
        if isinstance(piece, str):
            text += piece
        elif (default := default_of(flow, piece)) is not None:
            text += default
        else:
            raise NotExpressible(f"Chrome's Recorder cannot read {piece.variable} from the environment.")
    return text
