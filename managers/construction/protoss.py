"""Protoss placement: pylons, and the power that they give."""

from __future__ import annotations

from collections.abc import Iterable
from math import dist

import numpy as np

from ...game.geometry import TILE, Tile, top_left_of, towards
from ...game.terrain import Base
from ...game.types import UnitType as U
from .ground_plan import Mask, fill, fits
from .placement import Costs, Placement, Request, Sites
from .walls import Slot, Wall

_POWER_HALF_WIDTHS = (3, 6, 7, 8, 8, 8, 8, 7, 6, 3)  # In tiles, row by row, as in the engine.
NEW_POWER, NEW_POWER_AT_THE_FRONT = 1 / 7, 1 / 40
"""Tiles farther that a pylon goes for each tile that it newly powers."""
ROOM_FOR_CANNONS = 2.5
"""Tiles by which a pylon stands back from the place of the cannons that it is for."""
ON_THE_ROAD = 2.0
"""Tiles farther that a cannon goes for each tile of the army's way out that it would take."""


def power_field(size: tuple[int, int], kind: U, pylons: Iterable[Tile]) -> Mask:
    """Returns the top-left tiles on which that building's centre lies in those pylons' fields."""
    powered = np.zeros(size, bool)
    for x, y in pylons:
        for dy in range(-6, 6):
            down = dy * TILE + kind.tile_height * 16 - TILE
            if abs(down) < 160:
                reach = _POWER_HALF_WIDTHS[(down + 160) // TILE] * TILE
                shift = kind.tile_width * 16 - TILE
                first, last = -((min(reach, 255) + shift) // TILE), (reach - 1 - shift) // TILE
                fill(powered, x + first, y + dy, last - first + 1, 1)
    return powered


def powers(sites: Sites, kind: U, tile: Tile) -> Mask:
    """Returns whether a pylon on each site would power that building."""
    field = power_field((24, 24), kind, [(12, 12)])
    return field[np.clip(tile[0] - sites.xs + 12, 0, 23), np.clip(tile[1] - sites.ys + 12, 0, 23)]


class ProtossPlacement(Placement):
    defences = (U.PHOTON_CANNON, U.SHIELD_BATTERY)
    exit_blockers = (U.GATEWAY,)
    wall_parts = (U.FORGE, U.GATEWAY, U.PYLON)
    ramp_parts = (U.GATEWAY, U.CYBERNETICS_CORE, U.PYLON)

    def supplied(self, kind: U) -> Mask:
        if not kind.needs_power:
            return super().supplied(kind)
        return power_field(self._terrain.size, kind, self._pylons(planned_too=False))

    def completed_wall(self, wall: Wall, free: Mask, base: Base) -> Wall | None:
        """Adds the pylon that powers the wall, where it leaves the most room for cannons."""
        taken = np.zeros_like(free)
        wall.reserve(taken)
        level = self._terrain.height // 2 == self._terrain.height[base.tile] // 2
        sites = Sites(U.PYLON, *fits(free & level & ~taken, 2, 2).nonzero())
        from_hall = sites.to(base.centre)
        is_behind = from_hall < dist(wall.middle, base.centre) / TILE - 1
        is_behind &= sites.to(wall.middle) < 9
        sites = Sites(U.PYLON, sites.xs[is_behind], sites.ys[is_behind])
        behind = (self.layout.behind_the_wall + ROOM_FOR_CANNONS) * TILE
        costs = sites.to(towards(wall.middle, base.centre, behind))
        for kind, tile in wall.parts:
            if kind.needs_power:
                costs[~powers(sites, kind, tile)] = np.inf
        best = [at for at in costs.argsort(kind="stable")[:8].tolist() if costs[at] < np.inf]
        wanted = 0 if base.is_start else self.layout.wall_defences
        layouts = [self._with_cannons(wall, sites, at, wanted) for at in best]
        for slots in sorted(layouts, key=len, reverse=True)[:2]:
            if wall.lets_out(slots):
                return wall._replace(behind=slots)
            if wall.lets_out(kept := slots[:1]):
                for slot in slots[1:]:
                    kept += (slot,) * wall.lets_out((*kept, slot))
                return wall._replace(behind=kept)
        return None

    def _with_cannons(self, wall: Wall, sites: Sites, pylon: int, most: int) -> tuple[Slot, ...]:
        """Returns that site as the pylon's, and the powered ones nearest the door for cannons."""
        xs, ys = sites.xs, sites.ys
        slots: list[Slot] = [(U.PYLON, (int(xs[pylon]), int(ys[pylon])))]
        powered = power_field(self._terrain.size, U.PHOTON_CANNON, [slots[0][1]])[xs, ys]
        costs = np.where(powered, sites.to(wall.door) + sites.to(wall.middle), np.inf)
        for _ in range(most):
            x, y = slots[-1][1]
            costs[(abs(xs - x) < 2) & (abs(ys - y) < 2)] = np.inf
            if costs[at := costs.argmin()] == np.inf:
                break
            slots.append((U.PHOTON_CANNON, (int(xs[at]), int(ys[at]))))
        return tuple(slots)

    def costs(self, request: Request, sites: Sites, free: Mask) -> Costs:
        kind, base, where, _ = request
        ours = self._our_bases
        if kind in self.defences and base is ours.natural and not self.walls.get(base):
            tiles = np.ndindex(kind.tile_width, kind.tile_height)
            on_the_road = sum(self._plan.road[sites.xs + dx, sites.ys + dy] for dx, dy in tiles)
            return super().costs(request, sites, free) + ON_THE_ROAD * np.minimum(on_the_road, 2)
        if kind is not U.PYLON or where == "hidden":
            return super().costs(request, sites, free)
        if where == "unpowered":
            costs = sites.to(base.centre) / 100
            for body in ours.buildings:
                if body.kind.needs_power and not body.powered:
                    costs -= powers(sites, body.kind, top_left_of(body.kind, body.position))
            return costs
        if anchor := self.anchor(request):
            back = 0 if where in ("minerals", "proxy") else ROOM_FOR_CANNONS * TILE
            return sites.to(towards(anchor, base.centre, back))
        new_power = self._new_power(free)[sites.xs, sites.ys]
        if not (base is ours.home or ours.count_at(base, U.PYLON)):
            return sites.to(ours.front(base, 4 * TILE)) - NEW_POWER_AT_THE_FRONT * new_power
        if not ours.count_at(
            base, U.PYLON
        ):  # The first is built by a worker that should be mining.
            return sites.to(base.centre) - NEW_POWER / 2 * new_power
        return sites.to(base.centre) - NEW_POWER * new_power

    def _pylons(self, planned_too: bool) -> list[Tile]:
        pylons = [body for body in self._our_bases.buildings if body.kind is U.PYLON]
        tiles = [top_left_of(b.kind, b.position) for b in pylons if b.completed or planned_too]
        planned = [tile for tile, kind in self._our_bases.planned.items() if kind is U.PYLON]
        return tiles + planned if planned_too else tiles

    def _new_power(self, free: Mask) -> Costs:
        """Returns, for each tile, the free and unpowered tiles that a pylon there would reach."""
        dark = free & ~power_field(self._terrain.size, U.PYLON, self._pylons(planned_too=True))
        sums = np.pad(dark, ((7, 7), (4, 4))).cumsum(0, np.int32).cumsum(1, np.int32)
        reached = sums[14:, 8:] - sums[:-14, 8:] - sums[14:, :-8] + sums[:-14, :-8]
        return reached.astype(np.float32)
