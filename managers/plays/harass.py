"""Raiders that go round the enemy's army, for its workers."""

from __future__ import annotations

from collections.abc import Iterable
from math import dist

from ...beliefs.clusters import EnemyClusters
from ...beliefs.store import EnemyUnit
from ...beliefs.threat_grid import ThreatGrid
from ...game.clock import SECOND
from ...game.fights import army_value
from ...game.geometry import TILE, Box, Point
from ...game.items import value
from ...game.roles import AIR_RAIDERS, CLOAKED_RAIDERS, SUICIDE_FLYERS
from ...game.types import UnitType
from ...traces.drawings import Grid
from ..base_manager import BaseManager
from .attack import Attack, guards_of
from .contain import their_exit
from .play import Need
from .posts import refuge
from .squad import Mission, Secure
from .squad.engage import Contact
from .squad.march import MarchRules
from .squad.missions import on_a_grid


class Harass(Attack):
    """Raids the least guarded base by the least threatened way. With no prey, it joins the army."""

    is_main, goes_round = False, True
    kinds: tuple[UnitType, ...] = (*AIR_RAIDERS, *SUICIDE_FLYERS)
    count = 200
    """The most that it takes."""
    least = 4
    """The fewest that set out while the army stays at home."""
    fear_of_guards = 3.0
    daunting = 0.3
    """Guards worth this share of the raiders keep them off."""
    air_superiority = 1.2
    """How many times their air force's value flyers need, to leave our air defence."""

    @classmethod
    def is_called_for(cls, army: BaseManager) -> bool:
        return True

    def setup(self) -> None:
        super().setup()
        self.kinds = (self.kinds,) if isinstance(self.kinds, UnitType) else tuple(self.kinds)
        self._route: tuple[int, Point, list[Point] | None] = -SECOND, (0, 0), None

    def needs(self) -> Iterable[Need]:
        invaded_at = self.main_army.invaded_at
        if not (invaded_at and self.anchor and dist(invaded_at, self.anchor) < 30 * TILE):
            yield Need(self.kinds, self.count)

    def choose_mission(self) -> Mission:
        worth = sum(value(unit.kind) for unit in self.units.values())
        if self.flies and self._is_outflown(worth):
            rally = self.our_bases.air_rally()
            return Secure(Box.around(rally, 5 * TILE), rally, rally, hold=True)
        if len(self.units) < self.least and not self.stance.attack:
            return self.with_the_army()
        raid = self.objective()
        if not isinstance(raid, Secure) or not self.is_guarded(raid.post, worth):
            return raid or self.with_the_army()
        if self.stance.strength > self.march_rules.mopping_up:
            return raid
        return self._hunt_strays(worth) or self.with_the_army()

    def fears(self, enemy: EnemyUnit) -> bool:
        if self.is_cloaked():
            return enemy.kind.is_detector
        return bool(enemy.kind.air_weapon if self.flies else enemy.kind.ground_weapon)

    def is_cloaked(self) -> bool:
        return all(kind.always_cloaked for kind in self.kinds)

    def slips_past(self, contact: Contact) -> bool:
        """Cloaked raiders do, since each second on the way is one more to make a detector in."""
        mission, vanguard = self.mission, contact.members[0].status.position
        far = isinstance(mission, Secure) and dist(vanguard, mission.post) > self.base_reach
        return far and self.is_cloaked()

    def route(self, start: Point, goal: Point) -> list[Point] | None:
        """Returns a way round what could hit it, worked out again once a second."""
        at, to, way = self._route
        if self.now - at >= SECOND or to != goal:
            grids = self.view(ThreatGrid)
            grid = (
                grids.detection if self.is_cloaked() else grids.air if self.flies else grids.ground
            )
            way = grids.way_round(grid, super().route(start, goal) or [start, goal], self.flies)
            self._route = self.now, goal, way
            if self.watched:
                self.draw("threat", Grid(grid, cell=grids.cell, colour="red"))
        return way and [start, *way[1:]]

    def is_guarded(self, place: Point, worth: float) -> bool:
        guards = [unit for unit in guards_of(self, place) if self.fears(unit)]
        return sum(value(unit.kind) for unit in guards) > self.daunting * worth

    def _hunt_strays(self, worth: float) -> Secure | None:
        if not self.flies:
            return None
        start, clusters = self.anchor or self.our_bases.main.centre, EnemyClusters.of(self).clusters
        herds = [
            c for c in clusters if any(u.kind.can_move and u.age < 45 * SECOND for u in c.units)
        ]
        places = [herd.core for herd in herds if not self.is_guarded(herd.core, worth)]
        if not places:
            return None
        post = on_a_grid(min(places, key=lambda place: dist(start, place)), 3 * TILE)
        return Secure(Box.around(post, self.base_reach), post, refuge(self))

    def with_the_army(self) -> Secure:
        army, safe = self.main_army, refuge(self)
        if army.anchor and not army.post:
            return Secure(Box.around(army.anchor, self.base_reach), army.anchor, safe)
        post = army.post or safe
        return Secure(Box.around(post, 8 * TILE), post, safe, hold=True)

    def _is_outflown(self, worth: float) -> bool:
        theirs = {k: n for k, n in self.store.army().items() if k.flies and k.air_weapon}
        return worth * (1 + self.stance.impatience) < self.air_superiority * army_value(theirs)


class AirHarass(Harass):
    """Runs unasked, for mutalisks, wraiths and scouts."""

    @classmethod
    def is_called_for(cls, army: BaseManager) -> bool:
        return any(map(army.census.done, cls.kinds))


class CloakedHarass(AirHarass):
    """Runs unasked, for dark templar. Kept out by detectors, they wait at the enemy's door.

    An army that leaves home without a mobile detector would let them in, and be cut down.
    """

    kinds = CLOAKED_RAIDERS
    least = 1
    count = 3
    lurk_beyond = 5 * TILE
    """The least pixels from their exit at which it waits."""
    march_rules = MarchRules(stride=20 * TILE, convoy=0)

    def with_the_army(self) -> Secure:
        exit, home = their_exit(self), self.our_bases.main
        if exit is None or self.stance.attack:
            return super().with_the_army()
        grids = self.view(ThreatGrid)
        post = self.terrain.step_towards(exit, home, self.lurk_beyond)
        for _ in range(8):
            if grids.at(grids.detection, post):
                post = self.terrain.step_towards(post, home, 2 * TILE)
        return Secure(Box.around(post, 3 * TILE), post, refuge(self))
