"""What a ranged unit does between shots: step back, or step forward."""

from __future__ import annotations

from math import dist
from typing import TYPE_CHECKING

from ...beliefs.sighting import Sighting
from ...game import commands
from ...game.geometry import towards
from ...game.roles import MELEE_RANGE
from ...game.types import Order
from ..jobs import DefendBox
from ..kernel import Action, Behaviour
from .guards import is_in_danger, is_ranged, is_reloading

if TYPE_CHECKING:
    from ..units.fighter import Fighter

STANDING = 14  # Observed: frames from the order to shoot until the unit is under way again.


class Kite(Behaviour):
    """Spends the reload out of reach of whatever has less range, or when badly hurt.

    A unit that is much the faster keeps running until it has room to turn and shoot.
    """

    guards = (is_ranged, is_in_danger)
    margin: int = 16
    """Pixels by which it must outrange an enemy, and that it keeps beyond that enemy's range."""
    hurt_below: float = 0.4
    """The health under which it steps back from equal range too, so that others take the fire."""
    outruns: float = 1.3
    """How many times faster than a melee unit it must be to run from it with its gun loaded."""
    busy_beyond: int = 48
    """Pixels from which it does not run from a melee unit that is after somebody else."""

    def act(self, me: Fighter) -> Action:
        assert me.target
        target_gap, _, target = me.target
        spare = me.ready_in
        if spare > 0 and (target_gap - target.reach) / me.speed > spare:
            return None
        hurt = me.now - me.beliefs.hurt_at < 36 and me.body.health < self.hurt_below
        for gap, seen, duel in me.foes:
            if spare > 0:
                room = duel.threat_reach + self.margin + duel.their_speed * (spare + STANDING)
                too_near = (hurt or duel.threat_reach + self.margin < target.reach) and gap < room
            else:
                too_near = (
                    duel.threat_reach <= MELEE_RANGE
                    and me.speed > self.outruns * duel.their_speed
                    and not seen.kind.is_worker
                    and gap < duel.threat_reach + duel.their_speed * STANDING
                )
            if too_near and seen.completed:
                is_far = duel.threat_reach <= MELEE_RANGE and gap > self.busy_beyond
                if is_far and _is_busy(me, seen):
                    continue
                me.wake_in(max(min(spare, 12), 3))
                me.because(me.beliefs.note_of(seen.id))
                return me.evade(160, me.model.home.centre)
        return None


def _is_busy(me: Fighter, foe: Sighting) -> bool:
    """Returns whether it is attacking another of ours, who is nearer to it."""
    victim = me.model.senses.own.get(foe.order_target) if foe.order == Order.ATTACK_UNIT else None
    return bool(victim and dist(victim.position, foe.position) < dist(me.position, foe.position))


class MakeRoom(Behaviour):
    """Steps forward while reloading, so that the rank behind can shoot too.

    It does so when its squad pushes, under guns that outrange it, and against the harmless.
    """

    guards = (is_reloading, is_ranged)
    closest: int = 96
    """Pixels from the target at which it stops."""
    step: int = 64
    least_health: float = 0.4

    def act(self, me: Fighter) -> Action:
        assert me.target
        gap, seen, duel = me.target
        if gap <= self.closest or me.ready_in < 6 or me.kind.flies:
            return None
        job = me.job if type(me.job) is DefendBox else None
        if job and job.leash is not None:
            return None
        pushes = job and job.push and duel.threat_reach > MELEE_RANGE
        if (
            (pushes and me.body.health > self.least_health)
            or duel.threat_reach > duel.reach
            or (not duel.threat and me.danger > self.closest)
        ):
            return commands.move(towards(me.position, seen.position, self.step))
        return None
