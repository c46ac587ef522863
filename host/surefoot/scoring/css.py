"""Reads a CSS selector, with Playwright's extensions, into its parts."""

from typing import Any

from cssselect2 import parser
from tinycss2.nth import parse_nth

from surefoot.scoring.selector_parts import Conditions, InvalidSelector, Parts

_STRUCTURAL = frozenset(
    "first-child last-child only-child first-of-type last-of-type only-of-type root empty".split()  # noqa: SIM905
)
_PLAIN = frozenset(
    """active any-link autofill checked default defined disabled enabled focus focus-visible focus-within
    fullscreen host hover in-range indeterminate invalid link modal open optional out-of-range
    picture-in-picture placeholder-shown popover-open read-only read-write required scope target
    user-invalid user-valid valid visible visited""".split()  # noqa: SIM905
)
_NTH = ("nth-child", "nth-last-child", "nth-of-type", "nth-last-of-type")
_WITH_TEXT = ("has-text", "text", "text-is", "text-matches")
_WITH_WORD = ("lang", "dir", "state")
_BY_LAYOUT = ("nth-match", "right-of", "left-of", "above", "below", "near")
_WITH_SELECTOR = ("host", "host-context", "light", *_BY_LAYOUT)
_BLANK = ("whitespace", "comment")


def read_css(selector: str) -> Parts:
    parts = Parts()
    try:
        first, *further = parser.parse(selector)
        parts.path = _read_selector(first, parts)
        parts.from_root = parts.path[0].tag in ("html", "body")
        parts.has_alternatives = bool(further)
        parts.weight += len(further)
        _read_others(further, parts)
    except AttributeError:  # cssselect2 runs off the end of "a|".
        raise InvalidSelector("it ends too early") from None
    except parser.SelectorError as error:
        token, reason = error.args
        if token is None:
            raise InvalidSelector("it ends too early") from None
        if token.type == "hash":
            raise InvalidSelector(
                f'an id after # cannot start with a digit; write [id="..."] (column {token.source_column})'
            ) from None
        if "pseudo-element" in reason:
            raise InvalidSelector("a pseudo-element is not an element of the page") from None
        raise InvalidSelector(
            f"{token.serialize()[:30]!r} is unexpected at column {token.source_column}"
        ) from None
    return parts


def compounds_of(selector: Any) -> tuple[list[Any], list[str]]:
    """What a parsed selector says of each element, from last to first, and the combinators between them."""
    node = getattr(selector, "selector", selector).parsed_tree  # Those in :has() come wrapped.
    compounds, combinators = [], []
    while isinstance(node, parser.CombinedSelector):
        compounds.append(node.right)
        combinators.append(node.combinator)
        node = node.left
    return [*compounds, node], combinators


def split_at_of(arguments: list[Any]) -> tuple[list[Any], list[Any] | None]:
    """The formula and the selector of `:nth-child(2n of .open)`."""
    for at, token in enumerate(arguments):
        if token.type == "ident" and token.lower_value == "of":
            return arguments[:at], arguments[at + 1 :]
    return arguments, None


def without_number(arguments: list[Any]) -> list[Any]:
    """The selector of `:nth-match(li, 2)` or `:near(li, 50)`."""
    given = [at for at, token in enumerate(arguments) if token.type not in _BLANK]
    has_one = len(given) > 2 and arguments[given[-1]].type == "number" and arguments[given[-2]] == ","
    return arguments[: given[-2]] if has_one else arguments


def _read_selector(selector: Any, parts: Parts) -> list[Conditions]:
    if selector.pseudo_element:
        raise InvalidSelector("a pseudo-element is not an element of the page")
    compounds, combinators = compounds_of(selector)
    parts.weight += len(combinators)
    parts.skips_levels |= " " in combinators
    return [_read_compound(compound, parts) for compound in reversed(compounds)]


def _read_others(selectors: Any, parts: Parts) -> None:
    for selector in selectors:
        parts.others.extend(_read_selector(selector, parts))


def _read_compound(compound: Any, parts: Parts) -> Conditions:
    step = Conditions()
    for simple in compound.simple_selectors:
        match simple:
            case parser.LocalNameSelector():
                step.tag = simple.lower_local_name
            case parser.IDSelector():
                step.ids.append(simple.ident)
            case parser.ClassSelector():
                parts.weight += 0.5
                step.classes.append(simple.class_name)
            case parser.AttributeSelector():
                parts.weight += 1
                step.add_attribute(simple.lower_name, simple.value or "", whole=simple.operator == "=")
            case parser.PseudoClassSelector():
                parts.weight += 1
                if simple.name not in _STRUCTURAL | _PLAIN:
                    raise InvalidSelector(f"{':' + simple.name!r} is not a pseudo-class")
                parts.positional |= simple.name in _STRUCTURAL
                if simple.name == "root":
                    step.tag = "html"
            case parser.FunctionalPseudoClassSelector():
                parts.weight += 1
                _read_function(simple.name, simple.arguments, step, parts)
            case parser.NamespaceSelector():
                pass
            case _:  # :is(), :where(), :not() and :has()
                parts.weight += 1
                if not simple.selector_list:
                    raise InvalidSelector("the brackets of :is, :where, :not or :has hold no valid selector")
                _read_others(simple.selector_list, parts)
    return step


def _read_function(name: str, arguments: list[Any], step: Conditions, parts: Parts) -> None:
    given = [token for token in arguments if token.type not in _BLANK]
    if name in _NTH:
        parts.positional = True
        _read_nth(name, arguments, parts)
    elif name in _WITH_TEXT:
        if not given or given[0].type != "string":
            raise InvalidSelector(f":{name}() needs text in quotes")
        step.texts.append(given[0].value)
    elif name in _WITH_SELECTOR:
        parts.positional |= name in _BY_LAYOUT
        selector = without_number(arguments)
        if name == "nth-match" and selector is arguments:
            raise InvalidSelector(":nth-match() needs a selector and a number")
        _read_others(parser.parse(selector), parts)
    elif name not in _WITH_WORD:
        hint = '; Playwright has :has-text("...")' if name == "contains" else ""
        raise InvalidSelector(f"{':' + name + '()'!r} is not a pseudo-class{hint}")
    elif not given:
        raise InvalidSelector(f":{name}() needs a value")


def _read_nth(name: str, arguments: list[Any], parts: Parts) -> None:
    arguments, among = split_at_of(arguments) if name.endswith("child") else (arguments, None)
    if among is not None:
        _read_others(parser.parse(among), parts)
    try:
        formula = parse_nth(arguments)
    except (StopIteration, AttributeError):  # tinycss2 runs off the end of "" and "2n+".
        formula = None
    if formula is None:
        raise InvalidSelector(f":{name}() needs a number, or a formula such as 2n+1")
