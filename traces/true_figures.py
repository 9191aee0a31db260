"""The true values of what the store estimates."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from ..game.clock import MINUTE, SECOND
from .kinds import SAME_AS, SUPPLY, TYPES_BY_NAME, WORKS

if TYPE_CHECKING:
    from .trace import Trace

STARTING_MINERALS = 50
_INCOME_WINDOW = 20 * SECOND


def true_figure(trace: Trace, name: str) -> NDArray[np.float64] | None:
    """On each of the frames of the `true_economy` table, or None if the truth does not say."""
    economy, units = trace.table("true_economy"), trace.table("truth")
    frames = economy["frame"]
    if not len(frames):
        return None
    mined = (economy["mined"] - STARTING_MINERALS).astype(float)
    if name == "mined":
        return mined
    if name == "income":
        before = np.interp(frames - _INCOME_WINDOW, frames, mined)
        return (mined - before) * MINUTE / _INCOME_WINDOW
    if name == "workers":
        weights = WORKS
    elif name == "army supply":
        weights = SUPPLY * ~WORKS
    elif name in TYPES_BY_NAME:
        weights = SAME_AS[TYPES_BY_NAME[name]] == SAME_AS
    else:
        return None
    samples = frames.searchsorted(units["frame"]).clip(max=len(frames) - 1)
    counted = weights[units["type"]] * (units["completed"] > 0)
    return np.bincount(samples, counted, len(frames)).astype(float)
