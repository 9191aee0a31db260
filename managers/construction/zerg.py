"""Zerg placement: on creep, and clear of where eggs lie."""

from __future__ import annotations

import numpy as np

from ...game.geometry import top_left_of
from ...game.types import UnitType as U
from .ground_plan import Mask, fill
from .placement import Placement


class ZergPlacement(Placement):
    defences = (U.CREEP_COLONY,)

    def ground_for(self, kind: U) -> Mask:
        if not kind.needs_creep:
            return np.ones(self._terrain.size, bool)
        ground = self._world.frame.tiles("hasCreep") != 0
        # Larvae wait below a hatchery or at its left, and an egg cannot make way.
        for base, hall in self._our_bases.depots.items():
            x, y = top_left_of(hall.kind, hall.position)
            width, height = hall.kind.tile_width, hall.kind.tile_height
            fill(ground, x, y + height, width, 1, False)
            if base.mineral_centre[0] < hall.position[0]:
                fill(ground, x - 1, y, 1, height + 1, False)
        return ground
