"""Writes the JUnit XML report, with one test case for each flow."""

from collections.abc import Sequence
from pathlib import PurePath
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from surefoot.characters import spelled_out
from surefoot.flows.replaying.results import FlowResult


def junit_report(flows: Sequence[FlowResult]) -> str:
    totals = {
        "name": "surefoot",
        "tests": str(len(flows)),
        "failures": str(sum(each.status == "failed" and each.started for each in flows)),
        "errors": str(sum(not each.started for each in flows)),
        "time": f"{sum(each.seconds for each in flows):.2f}",
    }
    root = Element("testsuites", totals)
    SubElement(root, "testsuite", totals, skipped="0").extend(map(_test_case, flows))
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{spelled_out(tostring(root, "unicode"))}\n'


def _class_name(flow: FlowResult) -> str:
    """CI servers read it as package.Class, and would file every flow under a class "json"."""
    path = PurePath(flow.file)
    names = [*path.parent.parts[bool(path.anchor) :], path.stem]
    return ".".join(name.replace(".", "_") for name in names if name != "..")


def _test_case(flow: FlowResult) -> Element:
    case = Element(
        "testcase", name=flow.name, classname=_class_name(flow), file=flow.file, time=f"{flow.seconds:.2f}"
    )
    if flow.status == "failed":
        headline = flow.message.partition("\n")[0]
        account = "\n".join([flow.message, *(line for each in flow.steps for line in each.suggestion_lines)])
        SubElement(case, "failure" if flow.started else "error", message=headline).text = account
    lines = []
    for step in flow.steps:
        lines.append(f"{step.title}: {step.status}")
        lines += [
            f"  {line}" for line in (*step.message.splitlines(), *step.suggestion_lines, *step.warnings)
        ]
    SubElement(case, "system-out").text = "\n".join([*lines, *flow.warnings])
    return case
