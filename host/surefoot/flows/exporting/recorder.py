"""A flow as the JSON of Chrome's Recorder."""

import json
import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from operator import itemgetter
from typing import assert_never

from surefoot.chains.chain import Chain
from surefoot.characters import folded
from surefoot.dialects import recorder
from surefoot.dialects.literals import typescript
from surefoot.errors import NotExpressible
from surefoot.flows import steps
from surefoot.flows.exporting import recorder_scripts as scripts
from surefoot.flows.exporting.locators import absent_locators, alternatives, best_locator
from surefoot.flows.exporting.plan import (
    DEFAULT_VIEWPORT,
    Exported,
    Move,
    Section,
    checks_after,
    default_of,
    moves_of,
    option_index,
    pieces,
    pixels,
    shown_after,
    write_moves,
)
from surefoot.flows.exporting.source import base_url_of
from surefoot.flows.flow import QUERY, Flow, absolute_url
from surefoot.model.locator import Locator

Json = dict[str, object]

_DIALECT = "selenium-python"
_BUTTONS = {"left": "primary", "middle": "auxiliary", "right": "secondary"}
# The format demands a spot to click. Without a recorded size, this is inside most elements.
_LIKELY_INSIDE = 8
_IS_VISIBLE = "element?.checkVisibility({ visibilityProperty: true })"
_STAY_ON_THE_PAGE = steps.Fill | steps.Hover | steps.Scroll | steps.Resize | steps.Check
_SCROLL_TIMEOUT = 25_000


def write(sections: Sequence[Section], _files: str) -> Exported:
    base_url = base_url_of(sections)
    moves = moves_of(sections)
    flows = {
        id(each): each.flow.model_copy(update={"base_url": each.flow.base_url or base_url})
        for each in sections
    }
    places = {id(move): place for place, move in enumerate(moves)}
    url_checks = defaultdict(list)
    for place, move in enumerate(moves):
        if isinstance(move.step, steps.ExpectUrl) and not move.step.ignore_query:
            url_checks[move.step.tab].append((place, flows[id(move.section)], move.step))
    arrivals = _arrivals(moves, [flows[id(move.section)] for move in moves])

    def entries(move: Move) -> list[Json]:
        if move.answers:
            raise NotExpressible("Chrome's Recorder cannot answer the dialog that it opens.")
        place, step = places[id(move)], move.step
        written = _with_outcome(flows[id(move.section)], step, arrivals.get(place))
        if isinstance(step, steps.Click) and move.meets_a_menu:
            # The page may shift as a menu opens or closes, and the player would press where the element was.
            written.insert(0, _on(step.target, "hover"))
        if move.viewport and place:
            written.insert(0, _viewport(move.viewport))
        if not step.tab:
            settle = [_expression(scripts.settle(*move.wait))] if move.wait else []
            return [_expression(scripts.WATCH_WORK)] * move.is_awaited + written + settle
        if any(each["type"] == "keyDown" for each in written):
            raise NotExpressible("Chrome's Recorder presses keys only in the first tab.")
        address = _tab_address(place, url_checks[step.tab])
        return [{**each, "target": address} for each in written]

    written, warnings = write_moves(moves, entries, _failure)
    first = _viewport((moves and moves[0].viewport) or DEFAULT_VIEWPORT)
    recording = {"title": sections[-1].flow.name, "timeout": 10_000, "steps": [first, *written]}
    return Exported(json.dumps(recording, indent=2) + "\n", warnings)


def _viewport(size: steps.Viewport) -> Json:
    device = {"deviceScaleFactor": 1, "isMobile": False, "hasTouch": False, "isLandscape": False}
    return {"type": "setViewport", "width": size.width, "height": size.height, **device}


def _arrivals(moves: Sequence[Move], flows: Sequence[Flow]) -> dict[int, str]:
    """The address that each move is known to lead to. The player hangs on a navigation that never comes."""
    arrivals: dict[int, str] = {}
    known: dict[int, str] = {}
    left = None
    for place, (move, flow) in enumerate(zip(moves, flows, strict=True)):
        step, before, left = move.step, left, None
        if isinstance(step, steps.Navigate | steps.ExpectUrl):
            known.pop(step.tab, None)
            with suppress(NotExpressible):
                known[step.tab] = url = _url(flow, step.url)
                if isinstance(step, steps.Navigate):
                    arrivals[place] = url
                elif before and before[0] == step.tab and _differ(before[1], url, step.ignore_query):
                    arrivals[place - 1] = url
        elif not (isinstance(step, _STAY_ON_THE_PAGE) or steps.is_check(step)):
            address = known.pop(step.tab, None)
            left = (step.tab, address) if address and isinstance(step, steps.Click | steps.Press) else None
    return arrivals


