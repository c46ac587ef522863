"""Writes the JSON report."""

from collections.abc import Sequence

from msgspec import UNSET
from msgspec.structs import replace

from surefoot.flows.replaying.results import FlowResult

FORMAT_VERSION = 1


def json_report(flows: Sequence[FlowResult]) -> dict[str, object]:
    return {
        "version": FORMAT_VERSION,
        "passed": all(each.status != "failed" for each in flows),
        "flows": [
            replace(flow, review=UNSET, steps=tuple(replace(step, screenshots=()) for step in flow.steps))
            for flow in flows
        ],
    }
