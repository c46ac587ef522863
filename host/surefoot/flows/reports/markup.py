"""Builds a page that is one file and loads nothing. It is built as a tree, so that text stays text."""

from base64 import b64encode
from collections.abc import Iterable
from hashlib import sha256
from importlib.resources import files
from xml.etree.ElementTree import Element, tostring

from surefoot.characters import spelled_out

_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"


def document(title: str, style: str, body: Iterable[Element], script: str = "") -> str:
    """`style` comes after that of `base.css`. No script but `script` can run."""
    allowed = f"; script-src 'sha256-{b64encode(sha256(script.encode()).digest()).decode()}'" * bool(script)
    head = tag(
        "head",
        Element("meta", charset="utf-8"),
        Element("meta", {"http-equiv": "Content-Security-Policy", "content": _POLICY + allowed}),
        Element("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", title),
        tag("style", files(__package__).joinpath("base.css").read_text("utf-8") + style),
    )
    page = tag("html", head, tag("body", *body, *[tag("script", script)] * bool(script)), lang="en")
    return f"<!doctype html>\n{spelled_out(tostring(page, 'unicode', method='html'))}\n"


def tag(selector: str, *content: Element | str, **attributes: str) -> Element:
    """`selector` is a tag with any classes, and the content is one text or elements."""
    name, *classes = selector.split(".")
    element = Element(name, attributes | ({"class": " ".join(classes)} if classes else {}))
    element.text = "".join(each for each in content if isinstance(each, str))
    element.extend([each for each in content if not isinstance(each, str)])
    return element
