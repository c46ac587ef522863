"""Writes the review for a pull request. GitHub shows no embedded picture, so each element is put in words.

Whatever comes from a page or a test is written as code, where nothing is a mention, a link or markup.
"""

import re
from collections.abc import Iterator

from surefoot.characters import folded, shortened, spelled_out
from surefoot.healing.review.entries import Entry, Review
from surefoot.model.picture import Photo, Picture

_MOST_BYTES = 60_000  # GitHub takes 65,536 characters in a comment.
_LONGEST_TEXT = 400
_LONGEST_DIFF_LINE = 200
_MOST_DIFF_LINES = 24
_MOST_TESTS = 3


def markdown_review(review: Review) -> str:
    blocks = [f"## Surefoot review: {review.summary}"]
    if any(each.can_be_taken for each in review.entries):
        flags = review.flags
        blocks.append(
            f"Run the same command with {_code(flags.write)} to take every heal. "
            f"Add `{flags.only}=ID,ID` to take only those, or `{flags.accept}=ID` to take a suggestion."
        )
    sections = list(review.sections())
    room, left_out = _MOST_BYTES, 0
    for index, (section, entries) in enumerate(sections):
        blocks.append(f"### {section.title}\n\n{section.advice}".strip())
        # A share each, so that many heals cannot push out the failures.
        share = room // (len(sections) - index)
        for block in ("\n".join(_lines(each)) for each in entries):
            if (size := len(block.encode()) + 2) > share:
                left_out += 1
                continue
            blocks.append(block)
            share, room = share - size, room - size
    if left_out:
        blocks.append(f"**{left_out} more did not fit here.** The HTML review has them all.")
    return "\n\n".join(blocks) + "\n"


def _lines(entry: Entry) -> Iterator[str]:
    yield f"#### {_code(entry.title)}\n"
    facts = (f"id `{entry.id}`", entry.place and _code(entry.place), entry.certainty)
    yield f"{' · '.join(filter(None, facts))}\n"
    more = len(entry.tests) - _MOST_TESTS
    tests = ", ".join(map(_code, entry.tests[:_MOST_TESTS])) + f" and {more} more" * (more > 0)
    rows = {
        "**Cannot be written**": _code(entry.obstacle),
        "Before": _side(entry.old, entry.before),
        "After" if entry.new else "Now": _side(entry.new, entry.after),
        "Why": _code(entry.reason),
        "In": tests,
    }
    yield from (f"- {name}: {text}" for name, text in rows.items() if text)
    if changed := [line for line in entry.diff_lines if line.startswith(("+", "-"))]:
        lines = [spelled_out(shortened(each, _LONGEST_DIFF_LINE)) for each in changed[:_MOST_DIFF_LINES]]
        is_long = len(changed) > _MOST_DIFF_LINES
        fence = _ticks("\n".join(lines), 3)
        block = "\n".join([f"{fence}diff", *lines, *["…"] * is_long, fence])
        yield (
            f"\n<details><summary>Diff</summary>\n\n{block}\n\n</details>" if len(lines) > 8 else f"\n{block}"
        )


def _side(code: str, picture: Picture | None) -> str:
    parts = [_code(code)]
    sketch = picture.sketch if isinstance(picture, Photo) else picture
    if sketch and not code.startswith(f'{sketch.kind} "'):  # A flow's step is named in these words already.
        parts.append(_code(f'{sketch.kind} "{sketch.words}"' if sketch.words else sketch.kind))
        parts.append(f"beside {_code(' · '.join(sketch.beside))}" if sketch.beside else "")
        parts.append(f"under {_code(sketch.heading)}" if sketch.heading else "")
    return ", ".join(filter(None, parts))


def _code(text: str) -> str:
    text = spelled_out(shortened(folded(text), _LONGEST_TEXT))
    ticks, pad = _ticks(text, 1), " " * ("`" in text)
    return f"{ticks}{pad}{text}{pad}{ticks}" if text else ""


def _ticks(text: str, least: int) -> str:
    """More than the text has in a row, so that it cannot end them."""
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])
