"""Fits the matcher's weights and threshold, and measures them on apps and sites left out of the fit."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from benchmarks import relocation
from benchmarks.observing import TUNING, Case
from benchmarks.regression import Floats, matrix, minimised, with_points
from surefoot.matching.lineup import Lineup, Weighed, line_up
from surefoot.matching.matcher import FIT, Fit, decide
from surefoot.matching.profile import Profile
from surefoot.model.fingerprint import Fingerprint
from surefoot.scoring.additive import START

PULL_TO_PRIORS = 0.3
REMOVAL_WEIGHT = {"releases": 0.07, "relocation": 0.2}
"""How much a simulated removal counts beside a real case. The releases have real removals too."""
COST_OF_WRONG = 4
"""A wrong element, in refusals of one that was there."""
THRESHOLDS = [step / 20 for step in range(10, 20)]
PRIORS = {
    START: -8,
    "same_header": 2,
    "other_header": -3,
    **dict.fromkeys(["same_id", "same_row"], 3),
    **dict.fromkeys(
        [
            "same_words",
            "similar_words",
            "words_from_markup",
            "shared_meaning",
            "same_name",
            "similar_lone_icon",
            "same_caption",
            "nearby",
            "unlike_look_alikes",
        ],
        2,
    ),
    **dict.fromkeys(
        ["other_words", "other_family", "other_row", "other_lone_icon", "like_a_look_alike", "lost_a_twin"],
        -2,
    ),
}
"""Points from judgement, to which the fit is pulled where the data is thin. Other facts start at 1 or -1."""


class Trial(Struct, frozen=True):
    source: Literal["releases", "relocation"]
    group: str
    """The app or site, which is left out whole."""
    what: str
    lineup: Lineup
    right: frozenset[int]
    simulated: bool = False
    """The element was there, and was taken out to see whether the matcher refuses."""

    @property
    def share(self) -> float:
        return REMOVAL_WEIGHT[self.source] if self.simulated else 1


def release_trials(cases: Sequence[Case]) -> Iterator[Trial]:
    profiles: dict[tuple[str, int], Profile] = {}
    for case in cases:
        page = [
            profiles.setdefault((case.what.split()[0], each.ref), Profile(each.description, TUNING))
            for each in case.candidates
        ]
        right = frozenset(index for index, each in enumerate(case.candidates) if each.ref in case.right)
        # -1 stands for an element that is there but was not among the candidates.
        answers = right or frozenset([-1] if case.right else [])
        trial = Trial("releases", case.app, case.what, line_up(case.old.fingerprint, page, TUNING), answers)
        yield trial
        if right:
            left = [
                each
                for n, each in enumerate(page)
                if n not in right and not any(each.holds(page[r]) for r in right)
            ]
            yield _simulated(trial, line_up(case.old.fingerprint, left, TUNING))


def relocation_trials(root: Path) -> Iterator[Trial]:
    for site in relocation.sites(root):
        page = [Profile(relocation.described(each), TUNING) for each in site["candidates"]]
        for target in site["targets"]:
            fingerprint = Fingerprint(relocation.described(target))
            what = f"{site['site']} {target['tag']}: {target['text']}"
            trial = Trial(
                "relocation",
                site["site"],
                what,
                line_up(fingerprint, page, TUNING),
                frozenset(target["truth_tolerant"]),
            )
            yield trial
            left = [each for index, each in enumerate(page) if index not in target["truth_absent_remove"]]
            yield _simulated(trial, line_up(fingerprint, left, TUNING))


def _simulated(trial: Trial, lineup: Lineup) -> Trial:
    return replace(trial, lineup=lineup, right=frozenset(), simulated=True)


def fit(trials: Sequence[Trial]) -> Fit:
    """Maximum likelihood over each lineup and "it is gone". A fact keeps the sign that its name gives it."""
    names = list(FIT.weights)
    rows: list[dict[str, float]] = []
    is_right: list[bool] = []
    starts: list[int] = []
    shares: list[float] = []
    for trial in trials:
        standing = [each for each in trial.lineup.candidates if not each.ruled_out]
        marks = [each.index in trial.right for each in standing]
        if any(marks) or not trial.right:
            starts.append(len(rows))
            shares.append(trial.share)
            rows += [{}, *({START: 1, **each.facts} for each in standing)]
            is_right += [not trial.right, *marks]
    facts, right = matrix(rows, names), np.array(is_right)
    sizes = np.diff([*starts, len(rows)])

    def loss(points: Floats) -> tuple[float, Floats]:
        odds = np.exp(np.clip(facts @ points, -50, 50))
        every, rightly = np.add.reduceat(odds, starts), np.add.reduceat(odds * right, starts)
        slope = odds * (np.repeat(shares / every, sizes) - right * np.repeat(shares / rightly, sizes))
        return float(np.dot(shares, np.log(every / rightly))), slope @ facts

    priors = {name: PRIORS.get(name, -1 if name.startswith(("other_", "lost_")) else 1) for name in names}
    weights = with_points(
        FIT.weights, minimised(loss, names, priors, dict.fromkeys(names[1:], PULL_TO_PRIORS))
    )
    bests = [(trial, best_of(trial, replace(FIT, weights=weights))) for trial in trials]
    return replace(FIT, weights=weights, threshold=min(THRESHOLDS, key=lambda each: _cost(bests, each)))


def best_of(trial: Trial, model: Fit) -> Weighed | None:
    return next(iter(decide(trial.lineup, model)), None)


def _cost(bests: list[tuple[Trial, Weighed | None]], threshold: float) -> float:
    cost = 0.0
    for trial, best in bests:
        if best and best.probability >= threshold:
            cost += COST_OF_WRONG * (best.index not in trial.right) * (trial.share)
        else:
            cost += bool(trial.right)
    return cost


def left_out_answers(trials: Sequence[Trial]) -> list[tuple[Trial, Weighed | None]]:
    """Each fold leaves out one app and its share of the sites, for the weights and the threshold alike."""
    apps, sites = (
        sorted({t.group for t in trials if t.source == source}) for source in ("releases", "relocation")
    )
    answers = []
    for fold, app in enumerate(apps):
        left_out = {app, *sites[fold :: len(apps)]}
        model = fit([trial for trial in trials if trial.group not in left_out])
        answers += [(trial, best_of(trial, model)) for trial in trials if trial.group in left_out]
    return answers


def outcome(trial: Trial, best: Weighed | None) -> str:
    if best and best.accepted:
        return "found" if best.index in trial.right else "wrong"
    return "missed" if trial.right else "refused"


def figures(answers: list[tuple[Trial, Weighed | None]]) -> dict[str, float]:
    real = [(trial, best) for trial, best in answers if not trial.simulated]
    outcomes = Counter(outcome(trial, best) for trial, best in real)
    simulated = Counter(outcome(trial, best) for trial, best in answers if trial.simulated)
    surviving = sum(bool(trial.right) for trial, _ in real)
    fooled = simulated["wrong"] / simulated.total()
    shares = {
        "top1": sum(best is not None and best.index in trial.right for trial, best in real) / surviving,
        "found": outcomes["found"] / surviving,
        "wrong": outcomes["wrong"] / len(real),
        "refused_when_taken_out": 1 - fooled,
    }
    if surviving < len(real):
        shares["refused"] = outcomes["refused"] / (len(real) - surviving)
    else:
        # Nothing was removed in this data, so count wrong answers per answer as if one in five had been.
        answered = (outcomes["found"] + outcomes["wrong"]) / surviving
        shares["wrong"] = (4 * shares["wrong"] + fooled) / (4 * answered + fooled)
    return {name: round(share, 3) for name, share in shares.items()}
