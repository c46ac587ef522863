"""JavaScript for what Chrome's Recorder has no step for. Each is one line, as its panel shows them."""

import json
import re

from surefoot.dialects import css, selenium
from surefoot.dialects.literals import typescript
from surefoot.flows.exporting.page_scripts import SCRIPTS
from surefoot.model.locator import Locator, Markup


def _on_one_line(source: str) -> str:
    return " ".join(re.sub(r"(?m)(^| )// .*", "", source).split())


WATCH_REQUESTS = _on_one_line("""
window.openRequests ??= ((open, fetch, send) => {
  window.fetch = (...given) => {
    const reply = fetch(...given), end = () => open.delete(reply);
    open.add(reply);
    reply.then(end, end);
    return reply;
  };
  XMLHttpRequest.prototype.send = function (...given) {
    open.add(this);
    this.addEventListener('loadend', () => open.delete(this));
    return send.apply(this, given);
  };
  return open;
})(new Set(), window.fetch, XMLHttpRequest.prototype.send)""")
# It gives up before the step's timeout, so that a poll fails nothing.
SETTLE = _on_one_line("""
(async (start) => {
  for (let last = start; Date.now() < last + 500 && Date.now() < start + 5000; ) {
    await new Promise((done) => setTimeout(done, 20));
    if (window.openRequests?.size) last = Date.now();
  }
  return true;
})(Date.now())""")
PICK_OPTION = _on_one_line("""
(element.selected = !(element.closest('select').multiple && element.selected),
['input', 'change'].map((type) => element.closest('select').dispatchEvent(new Event(type, { bubbles: true }))))""")

_ONE_LINERS = {name: _on_one_line(source) for name, source in SCRIPTS.items()}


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
