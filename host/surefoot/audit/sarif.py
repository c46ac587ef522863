"""Writes an audit as SARIF 2.1.0, for GitHub code scanning and editors."""

import json
import os
from importlib.metadata import version
from pathlib import Path
from urllib.parse import quote

from surefoot.audit.advice import RULES, Fault
from surefoot.audit.findings import AuditedLocator
from surefoot.audit.suite import Audit
from surefoot.characters import spelled_out
from surefoot.files import real_path

MOST_RESULTS = 25_000  # GitHub rejects a run with more.


def as_sarif(audit: Audit, least: float) -> str:
    """A locator that scores under `least` is an error."""
    here = Path.cwd()
    root = next((each for each in (here, *here.parents) if (each / ".git").exists()), here)
    scored = [each for each in audit.worst_first(least) if each.confidence is not None]
    unscored = sum(each.confidence is None for each in audit.locators)
    is_read = len(audit.locators) > unscored
    level = "error" if not is_read else "warning" if audit.files_without_locators else "note"
    notices = [
        (level, f"{audit.coverage}. Locators with a score: {len(audit.locators) - unscored}."),
        *(("warning", each) for each in audit.problems),
    ]
    if len(scored) > MOST_RESULTS:
        notices.append(("warning", f"Only the worst {MOST_RESULTS} of {len(scored)} locators are listed."))
    driver = {"name": "Surefoot", "version": version("surefoot"), "rules": [_rule(each) for each in RULES]}
    run = {
        "tool": {"driver": driver},
        "columnKind": "unicodeCodePoints",
        "invocations": [
            {
                "executionSuccessful": is_read,
                "toolExecutionNotifications": [
                    {"level": level, "message": _message(text)} for level, text in notices
                ],
            }
        ],
        "results": [_result(each, least, root) for each in scored[:MOST_RESULTS]],
        "properties": {
            "files": audit.files,
            "filesWithoutLocators": audit.files_without_locators,
            "pathsWithoutLocators": [_uri(each, root) for each in audit.paths_without_locators],
            "locators": len(audit.locators),
            "locatorsWithoutScore": unscored,
        },
    }
    log = {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}
    return json.dumps(log, indent=2) + "\n"


def _rule(fault: Fault) -> dict[str, object]:
    rule = RULES[fault]
    advice = rule.advice.format(
        test_id="a test id", words="its role and name, or a test id", row="the text of its row"
    )
    return {
        "id": fault,
        "shortDescription": {"text": f"{'Invalid' if fault == 'invalid' else 'Fragile'} locator: {fault}"},
        "fullDescription": {"text": f"{rule.title}."},
        "help": {"text": advice},
        "defaultConfiguration": {"level": "error" if fault == "invalid" else "warning"},
        "properties": {"tags": ["maintainability", "testing"]},
    }


def _result(found: AuditedLocator, least: float, root: Path) -> dict[str, object]:
    fault, region = found.fault or "markup", found.region
    lines = (f"{found.written} scores {found.confidence:.0%}.", *found.reasons, found.advice)
    location = {
        "artifactLocation": {"uri": _uri(found.file, root)},
        "region": {
            "startLine": region.line,
            "startColumn": region.column,
            "endLine": region.end_line,
            "endColumn": region.end_column,
        },
    }
    return {
        "ruleId": fault,
        "ruleIndex": list(RULES).index(fault),
        "level": "error" if found.status == "invalid" or found.is_under(least) else "warning",
        "message": _message(" ".join(filter(None, lines))),
        "locations": [{"physicalLocation": location}],
        "properties": {"confidence": found.confidence, "tool": found.tool},
    }


def _message(text: str) -> dict[str, str]:
    """SARIF reads `[a](b)` as a link and `{0}` as a placeholder, even in plain text."""
    if "](" in text:
        text = text.replace("\\", "\\\\").replace("[", "\\[").replace("]", "\\]")
    return {"text": spelled_out(text).replace("{", "{{").replace("}", "}}")}


def _uri(file: str, root: Path) -> str:
    path = real_path(Path(file))
    return (
        quote(os.fsencode(path.relative_to(root).as_posix())) if path.is_relative_to(root) else path.as_uri()
    )
