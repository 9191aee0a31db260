"""Where to attack. Remembered and inferred targets count as much as visible ones."""

from __future__ import annotations

from math import dist, inf
from typing import TYPE_CHECKING

from ...game.geometry import TILE, Box, Point
from ...game.items import value
from ...game.terrain import Base
from .missions import Breach, Mission, Search, Secure
from .picture import Picture

if TYPE_CHECKING:
    from .army import Army

BASE_REACH = 9 * TILE
STICKINESS = 600


def heart_of(base: Base) -> Point:
    """Between the depot and its minerals, where the workers are."""
    (x, y), (mineral_x, mineral_y) = base.centre, base.mineral_centre
    return (x + mineral_x) // 2, (y + mineral_y) // 2


def choose_objective(
    me: Army, start: Point, flies: bool, hits_air: bool, before: object, refuge: Point
) -> Mission | None:
    """Their bases, then their other buildings, then where they may have started, then anywhere.

    None if what we know of can only be reached by air.
    """
    store, terrain = me.store, me.terrain
    buildings = [b for b in store.buildings() if hits_air or not b.last.lifted]
    bases = list(store.enemy_bases())
    if store.enemy_start and store.last_seen.item(store.enemy_start.tile) < 0:
        bases.append(store.enemy_start)
    unexplored = [base for base in store.possible_starts if store.last_seen.item(base.tile) < 0]
    clusters = Picture.of(me).clusters
    last = before.post if isinstance(before, Secure) else None

    def cost(place: Point) -> float:
        walk = dist(start, place) if flies else terrain.distance(start, place)
        guards = [u for c in clusters if c.box.holds(place, 12 * TILE) for u in c.units]
        feared = [u for u in guards if (u.kind.air_weapon if flies else u.kind.is_building)]
        return (
            walk
            + sum(value(u.kind) for u in feared) * (3 if flies else 1)
            - STICKINESS * (place == last)
        )

    for places in (
        [heart_of(base) for base in bases],
        [building.position for building in buildings[:40]],
        [heart_of(base) for base in unexplored],
    ):
        if not places:
            continue
        best = min(places, key=cost)
        if cost(best) < inf:
            return Secure(Box.around(best, BASE_REACH), best, refuge)
        for blocker in terrain.blockers_between(start, best) or ():
            if not blocker.kind.is_mineral:
                return Breach(blocker.id, blocker.position, refuge)
            return None
    return None if buildings or bases or unexplored else Search(refuge)
