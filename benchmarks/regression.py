"""What the two fits share: facts as a matrix, bounded minimising, and the weights file."""

import json
from collections.abc import Callable, Sequence

import numpy as np
from msgspec.structs import asdict, replace
from numpy.typing import NDArray
from scipy.optimize import minimize

from surefoot.scoring.additive import Facts, Weights

Floats = NDArray[np.float64]
Loss = Callable[[Floats], tuple[float, Floats]]
"""From points to a loss and its slope."""


def matrix(rows: Sequence[Facts], names: Sequence[str]) -> Floats:
    return np.array([[row.get(name, 0) for name in names] for row in rows], dtype=float)


def minimised(
    loss: Loss, names: Sequence[str], priors: Facts, pulls: Facts, floors: Facts | None = None
) -> dict[str, float]:
    """Each fact's points. They are pulled towards its prior, and keep that prior's sign."""
    centre, pull = matrix([priors, pulls], names)

    def penalised(points: Floats) -> tuple[float, Floats]:
        value, slope = loss(points)
        return value + float(pull @ (points - centre) ** 2), slope + 2 * pull * (points - centre)

    bounds = [
        ((floors or {}).get(name, 0 if prior > 0 else None), 0 if prior < 0 else None)
        for name, prior in zip(names, centre, strict=True)
    ]
    best = minimize(penalised, centre, jac=True, method="L-BFGS-B", bounds=bounds).x
    return dict(zip(names, map(float, best), strict=True))


def with_points(weights: Weights, points: Facts) -> Weights:
    # Adding 0 turns -0.0 into 0.0.
    return {name: replace(weight, points=round(points[name], 2) + 0) for name, weight in weights.items()}


def as_json(weights: Weights, indent: str = "") -> str:
    """One fact on each line."""
    lines = (f'{indent}  "{name}": {json.dumps(asdict(weight))}' for name, weight in weights.items())
    return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
