"""`surefoot find`."""

from typing import TYPE_CHECKING, Annotated

import typer
from rich.text import Text

from surefoot.cli.locators import chain_with_code, print_chain
from surefoot.cli.model_download import encoder_for
from surefoot.cli.options import AsJson, Dialect, StateFile, Why, state_in, timeout_option
from surefoot.cli.terminal import out, plain, print_json, tell
from surefoot.errors import InputError
from surefoot.model.fingerprint import placed_name

if TYPE_CHECKING:
    from surefoot.search.finding import Answer, Hit


def find(
    url: Annotated[str, typer.Argument(metavar="URL", help="The page's address, or an HTML file.")],
    words: Annotated[list[str], typer.Argument(metavar="WORDS", help='For example, "add phone to cart".')],
    accept: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Count match N as right, and print its chain.")
    ] = None,
    dialect: Dialect = "playwright-python",
    timeout: Annotated[float, timeout_option("a match")] = 3,
    as_json: AsJson = False,
    why: Why = False,
    storage_state: StateFile = None,
) -> None:
    """Find an element from plain words, and print its chain. Exits with 1 if nothing fits."""
    from surefoot.api import capture
    from surefoot.browsers.open_url import visit, wait_for
    from surefoot.browsers.via_selenium import SeleniumFrame
    from surefoot.dialects import dialect_named
    from surefoot.search.finding import search
    from surefoot.search.request import check_words
    from surefoot.settings import load_settings

    dialect_named(dialect)
    settings, query, chain = load_settings(), " ".join(words), None
    check_words(query)
    with visit(url, state_in(storage_state)) as driver:
        top, encoder = SeleniumFrame(driver), encoder_for(settings)
        answer = wait_for(lambda: search(top, query, settings, encoder), lambda each: each.hits, timeout)
        if answer.hits:
            chosen = _numbered(answer, accept or 1)
            chain = capture(driver, top.element(chosen.ref))
    is_counted = bool(answer.hits and accept) and _count_as_right(chosen)

    if as_json:
        print_json(
            {
                "matches": [*map(_record, answer.hits)],
                "is_close": answer.is_close,
                "is_sure": answer.is_sure,
                "notice": answer.notice,
                "accepted": accept if is_counted else None,
                "chain": chain and chain_with_code(chain, dialect),
            }
        )
    elif chain:
        _print_matches(answer)
        print_chain(chain, dialect, why=why)
    if answer.notice:
        tell(answer.notice, "yellow")
    if is_counted:
        tell(f"Match {accept} was counted as right.")
    elif answer.is_close and not accept:
        tell(
            "The best two are too close to call. Add a word that tells them apart, or use --accept N.",
            "yellow",
        )
    elif answer.hits and not (answer.is_sure or accept):
        tell("The best match is not sure, so a flow would not act on it. Check it.", "yellow")
    if not answer.hits:
        tell(f'Nothing on {url} fits "{query}". Try the words that the page uses, or raise --timeout.')
        raise typer.Exit(1)


def _numbered(answer: "Answer", number: int) -> "Hit":
    if number > len(answer.hits):
        raise InputError(f"There is no match {number}: the words have {len(answer.hits)}.")
    return answer.hits[number - 1]


def _count_as_right(hit: "Hit") -> bool:
    from surefoot.history import HistoryUnavailable
    from surefoot.search.finding import accept

    try:
        accept(hit)
    except HistoryUnavailable as error:
        tell(f"The match was not counted. {error}", "yellow")
        return False
    return True


def _record(hit: "Hit") -> dict[str, object]:
    return {
        "element": placed_name(hit.description),
        "score": hit.score,
        "semantic": hit.semantic,
        "heuristic": hit.heuristic,
        "history": hit.history,
    }


def _print_matches(answer: "Answer") -> None:
    out.print(Text("   Score  Semantic  Heuristic  History", "dim"), soft_wrap=True)
    for number, hit in enumerate(answer.hits, 1):
        parts = Text(f"{hit.semantic:>10.2f}{hit.heuristic:>11.2f}{hit.history:>9.2f}  ", "dim")
        name = plain(placed_name(hit.description))
        out.print(Text.assemble(f"{number}.{hit.score:>6.2f}", parts, name), soft_wrap=True)
    out.print()
