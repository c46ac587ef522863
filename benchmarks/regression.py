"""What the two fits share: facts as a matrix, bounded minimising, and the weights file."""

import json
from collections.abc import Callable, Sequence

import numpy as np
from msgspec.structs import asdict, replace
from numpy.typing import NDArray
from scipy.optimize import minimize

from surefoot.scoring.additive import START, Facts, Weights

Floats = NDArray[np.float64]


def matrix(rows: Sequence[Facts], names: Sequence[str]) -> Floats:
    return np.array([[row.get(name, 0) for name in names] for row in rows], dtype=float)


def fitted(weights: Weights, loss: Callable[[Floats], tuple[float, Floats]], pull: float, priors: Facts) -> Weights:
    """The same facts with new points. Each is pulled towards its prior and keeps that prior's sign."""
    centre = np.array([priors.get(name, 0) for name in weights], dtype=float)
    pulls = np.array([0 if name == START else pull for name in weights])

    def penalised(points: Floats) -> tuple[float, Floats]:
        value, slope = loss(points)
        return value + float(pulls @ (points - centre) ** 2), slope + 2 * pulls * (points - centre)

    bounds = [(0 if prior > 0 else None, 0 if prior < 0 else None) for prior in centre]
    best = minimize(penalised, centre, jac=True, method="L-BFGS-B", bounds=bounds).x
    return {name: replace(weights[name], points=round(float(best[n]), 2) + 0) for n, name in enumerate(weights)}


def as_json(weights: Weights, indent: str = "") -> str:
    """One fact on each line."""
    lines = (f'{indent}  "{name}": {json.dumps(asdict(weight))}' for name, weight in weights.items())
    return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
