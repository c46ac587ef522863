"""The command that ranks an element's locators, and how locators are printed."""

from typing import TYPE_CHECKING, Annotated

import msgspec
import typer
from rich.padding import Padding
from rich.text import Text

from surefoot.cli.options import AsJson, Dialect, StateFile, Why, state_in, timeout_option
from surefoot.cli.terminal import err, out, plain, print_json

if TYPE_CHECKING:
    from surefoot.chains.chain import Chain, RankedLocator
    from surefoot.model.explanation import Explanation, Score


_COLOURS = ((0.7, "green"), (0.45, "yellow"), (0.0, "red"))


def inspect(
    url: Annotated[str, typer.Argument(metavar="URL", help="The page's address, or an HTML file.")],
    selector: Annotated[
        str, typer.Argument(metavar="SELECTOR", help="CSS or XPath that matches the element.")
    ],
    dialect: Dialect = "playwright-python",
    timeout: Annotated[float, timeout_option("the element", most=None)] = 5,
    as_json: AsJson = False,
    why: Why = False,
    storage_state: StateFile = None,
) -> None:
    """Open a page and print an element's ranked fallback chain."""
    from surefoot.api import capture
    from surefoot.browsers.open_url import visit, wait_for_matches
    from surefoot.chains.ranking import rank_selector
    from surefoot.dialects import dialect_named
    from surefoot.settings import load_settings

    dialect_named(dialect)
    wanted = rank_selector(selector, load_settings())
    with visit(url, state_in(storage_state)) as driver:
        matches = wait_for_matches(driver, wanted.locator, timeout)
        if not matches:
            err.print(plain(f"Nothing on {url} matches {selector}. Check the selector, or raise --timeout."))
            raise typer.Exit(1)
        if len(matches) > 1:
            err.print(plain(f"{selector} matches {len(matches)} elements. This is the first.", "yellow"))
        chain = capture(driver, matches[0])
    if as_json:
        print_json(chain_with_code(chain, dialect))
    else:
        print_chain(chain, dialect, why=why)


def print_chain(chain: "Chain", dialect: str, *, why: bool = False) -> None:
    from surefoot.chains.listing import rows_of, why_no_code
    from surefoot.dialects.wording import in_words

    rows = rows_of(chain, dialect)
    out.print(plain(chain.description, "bold"))
    if not rows[0].locator_type:
        out.print(plain(why_no_code(chain, dialect), "yellow"))
    out.print(Text("The chance to survive a redesign, then an ordinary release:", "dim"))
    for ranked in rows:
        code = ranked.code(dialect) if ranked.locator_type else in_words(ranked.locator)
        count = (
            "at run time"
            if ranked.matches is None
            else f"{ranked.matches} match{'es' * (ranked.matches != 1)}"
        )
        columns = f"{ranked.ordinary_confidence:>4.0%}  {ranked.label:<23}{count:<13}"
        print_row(ranked.confidence, columns, code, ranked.warnings, ranked if why else None)


def chain_with_code(chain: "Chain", dialect: str) -> dict[str, object]:
    """A chain that `Chain.from_json` reads. The dialect's locators come first, and only they have code."""
    from surefoot.chains.listing import why_no_code

    written = chain.for_dialect(dialect)
    listed = {msgspec.structs.replace(each.locator, shallow=False) for each in written}
    others = (each for each in chain.locators if each.locator not in listed)
    entries = [
        msgspec.to_builtins(each) | {"ordinary_confidence": each.ordinary_confidence, "code": code}
        for each, code in (
            *((each, each.code(dialect)) for each in written),
            *((each, None) for each in others),
        )
    ]
    no_code = None if written else why_no_code(chain, dialect)
    return {**msgspec.to_builtins(chain), "locators": entries, "no_code": no_code}


def print_row(
    confidence: float, columns: str, code: str, notes: tuple[str, ...], why: "RankedLocator | None"
) -> None:
    """Code is never folded, so that it can be copied."""
    colour = next(colour for least, colour in _COLOURS if confidence >= least)
    out.print(
        Text(f"{confidence:>4.0%} ", colour),
        Text(columns, "dim") + plain(code, keep_lines=True),
        soft_wrap=True,
    )
    below = [plain(note, "yellow") for note in notes]
    if why and why.explanation:
        below += [*_plain_lines(why.explanation), *_point_lines(why.explanation.points)]
    for line in below:
        out.print(Padding(line, (0, 0, 0, 6), expand=False))


def _plain_lines(why: "Explanation") -> list[Text]:
    groups = {"Helps": why.helps, "Hurts": why.hurts, "Better": [why.advice] if why.advice else []}
    return [plain(why.summary), *(plain(f"{term}: {line}") for term in groups for line in groups[term])]


def _point_lines(points: "Score") -> list[Text]:
    rows = [*((each.points, each.label) for each in points.factors), (points.value, "in all")]
    return [plain(f"{value:+6.2f}  {label}", "dim") for value, label in rows]
