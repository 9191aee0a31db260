"""An egg has ten armour, so a larva that becomes one in a gap shuts it to melee attackers."""

from __future__ import annotations

from math import dist
from typing import TYPE_CHECKING

from ..agents.jobs import PlugGap
from ..agents.kernel import Action, rule
from ..beliefs.body import Body
from ..beliefs.clusters import EnemyClusters
from ..game.geometry import TILE, Point
from ..game.items import item
from ..game.types import UnitType

if TYPE_CHECKING:
    from .production import Production

ALARM = 14 * TILE
EGG_WIDTH = 32
WALK = 120


def has_larvae(me: Production) -> bool:
    return me.census.done(UnitType.LARVA) > 0


def gap_left_of(hatchery: Body, buildings: list[Body]) -> Point | None:
    """The middle of a gap that one egg fills, between a hatchery and the building on its left."""
    x, y = hatchery.position
    edge = x - hatchery.kind.left
    for other in buildings:
        other_x, other_y = other.position
        width = edge - (other_x + other.kind.right)
        if 16 < width < EGG_WIDTH + 20 and abs(other_y - y) <= TILE:
            return edge - width // 2, (y + other_y) // 2
    return None


@rule(has_larvae, every=24)
def plug_a_gap(me: Production) -> Action:
    zealots = [unit for unit in EnemyClusters.of(me).visible if unit.kind is UnitType.ZEALOT]
    larvae = [unit for unit in me.units.values() if unit.kind is UnitType.LARVA] if zealots else []
    if any(type(larva.assigned) is PlugGap for larva in larvae):
        return False
    senses = me.model.senses
    wanted = item(UnitType.ZERGLING if me.census.done(UnitType.SPAWNING_POOL) else UnitType.DRONE)
    for larva in larvae:
        hatchery = senses.own.get(larva.body.hatchery)
        gap = hatchery and gap_left_of(hatchery, me.our_bases.buildings)
        if not gap or min(dist(zealot.position, gap) for zealot in zealots) > ALARM:
            continue
        if not any(body.kind is UnitType.EGG for body in senses.own_near(gap, TILE)):
            me.because(zealots[0].note)
            me.ledger.promise(larva.body, wanted, patience=WALK)
            me.order(larva, PlugGap(gap, wanted))
            return True
    return False
