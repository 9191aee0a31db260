"""Which tiles can be built on now, and which must stay clear. Grids are [x][y]."""

from __future__ import annotations

from itertools import pairwise
from math import dist

import numpy as np
from numpy.typing import NDArray

from ...agents.kernel.world import World
from ...beliefs.store import BeliefStore
from ...game.geometry import TILE, Point, Tile, top_left_of
from ...game.terrain.grids import by_tile
from ...game.types import MELEE_TYPES, UnitType
from ..our_bases import OurBases

Mask = NDArray[np.bool_]

TAKES_AN_ADDON = {kind.maker for kind in MELEE_TYPES if kind.is_addon}
RELEASES_WALKERS = {
    *(kind for kind in MELEE_TYPES if kind.makes_larvae),
    *(
        k.maker
        for k in MELEE_TYPES
        if k.maker and k.maker.is_building and k.can_move and not k.flies
    ),
} - {kind for kind in MELEE_TYPES if kind.is_depot and not kind.makes_larvae}
"""These get an apron, a clear ring of tiles, so that what they make can always walk away."""


def width_of(kind: UnitType) -> int:
    return kind.tile_width + 2 * (kind in TAKES_AN_ADDON)


def fill(grid: Mask, x: int, y: int, width: int, height: int, value: bool = True) -> None:
    grid[max(x, 0) : max(x + width, 0), max(y, 0) : max(y + height, 0)] = value


def fits(free: Mask, width: int, height: int) -> Mask:
    """Returns the top-left tiles from which a box of that size covers only free tiles."""
    across = free.copy()
    for step in range(1, width):
        across[:-step] &= free[step:]
        across[-step:] = False
    whole = across.copy()
    for step in range(1, height):
        whole[:, :-step] &= across[:, step:]
        whole[:, -step:] = False
    return whole


def traps_nobody(open_ground: Mask, tile: Tile, width: int, height: int) -> bool:
    """Returns whether the open tiles round a building form one arc, so all can walk round it."""
    x, y = tile
    ring = [(x + dx, y - 1) for dx in range(-1, width)]
    ring += [(x + width, y + dy) for dy in range(-1, height)]
    ring += [(x + dx, y + height) for dx in range(width, -1, -1)]
    ring += [(x - 1, y + dy) for dy in range(height, -1, -1)]
    wide, high = open_ground.shape
    is_open = [0 <= i < wide and 0 <= j < high and open_ground.item(i, j) for i, j in ring]
    return any(is_open) and sum(a != b for a, b in pairwise([*is_open, is_open[0]])) <= 2


class GroundPlan:
    def __init__(self, world: World) -> None:
        self._world, self._our_bases = world, world.service(OurBases)
        terrain = world.terrain
        self._walkable: Mask = by_tile(terrain.walkable, np.logical_and)
        self.sites: Mask = np.zeros(terrain.size, bool)
        """Where depots and their add-ons will go, and the resources."""
        self.mineral_lines: Mask = np.zeros(terrain.size, bool)
        self.hauls: Mask = np.zeros(terrain.size, bool)
        """The tiles that miners walk over."""
        self.walls: Mask = np.zeros(terrain.size, bool)
        """The slots of the walls that have been planned, and the ways through their doors."""
        self.lanes: Mask = np.zeros(terrain.size, bool)
        """The chokepoints, and the way from our depot out through the natural."""
        self.road: Mask = np.zeros(terrain.size, bool)
        """That way out, as wide as an army needs it."""
        self._resources: Mask = np.zeros(terrain.size, bool)
        for base in terrain.bases:
            fill(self.sites, *base.tile, 4, 3)
            if world.basics.depot in TAKES_AN_ADDON:
                fill(self.sites, base.tile[0] + 4, base.tile[1] + 1, 2, 2)
            for each in (*base.minerals, *base.geysers):
                fill(self._resources, *each.tile, each.kind.tile_width, each.kind.tile_height)
                stroke(self.mineral_lines, base.centre, each.position, 3)
                stroke(self.hauls, base.centre, each.position, 1)
        for choke in terrain.chokepoints:
            if choke.width < 8 * TILE:
                stroke(self.lanes, choke.centre, choke.centre, 7)
        home, natural = world.home, self._our_bases.natural
        way_out = terrain.path(home.centre, self._our_bases.choke(natural or home)) or []
        for start, end in pairwise(way_out):
            stroke(self.lanes, start, end, 2)
        if natural:
            ends = self._our_bases.choke(home), self._our_bases.choke(natural)
            for start, end in pairwise(terrain.path(*ends) or []):
                stroke(self.road, start, end, 3)

    def survey(self, store: BeliefStore) -> tuple[Mask, Mask]:
        """Returns the ground that a unit can cross, and the aprons of our buildings."""
        open_ground = self._walkable & ~self._resources
        aprons = np.zeros_like(open_ground)
        standing = [(b.kind, b.position) for b in self._our_bases.buildings if not b.lifted]
        standing += [(b.kind, b.position) for b in store.buildings() if not b.last.lifted]
        standing += [(b.kind, b.position) for b in self._world.terrain.blockers]
        placed = [(kind, top_left_of(kind, at)) for kind, at in standing]
        for kind, (x, y) in placed + [(k, tile) for tile, k in self._our_bases.planned.items()]:
            fill(open_ground, x, y, kind.tile_width, kind.tile_height, False)
            if kind in TAKES_AN_ADDON:
                fill(open_ground, x + 4, y + 1, 2, 2, False)
            if kind in RELEASES_WALKERS or kind.makes_larvae:
                fill(aprons, x - 1, y - 1, width_of(kind) + 2, kind.tile_height + 2)
        return open_ground, aprons


def stroke(grid: Mask, start: Point, end: Point, tiles: int) -> None:
    steps = int(dist(start, end)) // TILE + 1
    for step in range(steps + 1):
        x, y = (a + (b - a) * step / steps for a, b in zip(start, end, strict=True))
        fill(grid, round(x / TILE - tiles / 2), round(y / TILE - tiles / 2), tiles, tiles)
