"""Writes the review as one HTML file."""

from base64 import b64encode
from collections.abc import Iterator
from importlib.resources import files
from textwrap import dedent
from xml.etree.ElementTree import Element

from surefoot.flows.reports.markup import document, tag
from surefoot.healing.review.entries import Entry, Review
from surefoot.model.picture import Photo, Picture, Sketch

_MOST_OPEN_CHARACTERS = 900
_LINE_CLASSES = {"+": "added", "-": "removed", "@": "hunk"}


def html_review(review: Review) -> str:
    body = [tag("header", tag("p.quiet", "Surefoot review"), tag("h1", review.summary))]
    for section, entries in review.sections():
        heading = tag("div.heading", tag("h2", section.title), tag("span.quiet", section.advice))
        body.append(tag(f"section.{entries[0].kind}", heading, *map(_entry, entries)))
    if any(each.can_be_taken for each in review.entries):
        flags = {f"data-{name}": getattr(review.flags, name) for name in ("write", "only", "accept")}
        parts = tag("span.quiet", "Run the same command with"), tag("code"), tag("button", "Copy")
        body.append(tag("footer", *parts, **flags))
    style, script = (
        files(__package__).joinpath(each).read_text("utf-8") for each in ("review.css", "review.js")
    )
    return document(f"Surefoot review: {review.summary}", style, body, script)


def _entry(entry: Entry) -> Element:
    title = [tag("h3", entry.title)]
    if entry.can_be_taken:
        ticked = {"checked": ""} if entry.is_selected else {}
        # Suggestions for one locator exclude each other.
        about = {"data-kind": entry.kind, "data-locator": f"{entry.place} {entry.old}"}
        title.insert(0, tag("input", type="checkbox", value=entry.id, autocomplete="off", **about, **ticked))
    facts = tag("span.quiet", " · ".join(filter(None, (entry.place, entry.certainty))))
    top = tag("div.top", tag("label", *title), facts, tag("code.id", entry.id))
    return tag("article", top, *_account(entry), id=entry.id)


def _account(entry: Entry) -> Iterator[Element]:
    if entry.obstacle:
        yield tag("p.obstacle", f"Cannot be written. {entry.obstacle}")
    sides = [("Before", entry.before, entry.old), ("After" if entry.new else "Now", entry.after, entry.new)]
    if (entry.before or entry.after) and _short_diff(entry):  # It shows both locators.
        sides = [(name, picture, "") for name, picture, _ in sides]
    if entry.before or entry.after or entry.new:
        yield tag("div.sides", *(_side(*each) for each in sides if each[1] or each[2]))
    elif entry.old:
        yield tag("p", tag("code", entry.old))
    if entry.reason:
        yield tag("p.reason", entry.reason)
    if entry.diff:
        yield _diff(entry)
    if len(entry.tests) > 1:
        listed = (tag("div", each) for each in entry.tests)
        yield tag("details.quiet", tag("summary", f"{len(entry.tests)} tests"), *listed)
    elif entry.tests:
        yield tag("p.quiet", f"In {entry.tests[0]}")


def _side(name: str, picture: Picture | None, code: str) -> Element:
    caption = tag("figcaption", tag("b", name), tag("code", code))
    if isinstance(picture, Photo):
        return tag(
            "figure", caption, _photo(picture, name), style=f"flex-basis: {picture.size[0] * 0.7:.0f}px"
        )
    return tag("figure", caption, *([_sketch(picture)] if picture else []))


def _photo(photo: Photo, name: str) -> Element:
    source = f"data:image/jpeg;base64,{b64encode(photo.jpeg).decode()}"
    edges = zip(("left", "top", "width", "height"), photo.outline, photo.size * 2, strict=True)
    outline = tag(
        "span.outline", style="; ".join(f"{edge}: {part / whole:.2%}" for edge, part, whole in edges)
    )
    image = tag("img", src=source, alt=f"{name}: the element, outlined")
    return tag("div.photo", image, outline, style=f"max-width: {photo.size[0]}px")


def _sketch(sketch: Sketch) -> Element:
    element = tag("span.subject", tag("small", sketch.kind), tag("span", sketch.words))
    return tag(
        "div.sketch",
        tag("small.quiet", "Sketch from its description: there is no photo"),
        tag("b", sketch.heading),
        tag("div", *(tag("span", each) for each in sketch.beside), element),
    )


def _diff(entry: Entry) -> Element:
    short = _short_diff(entry)
    lines = (tag(f"span.{_LINE_CLASSES.get(line[:1], 'kept')}", line) for line in short or entry.diff_lines)
    return tag("pre", *lines) if short else tag("details", tag("summary.quiet", "Diff"), tag("pre", *lines))


def _short_diff(entry: Entry) -> list[str]:
    """The changed lines without their indentation, if they can be read at a glance."""
    changed = [line for line in entry.diff_lines if line.startswith(("+", "-"))]
    if sum(map(len, changed)) > _MOST_OPEN_CHARACTERS:
        return []
    texts = dedent("\n".join(line[1:] for line in changed)).split("\n")
    return [f"{line[0]} {text}" for line, text in zip(changed, texts, strict=False)]
