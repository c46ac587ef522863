"""JavaScript for what Chrome's Recorder has no step for. Each is one line, as its panel shows them."""

import json
import re

from surefoot.dialects import css, selenium
from surefoot.dialects.literals import typescript
from surefoot.flows.exporting.page_scripts import SCRIPTS
from surefoot.model.locator import Locator, Markup


def _on_one_line(source: str) -> str:
    return " ".join(re.sub(r"(?m)(^| )// .*", "", source).split())


_ONE_LINERS = {name: _on_one_line(source) for name, source in SCRIPTS.items()}

WATCH_WORK = f"({_ONE_LINERS['WATCH_WORK']})()"
PICK_OPTION = _on_one_line("""
(element.selected = !(element.closest('select').multiple && element.selected),
['input', 'change'].map((type) => element.closest('select').dispatchEvent(new Event(type, { bubbles: true }))))""")


def settle(quiet: float, timers: float) -> str:
    """It gives up before the step's timeout, so that a stream fails nothing."""
    is_settled = f"({_ONE_LINERS['IS_SETTLED']})([{quiet}, {timers}])"
    return _on_one_line(f"""
(async (start) => {{
  while (!{is_settled} && Date.now() < start + 8000) await new Promise(requestAnimationFrame);
  return true;
}})(Date.now())""")


def call(name: str, argument: object, element: str = "element") -> str:
    return f"({_ONE_LINERS[name]})({element}, {_literal(argument)})"


def passes(name: str, argument: object) -> str:
    return f"{call(name, argument)} === true"


def is_agreed(every_match: str, rules: object) -> str:
    """Whether `element` is the one on which the alternatives agree."""
    answer = f"({_ONE_LINERS['AGREED']})(null, {{ matches, ...{_literal(rules)} }})"
    return (
        f"element && ((matches, [place, nth] = {answer}) => matches[place]?.[nth] === element)({every_match})"
    )


def matches(locator: Locator) -> str:
    """An expression for the list of all its matches."""
    code = "[document]"
    for depth, (by, value) in enumerate(selenium.lookups(locator)):
        if by == "xpath":
            snapshot = f"document.evaluate({typescript(value)}, document, null, 7)"
            code = f"((all) => Array.from({{ length: all.snapshotLength }}, (_, at) => all.snapshotItem(at)))({snapshot})"
        else:
            selector = typescript(css.bare(Markup(id=value)) if by == "id" else value)
            code += f".flatMap((each) => [...each{'.shadowRoot?' * bool(depth)}.querySelectorAll({selector}) ?? []])"
    return code


def _literal(value: object) -> str:
    return json.dumps(value).replace("\x7f", "\\u007f")
