"""Where a transport would unload in a main: at its blind spot, or on the tanks at its cliff."""

from __future__ import annotations

from functools import cached_property
from math import dist
from typing import TYPE_CHECKING

import numpy as np

from ...game.geometry import TILE, Point
from ...game.roles import DUG_IN
from ..our_bases import OurBases
from .ground_plan import Mask

if TYPE_CHECKING:
    from ...agents.kernel.world import World

BACK_DOOR, BY_THE_TANKS = DROP_ZONES = "back door", "by the tanks"
HOP = 8
"""Tiles that count as a short hop."""
WAY_ROUND = 12 * TILE
"""Pixels of walk beyond the ramp from which ground outside the main is no part of its entrance."""
FEWEST_TANKS = 2


class BackDoor:
    def __init__(self, world: World) -> None:
        self._terrain, self._our_bases = world.terrain, world.service(OurBases)

    @cached_property
    def place(self) -> Point | None:
        """The spot farthest from the hall and the ramp that is a short hop from open country."""
        terrain, ours = self._terrain, self._our_bases
        main, walks = ours.main, terrain.field_to(ours.main)
        is_inside = terrain.passable & (terrain.area_grid == main.area.index)
        is_outside = terrain.passable & np.isfinite(walks) & ~is_inside
        if ours.natural:
            is_outside &= terrain.area_grid != ours.natural.area.index
        ramp = ours.choke(main)
        is_outside &= walks > terrain.distance(main.centre, ramp) + WAY_ROUND
        places = np.argwhere(is_inside & _widened(is_outside, HOP)) * TILE + TILE // 2
        if not len(places):
            return None
        remoteness = 2 * np.hypot(*(places - main.centre).T) + np.hypot(*(places - ramp).T)
        x, y = places[remoteness.argmax()].tolist()
        return x, y


def drop_zone(world: World, where: str) -> Point | None:
    """Returns the place of one of the `DROP_ZONES`, if there is one now."""
    if where == BACK_DOOR:
        return world.service(BackDoor).place
    main, base_at = world.service(OurBases).main, world.terrain.base_at
    tanks = [b.position for b in world.senses.own.values() if b.kind in DUG_IN]
    tanks = [at for at in tanks if base_at(at) is main]
    if len(tanks) < FEWEST_TANKS:
        return None
    return min(tanks, key=lambda at: sum(dist(at, other) for other in tanks))


def _widened(mask: Mask, tiles: int) -> Mask:
    wide = mask.copy()
    for _ in range(tiles):
        wide[1:] |= wide[:-1].copy()
        wide[:-1] |= wide[1:].copy()
        wide[:, 1:] |= wide[:, :-1].copy()
        wide[:, :-1] |= wide[:, 1:].copy()
    return wide
