"""What a look-up claims of its element, in either tool."""

import re

from surefoot.resolving.claimed.in_css import VISIBLE, css_step
from surefoot.resolving.claimed.in_locator import nested, step_of
from surefoot.resolving.claimed.model import Claim, Claims, Not, Relative, State, Unreadable, Wording
from surefoot.resolving.claimed.steps import Step, any_of, none_of, seen_from
from surefoot.source.conversion import lookup_in_words, query_of
from surefoot.source.lookup import Argument, Call, Lookup, Pattern

_SOURCES = {
    "get_by_text": "text",
    "get_by_label": "label",
    "get_by_placeholder": "@placeholder",
    "get_by_alt_text": "@alt",
    "get_by_title": "@title",
}
_NATIVE_STATES = {"checked": ":checked", "selected": "option:checked", "disabled": ":disabled"}
_REGEX = re.compile(r"/(.*)/([a-z]*)", re.DOTALL)
_ROLE_OPTION = re.compile(r"""\[\s*([\w-]+)\s*(?:=\s*(?:(["'])(.*?)\2([is]?)|([^\]]*?))\s*)?\]""")


def claims_of_lookup(lookup: Lookup) -> Claims:
    return tuple(_element(lookup).claims)


def scopes_of(lookup: Lookup) -> tuple[str, ...]:
    """The ids and classes, as CSS, of the elements in which it looks."""
    return tuple(_element(lookup).scopes)


def _element(lookup: Lookup) -> Step:
    steps = [Step()]
    for call in lookup.calls:
        match call:
            case Call("nth" | "shadow_root"):
                pass
            case Call("content_frame"):
                # A frame's own title and address only name it. Nothing else can be tested from inside.
                outside = [each for each in nested(steps).claims if isinstance(each, Relative)]
                steps = [Step(claims=[_unreadable(call, lookup)] * bool(outside))]
            case Call("filter", (), ((name, value),)):
                steps[-1].claims += _filter(name, value)
            case Call("and_", (Lookup() as other,)):
                steps[-1].claims += claims_of_lookup(other)
            case Call("or_", (Lookup() as other,)):
                steps = [Step(claims=[*any_of([tuple(nested(steps).claims), claims_of_lookup(other)])])]
            case _:
                step = _step(call) or Step(claims=[_unreadable(call, lookup)])
                if _may_leave(call):
                    step.claims += seen_from([Step(), *steps[::-1]], ["near"] * len(steps))
                    steps = []
                steps.append(step)
    return nested(steps)


def may_leave_its_scope(expression: str) -> bool:
    """XPath can climb out of the element that it starts from."""
    return any(step in expression for step in ("..", "ancestor", "parent::", "following", "preceding"))


def _may_leave(call: Call) -> bool:
    selector = str(call.arguments[0]) if call.method == "locator" else ""
    return selector.startswith("xpath=") and may_leave_its_scope(selector)


def _unreadable(call: Call, lookup: Lookup) -> Unreadable:
    return Unreadable(lookup_in_words(Lookup(lookup.tool, (call,))))


def _step(call: Call) -> Step | None:
    options = dict(call.options)
    match call.method, call.arguments:
        case "get_by_role", (str(role),):
            return _role(role, options)
        case "link_text" | "partial_link_text", (str(text),):
            return Step(
                "a", claims=[Wording(text, "shown", "whole" if call.method == "link_text" else "part")]
            )
        case "get_by_test_id", (Pattern(source),):
            step = Step()
            step.add_attribute("data-testid", "*=", source.strip("^$"))
            return step
        case method, (str() | Pattern() as text,) if method in _SOURCES:
            return Step(claims=[_wording(text, _SOURCES[method], options.get("exact") is True)])
        case "locator", (str(selector),) if found := _engine(*selector.split("=", 1)):
            return found
    query = query_of(call)
    return step_of(query) if query else None


def _engine(engine: str, body: str) -> Step | None:
    """Playwright's selectors that the page script has no query for."""
    if engine == "css":
        return css_step(body)
    if engine == "text" and (regex := _REGEX.fullmatch(body)):
        return Step(claims=[_wording(Pattern(regex[1], "i" in regex[2]), "text")])
    if engine != "role" or not (role := _ROLE_OPTION.sub("", body).strip()).isalpha():
        return None
    options: dict[str, Argument] = {}
    for name, quote, text, flag, bare in _ROLE_OPTION.findall(body):
        if quote:
            options |= {name: text, "exact": flag != "i"}
        elif regex := _REGEX.fullmatch(bare):
            options[name] = Pattern(regex[1], "i" in regex[2])
        else:
            options[name.replace("-", "_")] = {"": True, "true": True, "false": False}.get(bare, bare)
    return _role(role, options)


def _role(role: str, options: dict[str, Argument]) -> Step | None:
    step = Step()
    step.add_role(role)
    for name, value in options.items():
        match name, value:
            case "exact" | "include_hidden", _:
                pass
            case "name", str() | Pattern():
                step.claims.append(_wording(value, "name", options.get("exact") is True))
            case "level", int() | str():
                step.claims.append(State(f':is(h{value}, [aria-level="{value}"])', name, str(value)))
            case _, bool() if name in _NATIVE_STATES:
                state = State(f':is({_NATIVE_STATES[name]}, [aria-{name}="true"])', name)
                step.claims.append(state if value else Not((state,)))
            case "pressed" | "expanded", bool():
                word = str(value).lower()
                step.claims.append(State(f'[aria-{name}="{word}"]', name, word))
            case _:
                return None
    return step


def _filter(name: str, value: Argument) -> Claims:
    found: Claims
    if isinstance(value, Lookup):
        found = seen_from([Step(), Step(claims=[*claims_of_lookup(value)])], ["inside"])
        if name == "has_not" and not found:
            return (_lacking(value),)
    elif isinstance(value, str | Pattern):
        found = (_wording(value, "text"),)
    else:
        return (VISIBLE if value else Not((VISIBLE,)),)
    return none_of(Step(claims=[*found])) if name.startswith("has_not") else found


def _lacking(inner: Lookup) -> Claim:
    step = _step(inner.calls[-1])
    if not (step and step.css):
        return Unreadable(f"has_not={lookup_in_words(inner)}")
    return none_of(Step(address=f":has({step.css})"))[0]


def _wording(text: str | Pattern, source: str, exact: bool = False) -> Wording:
    if isinstance(text, Pattern):
        return Wording(text.source, source, "pattern", text.ignores_case)
    return Wording(text, source, "whole" if exact else "part", ignores_case=not exact)
