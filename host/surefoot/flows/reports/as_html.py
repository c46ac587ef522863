"""Writes the HTML report: one file with no script."""

from base64 import b64encode
from collections.abc import Iterator, Sequence
from datetime import datetime
from importlib.resources import files
from xml.etree.ElementTree import Element

from surefoot.flows.replaying.results import FlowResult, StepResult, SuggestionResult, TargetResult, counted
from surefoot.flows.reports.markup import document, tag


def html_report(flows: Sequence[FlowResult]) -> str:
    when = f"{datetime.now().astimezone():%Y-%m-%d %H:%M %Z}"
    header = tag("header", tag("h1", "Surefoot replay"), tag("p.quiet", f"Flows: {counted(flows)} · {when}"))
    failures_first = sorted(flows, key=lambda each: ("failed", "healed", "passed").index(each.status))
    style = files(__package__).joinpath("report.css").read_text("utf-8")
    return document(f"Surefoot replay: {counted(flows)}", style, [header, *map(_flow, failures_first)])


def _flow(flow: FlowResult) -> Element:
    summary = tag(
        "summary",
        _badge(flow.status),
        tag("h2", flow.name),
        tag("span.quiet", f"{flow.file} · steps: {counted(flow.steps)} · {flow.seconds:.1f} s"),
    )
    notes = [tag("p.warning", each) for each in flow.warnings]
    if flow.message:
        notes.insert(0, tag("p.message.failed", flow.message.partition("\n")[0]))
    if flow.updated:
        notes.append(tag("p.quiet", f"Steps written back: {', '.join(map(str, flow.updated))}."))
    has_failure = any(each.status == "failed" for each in flow.steps)
    details = tag("details.flow", summary, *notes, *(_step(each, has_failure) for each in flow.steps))
    return _opened(
        details, flow.status != "passed" or bool(notes) or any(each.warnings for each in flow.steps)
    )


def _step(step: StepResult, flow_has_failure: bool) -> Element:
    line = [
        tag("span.number", str(step.number)),
        _badge(step.status),
        tag("span.words", step.words),
        tag("span.quiet", "" if step.status == "skipped" else f"{step.seconds:.1f} s"),
    ]
    if step.status in ("passed", "skipped") and not (step.warnings or step.message):
        return tag("div.step", tag("div.line", *line))
    account = tag(
        "div",
        *([tag(f"p.message.{step.status}", step.message)] if step.message else []),
        *(tag("p.warning", each) for each in step.warnings),
        *(part for each in step.findings for part in _finding(each)),
    )
    pictures = tag(
        "div.pictures",
        *(_picture(each, f"The page at step {step.number}") for each in step.screenshots),
        tag("p.quiet", step.url),
    )
    details = tag("details.step", tag("summary.line", *line), tag("div.account", account, pictures))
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
    yield tag(
        "dl", *(each for name, text in facts.items() if text for each in (tag("dt", name), tag("dd", text)))
    )
    yield from map(_suggestion, finding.suggestions)
    if finding.outcome == "found":
        return
    rows = [(tag("code", each.locator), _verdict(each.matches, each.holds)) for each in finding.locators]
    if rows:
        holding = sum(each.holds for each in finding.locators)
        yield _folded_table(f"Recorded locators that find it: {holding} of {len(rows)}", rows)
    if finding.evidence:
        points = [(each.label, f"{each.points:+.2f}") for each in finding.evidence]
        yield _folded_table(f"Evidence: {sum(each.points for each in finding.evidence):+.2f} points", points)


def _suggestion(suggestion: SuggestionResult) -> Element:
    heading = f"{'Taken suggestion' if suggestion.taken else 'Suggestion'}: {suggestion.element}"
    return tag(
        "div.suggestion.taken" if suggestion.taken else "div.suggestion",
        tag("strong", heading),
        tag("code", suggestion.code),
        tag("span.quiet", suggestion.reason),
    )


def _verdict(matches: int, holds: bool) -> Element:
    if holds:
        return tag("span.holds", "finds it")
    return tag("span.quiet", {0: "no match", 1: "another element"}.get(matches, f"{matches} matches"))


def _folded_table(summary: str, rows: Sequence[Sequence[Element | str]]) -> Element:
    body = (tag("tr", *(tag("td", cell) for cell in row)) for row in rows)
    return tag("details", tag("summary", summary), tag("table", *body))


def _picture(png: bytes, caption: str) -> Element:
    source = f"data:image/png;base64,{b64encode(png).decode()}"
    return Element("img", src=source, alt=caption, title="Click to enlarge", tabindex="0")


def _badge(status: str) -> Element:
    return tag(f"span.badge.{status}", status)


def _opened(details: Element, is_open: bool) -> Element:
    if is_open:
        details.set("open", "")
    return details
