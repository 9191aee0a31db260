"""Repairs, for workers that can make them."""

from __future__ import annotations

from collections import Counter
from math import ceil, dist
from typing import TYPE_CHECKING

from ...agents.jobs import Repair
from ...agents.kernel import Action, Behaviour, Goal
from ...agents.units.worker.jobs import Tend
from ...beliefs.body import Body
from ...beliefs.clusters import EnemyClusters
from ...beliefs.store import EnemyUnit
from ...game.clock import SECOND
from ...game.geometry import TILE, Point, towards
from ...game.items import value
from ...game.roles import DUG_IN, FIGHTS, GARRISONS, REPAIRERS, can_hit, is_melee, weapon_reach

if TYPE_CHECKING:
    from .economy import Economy


def can_repair(me: Economy) -> bool:
    return me.model.basics.worker in REPAIRERS


class RepairWhatMatters(Behaviour):
    """Keeps a crew at static defence that enemies are near, and mends what is hurt at home."""

    guards = (can_repair,)
    every = 12
    call_out: int = 44 * TILE
    """Pixels that a worker walks to a repair."""
    most_share: float = 0.45
    """Of all workers."""
    alarm: int = 10 * TILE
    """Pixels from static defence at which enemies bring its crew."""
    far_from_workers: int = 16 * TILE
    standing_crew: int = 2
    """Waits at a bunker that is so far from any miner, since help would come too late."""
    lurking: int = 30 * SECOND
    """Frames for which it stays after an enemy was seen within twice the `alarm`."""
    lull: int = 10 * SECOND
    """Frames without a hit after which only that crew stays, if a sieged tank covers the post."""
    covered_within: int = 14 * TILE
    value_each: int = 110
    """The enemy's value, in minerals and gas, for each worker of that crew."""
    largest_crew: int = 5
    burns_soon: float = 0.5
    """The health below which any other building is repaired: a hall, or one that is left alone."""
    unit_health: float = 0.7
    least_minerals: int = 10

    def act(self, me: Economy) -> Action:
        wanted = self._crews(me) if me.ledger.banked_minerals or me.miners() else {}
        crews: Counter[int] = Counter()
        own = me.model.senses.own
        for worker in me.units.values():
            if isinstance(job := worker.assigned, Repair | Tend):
                patient, (due, crew) = own.get(job.unit), wanted.get(job.unit, (None, 0))
                goes_on = type(job) is Repair and patient and self._is_at_home(me, patient)
                if goes_on and me.ledger.banked_minerals:
                    crew = max(crew, 1)
                if crews[job.unit] < crew:
                    crews[job.unit] += 1
                    if type(due) is Tend and type(job) is Repair:
                        me.order(worker, due)
                else:
                    worker.assigned = None
        sent = False
        for id, (job, crew) in wanted.items():
            at = own[id].position
            while crews[id] < crew and crews.total() < self.most_share * len(me.units):
                fit = (worker for worker in me.miners() if worker.status.health > 0.5)
                worker = min(fit, key=lambda w: dist(w.status.position, at), default=None)
                if worker is None or dist(worker.status.position, at) > self.call_out:
                    break
                me.order(worker, job)
                crews[id] += 1
                sent = True
        return sent

    def _crews(self, me: Economy) -> dict[int, tuple[Goal, int]]:
        """Returns the job and the crew's size for each patient, static defence first."""
        crews: dict[int, tuple[Goal, int]] = {}
        visible = EnemyClusters.of(me).visible
        for post in me.our_bases.buildings:
            if FIGHTS[post.kind] and post.completed:
                near = [u for u in visible if dist(u.position, post.position) < self.alarm]
                near = [u for u in near if FIGHTS[u.kind] and can_hit(u.kind, post.kind)]
                near = [u for u in near if can_hit(post.kind, u.kind)]
                near = [u for u in near if self._is_the_nearest(me, post, u.position)]
                size = ceil(sum(value(unit.kind) for unit in near) / self.value_each)
                if near and not self._is_pressed(me, post, near):
                    size = min(size, self.standing_crew)
                manned = me.model.senses.passengers(post.id)
                if manned and self._is_exposed(me, post):
                    size = max(size, self.standing_crew)
                if size and (post.kind.air_weapon or manned):
                    job = Tend(post.id, self._stand(me, post))
                    crews[post.id] = job, min(size, self.largest_crew)
        if me.ledger.banked_minerals >= self.least_minerals:
            for patient in me.model.senses.wounded():
                if (
                    patient.id not in crews
                    and me.can_reach(patient.id)
                    and self._needs(me, patient)
                ):
                    crews[patient.id] = (
                        Repair(patient.id),
                        1 + FIGHTS[patient.kind] * patient.kind.is_building,
                    )
        return crews

    def _is_pressed(self, me: Economy, post: Body, enemies: list[EnemyUnit]) -> bool:
        """Returns False while shooters only hover out of range of a post that tanks cover."""
        hurt_at = me.model.organisation.units[post.id].beliefs.hurt_at
        return (
            me.now - hurt_at < self.lull
            or any(is_melee(unit.kind) or unit.kind.flies for unit in enemies)
            or not any(
                body.kind in DUG_IN
                for body in me.model.senses.own_near(post.position, self.covered_within)
            )
        )

    def _is_the_nearest(self, me: Economy, post: Body, enemy: Point) -> bool:
        """Returns False for an unhurt bunker while another one stands before it."""
        is_spared = post.kind in GARRISONS and post.health == 1
        return not is_spared or all(
            dist(other.position, enemy) >= dist(post.position, enemy)
            for other in me.our_bases.buildings
            if other.kind is post.kind and other.completed
        )

    def _stand(self, me: Economy, post: Body) -> Point:
        """Returns where its crew waits: behind a bunker that faces the door of an expansion."""
        base = me.terrain.base_at(post.position) or me.our_bases.main
        if post.kind in GARRISONS and not base.is_start:
            return towards(post.position, me.our_bases.choke(base), -2 * TILE)
        return towards(post.position, base.mineral_centre, 2 * TILE)

    def _is_exposed(self, me: Economy, post: Body) -> bool:
        """Returns whether enemies that can shoot it from afar are about, and no miners are."""
        at, levels = post.position, me.store.levels
        reach = weapon_reach(GARRISONS.get(post.kind, post.kind), False, me.model.senses.levels)
        return any(
            unit.age < self.lurking
            and dist(unit.last.position, at) < 2 * self.alarm
            and weapon_reach(unit.kind, False, levels) >= reach
            for unit in EnemyClusters.of(me).forces
        ) and all(dist(w.status.position, at) > self.far_from_workers for w in me.miners())

    def _needs(self, me: Economy, patient: Body) -> bool:
        kind = patient.kind
        if not patient.completed or patient.lifted or not self._is_at_home(me, patient):
            return False
        if kind.is_building:
            return FIGHTS[kind] or (
                patient.health < self.burns_soon
                and (kind.is_depot or not EnemyClusters.of(me).menaces([patient.position], TILE))
            )
        worthy = kind.is_mechanical and kind.gas > 0
        return worthy and patient.health < self.unit_health and not patient.moving

    def _is_at_home(self, me: Economy, patient: Body) -> bool:
        if patient.kind.is_building:
            return not patient.lifted
        return me.terrain.base_at(patient.position) in me.our_bases.depots
