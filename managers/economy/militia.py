"""Workers fight together what they can beat in their own base, and leave what they cannot."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from math import ceil, dist
from typing import TYPE_CHECKING, NamedTuple

from ...agents.jobs import DefendBox, FallBack
from ...agents.kernel import Action, Behaviour, Goal, UnitAgent
from ...agents.units.worker.jobs import Tend
from ...beliefs.body import Body
from ...beliefs.clusters import EnemyClusters
from ...beliefs.store import EnemyUnit
from ...game.clock import SECOND
from ...game.fights import Fighter, Side, predict_battle
from ...game.geometry import TILE, Box, Point
from ...game.items import value
from ...game.roles import FIGHTS, GARRISONS, can_hit, is_army, is_melee, weapon_reach
from ...game.terrain import Base
from ...game.types import Order

if TYPE_CHECKING:
    from .economy import Economy

Orders = dict[UnitAgent, Goal]


class Muster(NamedTuple):
    """The last answer of the combat simulation for one base."""

    frame: int
    foes: int
    workers: int
    """How many it takes, or all that are fit."""
    margin: float
    """From -1 to 1, with so many."""


class CallOutTheMilitia(Behaviour):
    """Calls out the fewest workers with whom the combat simulation wins well."""

    every = 8
    yard: int = 16 * TILE
    """Pixels from a hall within which enemies are watched."""
    line: int = 3 * TILE // 2
    """Pixels outside the mineral line at which an enemy is in it."""
    alarm: int = 6 * TILE
    alarm_frames: int = 4 * SECOND
    """Enemies that first come within `alarm` pixels of it count as in it, for so long."""
    chase: int = 5 * TILE // 2
    """Pixels outside it to which they are followed."""
    building_health: float = 0.6
    """Below this a building that cannot shoot is worth leaving the minerals for."""
    help: int = 9 * TILE
    """Pixels from a hall within which workers help our buildings and fighters."""
    call_out: int = 14 * TILE
    """Pixels from a fight within which workers and fighters count."""
    fit_to_fight: float = 0.4
    guard_margin: float = 0.45
    """By how much our fighters must win for the workers to stay out of it."""
    margin: float = 0.7
    """By how much the militia aims to win. A narrow win costs more workers than it spares."""
    value_each: int = 14
    """Of the enemy, in minerals and gas, for each worker that is called out at the least.

    Our fighters there take up to half of the enemy off that."""
    most_each: int = 6
    """Workers for each enemy at the most, since no more can reach it."""
    sortie_margin: float = 0.4
    """By how much it must win to leave the mineral line."""
    hopeless: float = -0.25
    evacuation: int = 10 * SECOND
    rethink: int = SECOND
    at_grips: int = 2 * TILE
    """Pixels from one of the militia within which a melee attacker draws all of it in."""
    few: int = 3
    """Against so few attackers it keeps to its rally all the same, which does as well."""

    def act(self, me: Economy) -> Action:
        visible = EnemyClusters.of(me).visible
        orders: Orders = {}
        for base in me.our_bases.depots if visible else ():
            near = [unit for unit in visible if dist(unit.position, base.centre) < self.yard]
            if attackers := near and self._attackers(me, near):
                me.wake_in(self.every)
                self._defend(me, base, attackers, orders)
            else:
                me.alarmed_at.pop(base, None)
        if not visible:
            me.alarmed_at.clear()
        if not (orders or me.militia_is_out):
            return False
        me.militia_is_out = bool(orders)
        for worker in me.units.values():
            if worker in orders:
                me.order(worker, orders[worker])
            elif type(worker.assigned) in (DefendBox, FallBack) and worker.kind.is_worker:
                worker.assigned = None
        return bool(orders)

    def _fit(self, me: Economy, workers: list[UnitAgent]) -> list[UnitAgent]:
        spare = [
            w
            for w in workers
            if w.status.health > self.fit_to_fight and type(w.assigned) is not Tend
        ]
        return [worker for worker in spare if worker.status.order != Order.HARVEST_GAS]

    def _defend(self, me: Economy, base: Base, attackers: list[EnemyUnit], orders: Orders) -> None:
        line = me.our_bases.mineral_line(base)
        was_out = base in me.musters and me.now - me.musters[base].frame <= 2 * self.rethink
        inside = [u for u in attackers if line.holds(u.position, self.alarm)]
        if inside and me.now > me.alarmed_at.setdefault(base, me.now) + self.alarm_frames:
            inside = [u for u in inside if line.holds(u.position, self.line)]
        elif not inside and not any(line.holds(u.position, 2 * self.alarm) for u in attackers):
            me.alarmed_at.pop(base, None)
        at_grips = self._at_grips(me, base, attackers) if was_out else []
        engaged = inside or [u for u in attackers if self._is_attacking_us(me, base, u, was_out)]
        engaged = self._not_left_to_a_garrison(me, line, engaged or at_grips)
        if not engaged:
            return
        front = min(engaged, key=lambda unit: dist(unit.position, line.centre)).position
        foes = [u for u in attackers if dist(u.position, front) < self.help]
        crew = [w for w in me.workers() if dist(w.status.position, front) < self.call_out]
        fit = [worker for worker in self._fit(me, crew) if worker not in orders]
        fit.sort(
            key=lambda w: dist(w.status.position, front) - 200 * (type(w.assigned) is DefendBox)
        )
        me.because(*(unit.note for unit in engaged[:4]))
        muster = me.musters.get(base)
        if muster is None or muster.foes != len(foes) or me.now - muster.frame >= self.rethink:
            fewest = muster.workers - 1 if muster and was_out else 0
            muster = self._muster(me, front, foes, fit)
            muster = me.musters[base] = muster._replace(workers=max(muster.workers, fewest))

        cornered = inside and all(self._can_be_caught(me, unit) for unit in inside)
        if inside and muster.margin < self.hopeless and self._leave(me, base, foes, crew, orders):
            return
        if muster.margin >= self.sortie_margin or cornered or (at_grips and muster.margin > 0):
            box = line if inside else Box.around(_rounded(front), 0)
            post = self._rally(me, base) if inside else box.centre
            chase = self.chase if inside else 2 * self.chase
            pushing = any(type(job := w.assigned) is DefendBox and job.push for w in fit)
            joins = bool(at_grips) and (pushing or len(foes) > self.few)
            job = DefendBox(box, post, chase, push=joins or not inside)
            orders.update(dict.fromkeys(fit[: muster.workers], job))

    def _not_left_to_a_garrison(
        self, me: Economy, line: Box, foes: list[EnemyUnit]
    ) -> list[EnemyUnit]:
        """Leaves out those who would draw the workers from under a manned bunker's fire.

        Workers still go to save a finished building, but not across the open into gunfire.
        """
        posts = [b for b in me.our_bases.buildings if b.kind in GARRISONS] if foes else []
        posts = [post for post in posts if self._covers(me, post, line.centre)]

        def is_bait(unit: EnemyUnit) -> bool:
            victim = me.model.senses.own.get(unit.last.order_target)
            razes = victim and victim.kind.is_building and victim.completed and is_melee(unit.kind)
            covered = any(self._covers(me, post, unit.position) for post in posts)
            return not (razes or covered or unit.kind.is_worker or line.holds(unit.position))

        return [u for u in foes if u.kind.flies or not is_bait(u)] if posts else foes

    def _at_grips(self, me: Economy, base: Base, attackers: list[EnemyUnit]) -> list[EnemyUnit]:
        """Returns the melee fighters that are on the militia. To turn back from them is to die."""
        militia = [w.status.position for w in me.workers() if type(w.assigned) is DefendBox]
        return [
            unit
            for unit in attackers
            if is_army(unit.kind) and is_melee(unit.kind) and unit.last.detected
            if dist(unit.position, base.centre) < self.help
            if any(dist(unit.position, place) < self.at_grips for place in militia)
        ]

    def _rally(self, me: Economy, base: Base) -> Point:
        """Returns the place of the patch in the middle of the mineral line."""
        places = [p.position for p in base.minerals if me.store.neutral_present(p.id)]
        return min(places, key=partial(dist, base.mineral_centre), default=base.mineral_centre)

    def _attackers(self, me: Economy, near: list[EnemyUnit]) -> list[EnemyUnit]:
        """Returns those that can hurt workers. A lone worker is a scout until it attacks."""
        worker = me.model.basics.worker
        workers = [unit for unit in near if unit.kind.is_worker]
        if len(workers) < 3:
            workers = [unit for unit in workers if unit.last.order == Order.ATTACK_UNIT]
        armed = (u for u in near if is_army(u.kind) and can_hit(u.kind, worker) and u.completed)
        return [*armed, *workers]

    def _is_attacking_us(self, me: Economy, base: Base, unit: EnemyUnit, was_out: bool) -> bool:
        """Returns whether it is at a building, a builder or a fighter of ours near the hall."""
        victim = me.model.senses.own.get(unit.last.order_target)
        if victim is None or not self._can_be_caught(me, unit):
            return False
        can_wait = victim.kind.is_building and not FIGHTS[victim.kind] and victim.completed
        if can_wait and victim.health > self.building_health:
            return False
        kites = is_army(victim.kind) and not is_melee(victim.kind)
        if kites and is_melee(unit.kind) and victim.kind.speed > unit.kind.speed:
            return False
        reach = weapon_reach(unit.kind, False, me.store.levels) + (4 if was_out else 2.5) * TILE
        at_it = dist(unit.position, victim.position) < reach
        return at_it and (unit.kind.is_worker or dist(unit.position, base.centre) < self.help)

    def _can_be_caught(self, me: Economy, unit: EnemyUnit) -> bool:
        kind = unit.kind
        slow = kind.speed < me.model.basics.worker.speed and not kind.flies
        return unit.last.detected and (is_melee(kind) or (slow and value(kind) <= 100))

    def _muster(
        self, me: Economy, front: Point, foes: list[EnemyUnit], fit: list[UnitAgent]
    ) -> Muster:
        senses = me.model.senses
        friends = senses.own_near(front, self.help)
        guard = _fighters(
            body
            for body in friends
            if FIGHTS[body.kind] and body.completed and body.transport < 0
            if not body.kind.is_building or self._covers(me, body, front)
        )
        detects = all(unit.last.detected for unit in foes)
        theirs = Side(
            [
                Fighter(u.kind, *u.position, u.hp, u.shields, cloaked=not u.last.detected)
                for u in foes
            ],
            me.store.levels,
        )

        def margin_with(count: int) -> float:
            ours = guard + _fighters(worker.status for worker in fit[:count])
            return predict_battle(Side(ours, senses.levels, (), detects), theirs).margin

        if (margin := margin_with(0)) >= self.guard_margin:
            return Muster(me.now, len(foes), 0, margin)
        worth = sum(value(unit.kind) for unit in foes)
        uncovered = max(worth - sum(value(each.kind) for each in guard) / 2, worth / 2)
        count = ceil(uncovered / self.value_each)
        most = min(len(fit), self.most_each * len(foes))
        while (margin := margin_with(count)) < self.margin and count < most:
            count += max(count // 2, 2)
        return Muster(me.now, len(foes), min(count, most), margin)

    def _covers(self, me: Economy, post: Body, place: Point) -> bool:
        manned = post.kind.ground_weapon or me.model.senses.passengers(post.id)
        reach = weapon_reach(post.kind, False, me.model.senses.levels) + TILE
        return bool(manned) and dist(post.position, place) <= reach

    def _leave(
        self, me: Economy, base: Base, foes: list[EnemyUnit], crew: list[UnitAgent], orders: Orders
    ) -> bool:
        """Sends the workers to another base or, for want of one, to an army that could win."""
        worker, raids = me.model.basics.worker, me.air_raids
        posts = me.our_bases.air_defence()
        guns = [post.kind for post in posts if me.terrain.base_at(post.position) is base]
        if raids.can_sit_out(worker, foes) or raids.shelters(worker, guns, foes):
            return False
        if any(other is not base for other in me.safe_bases()):
            me.unsafe_until[base] = me.now + self.evacuation
            me.hurry("survey_the_patches")
            me.hurry("man_the_gas")
            return True
        army = [body for body in me.model.senses.own.values() if is_army(body.kind)]
        army = [b for b in army if b.completed and dist(b.position, base.centre) > self.help]
        detected = all(unit.last.detected for unit in foes)
        if not detected or sum(value(b.kind) for b in army) < sum(value(u.kind) for u in foes):
            return False
        ours = me.our_bases
        orders.update(dict.fromkeys(crew, FallBack(ours.ramp_top(ours.main))))
        return True


def _rounded(place: Point) -> Point:
    """Returns it on a coarse grid, so that an order need not change with every step of a foe."""
    return place[0] // 64 * 64 + 32, place[1] // 64 * 64 + 32


def _fighters(bodies: Iterable[Body]) -> list[Fighter]:
    return [Fighter(body.kind, *body.position, body.hp, body.shields) for body in bodies]
