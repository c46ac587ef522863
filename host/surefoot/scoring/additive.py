"""An additive model: named facts earn points, and one curve turns the points into a chance."""

import math
from collections.abc import Mapping
from importlib.resources import files
from typing import TypeVar

import msgspec
from msgspec import Struct

from surefoot.model.explanation import Factor, Score

START = "start"

Fitted = TypeVar("Fitted")
Facts = Mapping[str, float]
"""How far each named fact holds, usually from 0 to 1. One that is left out is unknown and earns nothing."""


class Weight(Struct, frozen=True):
    points: float
    label: str


Weights = dict[str, Weight]


def shipped(package: str, shape: type[Fitted]) -> Fitted:
    """The package's `weights.json`, which is part of its code."""
    return msgspec.json.decode(files(package).joinpath("weights.json").read_bytes(), type=shape)


def total_points(facts: Facts, weights: Weights) -> float:
    return weights[START].points + sum(weights[name].points * value for name, value in facts.items())


def itemised(facts: Facts, weights: Weights) -> list[Factor]:
    """The starting points, then each fact's, largest first."""
    earned = (
        Factor(weights[name].label, round(weights[name].points * value, 2)) for name, value in facts.items()
    )
    ordered = sorted((each for each in earned if each.points), key=lambda each: -abs(each.points))
    return [Factor(weights[START].label, weights[START].points), *ordered]


def summed(factors: list[Factor]) -> Score:
    return Score(round(sum(each.points for each in factors), 2), tuple(factors))


def chance(points: float) -> float:
    """The logistic curve: 0 points are even odds, and each point multiplies the odds by e."""
    return 1 / (1 + math.exp(-points))


def points_for(probability: float) -> float:
    return math.log(probability / (1 - probability))
