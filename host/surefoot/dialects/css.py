"""Locators as CSS selectors."""

from collections.abc import Sequence

from tinycss2 import serialize_identifier
from tinycss2.serializer import serialize_string_value

from surefoot.dialects.limits import cannot_write, require_plain_document
from surefoot.errors import NotExpressible
from surefoot.model.locator import ANY_TAG, Caption, Css, Locator, Markup, Path, Query, TestId


def write(locator: Locator) -> str:
    require_plain_document("CSS", locator)
    return selector([*locator.scope, locator.target])


def selector(queries: Sequence[Query], *, root: str = "") -> str:
    """Each query inside the one before. `root` is what a leading path starts from, such as `:host`."""
    text = ""
    for query in (each.stand_in or each for each in queries):
        if isinstance(query, Path):
            text = " > ".join(filter(None, [text or root, _steps(query)]))
        elif query.nth is not None:
            raise NotExpressible("CSS cannot pick one of several matches. Choose another dialect or locator.")
        else:
            holding = f":has({selector([query.holding])})" if query.holding else ""
            text = f"{text} {bare(query)}{holding}".lstrip()
    return text


def bare(query: Query) -> str:
    """The query alone, without `holding` and `nth`."""
    match query:
        case Markup(tag=tag, id=id_, classes=classes, attributes=attributes):
            parts = [_name("#", "id=", id_)] if id_ else []
            parts += [_name(".", "class~=", name) for name in classes]
            parts += [attribute_test(f"{serialize_identifier(name)}=", value) for name, value in attributes]
            return ("" if tag == ANY_TAG and parts else tag) + "".join(parts)
        case TestId(attribute=attribute, value=value):
            return attribute_test(f"{serialize_identifier(attribute)}=", value)
        case Caption(attribute=attribute, text=text, exact=exact):
            return (
                attribute_test(f"{attribute}=", text)
                if exact
                else attribute_test(f"{attribute}*=", text, " i")
            )
        case Path():
            return _steps(query)
        case Css(selector=written):
            return written
        case _:
            raise cannot_write("CSS", query)


def _name(sign: str, test: str, name: str) -> str:
    # A name that needs escapes reads better in quotes.
    is_plain = name.isprintable() and serialize_identifier(name) == name and name != "-"
    return sign + name if is_plain else attribute_test(test, name)


def attribute_test(test: str, value: str, flag: str = "") -> str:
    return f'[{test}"{serialize_string_value(value)}"{flag}]'


def _steps(path: Path) -> str:
    def step(tag: str, place: int) -> str:
        if not place:
            return tag
        return f":nth-child({place})" if tag == ANY_TAG else f"{tag}:nth-of-type({place})"

    return " > ".join(step(*each) for each in path.steps)
