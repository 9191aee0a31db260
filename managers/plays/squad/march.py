"""Moves a squad that is not in a battle, and keeps it together."""

from __future__ import annotations

from dataclasses import dataclass
from math import dist, sqrt
from typing import TYPE_CHECKING

from ....agents.jobs import DefendBox, Demolish, Escort
from ....agents.kernel import UnitAgent
from ....agents.units.pathing import Pathing
from ....beliefs.clusters import EnemyClusters
from ....game.clock import SECOND
from ....game.geometry import TILE, Box, Point, towards
from ....game.items import value
from ....game.roles import BATTLE_SPELLS, FIGHTS_BURROWED, MINE_LAYERS, NEEDS_A_LIFT, SLOW_CASTERS
from ...unseen import stalest_place
from .missions import Breach, Mission, Search, Secure, on_a_grid

if TYPE_CHECKING:
    from .squad import Squad


@dataclass(frozen=True)
class MarchRules:
    stride: int = 12 * TILE
    """Pixels ahead of the main body that it is sent, so that the quick wait for the slow."""
    wary_stride: int = 9 * TILE
    """The same, where mines or lurkers may lie."""
    slow_stride: int = 4 * TILE
    """The same, for those who keep with much slower units."""
    elbow_room: int = 28
    """A squad of n reaches about this many pixels times the root of n from its middle."""
    mopping_up: float = 4
    """The strength from which speed matters more than keeping together."""
    convoy: float = 2.0
    """Reinforcements wait until they are worth this many times the enemies on their road."""
    away: int = 30 * TILE
    """Pixels from the main body from which a unit is a reinforcement."""
    rear: int = 14 * TILE
    """Pixels from the enemy at which a caster waits for energy."""
    nearly_charged: int = 4
    """Energy short of its spell with which it comes forward again."""


