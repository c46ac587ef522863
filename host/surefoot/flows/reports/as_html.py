"""Writes the HTML report: one file with no script, built as a tree so that text stays text."""

from base64 import b64encode
from collections.abc import Iterator, Sequence
from datetime import datetime
from importlib.resources import files
from xml.etree.ElementTree import Element, tostring

from surefoot.characters import spelled_out
from surefoot.flows.replaying.results import FlowResult, StepResult, SuggestionResult, TargetResult, counted

_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"


def html_report(flows: Sequence[FlowResult]) -> str:
    head = _tag(
        "head",
        Element("meta", charset="utf-8"),
        Element("meta", {"http-equiv": "Content-Security-Policy", "content": _POLICY}),
        Element("meta", name="viewport", content="width=device-width, initial-scale=1"),
        _tag("title", f"Surefoot replay: {counted(flows)}"),
        _tag("style", files(__package__).joinpath("report.css").read_text("utf-8")),
    )
    when = f"{datetime.now().astimezone():%Y-%m-%d %H:%M %Z}"
    header = _tag(
        "header", _tag("h1", "Surefoot replay"), _tag("p.quiet", f"Flows: {counted(flows)} · {when}")
    )
    failures_first = sorted(flows, key=lambda each: ("failed", "healed", "passed").index(each.status))
    page = _tag("html", head, _tag("body", header, *map(_flow, failures_first)), lang="en")
    return f"<!doctype html>\n{spelled_out(tostring(page, 'unicode', method='html'))}\n"


def _flow(flow: FlowResult) -> Element:
    summary = _tag(
        "summary",
        _badge(flow.status),
        _tag("h2", flow.name),
        _tag("span.quiet", f"{flow.file} · steps: {counted(flow.steps)} · {flow.seconds:.1f} s"),
    )
    notes = [_tag("p.warning", each) for each in flow.warnings]
    if flow.message:
        notes.insert(0, _tag("p.message.failed", flow.message.partition("\n")[0]))
    if flow.updated:
        notes.append(_tag("p.quiet", f"Steps written back: {', '.join(map(str, flow.updated))}."))
    has_failure = any(each.status == "failed" for each in flow.steps)
    details = _tag("details.flow", summary, *notes, *(_step(each, has_failure) for each in flow.steps))
    return _opened(
        details, flow.status != "passed" or bool(notes) or any(each.warnings for each in flow.steps)
    )


def _step(step: StepResult, flow_has_failure: bool) -> Element:
    line = [
        _tag("span.number", str(step.number)),
        _badge(step.status),
        _tag("span.words", step.words),
        _tag("span.quiet", "" if step.status == "skipped" else f"{step.seconds:.1f} s"),
    ]
    if step.status in ("passed", "skipped") and not (step.warnings or step.message):
        return _tag("div.step", _tag("div.line", *line))
    account = _tag(
        "div",
        *([_tag(f"p.message.{step.status}", step.message)] if step.message else []),
        *(_tag("p.warning", each) for each in step.warnings),
        *(part for each in step.findings for part in _finding(each)),
    )
    pictures = _tag(
        "div.pictures",
        *(_picture(each, f"The page at step {step.number}") for each in step.screenshots),
        _tag("p.quiet", step.url),
    )
    details = _tag("details.step", _tag("summary.line", *line), _tag("div.account", account, pictures))
    # Heals stay folded where they would push a failure off the screen.
    return _opened(details, step.status == "failed" or bool(step.warnings) or not flow_has_failure)


def _finding(finding: TargetResult) -> Iterator[Element]:
    nothing = "no clear match" if finding.words else "nothing that is safely the same"
    facts = {
        "Words": finding.words,
        "Recorded": finding.recorded,
        "Found": nothing if finding.outcome == "refused" else finding.found,
        "Found by": finding.found_by,
        "Confidence": "" if finding.confidence is None else f"{min(finding.confidence, 0.99):.0%}",
    }
    yield _tag(
        "dl", *(each for name, text in facts.items() if text for each in (_tag("dt", name), _tag("dd", text)))
    )
    yield from map(_suggestion, finding.suggestions)
    if finding.outcome == "found":
        return
    rows = [(_tag("code", each.locator), _verdict(each.matches, each.holds)) for each in finding.locators]
    if rows:
        holding = sum(each.holds for each in finding.locators)
        yield _folded_table(f"Recorded locators that find it: {holding} of {len(rows)}", rows)
    if finding.evidence:
        points = [(each.label, f"{each.points:+.2f}") for each in finding.evidence]
        yield _folded_table(f"Evidence: {sum(each.points for each in finding.evidence):+.2f} points", points)


def _suggestion(suggestion: SuggestionResult) -> Element:
    heading = f"{'Taken suggestion' if suggestion.taken else 'Suggestion'}: {suggestion.element}"
    return _tag(
        "div.suggestion.taken" if suggestion.taken else "div.suggestion",
        _tag("strong", heading),
        _tag("code", suggestion.code),
        _tag("span.quiet", suggestion.reason),
    )


def _verdict(matches: int, holds: bool) -> Element:
    if holds:
        return _tag("span.holds", "finds it")
    return _tag("span.quiet", {0: "no match", 1: "another element"}.get(matches, f"{matches} matches"))


def _folded_table(summary: str, rows: Sequence[Sequence[Element | str]]) -> Element:
    body = (_tag("tr", *(_tag("td", cell) for cell in row)) for row in rows)
    return _tag("details", _tag("summary", summary), _tag("table", *body))


def _picture(png: bytes, caption: str) -> Element:
    source = f"data:image/png;base64,{b64encode(png).decode()}"
    return Element("img", src=source, alt=caption, title="Click to enlarge", tabindex="0")


def _badge(status: str) -> Element:
    return _tag(f"span.badge.{status}", status)


def _opened(details: Element, is_open: bool) -> Element:
    if is_open:
        details.set("open", "")
    return details


def _tag(selector: str, *content: Element | str, **attributes: str) -> Element:
    """`selector` is a tag with any classes, and the content is one text or elements."""
    name, *classes = selector.split(".")
    element = Element(name, attributes | ({"class": " ".join(classes)} if classes else {}))
    element.text = "".join(each for each in content if isinstance(each, str))
    element.extend([each for each in content if not isinstance(each, str)])
    return element
