"""Finding from words, for each encoder and for plain BM25.   python -m benchmarks.search QUERIES.jsonl...

Then the cost of a repeat query on a changed page of 5,000 elements, over that of the first.
"""

import math
import os
import random
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from statistics import fmean, median
from time import perf_counter

import surefoot
from benchmarks.asking import AskedPage, Query, asked_pages, figures
from benchmarks.fit_search import answer, examples
from benchmarks.observing import offline_browser
from surefoot.matching.words import spelled
from surefoot.search.catalogue import icon_words
from surefoot.search.encoding import DEFAULT_MODEL, NO_MODEL, load_encoder
from surefoot.search.ranking import fitted_weights

MODELS = {"Default model": DEFAULT_MODEL, "E5-small": "intfloat/e5-small-v2", "Fallback": NO_MODEL}
K1, B = 1.2, 0.75
ROWS, ELEMENTS_PER_ROW, RUNS = 555, 9, 5
GOODS = "kettle lamp chair blanket teapot ladder mirror candle basket pillow drill scarf wallet clock rug"
STYLES = "oak brass woollen folding striped compact vintage glass garden travel marble linen copper bamboo"
CHANGE = """const row = document.querySelector("tbody tr");
row.querySelector("a").textContent = `Gift box ${arguments[0]}`;
row.parentNode.append(row);"""


def by_bm25(page: AskedPage) -> Iterator[tuple[Query, list[int]]]:
    """Over each control's name, hints, icon and markup. It answers whenever a word is shared."""
    controls = [each for each in page.inventory.listed if each.acts]
    documents = [
        Counter(
            spelled(
                f"{each.name} {each.text} {each.hints} {each.beside} {icon_words(each.icon)} {each.marks}"
            )
        )
        for each in controls
    ]
    usual_length = fmean(each.total() for each in documents)
    holding = Counter(word for each in documents for word in each)

    def score(document: Counter[str], words: Sequence[str]) -> float:
        damping = K1 * (1 - B + B * document.total() / usual_length)
        return sum(
            math.log(1 + (len(documents) - holding[word] + 0.5) / (holding[word] + 0.5))
            * (document[word] * (K1 + 1) / (document[word] + damping))
            for word in words
        )

    for query in page.queries:
        scores = {
            each.ref: score(words, spelled(query.words))
            for each, words in zip(controls, documents, strict=True)
        }
        yield query, sorted((ref for ref in scores if scores[ref]), key=lambda ref: -scores[ref])


def print_accuracy(listing: Path) -> None:
    pages, rows = asked_pages(listing), {}
    for label, model in MODELS.items():
        encoder = load_encoder(model)
        if encoder.notice and model != NO_MODEL:
            sys.exit(encoder.notice)
        rows[label] = figures(
            (each.query, answer(each.features, fitted_weights())) for each in examples(pages, encoder)
        )
    rows["Plain BM25"] = figures(each for page in pages for each in by_bm25(page))
    columns = ["top1", "top3", "none", *sorted(rows["Plain BM25"].keys() - {"top1", "top3", "none"})]
    print(f"\n| {listing} | {' | '.join(columns)} |\n|{'---|' * (len(columns) + 1)}")
    for label, row in rows.items():
        print(f"| {label} | {' | '.join(f'{row[each]:.2f}' for each in columns)} |")


def catalogue_page() -> str:
    choose = random.Random(0).choice
    rows = "".join(
        f'<tr><td><input type="checkbox" aria-label="Select"></td><td><a href="/goods/{n}">'
        f"{choose(STYLES.split())} {choose(GOODS.split())} no. {n}</a></td><td>{n * 7 % 90} in stock</td>"
        "<td><button>Edit</button><button>Delete</button></td></tr>"
        for n in range(ROWS)
    )
    return f"<main><h1>Goods</h1><table><tbody>{rows}</tbody></table></main>"


def first_and_repeat() -> tuple[float, float, float]:
    """Seconds to load the model, for the first query, and for a repeat. It needs a new process."""
    with offline_browser() as driver:
        driver.get("data:text/html,<button>Start</button>")
        started = perf_counter()
        surefoot.find(driver, "start")
        times = [perf_counter() - started]
        driver.execute_script(
            "document.body.innerHTML = arguments[0]; document.body.offsetTop", catalogue_page()
        )
        for change in range(1 + RUNS):
            driver.execute_script(f"{CHANGE} document.body.offsetTop", change)
            started = perf_counter()
            matches = surefoot.find(driver, "edit no. 417")
            times.append(perf_counter() - started)
            if "417" not in driver.execute_script(
                "return arguments[0].closest('tr').textContent", matches[0].element
            ):
                sys.exit("The wrong row was found.")
    return times[0], times[1], median(times[2:])


def print_repeat_cost() -> None:
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        runs = [pool.submit(first_and_repeat).result() for _ in range(RUNS)]
    loading, first, repeat = (median(each) * 1000 for each in zip(*runs, strict=True))
    print(
        f"\nAt {ROWS * ELEMENTS_PER_ROW:,} elements: first query {first:.0f} ms, repeat {repeat:.0f} ms, "
        f"ratio {repeat / first:.2f}. Loading the model, {loading:.0f} ms, is in neither."
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["SUREFOOT_HOME"] = home
        for argument in sys.argv[1:]:
            print_accuracy(Path(argument))
        print_repeat_cost()