def _differ(one: str, other: str, ignore_query: bool) -> bool:
    return re.sub(QUERY, "", one) != re.sub(QUERY, "", other) if ignore_query else one != other


def _with_outcome(flow: Flow, step: steps.Step, arrival: str | None) -> list[Json]:
    written = _entries(flow, step)
    target: steps.Target | None = getattr(step, "target", None)
    if arrival and not any("frame" in each for each in written):
        acts = [each for each in written if each["type"] not in ("keyUp", "waitForExpression")]
        acts[-1]["assertedEvents"] = [{"type": "navigation", "url": arrival, "title": ""}]
    if target and not isinstance(step, steps.ExpectAbsent):
        written = _guard(step, target) + written
    if target and (shown := shown_after(step)):
        wanted = {"shows": shown[0], "text": _text(flow, shown[1]), "ifAny": True}
        written.append(_until(target, f"!element || {scripts.passes('SHOWS', wanted)}"))
    return written + [each for check in checks_after(step) for each in _entries(flow, check)]


def _guard(step: steps.Step, target: steps.Target) -> list[Json]:
    """The player takes a selector's first match, so that must be the element on which imported ones agree."""
    try:
        choice = alternatives(step, target, _DIALECT, recorder.script)
    except NotExpressible:  # It has only names.
        return [] if target.chain else [_on(target, "waitForElement") | {"operator": "==", "count": 1}]
    if not choice:
        return []
    matches = f"[{', '.join(map(scripts.matches, choice.locators))}]"
    rules = {**choice.wordings, "firstBinds": choice.first_binds, "hidden": choice.hidden}
    return [_until(target, scripts.is_agreed(matches, rules))]


def _entries(flow: Flow, step: steps.Step) -> list[Json]:
    match step:
        case steps.Navigate():
            return [{"type": "navigate", "url": _url(flow, step.url)}]
        case steps.CloseTab():
            return [{"type": "close"}]
        case steps.Resize():
            return []
        case steps.Scroll():
            return _scroll(step)
        case steps.Click():
            return _click(step)
        case steps.Hover():
            return [_on(step.target, "hover")]
        case steps.Fill(by_keys=True) | steps.Fill(append=True):
            return _typing(step, _text(flow, step.value))
        case steps.Fill():
            text = _text(flow, step.value)
            inserted = f"document.execCommand('insertText', false, {typescript(text)})"
            mend = f"!element || !{scripts.call('WAS_GARBLED', text)} || {inserted}"
            # Only a text that begins with a sign or has one after its first digits can hold a mask's prefix.
            may_be_masked = re.match(r"\W*\d+\W", text)
            return [
                _on(step.target, "change") | {"value": text},
                *[_until(step.target, mend)] * bool(may_be_masked),
            ]
        case steps.Press():
            focus = [_until(step.target, "element && (element.focus(), true)")] if step.target else []
            return focus + _holding((*step.modifiers, step.key), [])
        case steps.Select(by="value", options=(option,)):
            return [_on(step.target, "change") | {"value": _text(flow, option)}]
        case steps.Select():
            options = [_option(flow, each, step.by) for each in step.options]
            return [_passing(step.target, "CHOOSE", {"by": step.by, "options": options})]
        case steps.Check():
            is_set = scripts.passes("SHOWS", _tick(step.checked))
            return [
                _until(
                    step.target, f"element && [0, 1].some((again) => (again && element.click(), {is_set}))"
                )
            ]
        case steps.ExpectChecked():
            return [_passing(step.target, "SHOWS", _tick(step.checked))]
        case steps.ExpectSelected():
            wanted = {"by": step.by, "option": _option(flow, step.option, step.by), "selected": step.selected}
            return [_passing(step.target, "IS_CHOSEN", wanted)]
        case steps.ExpectVisible():
            return [_until(step.target, _IS_VISIBLE)]
        case steps.ExpectAbsent():
            every = map(scripts.matches, absent_locators(step.target, _DIALECT, recorder.script))
            is_gone = f"![{', '.join(every)}].flat().some((element) => {_IS_VISIBLE})"
            return [_expression(is_gone) | _frame_path(step.target)]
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
            | steps.DragBy()
            | steps.Upload()
            | steps.AnswerDialog()
            | steps.Unsupported()
        ):
            raise NotExpressible("Chrome's Recorder has no such step.")
        case _:
            assert_never(step)


def _click(step: steps.Click) -> list[Json]:
    if step.target.chain and step.target.chain.fingerprint.element.tag == "option":
        return [_until(step.target, f"element && {scripts.PICK_OPTION}")]
    kind = "click" if step.count == 1 else "doubleClick"
    button = {} if step.button == "left" else {"button": _BUTTONS[step.button]}
    return _holding(step.modifiers, [_on(step.target, kind) | _offset(step) | button])


