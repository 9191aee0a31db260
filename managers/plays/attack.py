"""The main army on the attack. Remembered and inferred targets count as much as visible ones."""

from __future__ import annotations

from collections.abc import Iterable
from math import dist, inf

from ...beliefs.clusters import EnemyClusters
from ...beliefs.store import BeliefStore, EnemyUnit, Status
from ...game.clock import MINUTE
from ...game.geometry import TILE, Box, Point
from ...game.items import value
from ...game.roles import TANKS
from ...game.terrain import Base
from ..base_manager import BaseManager
from .play import Need
from .posts import heart_of, refuge
from .squad import Breach, Mission, Search, Secure, Squad


def unexplored_starts(store: BeliefStore) -> list[Base]:
    starts = [store.enemy_start] if store.enemy_start else store.possible_starts
    return [base for base in starts if store.last_seen.item(base.tile) < 0]


def guards_of(me: BaseManager, place: Point) -> list[EnemyUnit]:
    """Returns the enemies in clusters near the place."""
    clusters = EnemyClusters.of(me).clusters
    return [unit for each in clusters if each.box.holds(place, 12 * TILE) for unit in each.units]


class Attack(Squad):
    """Goes for their bases, then their other buildings, then where they may have started."""

    is_main = True
    base_reach = 9 * TILE
    stickiness = 600
    """Pixels of walk that it would add to keep the target that it has."""
    fear_of_guards = 1.0
    """Pixels of walk that it would add to avoid each mineral's worth of static defence or tanks."""
    follows_a_lifted_building = MINUTE
    """Frames for which it goes after their last building once that is gone from its place."""

    @classmethod
    def is_called_for(cls, army: BaseManager) -> bool:
        store = army.store
        return army.stance.attack and bool(store.buildings() or unexplored_starts(store))

    def needs(self) -> Iterable[Need]:
        yield Need()

    def choose_mission(self) -> Mission:
        home = refuge(self)
        return self.objective() or Secure(Box.around(home, 7 * TILE), home, home, hold=True)

    def objective(self) -> Mission | None:
        """Returns None if all that we know of can only be reached by air."""
        store, safe = self.store, refuge(self)
        start = self.anchor or self.our_bases.main.centre
        hits_air = any(unit.kind.air_weapon for unit in self.units.values())
        buildings = [b for b in store.buildings() if hits_air or not b.last.lifted]
        standing = [b for b in buildings if b.status is not Status.GONE]
        buildings = standing or [b for b in buildings if b.age < self.follows_a_lifted_building]
        unexplored = unexplored_starts(store)
        bases = [*store.enemy_bases(), *(unexplored if store.enemy_start else ())]
        for places in (
            [heart_of(base) for base in bases],
            [building.position for building in buildings[:40]],
            [heart_of(base) for base in unexplored],
        ):
            if not places:
                continue
            cost, best = min((self._cost(start, place), place) for place in places)
            if cost < inf:
                return Secure(Box.around(best, self.base_reach), best, safe)
            blockers = self.terrain.blockers_between(start, best)
            if blockers and not blockers[0].kind.is_mineral:
                return Breach(blockers[0].id, blockers[0].position, safe)
            if blockers:
                return None
        return None if buildings or bases or unexplored else Search(safe)

    def reasons(self) -> list[int]:
        if not isinstance(mission := self.mission, Secure):
            return []
        return [b.note for b in self.store.buildings() if mission.box.holds(b.position)][:3]

    def fears(self, enemy: EnemyUnit) -> bool:
        """Returns whether the enemy makes the place that it guards a worse target."""
        kind = enemy.kind
        return bool(kind.air_weapon) if self.flies else kind.is_building or kind in TANKS

    def _cost(self, start: Point, place: Point) -> float:
        walk = dist(start, place) if self.flies else self.terrain.distance(start, place)
        guards = sum(value(unit.kind) for unit in guards_of(self, place) if self.fears(unit))
        is_kept = isinstance(self.mission, Secure) and self.mission.post == place
        return walk + self.fear_of_guards * guards - self.stickiness * is_kept
