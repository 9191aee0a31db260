"""A group of fighters with one mission. It keeps together, and picks its fights."""

from __future__ import annotations

from math import dist, sqrt

import numpy as np
from numpy.typing import NDArray

from ...agents.kernel import Action, Goal, UnitAgent, rule
from ...agents.units import Support
from ...agents.units.jobs import DefendBox, Demolish, Escort, FallBack, Merge
from ...agents.units.ways import Ways, girth
from ...game import stats
from ...game.clock import SECOND
from ...game.geometry import TILE, Point, towards
from ...game.types import TechType, UnitType
from ..messages import OUTLOOK
from ..office import Office
from .battles import CONTACT, Resolve, meet
from .formation import artillery_of, screen
from .missions import Breach, Mission, Search, Secure
from .picture import Cluster, Picture
from .unseen import stalest_place

BODY = 12 * TILE
"""Members this near each other are one body."""
STRIDE, WARY_STRIDE = 14 * TILE, 9 * TILE
ELBOW_ROOM = 28
"""A squad of n reaches about this many pixels times the root of n from its middle."""
MOPPING_UP = 4
"""The strength from which speed matters more than keeping together."""
WAIT = 4 * SECOND
MAXED = 370


def has_a_mission(me: Squad) -> bool:
    return isinstance(me.job, Mission) and bool(me.units)


