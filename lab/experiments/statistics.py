"""Intervals, tests and ratings. Every interval is at 95%."""

from collections.abc import Mapping, Sequence
from math import log, sqrt
from typing import NamedTuple

import numpy as np

Z = 1.959964
ALPHA = 0.05
ELO = 400 / log(10)
PRIOR_ELO = 400
"""The spread of ratings expected beforehand, which keeps an unbeaten player's finite."""
GRAIN = 4
"""A difference in score, averaged over two starts, is a whole number of quarters."""


class Interval(NamedTuple):
    value: float
    low: float
    high: float


def share(successes: float, trials: float) -> Interval:
    """Wilson's interval."""
    p, k = successes / trials, Z * Z / trials
    centre, reach = (p + k / 2) / (1 + k), sqrt(k * p * (1 - p) + k * k / 4) / (1 + k)
    return Interval(p, max(centre - reach, 0), min(centre + reach, 1))


def clustered_share(clusters: Sequence[Sequence[float]]) -> Interval:
    """A cluster's games may go alike, and then count for less, by Kish's design effect."""
    trials, successes = sum(map(len, clusters)), sum(map(sum, clusters))
    p = successes / trials
    if 0 < p < 1:
        effect = sum((sum(c) - p * len(c)) ** 2 for c in clusters) / (trials * p * (1 - p))
    else:
        effect = trials / len(clusters)
    effective = trials / max(effect, 1)
    return share(p * effective, effective)


def paired_difference(differences: Sequence[float]) -> Interval:
    """Agresti and Min's interval. It adds half a pair of each outcome, so is never a point."""
    n, total = len(differences) + 2, sum(differences)
    centre = total / n
    reach = Z * sqrt(((sum(d * d for d in differences) + 1) / n - centre * centre) / n)
    return Interval(total / len(differences), max(centre - reach, -1), min(centre + reach, 1))


def sign_flip_p(differences: Sequence[float]) -> float:
    """Exactly how often so large a total would come if each difference's sign were a coin's."""
    from scipy.signal import convolve
    from scipy.stats import binom

    steps = [round(GRAIN * d) for d in differences]
    chances = np.ones(1)
    for size, count in zip(*np.unique(np.abs(steps), return_counts=True), strict=True):
        if size:
            these = np.zeros(size * count + 1)
            these[::size] = binom.pmf(np.arange(count + 1), count, 0.5)
            chances = convolve(chances, these)
    totals = 2 * np.arange(len(chances)) - (len(chances) - 1)
    return float(np.clip(chances[np.abs(totals) >= abs(sum(steps))].sum(), 0, 1))


def holm(p_values: Mapping[str, float]) -> dict[str, float]:
    """Raised, so that the chance of any false alarm among them all is still alpha."""
    adjusted, highest = {}, 0.0
    for rank, name in enumerate(sorted(p_values, key=p_values.__getitem__)):
        adjusted[name] = highest = min(max(highest, (len(p_values) - rank) * p_values[name]), 1)
    return adjusted


def ratings(games: Sequence[tuple[int, int, float]], players: int, zero: int) -> list[Interval]:
    """Bradley and Terry's, in Elo points over the player `zero`, from (one, other, one's score)."""
    one, other, score = (np.array(column) for column in zip(*games, strict=True))
    strength, prior = np.zeros(players), (ELO / PRIOR_ELO) ** 2
    curvature = np.eye(players)
    for _ in range(100):
        expected = 1 / (1 + np.exp(strength[other] - strength[one]))
        surprise, weight = score - expected, expected * (1 - expected)
        slope = np.bincount(one, surprise, players) - np.bincount(other, surprise, players)
        curvature = prior * np.eye(players)
        for a, b, sign in ((one, one, 1), (other, other, 1), (one, other, -1), (other, one, -1)):
            np.add.at(curvature, (a, b), sign * weight)
        step = np.linalg.solve(curvature, slope - prior * strength)
        strength += step / max(np.abs(step).max(), 1)
        if np.abs(step).max() < 1e-9:
            break
    cover = np.linalg.inv(curvature)
    reaches = Z * np.sqrt(np.maximum(cover.diagonal() + cover[zero, zero] - 2 * cover[zero], 0))
    return [
        Interval(ELO * gap, ELO * (gap - reach), ELO * (gap + reach))
        for gap, reach in zip((strength - strength[zero]).tolist(), reaches.tolist(), strict=True)
    ]
