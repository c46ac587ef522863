"""Fits the adapter of the default search model.   python -m benchmarks.fit_adapter [--write]

Each line of `rows/phrasings.txt` is a common label and model-written requests for it. The adapter is one
matrix that brings each request nearer to its own label than to others, and is pulled towards no change.
"""

import argparse
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from surefoot.search.encoding import DEFAULT_MODEL, adapter, load_encoder
from surefoot.search.encoding.adapter import Vectors

FILE = Path(__file__).with_name("rows") / "phrasings.txt"
SHARPNESS, PULL, ROUNDS = 20, 40, 20
LEFT_OUT = 5
"""One label in this many is left out for the printed figure."""


def phrasings() -> list[tuple[str, str]]:
    lines = (line.partition("|") for line in FILE.read_text("utf-8").splitlines())
    return [(label.strip().lower(), each.strip()) for label, _, asked in lines for each in asked.split(";")]


def adapted(vectors: Vectors, change: Vectors) -> tuple[Vectors, Vectors]:
    """The unit vectors, and their lengths before that."""
    moved = vectors + vectors @ change
    lengths = np.linalg.norm(moved, axis=1, keepdims=True)
    return moved / lengths, lengths


def fitted(requests: Vectors, labels: Vectors, meant: NDArray[np.intp]) -> Vectors:
    width, rows = labels.shape[1], np.arange(len(meant))

    def loss(flat: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        change = flat.reshape(width, width).astype(np.float32)
        sides = adapted(requests, change), adapted(labels, change)
        (asked, _), (named, _) = sides
        shares = np.exp(SHARPNESS * (asked @ named.T - 1))
        shares /= shares.sum(axis=1, keepdims=True)
        value = -np.log(shares[rows, meant]).sum(dtype=float) + PULL * flat @ flat
        shares[rows, meant] -= 1
        slope = 2 * PULL * flat
        pushes = shares @ named, shares.T @ asked
        for given, (units, lengths), push in zip((requests, labels), sides, pushes, strict=True):
            across = push - units * (push * units).sum(axis=1, keepdims=True)
            slope += SHARPNESS * (given.T @ (across / lengths)).ravel()
        return float(value), slope

    best = minimize(loss, np.zeros(width**2), jac=True, method="L-BFGS-B", options={"maxiter": ROUNDS})
    return np.asarray(best.x, np.float32).reshape(width, width)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--write", action="store_true", help=f"replace {adapter.FILE}")
    options = parser.parse_args()
    encoder = load_encoder(DEFAULT_MODEL)
    if encoder.notice:
        raise SystemExit(encoder.notice)
    named, asked = zip(*phrasings(), strict=True)
    names, meant = np.unique(named, return_inverse=True)
    requests, labels = np.array(encoder.queries(asked)), np.array(encoder.queries(names.tolist()))
    is_out = meant % LEFT_OUT == 0
    taught, renumbered = np.unique(meant[~is_out], return_inverse=True)
    trial = fitted(requests[~is_out], labels[taught], renumbered)
    for title, change in ("plain", trial * 0), ("adapted", trial):
        nearest = (adapted(requests[is_out], change)[0] @ adapted(labels, change)[0].T).argmax(axis=1)
        share = np.mean(nearest == meant[is_out])
        print(f"{title}: {share:.3f} of the requests for left-out labels are nearest to their own")
    if options.write:
        rows = np.vstack([fitted(requests, labels, meant), encoder.queries([adapter.PROBE])])
        np.save(Path(adapter.__file__).with_name(adapter.FILE), rows.astype(np.float16))


if __name__ == "__main__":
    main()
