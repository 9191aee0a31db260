"""Where a building can be that has been inferred but never seen."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from ..game.geometry import top_left_of
from ..game.terrain import Terrain
from ..game.types import UnitType
from .enemy_unit import EnemyUnit

Mask = NDArray[np.bool_]


def footprints(size: tuple[int, int], buildings: Iterable[EnemyUnit]) -> Mask:
    covered = np.zeros(size, bool)
    for building in buildings:
        kind = building.kind
        x, y = top_left_of(kind, building.last.position)
        covered[max(x, 0) : x + kind.tile_width, max(y, 0) : y + kind.tile_height] = True
    return covered


def hiding_places(terrain: Terrain, kind: UnitType, unseen: Mask) -> Mask:
    """The tiles of every site where it fits wholly on unseen ground."""
    ground = terrain.buildable
    if kind.is_refinery:
        ground = np.zeros(terrain.size, bool)
        for x, y in (geyser.tile for base in terrain.bases for geyser in base.geysers):
            ground[x : x + kind.tile_width, y : y + kind.tile_height] = True
    free = ground & unseen
    across, down = terrain.size[0] - kind.tile_width + 1, terrain.size[1] - kind.tile_height + 1
    shifts = [
        (slice(x, x + across), slice(y, y + down))
        for x in range(kind.tile_width)
        for y in range(kind.tile_height)
    ]
    sites = np.logical_and.reduce([free[shift] for shift in shifts])
    covered = np.zeros(terrain.size, bool)
    for shift in shifts:
        covered[shift] |= sites
    return covered
