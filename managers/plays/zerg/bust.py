"""The hydralisk bust: a line outside static defence, and one charge from it."""

from __future__ import annotations

from dataclasses import dataclass
from math import dist

import numpy as np

from ....agents.jobs import DefendBox
from ....agents.kernel import UnitAgent
from ....beliefs.store import EnemyUnit
from ....game.clock import SECOND
from ....game.geometry import TILE, Box, Point, tile_of
from ....game.items import value
from ....game.roles import weapon_reach
from ....game.types import UnitType
from ..attack import Attack
from ..squad.battles import BattleOrder, BattleRules, Stand
from ..squad.engage import Contact
from ..squad.march import MarchRules
from ..squad.missions import Mission
from ..squad.squad import Squad

SHOOTER = UnitType.HYDRALISK


@dataclass(frozen=True)
class SiegeLine:
    """The places just outside static defence from which all can walk straight in."""

    clearance: int = 24
    """Pixels that a place is outside the guns' range."""
    depth: int = 16 * TILE
    """Pixels from the foremost gun within which places are sought."""
    detour: float = 1.2
    """The longest walk to that gun, over the straight line."""
    wall_bonus: int = 3 * TILE
    """Pixels that a place may be farther off if a building is in range of it."""

    def places(self, me: Squad, guns: list[EnemyUnit], count: int) -> list[Point]:
        """Returns at most so many, the best first."""
        terrain = me.terrain
        from_home = terrain.field_to(me.our_bases.main)
        doors = (terrain.nearest_passable(gun.position) for gun in guns)
        door = min(doors, key=lambda place: from_home.item(tile_of(place)))
        tiles = np.argwhere(terrain.passable & (from_home < from_home[tile_of(door)]))
        spots = tiles * TILE + TILE // 2
        costs = np.hypot(*(spots - door).T)
        spots, costs = spots[costs < self.depth], costs[costs < self.depth]
        reach = weapon_reach(SHOOTER, False, me.model.senses.levels)
        has_a_shot = np.zeros(len(spots), bool)
        for building in me.store.buildings():
            if dist(building.position, door) < self.depth:
                gaps = _gaps(spots, building)
                kept_off = weapon_reach(building.kind, False, me.store.levels) + self.clearance
                costs[gaps < kept_off] = np.inf
                has_a_shot |= gaps < reach - TILE // 2
        costs -= self.wall_bonus * has_a_shot
        found: list[Point] = []
        for at in costs.argsort(kind="stable")[: min(np.isfinite(costs).sum(), 4 * count)]:
            spot = int(spots[at, 0]), int(spots[at, 1])
            if terrain.distance(spot, door) < self.detour * dist(spot, door) + TILE:
                found.append(spot)
                if len(found) == count:
                    break
        return found


def _gaps(spots: np.ndarray, building: EnemyUnit) -> np.ndarray:
    """Returns the pixels between a hydralisk on each spot and the building."""
    kind = building.kind
    halves = (kind.left + kind.right) / 2 + SHOOTER.left, (kind.up + kind.down) / 2 + SHOOTER.up
    return np.hypot(*np.maximum(np.abs(spots - building.position) - halves, 0).T)


@dataclass(frozen=True)
class AtTheWall(BattleRules):
    """Lines up before static defence, and does not turn for what cannot hurt a walker."""

    sortie_share: float = 0.3
    """Their walkers outside the guns' cover, over our value, from which it is an open battle."""

    def meet(self, me: Squad, mission: Mission, contact: Contact) -> BattleOrder | None:
        assert isinstance(me, HydraBust)
        foes = contact.foes
        if not foes.hits_ground:
            return None
        guns = [u for u in foes.units if u.kind.is_building and u.kind.ground_weapon]
        if not guns or me.is_charging or self._is_a_sortie(me, contact, guns):
            order = super().meet(me, mission, contact)
            decision = me.next_decisions.get(contact.members[0].unit_id)
            if guns and me.is_charging and decision and not decision.engage:
                me.is_charging = False
            return order
        decision = me.engage_rules.decide(me, contact, holding=False, at_home=False)
        if not me.line_up(guns):
            return super().meet(me, mission, contact)
        me.is_charging = me.is_ready(contact, decision.margin)
        return Stand(contact.front, me.line[0], 0, Box.around(me.line[0], 0))

    def _is_a_sortie(self, me: Squad, contact: Contact, guns: list[EnemyUnit]) -> bool:
        walkers = [u for u in contact.foes.units if u.kind.can_move and u.kind.ground_weapon]
        out = sum(
            value(unit.kind)
            for unit in walkers
            if unit.age < self.lost_after
            if all(dist(unit.position, gun.position) > 5 * TILE for gun in guns)
        )
        return out > self.sortie_share * sum(value(unit.kind) for unit in contact.members)


class HydraBust(Attack):
    """A timing attack on static defence. It shoots the wall from outside until it can charge."""

    wariness = 0.5
    engage_above, disengage_below = 0.55, 0.0
    boldness = 0.0
    """Its lead is mostly on the road, and would only be fed in."""
    battle_rules = AtTheWall()
    march_rules = MarchRules(convoy=0)
    siege_line = SiegeLine()
    least = 14
    """The fewest that charge. A hydralisk sees less far than a cannon shoots, so more may wait."""
    patience = 12 * SECOND
    """Frames in the line for which it makes do with one fewer."""
    enough_alone = 0.85
    """The margin from which fewer do, once they have charged before."""
    in_place = 3 * TILE
    formed_share = 0.8

    def setup(self) -> None:
        super().setup()
        self.is_charging = False
        self.line: list[Point] = []
        self._has_charged = False
        self._waiting_since = self.now
        self._drawn_for: object = None
        self._places: dict[int, Point] = {}

    def line_up(self, guns: list[EnemyUnit]) -> bool:
        """Draws the line before those guns. Returns whether there is room for one."""
        count = 8 * (len(self.units) // 8 + 1)
        key = {gun.id for gun in guns}, len(self.store.buildings()), count
        if key != self._drawn_for:
            self._drawn_for, self.line = key, self.siege_line.places(self, guns, count)
        return bool(self.line)

    def is_ready(self, contact: Contact, margin: float) -> bool:
        """Returns whether enough stand in the line, and are expected to win."""
        formed = sum(
            dist(unit.status.position, self._places[unit.unit_id]) < self.in_place
            for unit in contact.members
            if unit.unit_id in self._places
        )
        if 2 * formed < self.least:
            self._waiting_since = self.now
        least = self.least - (self.now - self._waiting_since) // self.patience
        enough = formed >= least or (self._has_charged and margin > self.enough_alone)
        ready = enough and formed >= self.formed_share * len(contact.members)
        if ready := ready and margin + self.recklessness() > self.engage_above:
            self._has_charged = True
            self.decide("charge", f"{formed} charge from the line", self.stance_note)
        return ready

    def form(
        self, units: list[UnitAgent], focus: Point, middle: Point, leash: int, box: Box
    ) -> None:
        if not self.line or middle != self.line[0]:
            return super().form(units, focus, middle, leash, box)
        best = self.line[: len(units) + 2]
        places = {id: at for id, at in self._places.items() if id in self.units and at in best}
        for unit in units:
            if unit.unit_id not in places:
                free = [at for at in best if at not in places.values()][:3] or self.line[-1:]
                places[unit.unit_id] = min(free, key=lambda at: dist(at, unit.status.position))
            place = places[unit.unit_id]
            self.order(unit, DefendBox(Box.around(place, 0), place, leash=0))
        self._places = places