def _scroll(step: steps.Scroll) -> list[Json]:
    """The format's own step tries once, so a script keeps at it while the content grows."""
    x, y = pixels(step.x), pixels(step.y)
    once: Json = _on(step.target, "scroll") if step.target else {"type": "scroll"}
    again = scripts.call(
        "SCROLL", [x, y], _script(step.target) if step.target else "document.documentElement"
    )
    frame = _frame_path(step.target) if step.target else {}
    return [once | {"x": x, "y": y}, _expression(again) | frame | {"timeout": _SCROLL_TIMEOUT}]


def _typing(step: steps.Fill, text: str) -> list[Json]:
    """The player's own `change` sets the value where it can, which a mask or an editor does not notice."""
    start = scripts.call("START_TYPING", {"text": text, "append": step.append})
    written = [_until(step.target, f"element && typeof {start} !== 'string'")]
    if not step.append and step.target.chain and step.target.chain.fingerprint.element.role == "textbox":
        written += _holding(("Control", "a"), [])
    if not (text or step.append):
        return written + _holding(("Delete",), [])
    for keys, others in re.findall("([ -~]+)|([^ -~]+)", text) if step.by_keys else [("", text)]:
        written += [each for key in keys for each in _holding((key,), [])]
        inserted = f"(document.execCommand('insertText', false, {typescript(others)}), true)"
        written += [_expression(inserted) | _frame_path(step.target)] * bool(others)
    return written


def _tick(checked: bool) -> Json:
    return {"shows": "tick", "text": json.dumps(checked)}


def _option(flow: Flow, option: steps.Value, by: steps.OptionKey) -> str | int:
    return option_index(option) if by == "index" else _text(flow, option)


def _passing(target: steps.Target, script: str, argument: object) -> Json:
    return _until(target, f"element && {scripts.passes(script, argument)}")


def _on(target: steps.Target, kind: str) -> Json:
    return {"type": kind, "selectors": _selectors(target), **_frame_path(target)}


def _selectors(target: steps.Target) -> list[list[str]]:
    """The Recorder has Selenium's CSS and XPath, and of Playwright's locators only a role with a name."""
    if not target.chain:
        with suppress(NotExpressible):  # The one that the guard vouches for.
            return recorder.selectors(_markup_locator(target))[-1:]
    with suppress(NotExpressible):
        selectors = recorder.selectors(best_locator(target, "playwright-python", recorder.selectors))
        if selectors[0][0].startswith("aria/"):
            return selectors
    return recorder.selectors(best_locator(target, _DIALECT, recorder.selectors))


def _offset(step: steps.Click) -> Json:
    if step.spot:
        return {"offsetX": pixels(step.spot.x), "offsetY": pixels(step.spot.y)}
    target = step.target
    width, height = target.chain.fingerprint.element.box[2:] if target.chain else (0, 0)
    return {"offsetX": width // 2 or _LIKELY_INSIDE, "offsetY": height // 2 or _LIKELY_INSIDE}


def _until(target: steps.Target, condition: str) -> Json:
    """For what the format has no step: it cannot tell hidden from visible, or choose an option by label."""
    return _expression(f"((element) => Boolean({condition}))({_script(target)})") | _frame_path(target)


def _script(target: steps.Target) -> str:
    return recorder.script(_markup_locator(target))


def _markup_locator(target: steps.Target) -> Locator:
    return best_locator(target, _DIALECT, recorder.script)


def _expression(expression: str) -> Json:
    return {"type": "waitForExpression", "expression": expression}


def _failure(message: str) -> Json:
    """The player skips custom steps and retries an expression that throws, so this waits only briefly."""
    return _expression(f"(() => {{ throw new Error({typescript(message)}); }})()") | {"timeout": 1}


def _holding(keys: tuple[str, ...], inner: list[Json]) -> list[Json]:
    down: list[Json] = [{"type": "keyDown", "key": key} for key in keys]
    return down + inner + [each | {"type": "keyUp"} for each in reversed(down)]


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


def _tab_address(place: int, checks: list[tuple[int, Flow, steps.ExpectUrl]]) -> str:
    """The Recorder names a tab by its address, which a flow knows only where it checks it."""
    if not checks:
        raise NotExpressible("Chrome's Recorder names a tab by its address. Check the whole URL in that tab.")
    so_far = bisect_right(checks, place, key=itemgetter(0))
    _, flow, check = checks[max(so_far - 1, 0)]
    return _url(flow, check.url)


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
