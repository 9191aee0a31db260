"""The main army as a line of tanks, on the attack and at home."""

from __future__ import annotations

from math import dist

import numpy as np
from numpy.typing import NDArray

from ....agents.jobs import DefendBox
from ....agents.kernel import UnitAgent
from ....agents.units.pathing import Pathing
from ....beliefs.clusters import Cluster, EnemyClusters
from ....game.geometry import TILE, Box, Point, towards
from ....game.roles import TANKS
from ....game.terrain import Base
from ....game.types import Race
from ...base_manager import BaseManager
from ..attack import Attack
from ..defend_front import DefendFront
from ..posts import static_defence
from ..squad import Mission, Secure
from ..squad.battles import BattleOrder, Stand
from ..squad.squad import BODY
from .line_battles import FightsAsALine, worth_of
from .tank_nest import NestShape, TankNest


class TankPush(FightsAsALine, Attack):
    """Attacks. In a close battle half of the tanks stay sieged while the rear ones move up."""

    reckless_bank = 4000
    spearhead_share = 0.3
    """The share of its value with which the body that is out stays the one that the rest join."""

    def _take_stock(
        self, fighters: list[UnitAgent], helpers: list[UnitAgent], places: NDArray[np.float32]
    ) -> UnitAgent:
        """Keeps to the body that it has. Tanks are too slow to walk back to a crowd at home."""
        if self.anchor:
            is_near = np.hypot(*(places - self.anchor).T) < BODY
            body = [unit for unit, near in zip(fighters, is_near, strict=True) if near]
            if worth_of(body) >= self.spearhead_share * worth_of(fighters):
                return super()._take_stock(body, helpers, places[is_near])
        return super()._take_stock(fighters, helpers, places)


class TankLine(FightsAsALine, DefendFront):
    """Holds the front. Its tanks stay sieged against any odds, since they cannot run."""

    engage_above, disengage_below = -0.15, -0.35
    """Lower than a squad's, as slow units with long guns lose more by running than by standing."""
    even, move_out_above = 0.45, 0.8
    outside_from = 7
    """Tanks from which it stands outside the natural, where it has room and covers other bases."""
    safe_outside = 0.9
    """The least safety for that."""
    nearest_outside, farthest_outside = 6 * TILE, 14 * TILE
    """Pixels beyond the natural's choke. It takes the place nearest to our outlying bases."""
    behind_the_bunker = 2 * TILE
    same_site = 4 * TILE
    nest_shape = NestShape()

    def setup(self) -> None:
        super().setup()
        self._is_outside = self._is_sheltered = False
        self._nest: TankNest | None = None

    @classmethod
    def is_called_for(cls, army: BaseManager) -> bool:
        return not army.stance.attack

    def choose_mission(self) -> Mission:
        mission, ours = super().choose_mission(), self.our_bases
        enemy, front = self.store.enemy_start, ours.front_base
        slack = 0.75 if self._is_outside else 1
        tanks, safety = len(self.members(*TANKS)) / slack, self.stance.safety / slack
        strong = tanks >= self.outside_from and safety >= self.safe_outside
        self._is_outside = strong and front is not ours.main
        self._is_sheltered = False
        if not isinstance(mission, Secure):
            return mission
        if not (self._is_outside and enemy):
            return self._behind_the_bunker(mission) or mission
        steps = range(self.nearest_outside, self.farthest_outside + 1, 2 * TILE)
        places = [self.terrain.step_towards(ours.choke(front), enemy, step) for step in steps]
        is_in_a_choke = self.model.service(Pathing).is_in_a_choke
        outlying = [base.centre for base in ours.depots if base not in (ours.main, front)]
        post = min(
            (place for place in places if not is_in_a_choke(place)),
            key=lambda place: sum(self.terrain.distance(place, at) for at in outlying),
            default=places[0],
        )
        if EnemyClusters.of(self).is_shelled(post, 2 * TILE):
            return mission
        facing = self.terrain.step_towards(post, enemy, 7 * TILE)
        return Secure(Box.around(post, 9 * TILE), post, mission.post, True, facing, self.leash)

    def _behind_the_bunker(self, mission: Secure) -> Secure | None:
        """Returns a post out of the range of those who shoot at the front bunker from afar."""
        front, door = self.our_bases.front_base, self.our_bases.choke(self.our_bases.front_base)
        bunker = min(static_defence(self, front), key=lambda at: dist(at, door), default=None)
        bunker = self._nest_at(front, bunker) or bunker
        self._is_sheltered = bool(bunker and mission.facing)
        if not (bunker and mission.facing):
            return None
        if self.members(*TANKS) and not (self._nest and self._nest.bunker == bunker):
            self._nest = TankNest(self, self.nest_shape, bunker, door)
        if self._nest:
            self._nest.aim()
        post = self.terrain.nearest_passable(towards(bunker, door, -self.behind_the_bunker))
        return Secure(
            Box.around(post, 7 * TILE), post, post, True, towards(bunker, door, 3 * TILE), TILE
        )

    def _nest_at(self, front: Base, bunker: Point | None) -> Point | None:
        """Returns the site that the tanks cover. They keep their places when its bunker falls."""
        site = self._nest.bunker if self._nest and self.store.enemy_race is Race.PROTOSS else None
        if not (site and self.members(*TANKS) and self.terrain.base_at(site) is front):
            return None
        return site if bunker is None or dist(site, bunker) < self.same_site else None

    def form(
        self, units: list[UnitAgent], focus: Point, middle: Point, leash: int, box: Box
    ) -> None:
        """Keeps the tanks behind a bunker where dragoons that run past it reach them last."""
        nest = self._nest if self._is_sheltered and self.store.enemy_race is Race.PROTOSS else None
        places = nest.places(self.members(*TANKS)) if nest else {}
        for unit in units:
            if place := places.get(unit.unit_id):
                self.order(
                    unit, DefendBox(Box.around(place, 8 * TILE), place, dig_in=True, leash=0)
                )
        super().form([u for u in units if u.unit_id not in places], focus, middle, leash, box)

    def _give(self, order: BattleOrder, members: list[UnitAgent], foes: Cluster) -> None:
        """Keeps them behind the bunker, which is repaired, until they can win outright."""
        mission, decision = self.mission, self.next_decisions[members[0].unit_id]
        if self._is_sheltered and isinstance(mission, Secure) and mission.facing:
            is_past = dist(foes.nearest_to(mission.post), mission.post) < 4 * TILE
            on_foot = not (foes.shells or all(unit.kind.flies for unit in foes.units))
            if on_foot and not is_past and decision.going_out < self.line.rolls_above:
                order = Stand(mission.facing, mission.post, mission.leash, mission.box)
        super()._give(order, members, foes)
