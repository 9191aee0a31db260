"""What lies behind the fog. It goes to scoring and traces, and never to a player."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

TRUTH_PERIOD = 24

_UNIT = [("frame", "<i4"), ("engine_id", "<u2"), ("id", "<i2"), ("type", "u1")]
_FLAGS = ("completed", "burrowed", "visible", "detected", "seen", "loaded")
_STOCKS = ("minerals", "gas", "gathered_minerals", "gathered_gas", "supply_used", "supply_total")

ENEMY_UNIT = np.dtype(
    _UNIT + [(n, "<i2") for n in ("x", "y", "hp", "shields")] + [(n, "?") for n in _FLAGS]
)
OWN_UNIT = np.dtype([*_UNIT, ("visible_to_enemy", "?"), ("detected_by_enemy", "?")])
ENEMY_PLAYER = np.dtype(
    [(name, "<i4") for name in ("frame", *_STOCKS)]
    + [("researched", "?", 47), ("upgrade_level", "u1", 63)]
)


class Truth(NamedTuple):
    """One frame's rows of a recording's truth tables. `id` is the viewer's id for the unit."""

    enemy_units: NDArray[np.void]
    enemy_player: NDArray[np.void]
    own_units: NDArray[np.void]
