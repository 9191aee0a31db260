"""Tanks and vultures that march on a base in one body, and siege when they are attacked."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from math import dist

import numpy as np
from numpy.typing import NDArray

from ....agents.jobs import DefendBox
from ....agents.kernel import Agent, Goal, UnitAgent
from ....game.clock import SECOND
from ....game.geometry import TILE, Point
from ....game.roles import TANKS
from ....game.types import UnitType
from ..squad import Mission, Secure, Squad
from ..squad.battles import IN_RANGE, BattleOrder
from ..squad.engage import Contact, EngageRules
from ..squad.march import March, MarchRules
from ..squad.missions import on_a_grid
from ..squad.screen import Screen
from .line_battles import LineBattleRules, LineRules
from .tank_line import TankPush


@dataclass(frozen=True)
class RollingBattleRules(LineBattleRules):
    marches_beyond: int = 3 * TILE
    """Pixels outside the range of walkers from which it marches on. A chase would string it out."""
    rolling_share: float = 0.6
    """The share of unsieged tanks that this takes, or the vultures would go on alone."""
    no_forming_above: float = -1
    joined_from: int = 4
    """Members in the enemy's range from which its attack is no feint, and the tanks siege."""
    hurries_above: float = 0.15
    """The margin under which they siege for any approach, as the first shells then decide."""
    least_foes: int = 600
    """The least value of enemies that they siege for."""
    joined_for: int = 2 * SECOND

    def meet(self, me: Squad, mission: Mission, contact: Contact) -> BattleOrder | None:
        assert isinstance(me, RollingPush)
        order, foes = super().meet(me, mission, contact), contact.foes
        in_range = sum(depth < IN_RANGE for depth in contact.depths)
        decision = me.next_decisions.get(contact.members[0].unit_id)
        is_close = decision and decision.margin < self.hurries_above and not me.is_stalled()
        if foes.value >= self.least_foes and (is_close or in_range >= self.joined_from):
            me.fights_until = me.now + self.joined_for
        walkers = all(unit.kind.can_move for unit in foes.units)
        charges = isinstance(order, DefendBox) and decision and decision.engage
        rolls = len(me.members(UnitType.SIEGE_TANK)) >= self.rolling_share * len(me.members(*TANKS))
        marches = charges and walkers and rolls and contact.depth > self.marches_beyond
        return None if marches else order


class RollingMarch(March):
    def go(
        self, mission: Mission, members: list[UnitAgent], helpers: list[UnitAgent], anchor: Point
    ) -> None:
        """Sends the others ahead of the tanks. In one crowd they would hem those in."""
        squad = self._squad
        assert isinstance(squad, RollingPush)
        if isinstance(mission, Secure) and not mission.hold and squad.is_mopping_up():
            squad.order_all(members, DefendBox(mission.box, mission.post))
            return
        if isinstance(mission, Secure) and not mission.hold and squad.members(*TANKS):
            members = self._hold_back_reinforcements(members, anchor, mission.refuge)
            stride = self._stride(helpers, anchor, mission.post) + squad.screen_ahead
            ahead = on_a_grid(self._along(anchor, stride, mission.post), 2 * TILE)
            job = DefendBox(mission.box, squad.terrain.nearest_passable(ahead))
            squad.order_all([unit for unit in members if unit.kind not in TANKS], job)
            members = [unit for unit in members if unit.kind in TANKS]
        super().go(mission, members, helpers, anchor)


class RollingPush(TankPush):
    """Attacks without creeping up, since an army that gives ground would buy minutes for free."""

    line = LineRules(rolls_above=-0.5, overruns_above=0.3, screen=2 * TILE, screen_reach=4 * TILE)
    screen = Screen(ahead=2 * TILE, reach=5 * TILE, walkover=0.95)
    battle_rules = RollingBattleRules()
    march_rules = MarchRules(stride=5 * TILE, mopping_up=12)
    engage_above, disengage_below = -0.4, -0.6
    engage_rules = EngageRules(simulate_every=2 * SECOND)
    battle_period = 12
    wariness = 0.5
    stalls_after = 12 * SECOND
    """Frames without `progress` after which it no longer sieges for a mere approach."""
    progress = 6 * TILE
    forces_from = 0.8
    """The least strength at which it does so."""
    waits_within = 20 * TILE
    """Pixels from the main body within which it waits for tanks."""
    rear_share = 0.25
    """Of those, the share that may lag."""
    screen_ahead = 5 * TILE
    beaten_above = 5.0
    """The strength from which it mops up."""
    point_of_no_return = 0.55
    detour = 90 * TILE
    """Pixels of walk that it would add to reach their main or natural, where their army is made."""

    def setup(self) -> None:
        super().setup()
        self.march = RollingMarch(self)
        self.fights_until = 0
        self._milestone: tuple[Point | None, int] = None, self.now
        """Where it last made progress to, and when."""

    def perceive(self) -> None:
        super().perceive()
        last, here = self._milestone[0], self.anchor
        if not (last and here) or dist(last, here) > self.progress:
            self._milestone = here, self.now

    def is_stalled(self) -> bool:
        """Returns whether it has long been kept in one place, though it is strong."""
        has_waited = self.now - self._milestone[1] > self.stalls_after
        return has_waited and self.stance.strength >= self.forces_from

    def is_mopping_up(self) -> bool:
        """Returns whether so little is left of the enemy that nobody need wait for the others."""
        return self.stance.strength > self.beaten_above

    def order_all(self, agents: Iterable[Agent], goal: Goal) -> None:
        """Hurries the tanks on until a battle is joined."""
        if type(goal) is DefendBox and not goal.dig_in and self.now >= self.fights_until:
            goal = replace(goal, hurry=True)
        super().order_all(agents, goal)

    def _cost(self, start: Point, place: Point) -> float:
        home = self.store.enemy_start
        inner = home and self.terrain.base_at(place) in (home, self.terrain.natural_of(home))
        return super()._cost(start, place) + self.detour * (not inner)

    def _take_stock(
        self, fighters: list[UnitAgent], helpers: list[UnitAgent], places: NDArray[np.float32]
    ) -> UnitAgent:
        """Keeps with a tank in the rear, so that the head of the column waits for it."""
        leader = super()._take_stock(fighters, helpers, places)
        middle, mission = leader.status.position, self.mission
        tanks = [
            unit
            for unit in fighters
            if unit.kind in TANKS and dist(unit.status.position, middle) < self.waits_within
        ]
        if not (tanks and isinstance(mission, Secure)):
            return leader
        way = self.route(middle, mission.post) or ()
        ahead = next((at for at in way if dist(at, middle) > self.waits_within), mission.post)
        tanks.sort(key=lambda tank: -dist(tank.status.position, ahead))
        return tanks[int(self.rear_share * len(tanks))]
