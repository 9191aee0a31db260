"""Income a frame, from rates measured in OpenBW at a main base with nine patches."""

from functools import lru_cache

import numpy as np

from ..types import Race

MAIN_PATCHES = 9
EXPANSION_PATCHES = 7
GAS_WORKERS = 3

_WORKERS = (0, 4, 9, 13, 18, 22, 27)
_LOCKED = {
    Race.TERRAN: (0, 188, 421, 570, 777, 848, 895),
    Race.PROTOSS: (0, 205, 449, 599, 828, 859, 895),
    Race.ZERG: (0, 199, 431, 587, 800, 836, 894),
}
_LEFT_ALONE = {
    Race.TERRAN: (0, 188, 421, 539, 642, 713, 858),
    Race.PROTOSS: (0, 205, 449, 542, 635, 688, 884),
    Race.ZERG: (0, 199, 431, 533, 640, 713, 857),
}
_GAS_A_WORKER = {Race.TERRAN: 0.077, Race.PROTOSS: 0.0712, Race.ZERG: 0.0712}
GAS_A_GEYSER = 0.214


@lru_cache(maxsize=8192)
def mineral_rate(race: Race, workers: float, patches: int, locked: bool = True) -> float:
    """Workers are spread evenly over the patches, and `locked` ones keep to their own."""
    if patches <= 0:
        return 0.0
    mains = patches / MAIN_PATCHES
    measured = (_LOCKED if locked else _LEFT_ALONE)[race]
    return mains * float(np.interp(workers / mains, _WORKERS, measured)) / 1000


def gas_rate(race: Race, workers: float, refineries: int) -> float:
    return min(workers * _GAS_A_WORKER[race], refineries * GAS_A_GEYSER)
