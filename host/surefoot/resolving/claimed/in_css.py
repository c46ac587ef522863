"""The claims of a CSS selector, with Playwright's extensions."""

from typing import Any

from cssselect2 import parser
from tinycss2 import serialize, serialize_identifier

from surefoot.resolving.claimed.model import Axis, Not, State, Unreadable, Wording
from surefoot.resolving.claimed.steps import Step, any_of, first_of, none_of, seen_from
from surefoot.scoring.css import read_css
from surefoot.scoring.selector_parts import InvalidSelector

VISIBLE = State(":visible", "visible", binds_actions=False)

_PLACES = ("first-", "last-", "only-", "nth-", "root", "scope", "host")
_OPPOSITES = {"enabled": "disabled", "optional": "required"}


def css_step(selector: str) -> Step:
    """The selector's element, with what is claimed of others as claims about its relatives."""
    try:
        read_css(selector)
        return _one_of([_last_of(each) for each in parser.parse(selector)])
    except (InvalidSelector, RecursionError):
        return Step(claims=[Unreadable(selector)])


def _one_of(steps: list[Step]) -> Step:
    if len(steps) == 1:
        return steps[0]
    address = f":is({', '.join(each.css for each in steps)})" if all(each.css for each in steps) else ""
    return Step(address=address, claims=[*any_of([tuple(each.claims) for each in steps])])


def _path(selector: Any) -> tuple[list[Step], list[str]]:
    """Its elements from last to first, and the combinators between them."""
    node, steps, combinators = selector.parsed_tree, [], []
    while isinstance(node, parser.CombinedSelector):
        steps.append(_compound(node.right))
        combinators.append(node.combinator)
        node = node.left
    return [*steps, _compound(node)], combinators


def _axes(combinators: list[str], nested: Axis) -> list[Axis]:
    return [nested if each in " >" else "near" for each in combinators]


def _last_of(selector: Any) -> Step:
    steps, combinators = _path(selector)
    return first_of(steps, _axes(combinators, "around"))


def _held(relative: Any) -> Step:
    """What one selector in :has() says of the element that has it."""
    steps, combinators = _path(relative.selector)
    axes = _axes([relative.combinator, *reversed(combinators)], "inside")
    address = f":has({steps[0].css})" if steps[0].css and "near" not in axes else ""
    return Step(address=address, claims=[*seen_from([Step(), *reversed(steps)], axes)])


def _compound(compound: Any) -> Step:
    step = Step()
    for simple in compound.simple_selectors:
        match simple:
            case parser.LocalNameSelector():
                step.tag = simple.lower_local_name
            case parser.IDSelector():
                step.add_name(f"#{serialize_identifier(simple.ident)}", simple.ident)
            case parser.ClassSelector():
                step.add_class(simple.class_name)
            case parser.AttributeSelector():
                test, value = simple.operator or "", simple.value or ""
                step.add_attribute(simple.lower_name, test, value, any_case=simple.case_sensitive is False)
            case parser.PseudoClassSelector():
                _add_state(step, simple.name)
            case parser.FunctionalPseudoClassSelector():
                _add_function(step, simple.name, simple.arguments)
            case parser.NegationSelector():
                step.claims += [claim for each in simple.selector_list for claim in none_of(_last_of(each))]
            case parser.RelationalSelector():
                _merge(step, _one_of([_held(each) for each in simple.selector_list]))
            case parser.MatchesAnySelector() | parser.SpecificityAdjustmentSelector():
                _merge(step, _one_of([_last_of(each) for each in simple.selector_list]))
    return step


def _merge(step: Step, other: Step) -> None:
    step.address += f":is({other.css})" if other.css else ""
    step.claims += other.claims


def _add_state(step: Step, name: str) -> None:
    if name == "visible":
        step.claims.append(VISIBLE)
    elif opposite := _OPPOSITES.get(name):
        step.claims.append(Not((State(f":{opposite}", opposite),)))
    elif not name.startswith(_PLACES):
        step.claims.append(State(f":{name}", name.replace("-", "")))


def _add_function(step: Step, name: str, arguments: list[Any]) -> None:
    texts = [token.value for token in arguments if token.type == "string"]
    words = [token.lower_value if token.type == "ident" else "" for token in arguments]
    written = f":{name}({serialize(arguments)})"
    if name in ("has-text", "text"):
        step.claims.append(Wording(texts[0], "text", "part", ignores_case=True))
    elif name == "text-is":
        step.claims.append(Wording(texts[0], "own"))
    elif name == "text-matches":
        step.claims.append(Wording(texts[0], "text", "pattern", ignores_case="i" in "".join(texts[1:])))
    elif name in ("lang", "dir", "state"):
        step.claims.append(State(written, name, serialize(arguments)))
    elif name.startswith("nth-") and name != "nth-match":
        if "of" in words:
            _merge(step, css_step(serialize(arguments[words.index("of") + 1 :])))
    else:
        inner = serialize(arguments)
        if any(token.type == "number" for token in arguments):
            inner = inner.rpartition(",")[0]
        if name in ("nth-match", "light"):
            _merge(step, css_step(inner))
        else:
            step.claims += seen_from([Step(), css_step(inner)], ["near"])
