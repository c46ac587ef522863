"""The command that scores locators without a browser."""

from typing import TYPE_CHECKING, Annotated

import typer

from surefoot.cli.locators import print_row
from surefoot.cli.options import AsJson, Why
from surefoot.cli.terminal import print_json
from surefoot.errors import InputError

if TYPE_CHECKING:
    from surefoot.model.settings import Settings
    from surefoot.source.pasted import Pasted


def score(
    selectors: Annotated[
        list[str], typer.Argument(metavar="SELECTOR", help="A selector, or Playwright or Selenium code.")
    ],
    as_json: AsJson = False,
    why: Why = False,
) -> None:
    """Score selectors or locator code without a browser. An invalid one scores 0, with the reason."""
    from surefoot.settings import load_settings
    from surefoot.source.pasted import read_pasted

    settings = load_settings()
    records = []
    for selector in selectors:
        try:
            pasted = read_pasted(selector)
            ranked, error = pasted.ranked(settings), None
            is_generated, is_positional = _faults(pasted, settings)
        except InputError as reason:
            ranked, error, is_generated, is_positional = None, str(reason), False, False
        confidence, notes = (ranked.confidence, ranked.warnings) if ranked else (0.0, (str(error),))
        if not as_json:
            print_row(confidence, "", selector, notes, ranked if why else None)
        records.append(
            {
                "selector": selector,
                "valid": ranked is not None,
                "error": error,
                "generated": is_generated,
                "positional": is_positional,
                "confidence": confidence,
                "type": ranked and ranked.locator_type,
                "warnings": notes,
                "explanation": ranked and ranked.explanation,
            }
        )
    if as_json:
        print_json(records)


def _faults(pasted: "Pasted", settings: "Settings") -> tuple[bool, bool]:
    """Whether any link has a generated name, and whether any goes by position."""
    from surefoot.scoring.selectors import analyse_selector

    calls = pasted.lookup.calls
    selectors = (str(call.arguments[0]) for call in calls if call.selector[0] in ("css", "xpath"))
    analyses = [analyse_selector(each, settings) for each in selectors]
    by_place = any(each.positional for each in analyses) or any(call.method == "nth" for call in calls)
    return any(each.generated for each in analyses), by_place
