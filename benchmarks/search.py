"""Finding from words, through `surefoot.find`.   python -m benchmarks.search DATA [--beside COMMIT]

It asks the requests of the apps that were set aside, with the model and with the fallback. Then it times warm
queries on a page of 1,000 elements. `--beside` does both for an earlier commit too.
"""

import argparse
import logging
import os
import random
import sys
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import TypeVar

import surefoot
from benchmarks.asking import SET_ASIDE, Reply, figures, shown_pages
from benchmarks.commits import exported
from benchmarks.observing import offline_browser
from surefoot.browsers import script
from surefoot.browsers.via_selenium import SeleniumFrame
from surefoot.search.encoding import DEFAULT_MODEL, NO_MODEL

ROWS, ROUNDS = 111, 5  # A row has nine elements.
GOODS = "kettle lamp chair blanket teapot ladder mirror candle basket pillow drill scarf wallet clock rug"
STYLES = "oak brass woollen folding striped compact vintage glass garden travel marble linen copper bamboo"
REQUESTS = ("edit no. {}", "remove the goods numbered {}", "tick the box in row {}", "open no. {}")

_Result = TypeVar("_Result")


def replies(data: Path) -> Iterator[Reply]:
    with offline_browser() as driver:
        frame = SeleniumFrame(driver)
        for _, queries in shown_pages(driver, SET_ASIDE, data):
            for query in queries:
                matches = surefoot.find(driver, query.words)
                refs = script.run(
                    frame.evaluate, "(api, all) => all.map(api.ref)", [each.element for each in matches]
                )
                # Before there was `is_sure`, a flow acted on any match that was not too close to call.
                is_sure = any(getattr(each, "is_sure", not each.is_close) for each in matches[:1])
                yield Reply(query.kind, [ref in query.right for ref in refs], is_sure)


def accuracy(data: Path, model: str) -> dict[str, float]:
    Path(os.environ["SUREFOOT_HOME"], "surefoot.toml").write_text(f'[search]\nmodel = "{model}"\n')
    logging.getLogger("surefoot").disabled = model == NO_MODEL  # It would say so for every request.
    return figures(replies(data))


def catalogue_page() -> str:
    choose = random.Random(0).choice
    rows = "".join(
        f'<tr><td><input type="checkbox" aria-label="Select"></td><td><a href="/goods/{n}">'
        f"{choose(STYLES.split())} {choose(GOODS.split())} no. {n}</a></td><td>{n * 7 % 90} in stock</td>"
        "<td><button>Edit</button><button>Delete</button></td></tr>"
        for n in range(ROWS)
    )
    return f"<main><h1>Goods</h1><table><tbody>{rows}</tbody></table></main>"


def warm_queries() -> tuple[float, float]:
    """Median seconds for new words, and for the same words again, on a page that was searched before."""
    with offline_browser() as driver:
        driver.get("about:blank")
        driver.execute_script("document.body.innerHTML = arguments[0]", catalogue_page())

        def timed(words: str) -> float:
            started = perf_counter()
            if not surefoot.find(driver, words):
                sys.exit(f'Nothing was found for "{words}".')
            return perf_counter() - started

        timed("Goods heading")
        asked = [form.format(row) for row, form in zip(range(11, 99, 7), REQUESTS * 3, strict=False)]
        return median(map(timed, asked)), median(map(timed, asked))


def apart(source: Path | None, function: Callable[..., _Result], *arguments: object) -> _Result:
    """In a new process with a new home, and with the package of `source` if that is given."""
    own = sys.path[:]
    with tempfile.TemporaryDirectory() as home, ProcessPoolExecutor(1, get_context("spawn")) as pool:
        os.environ["SUREFOOT_HOME"] = home
        sys.path[:0] = [str(source / "host")] if source else []  # The process starts with this path.
        result = pool.submit(function, *arguments)
        sys.path[:] = own
        return result.result()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="?", help="without it, only the times")
    parser.add_argument("--beside", metavar="COMMIT")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        sources: dict[str, Path | None] = {"now": None}
        if options.beside:
            sources[options.beside] = exported(options.beside, Path(folder))
        for name, source in sources.items() if options.data else ():
            for model in (DEFAULT_MODEL, NO_MODEL):
                print(name, model, apart(source, accuracy, options.data, model), flush=True)
        rounds = [[apart(source, warm_queries) for source in sources.values()] for _ in range(ROUNDS)]
    for name, runs in zip(sources, zip(*rounds, strict=True), strict=True):
        new, again = (median(each) * 1000 for each in zip(*runs, strict=True))
        print(f"{name}: new words {new:.0f} ms, the same again {again:.0f} ms")


if __name__ == "__main__":
    main()
