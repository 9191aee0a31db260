"""Which base goes with which start location, and which ground with which base."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from ..geometry import TILE, Point
from .bases import Base
from .chokepoints import Chokepoint
from .grids import Ints

HOME_TILES = 1800
"""An area up to this size belongs wholly to its bases."""
BASE_REACH = 16 * TILE
"""How far a base's ground reaches in a larger area."""
YARD = 8 * TILE
"""How far it reaches into a neighbouring area of the same height."""
POOR_BASE_DETOUR = 40 * TILE
BACKYARD_REACH = 60 * TILE


def natural(
    start: Base,
    bases: Sequence[Base],
    distance: Callable[[Point, Point], float],
    chokes: Callable[[Point, Point], list[Chokepoint] | None],
) -> Base | None:
    """The nearest base, counting against poor ones and those off the way to the other starts.

    One that lies behind the start's own choke needs no defence, and counts as nearer.
    """
    away = {base: distance(start.centre, base.centre) for base in bases if base is not start}
    reachable = [base for base in away if away[base] < math.inf]
    rivals = [base for base in reachable if base.is_start]

    def lies_behind(base: Base, rival: Base) -> bool:
        way_out = chokes(start.centre, rival.centre)
        return bool(way_out) and way_out[0] in (chokes(base.centre, rival.centre) or ())

    def cost(base: Base) -> float:
        detour = sum(away[base] + distance(base.centre, to.centre) - away[to] for to in rivals)
        detour /= max(1, len(rivals))
        lacks = (not base.geysers) + (len(base.minerals) < 5)
        is_far_back = not lacks and away[base] < min(detour, BACKYARD_REACH)
        if is_far_back and all(lies_behind(base, to) for to in rivals):
            return away[base] / 2
        return away[base] + detour / 2 + lacks * POOR_BASE_DETOUR

    return min((base for base in reachable if not base.is_start), key=cost, default=None)


def owners(bases: Sequence[Base], area_grid: Ints, height: Ints) -> Ints:
    """For each tile, the index of the base whose ground it is, or -1."""
    x, y = (np.arange(size, dtype=np.float32) * TILE + TILE / 2 for size in height.shape)
    owner, nearest = np.full(height.shape, -1), np.full(height.shape, np.inf, np.float32)
    level = np.where(area_grid >= 0, height // 2, -1)
    for base in bases:
        away = np.sqrt((x[:, None] - base.centre[0]) ** 2 + (y - base.centre[1]) ** 2)
        reach = math.inf if base.area.tiles <= HOME_TILES else BASE_REACH
        own = (area_grid == base.area.index) & (away < reach)
        own |= (level == height[base.tile] // 2) & (away < YARD)
        own &= away < nearest
        owner[own], nearest[own] = base.index, away[own]
    return owner
