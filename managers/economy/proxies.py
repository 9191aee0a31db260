"""Workers against cannons, bunkers and pylons that the enemy builds at our bases."""

from __future__ import annotations

from functools import partial
from math import ceil, dist
from typing import TYPE_CHECKING

from ...agents.jobs import Mine
from ...agents.kernel import Action, Behaviour, UnitAgent
from ...agents.units.worker.jobs import Raze
from ...beliefs.store import EnemyUnit
from ...game.geometry import TILE, Box, Point
from ...game.items import value
from ...game.roles import FIGHTS, GUN_SEEDS, POWER_SOURCES, is_army, reach_of
from .patches import WORKER_SPEED

if TYPE_CHECKING:
    from .economy import Economy

WORKER_DAMAGE = 0.2
"""A frame, against a building."""
GROWTH = 0.9
"""The share of its health that a building gains while it is built."""


class KillProxies(Behaviour):
    """Sends enough workers to kill static defence before it is finished, and its builder too."""

    every = 12
    reach: int = 18 * TILE
    """Pixels from a hall within which an enemy building is dealt with."""
    spare: float = 1.3
    """How many times the workers that could just do it."""
    fewest: int = 3
    most: int = 7
    most_share: float = 0.7
    """Of the fit workers."""
    builder_crew: int = 2
    builder_reach: int = 5 * TILE
    pylon_crew: int = 3
    pylon_reach: int = 12 * TILE
    value_each: int = 50
    """Of our fighters on the spot, in minerals and gas, that spares one worker."""
    fit_to_fight: float = 0.4

    def act(self, me: Economy) -> Action:
        orders = self._orders(me, self._tasks(me)) if me.store.visible else {}
        if not (orders or me.is_razing):
            return False
        me.is_razing = bool(orders)
        for worker in me.units.values():
            if worker in orders:
                me.order(worker, orders[worker])
            elif type(worker.assigned) is Raze:
                worker.assigned = None
        return bool(orders)

    def _tasks(self, me: Economy) -> list[tuple[EnemyUnit, Raze, int]]:
        """Returns each target with its job and its crew's size, the most urgent first."""
        halls = [base.centre for base in me.our_bases.depots]
        near = [
            unit
            for unit in me.store.visible.values()
            if unit.kind.is_worker or (unit.kind.is_building and not unit.last.lifted)
            if any(dist(unit.position, hall) < self.reach for hall in halls)
        ]
        sites = [unit for unit in near if unit.kind.is_building and not unit.kind.is_refinery]
        sites.sort(key=lambda site: (not _is_a_gun(site), site.ready_by))
        tasks = [
            (site, Raze(Box.around(site.position, TILE), site.position, 0), crew)
            for site in sites
            if (crew := self._crew(me, site, halls))
        ]
        for builder in [unit for unit in near if unit.kind.is_worker][:2] if sites else ():
            at = min((site.position for site in sites), key=partial(dist, builder.position))
            if dist(at, builder.position) < self.builder_reach:
                job = Raze(Box.around(at, self.builder_reach), at, 0)
                tasks.insert(1, (builder, job, self.builder_crew))
        return tasks

    def _orders(
        self, me: Economy, tasks: list[tuple[EnemyUnit, Raze, int]]
    ) -> dict[UnitAgent, Raze]:
        orders: dict[UnitAgent, Raze] = {}
        if not tasks:
            return orders
        fit = [w for w in me.workers() if w.assigned is None or type(w.assigned) in (Mine, Raze)]
        fit = [worker for worker in fit if worker.status.health > self.fit_to_fight]
        room = int(self.most_share * len(fit))
        guns = [u for u in me.store.buildings() if u.completed and u.kind.ground_weapon]
        for target, job, crew in tasks:
            at, levels = target.position, me.store.levels
            if any(dist(at, u.position) < reach_of(u.kind, levels) + TILE for u in guns):
                continue
            army = [body for body in me.model.senses.own_near(at, 6 * TILE) if is_army(body.kind)]
            crew -= int(sum(value(body.kind) for body in army) / self.value_each)
            ways = {w: dist(w.status.position, at) for w in fit if w not in orders}
            free = [worker for worker in ways if ways[worker] < 1.5 * self.reach]
            free.sort(key=lambda w, job=job, ways=ways: (w.assigned != job, ways[w]))
            me.because(target.note)
            orders.update(dict.fromkeys(free[: max(min(crew, room - len(orders)), 0)], job))
        return orders

    def _crew(self, me: Economy, site: EnemyUnit, halls: list[Point]) -> int:
        """Returns how many workers it takes, or 0 if it is not worth their time or is too late."""
        away = min(dist(site.position, hall) for hall in halls)
        if site.kind in POWER_SOURCES:
            return self.pylon_crew * (away < self.pylon_reach)
        if not _is_a_gun(site) or site.completed:
            return 0
        left = max(site.ready_by - me.now, 1)
        whole = site.kind.max_hp + site.kind.max_shields
        health = site.hp + site.shields + GROWTH * whole * left / site.kind.build_time
        on_it = any(b.kind.is_worker for b in me.model.senses.own_near(site.position, 3 * TILE))
        frames = max(left - (0 if on_it else away / WORKER_SPEED), 1)
        needed = health / (WORKER_DAMAGE * frames)
        if needed > 2 * self.most and not on_it:
            return 0
        return min(max(ceil(self.spare * needed), self.fewest), self.most)


def _is_a_gun(site: EnemyUnit) -> bool:
    return FIGHTS[site.kind] or site.kind in GUN_SEEDS
