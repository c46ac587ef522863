"""Scores each locator of one script."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from surefoot.audit.advice import Fault, advice_for, fault_of
from surefoot.audit.excerpts import Excerpts, Region
from surefoot.chains.lookups import rank_lookup
from surefoot.dialects.playwright import lookup_in_words
from surefoot.errors import InputError
from surefoot.model.settings import Settings
from surefoot.source.scripts import LocatorUse, Script
from surefoot.source.scripts.cypress import SOMEWHERE

FRAGILE_BELOW = 0.45

Status = Literal["sound", "fragile", "invalid", "computed", "unscored"]


class AuditedLocator(Struct, frozen=True):
    file: str
    line: int
    locator: str
    status: Status
    confidence: float | None
    reasons: tuple[str, ...]
    written: str
    region: Region
    tool: str
    fault: Fault | None = None
    advice: str | None = None

    def is_under(self, least: float) -> bool:
        return self.confidence is not None and self.confidence < least


def findings_in(script: Script, settings: Settings) -> list[AuditedLocator]:
    """One for each place where a locator is spelled, however often it is used."""
    spelled: dict[object, list[LocatorUse]] = {}
    for use in script.uses:
        link = use.found.links[-1]
        is_alone = link.selector and len(use.found.links) == 1
        at = link.selector.spelled if link.selector and is_alone else link.expr
        calls = use.lookup and tuple(each for each in use.lookup.calls if each != SOMEWHERE)
        spelled.setdefault((at.start, at.end, use.found.tool, calls), []).append(use)
    continued = {id(link.expr) for use in script.uses for link in use.found.links[:-1]}
    findings, excerpts = [], Excerpts(script)
    for uses in spelled.values():
        acted_on = [use for use in uses if use.action]
        is_scope = id(uses[0].found.links[-1].expr) in continued
        may_be_many = all(use.is_list for use in acted_on) if acted_on else is_scope or uses[0].is_list
        findings.append(_finding(script, excerpts, uses[0], settings, 1 if may_be_many else None))
    return sorted(findings, key=lambda each: each.line)


def _finding(
    script: Script, excerpts: Excerpts, use: LocatorUse, settings: Settings, matches: int | None
) -> AuditedLocator:
    last = use.found.links[-1]
    written, region = excerpts.of(use.found)
    tool = last.framework or use.found.tool
    reason = "It is computed at run time, so it has no score."
    line = region.line if last.framework else use.line
    found = AuditedLocator(
        str(script.path or ""), line, written, "computed", None, (reason,), written, region, tool
    )
    if not use.lookup:
        return found
    if not last.framework:
        # `rows.first` is spelled where it stands, not where `rows` is.
        line = use.defined_line if last.selector and isinstance(last.selector.value, str) else use.line
        found = replace(found, line=line, locator=lookup_in_words(use.lookup))
    try:
        weakest = rank_lookup(use.lookup, settings, matches)
    except InputError as error:
        advice = advice_for("invalid", tool, script.language, settings)
        return replace(
            found, status="invalid", confidence=0.0, reasons=(str(error),), fault="invalid", advice=advice
        )
    if not weakest:
        return replace(found, status="unscored", reasons=("Surefoot does not know its selector engine.",))
    reasons = weakest.warnings
    if not reasons and weakest.explanation:
        reasons = (f"{weakest.explanation.summary.partition(';')[0]}.",)
    fault = fault_of(use.lookup, weakest, settings)
    return replace(
        found,
        status="fragile" if weakest.confidence < FRAGILE_BELOW else "sound",
        confidence=weakest.confidence,
        reasons=reasons,
        fault=fault,
        advice=fault and advice_for(fault, tool, script.language, settings),
    )
