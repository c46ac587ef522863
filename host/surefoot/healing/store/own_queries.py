"""Names for the queries that only repeat what an element's description says."""

import re
from typing import get_args, get_type_hints

from surefoot.model.fingerprint import Description
from surefoot.model.locator import (
    Caption,
    Evidence,
    Label,
    LabelTarget,
    Markup,
    Path,
    Point,
    Query,
    Role,
    ScreenText,
    TagText,
    TestId,
    Text,
)

_STEP = re.compile(r"([^/\[\]]+)(?:\[([1-9][0-9]*)\])?")
_PLAIN = re.compile(r"[.#@<]?[\w -]*\w", re.ASCII)


def own_queries(element: Description) -> dict[str, Query]:
    """Stored files rely on these names: changing one is a new format."""
    tag, attributes, steps = element.tag, element.attributes, steps_in(element.path)
    queries: dict[str, Query] = {
        "name": Role(element.role, element.name),
        "role": Role(element.role),
        "label": Label(element.label),
        "label for": LabelTarget(tag, element.label),
        "text": Text(element.text),
        "tag text": TagText(tag, element.text),
        "tag": Markup(tag),
        "id": Markup(id=attributes.get("id", "")),
        "test id": TestId(attributes.get("test-id", "")),
        "path": Path(steps, "xpath"),
        "evidence": Evidence(),
        "ocr": ScreenText(element.text or element.label or element.name),
        "point": Point(*element.centre),
        "row name": Text(element.row_name if all(element.items) else ""),
        "landmark": Role(element.landmark),
        "section": Role(element.landmark, element.section),
    }
    for caption in get_args(get_type_hints(Caption)["attribute"]):
        queries[caption] = Caption(caption, attributes.get(caption, ""))
    for name, value in attributes.items():
        queries[f"@{name}"] = Markup(tag, attributes=((name, value),))
    for name in (*element.classes, *element.ancestry, *element.icon):
        queries |= {f".{name}": Markup(classes=(name,)), f"#{name}": Markup(id=name)}
    for count, (ancestor, _) in enumerate(reversed(steps), 1):
        queries |= {f"last {count}": Path(steps[-count:]), f"<{ancestor}": Markup(ancestor)}
    return {name: query for name, query in queries.items() if _PLAIN.fullmatch(name)}


def steps_in(path: str) -> tuple[tuple[str, int], ...]:
    return tuple((tag, int(place or 0)) for tag, place in _STEP.findall(path))