class Squad(Office):
    period = 16
    channels = (OUTLOOK,)
    title = ""
    """What its army calls it. Its name may have a number added, to be unique."""
    engage_above = 0.2
    """The margin, from -1 to 1, at which it takes a fight."""
    disengage_below = -0.1
    wariness = 0.8
    """How much of the enemy army that it cannot place it expects at the enemy's door."""
    fight_visible_only = False
    """Count only visible enemies and remembered static defence: bolder, for scouting."""

    def setup(self) -> None:
        super().setup()
        self.resolves: dict[int, Resolve] = {}
        self.next_resolves: dict[int, Resolve] = {}
        self.last_refuge: Point | None = None
        self.anchor: Point | None = None
        """Where most of it is."""
        self.flies = False
        self._girth, self._sieges = 0, False
        self._post: Point | None = None
        self._searching: dict[int, DefendBox] = {}

    @rule(has_a_mission, every=8)
    def lead(self) -> Action:
        mission = self.job
        assert isinstance(mission, Mission)
        ready = [
            u for u in self.units.values() if u.body.transport < 0 and type(u.assigned) is not Merge
        ]
        fighters = [unit for unit in ready if not isinstance(unit, Support)]
        helpers: list[UnitAgent] = [unit for unit in ready if isinstance(unit, Support)]
        if not fighters:
            self.order_all(helpers, FallBack(mission.refuge))
            return True
        places = np.array([unit.body.position for unit in fighters], np.float32)
        self.flies = all(unit.kind.flies for unit in fighters)
        self._girth = max(map(girth, {unit.kind for unit in fighters}))
        self._sieges = self.census.researched(TechType.TANK_SIEGE_MODE)
        guns = artillery_of(fighters) if self._sieges else []
        leader = _densest(places)
        if guns:  # The slowest set the pace.
            leader = fighters.index(
                min(guns, key=lambda gun: dist(gun.body.position, places[leader]))
            )
        self.anchor = anchor = fighters[leader].body.position
        orders = self._face_the_enemy(mission, fighters, places)
        marching = [unit for unit in fighters if unit.unit_id not in orders]
        lead_order = orders.get(fighters[leader].unit_id)
        self.because()
        if lead_order:
            self.order_all(marching, lead_order)
        else:
            self._march(mission, marching, anchor, self._stride(mission, helpers, anchor))
        self._escort(helpers, anchor, lead_order)
        return True

    @rule(every=48)
    def merge_spent_templar(self) -> Action:
        storm = TechType.PSIONIC_STORM
        templar = [u for u in self.units.values() if u.kind is UnitType.HIGH_TEMPLAR]
        templar.sort(key=lambda unit: unit.body.energy)
        spare = templar[: max(len(templar) - 4, 0)] if self.census.researched(storm) else templar
        spent = [u for u in templar if u in spare or u.body.energy < storm.energy - 45]
        if len(spent) < 2 or any(type(unit.assigned) is Merge for unit in templar):
            return False
        self.order(spent[0], Merge(spent[1].unit_id))
        self.order(spent[1], Merge(spent[0].unit_id))
        return True

    rules = (lead, merge_spent_templar)

    def is_defending(self) -> bool:
        return isinstance(self.job, Secure) and self.job.hold

    def recklessness(self) -> float:
        """At full supply, with money in the bank, losses are replaced and waiting gains nothing."""
        banked = self.ledger.banked_minerals if self.ledger.supply_used > MAXED else 0
        return max(min(banked / 6000, 0.4), self.outlook.impatience)

    def speed_of(self, unit: UnitAgent) -> float:
        return stats.speed(unit.kind, self.model.senses.levels)

    def can_scan(self) -> bool:
        return any(
            body.kind is UnitType.COMSAT_STATION and body.energy >= TechType.SCANNER_SWEEP.energy
            for body in self.holdings.buildings
        )

    def _face_the_enemy(
        self, mission: Mission, fighters: list[UnitAgent], places: NDArray[np.float32]
    ) -> dict[int, Goal]:
        picture = Picture.of(self)
        clusters = picture.visible_clusters if self.fight_visible_only else picture.clusters
        low, high = places.min(axis=0).tolist(), places.max(axis=0).tolist()
        span = 2 * CONTACT
        clusters = [
            c
            for c in clusters
            if c.box.left < high[0] + span and c.box.right > low[0] - span
            if c.box.top < high[1] + span and c.box.bottom > low[1] - span
        ]
        orders: dict[int, Goal] = {}
        self.next_resolves = {}
        for cluster in sorted(clusters, key=lambda cluster: -cluster.value):
            beyond = cluster.beyond_reach(places)
            near = [at for at in beyond.argsort(kind="stable").tolist() if beyond[at] < CONTACT]
            near = [at for at in near if fighters[at].unit_id not in orders]
            if near:
                self.wake_in(8)
                members = [fighters[at] for at in near]
                if order := meet(self, mission, members, cluster, float(beyond[near[0]])):
                    self._give(order, members, cluster)
                    orders.update((unit.unit_id, order) for unit in members)
        self.resolves = self.next_resolves
        return orders

    def _give(self, order: Goal, members: list[UnitAgent], foes: Cluster) -> None:
        """A screen that stood still under the enemy's own artillery would only be shelled."""
        shelled = any(unit.kind is UnitType.SIEGED_TANK for unit in foes.units)
        guns = artillery_of(members) if self._sieges and not shelled else []
        if guns and isinstance(order, DefendBox) and not self.is_defending():
            self.order_all([unit for unit in members if unit not in guns], screen(guns, order.post))
            members = guns
        self.order_all(members, order)

    def _stride(self, mission: Mission, helpers: list[UnitAgent], anchor: Point) -> int:
        """Where something may lie hidden, it waits for its detector, though never for long."""
        crowd = int(ELBOW_ROOM * sqrt(len(self.units)))
        if self.outlook.strength > MOPPING_UP:
            return 3 * STRIDE + crowd
        eyes = _eyes(helpers)
        if not (eyes and isinstance(mission, Secure) and self.speed_of(eyes[0]) > 3):
            return STRIDE + crowd
        if not (self.store.has_existed(UnitType.SPIDER_MINE) or self.store.exists(UnitType.LURKER)):
            return STRIDE + crowd
        place, ahead = eyes[0].body.position, self._along(anchor, STRIDE, mission.post)
        lags = dist(place, ahead) > dist(anchor, ahead) - TILE
        return crowd if lags and self.now % (2 * WAIT) < WAIT else WARY_STRIDE + crowd

    def _march(
        self, mission: Mission, members: list[UnitAgent], anchor: Point, stride: int
    ) -> None:
        match mission:
            case Breach(blocker, at):
                self.order_all(members, Demolish(blocker, at))
            case Search():
                self._search(members)
            case Secure(box, post, hold=True):
                self.order_all(members, DefendBox(box, post, dig_in=True))
            case Secure(box, post):
                self.order_all(members, DefendBox(box, self._next_post(anchor, stride, post)))

    def _next_post(self, anchor: Point, stride: int, goal: Point) -> Point:
        """A stride ahead of the main body, so that the quick wait for the slow."""
        post = self._along(anchor, stride, goal)
        if self.model.service(Ways).is_in_a_gap(post):  # Whoever stopped there would block it.
            post = self._along(anchor, stride + 9 * TILE, goal)
        if post == goal or self._post is None or dist(post, self._post) > max(stride / 4, TILE):
            self._post = post if self.flies else self.terrain.nearest_passable(post)
        return self._post

    def _along(self, anchor: Point, stride: int, goal: Point) -> Point:
        goal = self.model.service(Ways).detour(anchor, goal, self._girth)
        way = [anchor, goal] if self.flies else self.terrain.path(anchor, goal) or [anchor, goal]
        post, left = anchor, stride
        for waypoint in way[1:]:
            step = dist(post, waypoint)
            if step > left:
                post = towards(post, waypoint, left)
                break
            post, left = waypoint, left - step
        return post

    def _search(self, members: list[UnitAgent]) -> None:
        seen, kept = self.store.last_seen, {}
        for unit in members:
            job = self._searching.get(unit.unit_id)
            if job and self.now - seen.item(job.post[0] // TILE, job.post[1] // TILE) > 240:
                kept[unit.unit_id] = job
        idle = [unit for unit in members if unit.unit_id not in kept][:4]
        for unit in idle:
            taken = [job.post for job in kept.values()]
            if place := stalest_place(self, unit, taken):
                kept[unit.unit_id] = DefendBox.around(place, 8 * TILE)
        self._searching = kept
        for unit in members:
            if job := kept.get(unit.unit_id):
                self.order(unit, job)

    def _escort(self, helpers: list[UnitAgent], anchor: Point, lead_order: Goal | None) -> None:
        """Medics and detectors stay at the front of the main body, and casters just behind it."""
        if not helpers:
            return
        if isinstance(lead_order, FallBack):
            self.order_all(helpers, lead_order)
            return
        ahead = lead_order.post if isinstance(lead_order, DefendBox) else self._post or anchor
        if self.is_defending() and not lead_order:
            ahead = anchor
        eyes = _eyes(helpers)
        if isinstance(self.job, Secure) and not (self.job.hold or lead_order):
            self.order_all(
                eyes[:1],
                _escort_between(anchor, self._along(anchor, STRIDE, self.job.post), 9 * TILE),
            )
            helpers = [unit for unit in helpers if unit not in eyes[:1]]
        self.order_all(helpers, _escort_between(anchor, ahead, 5 * TILE))


def _eyes(helpers: list[UnitAgent]) -> list[UnitAgent]:
    return [unit for unit in helpers if unit.kind.is_detector]


def _escort_between(anchor: Point, ahead: Point, most: int) -> Escort:
    x, y = towards(anchor, ahead, min(dist(anchor, ahead), most))
    return Escort((x // 64 * 64 + 32, y // 64 * 64 + 32))


def _densest(places: NDArray[np.float32]) -> int:
    """The index of the place with the most others close by."""
    sample = places[:: len(places) // 32 + 1]
    dx, dy = sample[:, :1] - places[:, 0], sample[:, 1:] - places[:, 1]
    crowd = np.maximum(BODY * BODY - dx * dx - dy * dy, 0).sum(axis=1)
    return int(crowd.argmax()) * (len(places) // 32 + 1)
