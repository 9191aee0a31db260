"""A play whose units fight as a group. It keeps together, and picks its fights."""

from __future__ import annotations

from math import dist
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from ....agents.jobs import Chauffeur, DefendBox, FallBack
from ....agents.kernel import Action, UnitAgent, rule
from ....agents.units import Support
from ....beliefs.clusters import Cluster, EnemyClusters
from ....game import stats
from ....game.geometry import TILE, Box, Point, towards
from ....game.roles import NEEDS_A_LIFT, SCANNERS, TANKS, unit_width
from ....game.types import TechType, UnitType
from ....traces.drawings import Dots, Label, Rectangle
from ..play import Play
from .battles import BattleOrder, BattleRules, Stand
from .combat_simulation import CombatSimulation
from .concave import Concave, ConcaveShape
from .engage import Contact, Decision, EngageRules
from .march import March, MarchRules
from .missions import Mission, Secure, on_a_grid
from .raze import Raze
from .screen import Screen

BODY = 12 * TILE
"""Members this near each other are one body."""


def has_units(me: Squad) -> bool:
    return bool(me.units)


def has_a_mission(me: Squad) -> bool:
    return me.mission is not None and bool(me.units)


class Squad(Play):
    """Subclasses give `needs` and `choose_mission`."""

    engage_above = 0.2
    """The margin, from -1 to 1, at which it takes a fight."""
    disengage_below = -0.1
    wariness = 0.9
    """How much of the enemy's unseen army it expects behind their main force, or at their door."""
    fear = 0.3
    """How high a guess it takes of that army, from 0, the best guess, to 1."""
    fight_visible_only = False
    """Count only visible enemies and remembered static defence: bolder, for scouting."""
    goes_round: ClassVar[bool] = False
    """Whether its `route` avoids static defence, which it can then pass without a battle."""
    battle_period = 8
    """Frames between its orders while an enemy is near."""
    maxed_supply = 185
    boldness = 0.25
    """The margin that the main army gives away for each point of strength above 2."""
    reckless_bank = 7000
    """Minerals in the bank, at full supply, for which it gives away a whole margin."""
    artillery_within = 36 * TILE
    """Pixels from the main body within which it waits for its artillery."""
    engage_rules = EngageRules()
    battle_rules = BattleRules()
    march_rules = MarchRules()
    simulation = CombatSimulation()
    concave_shape = ConcaveShape()
    screen = Screen()
    raze = Raze()

    def setup(self) -> None:
        super().setup()
        self.mission: Mission | None = None
        self.decisions: dict[int, Decision] = {}
        """By unit id."""
        self.next_decisions: dict[int, Decision] = {}
        self.last_refuge: Point | None = None
        self.forming_since = -10_000
        self.flies = False
        self.march = March(self)
        self._artillery: list[UnitAgent] = []
        self._concave: Concave | None = None
        self._left_alone: dict[int, int] = {}
        self._mission_note = 0

    def choose_mission(self) -> Mission | None:
        """Returns what to do now."""
        raise NotImplementedError(f"{type(self).__name__} needs a choose_mission method")

    @rule(has_units, every=24)
    def set_the_mission(self) -> Action:
        mission = self.choose_mission()
        if mission != self.mission:
            self.mission = mission
            reasons = self.stance_note, *self.reasons()
            self._mission_note = self.decide("mission", mission or "wait", *reasons)
        self.post = mission.post if isinstance(mission, Secure) and mission.hold else None
        if self.watched and isinstance(mission, Secure):
            self.draw("goal", Rectangle(mission.box, "cyan"), Label(mission.post, mission))
        return mission is not None

    @rule(has_a_mission, every=4)
    def lead(self) -> Action:
        mission = self.mission
        assert mission
        fighters: list[UnitAgent] = []
        helpers: list[UnitAgent] = []
        for unit in self.units.values():
            if unit.status.transport < 0 or unit.kind in NEEDS_A_LIFT:
                (helpers if isinstance(unit, Support) else fighters).append(unit)
        if not fighters:
            self.anchor = None
            self.order_all(helpers, FallBack(mission.refuge))
            return True
        places = np.array([unit.status.position for unit in fighters], np.float32)
        leader = self._take_stock(fighters, helpers, places)
        self.anchor = anchor = leader.status.position
        orders = self._face_the_enemy(mission, fighters, places)
        marching = [unit for unit in fighters if unit.unit_id not in orders]
        lead_order, front = orders.get(leader.unit_id, (None, None))
        if isinstance(lead_order, DefendBox | FallBack):
            self.order_all(marching, lead_order)
        else:
            self.because(self._mission_note)
            self.march.go(mission, marching, helpers, anchor)
        helpers = self._send_the_chauffeurs(helpers, fighters, lead_order, front)
        if isinstance(lead_order, FallBack):
            self.order_all(helpers, lead_order)
        elif helpers:
            self.march.escort(helpers, anchor, front)
        return True

    rules = (set_the_mission, lead)

    def perceive(self) -> None:
        super().perceive()
        if not self.units:
            self.anchor = self.post = None

    def reasons(self) -> list[int]:
        """Returns the notes of the beliefs behind its mission."""
        return []

    def route(self, start: Point, goal: Point) -> list[Point] | None:
        """Returns waypoints from one place to the other, both included. None is a straight line."""
        return None if self.flies else self.terrain.path(start, goal)

    def form(
        self, units: list[UnitAgent], focus: Point, middle: Point, leash: int, box: Box
    ) -> None:
        """Sends each unit to its place in a concave."""
        if not (self._concave and self._concave.is_for(focus, middle)):
            self._concave = Concave(self, focus, middle)
        walkers = [u for u in self.units.values() if not (u.kind.flies or isinstance(u, Support))]
        places = self._concave.places(walkers)
        for unit in units:
            place = places.get(unit.unit_id, middle)
            job = unit.assigned
            if type(job) is not DefendBox or (job.post, job.leash) != (place, leash):
                self.order(unit, DefendBox(box, place, dig_in=self.post is not None, leash=leash))
        if self.watched:
            self.draw("formation", Dots(list(places.values())))

    def is_fortified(self) -> bool:
        """Returns whether static defence is the strength of the line that it holds."""
        return False

    def slips_past(self, contact: Contact) -> bool:
        """Returns whether it walks on past enemies that it could beat."""
        return False

    def leave_alone(self, foes: Cluster) -> None:
        """Gives up, for a while, enemies that it cannot get at."""
        self.decide("battle given up", f"nobody can reach the enemy at {foes.box.centre}")
        until = self.now + 2 * self.battle_rules.stall_frames
        self._left_alone |= dict.fromkeys((unit.id for unit in foes.units), until)

    def recklessness(self) -> float:
        """Returns the margin that it gives away: when full or far ahead, waiting gains nothing."""
        maxed = self.ledger.supply_used > 2 * self.maxed_supply
        bank = min(self.ledger.banked_minerals * maxed / self.reckless_bank, 1.1)
        lead = min(self.boldness * (self.stance.strength - 2), 0.4) * self.is_main
        return max(bank, lead, self.stance.impatience)

    def speed_of(self, unit: UnitAgent) -> float:
        return stats.speed(unit.kind, self.model.senses.levels)

    def has_a_base_at(self, place: Point) -> bool:
        return self.terrain.base_at(place) in self.our_bases.depots

    def can_scan(self) -> bool:
        return any(map(self.census.done, SCANNERS)) and any(
            body.kind in SCANNERS and body.energy >= TechType.SCANNER_SWEEP.energy
            for body in self.our_bases.buildings
        )

    def _take_stock(
        self, fighters: list[UnitAgent], helpers: list[UnitAgent], places: NDArray[np.float32]
    ) -> UnitAgent:
        """Works out what the squad is made of, and returns the unit that it keeps with."""
        kinds = {unit.kind for unit in fighters}
        self.flies = all(kind.flies for kind in kinds)
        self.march.unit_width = max(map(unit_width, kinds))
        leader = fighters[_densest(places)]
        middle = leader.status.position
        slow: tuple[UnitType, ...] = ()
        if self.census.researched(TechType.TANK_SIEGE_MODE):
            slow += TANKS
        if not any(unit.kind is self.model.basics.transport for unit in helpers):
            slow += NEEDS_A_LIFT
        mopping_up = self.stance.strength > self.march_rules.mopping_up
        self._artillery = []
        if kinds.intersection(slow) and not mopping_up:
            near = [u for u in fighters if dist(u.status.position, middle) < self.artillery_within]
            self._artillery = self.screen.artillery_of(near, slow)
        self.march.crawls = any(unit.kind in NEEDS_A_LIFT for unit in self._artillery)
        return min(self._artillery, key=lambda u: dist(u.status.position, middle), default=leader)

    def _face_the_enemy(
        self, mission: Mission, fighters: list[UnitAgent], places: NDArray[np.float32]
    ) -> dict[int, tuple[BattleOrder, Point]]:
        """Orders those in contact. Returns, by unit id, each one's order and the nearest enemy."""
        known = EnemyClusters.of(self)
        xs, ys = places.T.tolist()
        low, high = (min(xs), min(ys)), (max(xs), max(ys))
        reach, shunned = self.battle_rules.contact, self._left_alone
        clusters = [
            c
            for c in (known.visible_clusters if self.fight_visible_only else known.clusters)
            if c.box.left < high[0] + 2 * reach and c.box.right > low[0] - 2 * reach
            if c.box.top < high[1] + 2 * reach and c.box.bottom > low[1] - 2 * reach
            if not (shunned and all(shunned.get(unit.id, 0) > self.now for unit in c.units))
        ]
        orders: dict[int, tuple[BattleOrder, Point]] = {}
        self.next_decisions = {}
        for foes in sorted(clusters, key=lambda cluster: -cluster.value):
            beyond = foes.beyond_reach(places)
            near = beyond.argsort(kind="stable")[: np.count_nonzero(beyond < reach)].tolist()
            if near := [at for at in near if fighters[at].unit_id not in orders]:
                members = [fighters[at] for at in near]
                front = foes.nearest_to(members[0].status.position)
                contact = Contact(members, foes, beyond[near].tolist(), front)
                self.wake_in(self.battle_period * (1 if contact.depth < 4 * TILE else 2))
                if order := self.battle_rules.meet(self, mission, contact):
                    self._give(order, members, foes)
                    orders.update((unit.unit_id, (order, front)) for unit in members)
        self.decisions = self.next_decisions
        return orders

    def _give(self, order: BattleOrder, members: list[UnitAgent], foes: Cluster) -> None:
        if isinstance(order, Stand):
            self.form(members, *order)
            return
        # Only a close fight is worth the tanks' pace. A crowd round them hems them in.
        margin = self.next_decisions[members[0].unit_id].margin + self.recklessness()
        close = self.march.crawls or margin < self.screen.walkover
        screens = foes.shells or (close and not self.post)
        guns = [unit for unit in self._artillery if unit in members]
        if self.anchor and dist(self.anchor, foes.box.centre) < self.artillery_within:
            guns = guns or self._artillery
        if guns and screens and isinstance(order, DefendBox):
            others = [unit for unit in members if unit not in guns]
            self.order_all(others, self.screen.order(guns, order, foes))
            members = [unit for unit in members if unit in guns]
        self.order_all(members, order)

    def _send_the_chauffeurs(
        self,
        helpers: list[UnitAgent],
        fighters: list[UnitAgent],
        lead_order: BattleOrder | None,
        front: Point | None,
    ) -> list[UnitAgent]:
        """Gives each transport two slow units to carry. Returns the other helpers."""
        transports = [unit for unit in helpers if unit.kind is self.model.basics.transport]
        slow = [u for u in fighters if u.kind in NEEDS_A_LIFT] if transports else []
        if not (slow and self.anchor):
            return helpers
        if isinstance(lead_order, FallBack):
            place, retreat = lead_order.place, True
        elif front and not isinstance(lead_order, Stand):
            place, retreat = on_a_grid(towards(front, self.anchor, 6 * TILE), 2 * TILE), False
        else:
            place, retreat = self.post or on_a_grid(self.anchor, 2 * TILE), self.post is not None
        for transport in transports:
            slow.sort(key=lambda unit: (unit.status.transport != transport.unit_id, unit.unit_id))
            if pair := tuple(unit.unit_id for unit in slow[:2]):
                self.order(transport, Chauffeur(place, tuple(sorted(pair)), retreat))
                helpers, slow = [unit for unit in helpers if unit is not transport], slow[2:]
        return helpers


def _densest(places: NDArray[np.float32]) -> int:
    """Returns the index of the place with the most others close by."""
    if len(places) <= 2:
        return 0
    sample = places[:: len(places) // 32 + 1]
    dx, dy = sample[:, :1] - places[:, 0], sample[:, 1:] - places[:, 1]
    crowd = np.maximum(BODY * BODY - dx * dx - dy * dy, 0).sum(axis=1)
    return int(crowd.argmax()) * (len(places) // 32 + 1)
