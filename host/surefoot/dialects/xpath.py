"""Locators as XPath 1.0 expressions."""

import re
from collections.abc import Sequence

from surefoot.dialects.limits import cannot_write, require_plain_document
from surefoot.model.locator import Caption, LabelTarget, Locator, Markup, Path, Query, TagText, TestId, XPath


def write(locator: Locator) -> str:
    require_plain_document("XPath", locator)
    return expression([*locator.scope, locator.target])


def expression(queries: Sequence[Query]) -> str:
    """Each query inside the one before."""
    text = ""
    for query in (each.stand_in or each for each in queries):
        step = bare(query)
        text += (f"/{step}" if step.startswith("..") else step.removeprefix(".")) if text else step
        if query.holding:
            text += f"[.{_held(query.holding)}]"
        if query.nth is not None and not isinstance(query, Path):
            text = f"({text})[{query.nth + 1 if query.nth >= 0 else 'last()'}]"
    return text


def bare(query: Query) -> str:
    """The query alone, without `holding` and `nth`."""
    match query:
        case Markup(tag=tag, id=id_, classes=classes, attributes=attributes):
            tests = [f"@id={literal(id_)}"] if id_ else []
            tests += map(class_test, classes)
            tests += [f"@{name}={literal(value)}" for name, value in attributes]
            return f"//{tag}" + "".join(f"[{test}]" for test in tests)
        case TestId(attribute=attribute, value=value) | Caption(attribute=attribute, text=value, exact=True):
            return f"//*[@{attribute}={literal(value)}]"
        case TagText(tag="*"):
            return f"//*[text()[{_reads(query)}]]"
        case TagText(tag=tag):
            return f"//{tag}[{_reads(query)}]"
        case LabelTarget(tag=tag, wrapped=True):
            return f"//label[{_reads(query)}]//{tag}"
        case LabelTarget(tag=tag):
            return f"//{tag}[@id=//label[{_reads(query)}]/@for]"
        case Path(steps=steps):
            return "".join(f"/{tag}[{place}]" if place else f"/{tag}" for tag, place in steps)
        case XPath(expression=written):
            return written
        case _:
            raise cannot_write("XPath", query)


def relative(written: str) -> str:
    """So that it starts at the element in which it is sought, and not at the document."""
    return f".{written}" if written.startswith("/") else written


def may_climb(written: str) -> bool:
    """Whether it can leave the element that it starts from."""
    return any(step in written for step in ("..", "ancestor", "parent::", "following", "preceding"))


def stays_inside(written: str) -> bool:
    """Whether all its matches are inside the element that it starts from."""
    return not (written.lstrip("( ").startswith("/") or may_climb(written))


def class_test(name: str) -> str:
    return f'contains(concat(" ", normalize-space(@class), " "), {literal(f" {name} ")})'


def literal(text: str) -> str:
    """XPath 1.0 has no escapes, so text with both kinds of quote is put together from pieces."""
    if '"' not in text:
        return f'"{text}"'
    if "'" not in text:
        return f"'{text}'"
    return "concat(" + ", '\"', ".join(f'"{piece}"' for piece in text.split('"')) + ")"


def literals_in(written: str) -> list[str]:
    return re.findall(r"""'[^']*'|"[^"]*\"""", written)


def _held(query: Query) -> str:
    """A text node may be the holder's own."""
    return (
        f"//text()[{_reads(query)}]"
        if isinstance(query, TagText) and query.tag == "*"
        else expression([query])
    )


def _reads(query: TagText | LabelTarget) -> str:
    text = literal(query.text)
    return f"normalize-space()={text}" if query.exact else f"contains(normalize-space(), {text})"
