"""Sends scouts to find the enemy, to watch its opening, to hunt proxies, and to look again."""

from __future__ import annotations

from collections.abc import Iterable
from math import dist

from ...agents.jobs import Visit
from ...agents.kernel import Action, Failed, Goal, Message, UnitAgent, rule
from ...agents.units.worker.jobs import Circle
from ...beliefs import recognisers as builds
from ...beliefs.clusters import EnemyClusters
from ...beliefs.store import Clue, Status
from ...game.clock import MINUTE, SECOND
from ...game.geometry import TILE, Point, tile_of
from ...game.items import value
from ...game.roles import CHEAP_EYES
from ...game.terrain import Base
from ...game.types import UnitType
from ..base_manager import BaseManager
from ..messages import LENDERS, PLAN, Borrow, Lent, ScoutAt
from ..stance import STANCE
from .errands import Errand, Purpose
from .places import hiding_place, lap_of
from .zerg import PostTheOverlords, SpareTheDrones, overlords

PROXIES = (builds.PROXY_GATES, builds.PROXY_BARRACKS, builds.CANNON_RUSH, builds.BUNKER_RUSH)


class Scouting(BaseManager):
    period = 24
    channels = (PLAN, LENDERS, STANCE)
    first_scout_at = 9
    """Supply, as players count it, unless the game plan says otherwise."""
    first_scout_by = 110 * SECOND
    early_scout_upto = 20
    """A plan that scouts at a higher supply than this is not hurried by `first_scout_by`."""
    opening_ends = 6 * MINUTE
    lap_radius = 12 * TILE
    first_laps = 20 * SECOND
    """Frames in the enemy's main before it first leaves for the natural."""
    natural_from = 150 * SECOND
    natural_every = 70 * SECOND
    """Frames between the first scout's looks at a natural that has no hall."""
    fit_to_scout = 0.5
    """The health below which a scout comes home."""
    leg_frames = 50 * SECOND
    """A place that is not reached within this is skipped."""
    skip_frames = 2 * MINUTE
    hunt_frames = MINUTE
    home_hunt, wide_hunt = 30 * TILE, 75 * TILE
    """Pixels from home that are searched after their worker has hidden, and for a known proxy."""
    hidden_for = 6 * SECOND
    early_worker = 150 * SECOND
    """Their worker in our base before this may have come to build."""
    rest = 45 * SECOND
    """Frames between one later scout and the next."""
    least_worth, sacrifice = 1.2, 5.0
    """How many times a scout's price a look must be worth: at all, and with enemies in the way."""
    patient_walk = 50 * TILE
    """Pixels of walk that halve a look's worth."""
    fresh_for = 20 * SECOND
    proxy_worth = 100
    """What a look round our own base must be worth, in minerals, for a worker to search it."""
    workers_to_spare = 18
    """With fewer, no worker scouts again once the enemy is found."""
    cheap_to_spare = 4

    def setup(self) -> None:
        super().setup()
        self.errands: dict[UnitAgent, Errand] = {}
        self.sent = set[Purpose]()
        self.next_scout_at = self.asked_at = -SECOND
        self.hunt_reach = 0
        self._skipped: dict[Point, int] = {}
        self._laps: dict[Base, Circle] = {}

    def hear(self, message: Message) -> None:
        match message.content:
            case ScoutAt(supply):
                self.first_scout_at = supply
            case Lent(unit, Purpose() as purpose) if unit.alive and unit.parent is self:
                self.errands[unit] = Errand(purpose, self.now)
                self.sent.add(purpose)
            case Failed(Circle(), _) if message.sender in self.errands:
                self.errands[message.sender].driven_out = True  # type: ignore[index]
        super().hear(message)

    def spare_units(self) -> Iterable[UnitAgent]:
        return overlords(self)

    def _scouts(self) -> list[UnitAgent]:
        watchers = overlords(self)
        return [unit for unit in self.units.values() if unit not in watchers]

    def _is_out(self, purpose: Purpose) -> bool:
        return any(errand.purpose is purpose for errand in self.errands.values())

    @rule(every=24)
    def send_the_first_scout(self) -> Action:
        """Waits for a proxy's builder, if one is out. Sends another if the first dies too soon."""
        if self._is_out(Purpose.OPENING) or self.now < self.our_bases.away_until + self.period:
            return False
        if Purpose.OPENING in self.sent:
            due = self.store.enemy_start is None and self.now > self.next_scout_at
            due = due and self.census.done(self.model.basics.worker) >= self.workers_to_spare // 2
        else:
            due = self.ledger.supply_used >= 2 * self.first_scout_at
            due |= self.now >= self.first_scout_by and self.first_scout_at <= self.early_scout_upto
            due &= self.now < self.opening_ends
        start = self.our_bases.foothold or self.our_bases.main.centre
        return due and bool(self._starts_to_try(start)) and self._borrow(Purpose.OPENING)

    @rule(every=48)
    def hunt_for_proxies(self) -> Action:
        """Searches home once their worker hides there, and farther once a proxy is believed."""
        if self.now > self.opening_ends or self._is_out(Purpose.PROXY):
            return False
        reach, note = self._proxy_suspected()
        if reach <= self.hunt_reach or self._proxy_found():
            return False
        self.hunt_reach = reach
        self.decide("proxy hunt", f"searches {reach // TILE} tiles from home", note)
        return self._borrow(Purpose.PROXY)

    @rule(every=120)
    def look_again(self) -> Action:
        if self.errands:
            self.next_scout_at = self.now + self.rest
        if self.now < self.next_scout_at or self.store.enemy_start is None:
            return False
        if Purpose.OPENING not in self.sent and self.now < self.opening_ends:
            return False
        cheap = next((k for k in CHEAP_EYES if self.census.done(k) >= self.cheap_to_spare), None)
        if not cheap and self.census.done(self.model.basics.worker) < self.workers_to_spare:
            return False
        home = self.our_bases.choke(self.our_bases.front_base)
        return self._best_look(
            home, cheap or self.model.basics.worker
        ) is not None and self._borrow(Purpose.LOOK, cheap)

    @rule()
    def direct_the_scouts(self) -> Action:
        scouts = self._scouts()
        self.errands = {u: self.errands.get(u) or Errand(Purpose.LOOK, self.now) for u in scouts}
        for scout, errand in self.errands.items():
            job = scout.assigned
            if isinstance(job, Visit) and self.now - errand.leg_began > self.leg_frames:
                self._skipped[self._spot(job.place)] = self._skipped[job.place] = (
                    self.now + self.skip_frames
                )
            elif isinstance(job, Visit) and self._is_unseen(job.place, errand):
                continue
            if (job := self._next_job(scout, errand)) is None:
                self.release(scout)
            elif job != scout.assigned:
                errand.leg_began = self.now
                self.order(scout, job)
        return bool(scouts)

    rules = (
        send_the_first_scout,
        hunt_for_proxies,
        look_again,
        direct_the_scouts,
        PostTheOverlords(),
        SpareTheDrones(),
    )

    def _borrow(self, purpose: Purpose, kind: UnitType | None = None) -> bool:
        if self.now < self.asked_at + SECOND and purpose is not Purpose.PROXY:
            return False
        self.asked_at, self.next_scout_at = self.now, self.now + self.rest // 4
        ours = self.our_bases
        near = ours.foothold or (purpose is Purpose.OPENING and ours.proxy) or ours.choke(ours.main)
        self.ask(LENDERS, Borrow(kind or self.model.basics.worker, near, purpose))
        return True

    def _age(self, place: Point) -> int:
        return self.now - self.store.last_seen.item(tile_of(place))

    def _is_unseen(self, place: Point, errand: Errand) -> bool:
        """Returns whether a scout on its way there should go on."""
        base, start = self.terrain.base_at(place), self.store.enemy_start
        if errand.purpose is Purpose.OPENING and base and base.is_start:
            return start is None and base in self.store.possible_starts
        return self._age(place) > SECOND

    def _next_job(self, scout: UnitAgent, errand: Errand) -> Goal | None:
        here, fit = scout.status.position, scout.status.health >= self.fit_to_scout
        if errand.purpose is Purpose.OPENING:
            return self._watch_the_opening(scout, errand)
        if not fit:
            return None
        if errand.purpose is Purpose.LOOK:
            place = self._best_look(here, scout.kind)
        elif self._proxy_found() or self.now - errand.began > self.hunt_frames:
            place = None
        else:
            since, home = errand.began - self.hidden_for, self.our_bases.home
            place = hiding_place(self.terrain, self.store, home, here, self.hunt_reach, since)
        return Visit(place) if place and self._skipped.get(place, 0) <= self.now else None

    def _watch_the_opening(self, scout: UnitAgent, errand: Errand) -> Goal | None:
        """Finds the enemy and runs laps of its main, with a look at the natural now and then."""
        store, here = self.store, scout.status.position
        if (start := store.enemy_start) is None:
            return next((Visit(base.centre) for base in self._starts_to_try(here)), None)
        if self.now > self.opening_ends or not self._starts_to_try(here):
            return None
        if self.terrain.base_at(here) is start:
            errand.entered = min(errand.entered, self.now)
        natural = self.terrain.natural_of(start)
        if natural and natural not in store.enemy_bases() and self.now >= self.natural_from:
            every = self.natural_every // 4 if errand.driven_out else self.natural_every
            is_open = self._skipped.get(natural.centre, 0) <= self.now
            is_fit = scout.status.health >= self.fit_to_scout
            has_lapped = errand.driven_out or self.now - errand.entered > self.first_laps
            if self._age(natural.centre) > every and is_open and is_fit and has_lapped:
                return Visit(natural.centre)
        if errand.driven_out:
            return None
        if start not in self._laps:
            self._laps[start] = Circle(start.centre, lap_of(self.terrain, start, self.lap_radius))
        return self._laps[start]

    def _starts_to_try(self, here: Point) -> list[Base]:
        """Returns the starts that the enemy may have: nearest first, an overlord's last."""
        store, terrain = self.store, self.terrain
        starts = [store.enemy_start] if store.enemy_start else store.possible_starts
        starts = [base for base in starts if self._skipped.get(base.centre, 0) <= self.now]
        taken = [getattr(unit.assigned, "place", None) for unit in overlords(self)]
        return sorted(
            (base for base in starts if terrain.connected(here, base.centre)),
            key=lambda base: (base.centre in taken[:1], terrain.distance(here, base.centre)),
        )

    def _proxy_suspected(self) -> tuple[int, int]:
        """Returns the pixels from home to search, or 0, and the note of the reason."""
        store, ours = self.store, self.our_bases
        if note := next(filter(None, map(store.recognised, PROXIES)), 0):
            return self.wide_hunt, note
        if empty := store.has_existed(Clue.EMPTY_MAIN):
            return self.wide_hunt, empty.note
        for look in store.worth_a_look():
            if look.base is ours.home and look.worth >= self.proxy_worth:
                return self.home_hunt, look.note
        for unit in store.units.values() if self.now < self.early_worker else ():
            builds_anywhere = unit.kind.is_worker and not unit.kind.regenerates
            if builds_anywhere and unit.status is not Status.VISIBLE and unit.age > self.hidden_for:
                at = unit.last.position
                if self.terrain.base_at(at) is ours.home and not self._is_leaving(at):
                    return self.home_hunt, unit.note
        return 0, 0

    def _is_leaving(self, place: Point) -> bool:
        home = self.our_bases.home
        choke = self.our_bases.choke(home)
        return dist(place, choke) < 0.6 * dist(home.centre, choke)

    def _proxy_found(self) -> bool:
        home, distance = self.our_bases.home.centre, self.terrain.distance
        theirs = self.store.enemy_start
        return any(
            distance(home, unit.position) < self.wide_hunt
            for unit in self.store.buildings()
            if not unit.kind.is_refinery
            if theirs is None or distance(theirs.centre, unit.position) > self.home_hunt * 1.5
        )

    def _best_look(self, here: Point, kind: UnitType) -> Point | None:
        """Returns the place most worth that scout's walk, and its life if enemies bar the way."""
        clusters, terrain = EnemyClusters.of(self), self.terrain
        looks = [
            look
            for look in self.store.worth_a_look()
            if look.worth >= self.least_worth * value(kind) and terrain.connected(here, look.place)
            if self._skipped.get(self._spot(look.place), 0) <= self.now
            if self._age(look.place) > self.fresh_for
        ]
        looks.sort(
            key=lambda look: -look.worth / (terrain.distance(here, look.place) + self.patient_walk)
        )
        for look in looks[:4]:
            is_worth_dying = look.worth >= self.sacrifice * value(kind)
            if is_worth_dying or not clusters.bars_the_way(terrain, here, look.place):
                self.because(look.note)
                return look.place
        return None

    def _spot(self, place: Point) -> Point:
        """Returns what a place is skipped by: its base's centre, if it is in one."""
        base = self.terrain.base_at(place)
        return base.centre if base else place
