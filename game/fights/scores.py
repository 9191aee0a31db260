"""How well predicted margins agree with measured ones."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple


class Score(NamedTuple):
    error: float
    """The mean distance of a prediction from the mean of its fight's runs."""
    right_winner: float | None
    """Of the fights whose runs all had one winner, the part where it was predicted."""


def score(predicted: Sequence[float], measured: Sequence[Sequence[float]]) -> Score:
    pairs = list(zip(predicted, measured, strict=True))
    right = [margin * runs[0] > 0 for margin, runs in pairs if min(runs) > 0 or max(runs) < 0]
    error = fmean(abs(margin - fmean(runs)) for margin, runs in pairs)
    return Score(error, fmean(right) if right else None)
