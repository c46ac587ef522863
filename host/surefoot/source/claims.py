"""Reads the claims of a test's locator: the text, state and type that it expects."""

from surefoot.claims.from_css import VISIBLE, css_step
from surefoot.claims.from_locator import has_text, nested, step_of
from surefoot.claims.model import Claim, Claims, HasText, Not, Relative, State, Unreadable
from surefoot.claims.selector_steps import SelectorStep, any_of, none_of, seen_from
from surefoot.dialects import xpath
from surefoot.dialects.conversion import query_of
from surefoot.dialects.playwright import lookup_in_words
from surefoot.dialects.playwright_selectors import CAPTION_GETTERS, as_getter
from surefoot.dialects.playwright_test_ids import attribute_of, read_with
from surefoot.model.lookup import Argument, Call, Lookup, Regex
from surefoot.settings import load_settings

_SOURCES = {getter: f"@{attribute}" for attribute, getter in CAPTION_GETTERS.items()}
_SOURCES |= {"get_by_text": "text", "get_by_label": "label"}
_NATIVE_STATES = {"checked": ":checked", "selected": "option:checked", "disabled": ":disabled"}


def claims_of_lookup(lookup: Lookup) -> Claims:
    return tuple(_element(read_with(load_settings(), lookup)).claims)


def scopes_of(lookup: Lookup) -> tuple[str, ...]:
    """The ids and classes, as CSS, of the elements in which it looks."""
    return tuple(_element(read_with(load_settings(), lookup)).scopes)


def _element(lookup: Lookup) -> SelectorStep:
    steps = [SelectorStep()]
    for call in lookup.calls:
        match call:
            case Call("nth" | "shadow_root"):
                pass
            case Call("content_frame"):
                # A frame's own title and address only name it. Nothing else can be tested from inside.
                outside = [each for each in nested(steps).claims if isinstance(each, Relative)]
                steps = [SelectorStep(claims=[_unreadable(call, lookup)] * bool(outside))]
            case Call("filter", (), ((name, value),)):
                steps[-1].claims += _filter(name, value)
            case Call("and_", (Lookup() as other,)):
                steps[-1].claims += claims_of_lookup(other)
            case Call("or_", (Lookup() as other,)):
                either = any_of([tuple(nested(steps).claims), claims_of_lookup(other)])
                steps = [SelectorStep(claims=[*either])]
            case _:
                step = _step(as_getter(call)) or SelectorStep(claims=[_unreadable(call, lookup)])
                engine, body = call.selector
                if engine == "xpath" and xpath.may_climb(body):
                    step.claims += seen_from([SelectorStep(), *steps[::-1]], ["near"] * len(steps))
                    steps = []
                steps.append(step)
    return nested(steps)


def _unreadable(call: Call, lookup: Lookup) -> Unreadable:
    return Unreadable(lookup_in_words(Lookup(lookup.tool, (call,))))


def _step(call: Call) -> SelectorStep | None:
    options = dict(call.options)
    match call.method, call.arguments:
        case "get_by_role", (str(role),):
            return _role(role, options)
        case "link_text" | "partial_link_text", (str(text),):
            return SelectorStep(
                "a", claims=[HasText(text, "shown", "whole" if call.method == "link_text" else "part")]
            )
        case "get_by_test_id", (Regex(source),):
            step = SelectorStep()
            step.add_attribute(attribute_of(call), "*=", source.strip("^$"))
            return step
        case method, (str() | Regex() as text,) if method in _SOURCES:
            return SelectorStep(claims=[has_text(text, _SOURCES[method], options.get("exact") is True)])
        case "locator", _ if call.selector[0] == "css" and (found := css_step(call.selector[1])):
            return found
    query = query_of(call)
    return step_of(query) if query else None


def _role(role: str, options: dict[str, Argument]) -> SelectorStep | None:
    step = SelectorStep()
    step.add_role(role)
    for name, value in options.items():
        match name, value:
            case "exact" | "include_hidden", _:
                pass
            case "name", str() | Regex():
                step.claims.append(has_text(value, "name", options.get("exact") is True))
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
        found = seen_from([SelectorStep(), SelectorStep(claims=[*claims_of_lookup(value)])], ["inside"])
        if name == "has_not" and not found:
            return (_lacking(value),)
    elif isinstance(value, str | Regex):
        found = (has_text(value, "text"),)
    else:
        return (VISIBLE if value else Not((VISIBLE,)),)
    return none_of(SelectorStep(claims=[*found])) if name.startswith("has_not") else found


def _lacking(inner: Lookup) -> Claim:
    step = _step(as_getter(inner.calls[-1]))
    if not (step and step.css):
        return Unreadable(f"has_not={lookup_in_words(inner)}")
    return none_of(SelectorStep(address=f":has({step.css})"))[0]