class March:
    def __init__(self, squad: Squad) -> None:
        self._squad, self._pathing = squad, squad.model.service(Pathing)
        self._rules = squad.march_rules
        self.unit_width = 0
        """Of its largest walker."""
        self.crawls = False
        """Whether it keeps with units that are far slower than the rest."""
        self._post: Point | None = None
        self._searching: dict[int, DefendBox] = {}

    def go(
        self, mission: Mission, members: list[UnitAgent], helpers: list[UnitAgent], anchor: Point
    ) -> None:
        squad = self._squad
        match mission:
            case Breach(blocker, at):
                squad.order_all(members, Demolish(blocker, at))
            case Search():
                self._search(members)
            case Secure(box, post, hold=True, facing=None):
                squad.order_all(members, DefendBox(box, post, dig_in=True))
            case Secure(box, post, hold=True, facing=facing) if facing:
                squad.form(members, facing, post, mission.leash, box)
            case Secure(box, post):
                members = self._hold_back_reinforcements(members, anchor, mission.refuge)
                ahead = self._next_post(anchor, self._stride(helpers, anchor, post), post)
                if self.crawls:  # The slowest must never arrive, and stop.
                    slow = [unit for unit in members if unit.kind in NEEDS_A_LIFT]
                    goal = on_a_grid(self._along(anchor, self._rules.stride, post), 2 * TILE)
                    squad.order_all(slow, DefendBox(box, squad.terrain.nearest_passable(goal)))
                    members = [unit for unit in members if unit.kind not in NEEDS_A_LIFT]
                squad.order_all(members, DefendBox(box, ahead))

    def escort(self, helpers: list[UnitAgent], anchor: Point, ahead: Point | None) -> None:
        """Keeps casters and medics with the main body, and sends a detector before it.

        `ahead` is where the enemy is, in a battle.
        """
        squad, mission = self._squad, self._squad.mission
        eye = _eye_among(helpers)
        if eye and isinstance(mission, Secure) and not ahead:
            way = mission.facing or mission.post
            way = way if mission.hold else self._along(anchor, self._rules.stride, way)
            squad.order(eye, _escort_between(anchor, way, 9 * TILE))
            helpers = [unit for unit in helpers if unit is not eye]
        if ahead:
            if spent := [unit for unit in helpers if self._is_spent(unit)]:
                squad.order_all(spent, Escort(self._rear(anchor, ahead)))
                helpers = [unit for unit in helpers if unit not in spent]
            reach = max(dist(anchor, ahead) - 7 * TILE, min(dist(anchor, ahead), TILE))
            squad.order_all(helpers, _escort_between(anchor, ahead, reach))
        elif isinstance(mission, Secure) and mission.hold:
            behind = towards(mission.post, mission.facing or mission.post, -2 * TILE)
            squad.order_all(helpers, Escort(squad.terrain.nearest_passable(behind)))
        else:
            squad.order_all(helpers, _escort_between(anchor, self._post or anchor, 7 * TILE))

    def _is_spent(self, unit: UnitAgent) -> bool:
        """Returns whether it is a slow caster that lacks the energy for its spell."""
        energy = unit.status.energy + self._rules.nearly_charged
        return unit.kind in SLOW_CASTERS and energy < BATTLE_SPELLS[unit.kind].energy

    def _rear(self, anchor: Point, enemy: Point) -> Point:
        """Returns a place on the way home that is well away from the enemy."""
        squad = self._squad
        back = max(self._rules.rear - int(dist(anchor, enemy)), 3 * TILE)
        place = squad.terrain.step_towards(anchor, squad.our_bases.main, back)
        return squad.terrain.nearest_passable(on_a_grid(place, 2 * TILE))

    def _hold_back_reinforcements(
        self, members: list[UnitAgent], anchor: Point, refuge: Point
    ) -> list[UnitAgent]:
        """Keeps newcomers at home while enemies roam behind the main body. Returns the rest."""
        squad, rules = self._squad, self._rules
        if squad.flies or dist(anchor, refuge) < rules.away:
            return members
        behind = dist(anchor, refuge) - 12 * TILE
        roamers = sum(
            value(unit.kind)
            for unit in EnemyClusters.of(squad).forces
            if unit.kind.can_move and unit.age < 25 * SECOND
            if dist(unit.last.position, refuge) < behind
        )
        new = (
            [u for u in members if dist(u.status.position, refuge) < behind / 2] if roamers else []
        )
        if sum(value(unit.kind) for unit in new) >= rules.convoy * roamers:
            return members
        squad.order_all(new, DefendBox(Box.around(refuge, 8 * TILE), refuge))
        return [unit for unit in members if unit not in new]

    def _stride(self, helpers: list[UnitAgent], anchor: Point, goal: Point) -> int:
        """Returns how far ahead to send it. Where mines may lie, it waits for its detector."""
        squad, rules, eye = self._squad, self._rules, _eye_among(helpers)
        crowd = int(rules.elbow_room * sqrt(len(squad.units)))
        if squad.stance.strength > rules.mopping_up:
            return 3 * rules.stride + crowd
        store = squad.store
        mines = any(map(store.has_existed, MINE_LAYERS))
        ambushes = mines or any(map(store.exists, FIGHTS_BURROWED))
        if squad.flies or not (ambushes and eye):
            return (rules.slow_stride if self.crawls else rules.stride) + crowd
        halts = 1 if squad.speed_of(eye) > 3 else 5
        ahead = self._along(anchor, rules.stride, goal)
        lags = dist(eye.status.position, ahead) > dist(anchor, ahead) - TILE
        waits = lags and squad.now // (4 * SECOND) % (halts + 1)
        return crowd if waits else rules.wary_stride + crowd

    def _next_post(self, anchor: Point, stride: int, goal: Point) -> Point:
        post = self._along(anchor, stride, goal)
        if self._pathing.is_in_a_choke(post):  # Whoever stopped there would block it.
            post = self._along(anchor, stride + 6 * TILE, goal)
        if post == goal or self._post is None or dist(post, self._post) > max(stride / 4, TILE):
            self._post = post if self._squad.flies else self._squad.terrain.nearest_passable(post)
        return self._post

    def _along(self, anchor: Point, stride: int, goal: Point) -> Point:
        """Returns the place that far along the way to the goal."""
        goal = self._pathing.detour(anchor, goal, self.unit_width)
        post, left = anchor, stride
        for waypoint in (self._squad.route(anchor, goal) or [anchor, goal])[1:]:
            step = dist(post, waypoint)
            if step > left:
                return towards(post, waypoint, left)
            post, left = waypoint, left - step
        return post

    def _search(self, members: list[UnitAgent]) -> None:
        squad, kept = self._squad, {}
        seen = squad.store.last_seen
        for unit in members:
            job = self._searching.get(unit.unit_id)
            if job and squad.now - seen.item(job.post[0] // TILE, job.post[1] // TILE) > 240:
                kept[unit.unit_id] = job
        for unit in [unit for unit in members if unit.unit_id not in kept][:4]:
            if place := stalest_place(squad, unit, [job.post for job in kept.values()]):
                kept[unit.unit_id] = DefendBox.around(place, 8 * TILE)
        self._searching = kept
        for unit in members:
            if job := kept.get(unit.unit_id):
                squad.order(unit, job)


def _eye_among(helpers: list[UnitAgent]) -> UnitAgent | None:
    return next((unit for unit in helpers if unit.kind.is_detector), None)


def _escort_between(anchor: Point, ahead: Point, most: float) -> Escort:
    return Escort(on_a_grid(towards(anchor, ahead, min(dist(anchor, ahead), most)), 2 * TILE))
