"""The claims of a CSS selector, with Playwright's extensions."""

from typing import Any

from cssselect2 import parser
from tinycss2 import serialize, serialize_identifier

from surefoot.claims.model import Axis, HasText, Not, State, Unreadable
from surefoot.claims.selector_steps import SelectorStep, any_of, first_of, none_of, seen_from
from surefoot.scoring.css import compounds_of, read_css, split_at_of, without_number
from surefoot.scoring.selector_parts import InvalidSelector

VISIBLE = State(":visible", "visible", binds_actions=False)

_PLACES = ("first-", "last-", "only-", "nth-", "root", "scope", "host")
_OPPOSITES = {"enabled": "disabled", "optional": "required"}


def css_step(selector: str) -> SelectorStep:
    """The selector's element, with what is claimed of others as claims about its relatives."""
    try:
        read_css(selector)
        return _one_of([_last_of(each) for each in parser.parse(selector)])
    except (InvalidSelector, RecursionError):
        return SelectorStep(claims=[Unreadable(selector)])


def _one_of(steps: list[SelectorStep]) -> SelectorStep:
    if len(steps) == 1:
        return steps[0]
    address = f":is({', '.join(each.css for each in steps)})" if all(each.css for each in steps) else ""
    return SelectorStep(address=address, claims=[*any_of([tuple(each.claims) for each in steps])])


def _axes(combinators: list[str], nested: Axis) -> list[Axis]:
    return [nested if each in " >" else "near" for each in combinators]


def _last_of(selector: Any) -> SelectorStep:
    compounds, combinators = compounds_of(selector)
    return first_of([*map(_compound, compounds)], _axes(combinators, "around"))


def _held(relative: Any) -> SelectorStep:
    """What one selector in :has() says of the element that has it."""
    compounds, combinators = compounds_of(relative)
    steps = [*map(_compound, compounds)]
    axes = _axes([relative.combinator, *reversed(combinators)], "inside")
    address = f":has({steps[0].css})" if steps[0].css and "near" not in axes else ""
    return SelectorStep(address=address, claims=[*seen_from([SelectorStep(), *reversed(steps)], axes)])


def _compound(compound: Any) -> SelectorStep:
    step = SelectorStep()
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


def _merge(step: SelectorStep, other: SelectorStep) -> None:
    step.address += f":is({other.css})" if other.css else ""
    step.claims += other.claims


def _add_state(step: SelectorStep, name: str) -> None:
    if name == "visible":
        step.claims.append(VISIBLE)
    elif opposite := _OPPOSITES.get(name):
        step.claims.append(Not((State(f":{opposite}", opposite),)))
    elif not name.startswith(_PLACES):
        step.claims.append(State(f":{name}", name.replace("-", "")))


def _add_function(step: SelectorStep, name: str, arguments: list[Any]) -> None:
    texts = [token.value for token in arguments if token.type == "string"]
    written = f":{name}({serialize(arguments)})"
    if name in ("has-text", "text"):
        step.claims.append(HasText(texts[0], "text", "part", ignores_case=True))
    elif name == "text-is":
        step.claims.append(HasText(texts[0], "own"))
    elif name == "text-matches":
        step.claims.append(HasText(texts[0], "text", "pattern", ignores_case="i" in "".join(texts[1:])))
    elif name in ("lang", "dir", "state"):
        step.claims.append(State(written, name, serialize(arguments)))
    elif name in ("nth-match", "light"):
        _merge(step, css_step(serialize(without_number(arguments))))
    elif not name.startswith("nth-"):
        step.claims += seen_from([SelectorStep(), css_step(serialize(without_number(arguments)))], ["near"])
    elif among := split_at_of(arguments)[1]:
        _merge(step, css_step(serialize(among)))
