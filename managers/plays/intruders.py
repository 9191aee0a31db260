"""Which enemies are in our bases."""

from __future__ import annotations

from math import dist

from ...beliefs.clusters import EnemyClusters
from ...beliefs.store import EnemyUnit
from ...game.geometry import TILE, Point
from ...game.roles import FIGHTS
from ...game.terrain import Base
from ...game.types import UNIT_TYPES
from ..base_manager import BaseManager

OUR_GROUND = 10 * TILE
"""Outside the main, an enemy this near the hall is an intruder."""
AT_THE_LINE = 9 * TILE
"""A walker this near the main army's post is the main army's business."""
FRESH = 120
_CAN_INTRUDE = [
    (FIGHTS[kind] or kind.is_worker or kind.is_building or kind.space_provided)
    and not ((kind.supply_provided and kind.flies) or kind.is_refinery)
    for kind in UNIT_TYPES
]


def intruders(me: BaseManager, line: Point | None) -> dict[Base, list[EnemyUnit]]:
    """Returns them by base, leaving out the walkers that face the main army at `line`."""
    found: dict[Base, list[EnemyUnit]] = {}
    known, depots = EnemyClusters.of(me), me.our_bases.depots
    for unit in dict.fromkeys((*known.visible, *known.forces, *me.store.buildings())):
        kind, place = unit.kind, unit.position
        if not _CAN_INTRUDE[kind] or unit.last.lifted or (kind.can_move and unit.age > FRESH):
            continue
        base = me.terrain.base_at(place)
        if base and base in depots and (base.is_start or dist(place, base.centre) < OUR_GROUND):
            facing_us = line and dist(place, line) < AT_THE_LINE and FIGHTS[kind] and not kind.flies
            if not facing_us:
                found.setdefault(base, []).append(unit)
    return found


def is_a_lone_scout(found: list[EnemyUnit]) -> bool:
    return len(found) == 1 and found[0].kind.is_worker
