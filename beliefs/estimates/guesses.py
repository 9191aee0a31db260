"""For each hidden unit, a few guesses at where it is now, and the cues that weigh them."""

from enum import IntEnum
from functools import lru_cache
from math import dist, log1p
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...game import stats
from ...game.geometry import TILE, Point
from ...game.terrain import Base
from ...game.types import Order, Race, UnitType, per_type
from ..enemy_unit import EnemyUnit, Status
from ..knowledge import Knowledge
from .economy import Economy
from .library import FRAMES
from .network import Floats
from .road import Places, Road

U = UnitType

NEAR = 5 * TILE
"""Within this many pixels of its last place, a unit is still there."""
LONG_HIDDEN = 1440
"""After this many frames a unit's estimate hardly moves, and is renewed less often."""
MINING_CUES = 6
"""A unit's last cues are of its work: how far from its patch, on gas, its base, and new bases."""
_BLUR = 150.0
"""Pixels within which units count as being together."""
_PACE = 0.8
"""A walker's progress, as a share of its top speed."""
_SHORT_WAY = 10 * TILE
_AT_A_BASE = 12 * TILE
_AT_THE_LINE = 9 * TILE
_LOOK_FADES = 720
_WORKED_OUT = 0.3
"""With less of its room left, a base's workers are expected at the busiest other."""
_AGES = np.array([240, 1440, 5760])
_LATELY, _MOST_SIGHTINGS = 2 * LONG_HIDDEN, 60
_IN_COMPANY = 14 * TILE
_AROUND = np.array([[-4, 4, 0, 0], [0, 0, -4, 4]])
"""Tiles beside a place, as a guess is only rough."""
_SPOTTERS = (U.OVERLORD, U.OBSERVER)
_FIGHTS = per_type(lambda kind: kind.supply > 0 and not kind.is_worker, bool)
_FLIES = per_type(lambda kind: kind.flies, bool)


class Habit(IntEnum):
    MINER = 0
    WORKER = 1
    UNBORN = 2
    SPOTTER = 3
    FIGHTER = 4
    SETTLED = 5


class Guess(IntEnum):
    STAYED = 0
    """For a miner, at its patch."""
    A_SHORT_WAY_ON = 1
    ON_ITS_COURSE = 2
    A_SHORT_WAY_BACK = 3
    HOME = 4
    """A worker's own mineral line, and anyone else's rallying point."""
    NEXT_BASE = 5
    """The busiest other base, or the natural."""
    WITH_THE_REST = 6
    """The further bases, or where the army was last seen."""
    MAIN = 7
    TOWARDS_US = 8
    MIDWAY = 9
    """Half way to our base. For a worker, the busiest base but two."""
    LAST_BASE = 10
    """The base that the enemy took last."""
    WITH_ITS_KIND = 11
    """Where others of its type were last seen."""


_BY_ROAD = np.array([Guess.HOME, Guess.MAIN, Guess.TOWARDS_US, Guess.MIDWAY])
"""Walkers go home, or come to us, round the cliffs and not through them."""


class Guesses(NamedTuple):
    units: list[EnemyUnit]
    last: Places
    places: Places
    """[unit][guess]"""
    habits: NDArray[np.intp]
    ages: NDArray[np.intp]
    cues: Floats
    """[unit][cue]"""
    place_cues: Floats
    """[unit][guess][cue]: what is known of the place itself."""


class Sightings(NamedTuple):
    """The mobile units that were seen lately, in an order that does not depend on their ids."""

    places: Places
    ages: NDArray[np.intp]
    kinds: NDArray[np.intp]
    fights: NDArray[np.bool_]

    def middle(self, chosen: NDArray[np.bool_]) -> complex:
        """Returns the geometric median of those chosen, in which the latest count most."""
        places, weights = self.places[chosen], np.exp(-self.ages[chosen] / 120)
        best = places @ weights / weights.sum()
        for _ in range(3):
            pull = weights / np.hypot(abs(places - best), _BLUR)
            best = places @ pull / pull.sum()
        return complex(best)


def is_fixture(unit: EnemyUnit) -> bool:
    return unit.kind is U.SPIDER_MINE or (unit.kind.is_building and not unit.last.lifted)


def _at(point: Point) -> complex:
    return complex(*point)


def _on_the_trip(resource: Point, base: Base) -> complex:
    """Returns where a miner is on average: it stands at the resource for half of each trip."""
    return 0.6 * _at(resource) + 0.4 * _at(base.centre)


@lru_cache(maxsize=4)
def _paces(levels: tuple[int, ...]) -> Floats:
    """What cannot move now, such as an egg or a sieged tank, may yet come to."""
    speeds = per_type(lambda kind: stats.speed(kind, levels) if kind.speed > 0.5 else 2, float)
    return speeds * np.where(_FLIES, 1, _PACE)


class Guesser:
    def __init__(self, known: Knowledge) -> None:
        self._known = known
        self._rows: dict[int, tuple[object, tuple[complex, ...]]] = {}
        self._homes_for: tuple[Base, Economy] | None = None
        self._homes: Places
        self._bases: Floats
        self._roads: dict[Base, Road] = {}
        bases = known.terrain.bases
        self._lines = np.array([_on_the_trip(base.mineral_centre, base) for base in bases])
        self._trips = {
            each.id: (base, _on_the_trip(each.position, base))
            for base in bases
            for each in base.minerals + base.geysers
        }

    def rally(self, start: Base) -> Point:
        """Returns the place just outside its natural, on the way to us."""
        road = self._road(start)
        return int(road.points[road.rally].real), int(road.points[road.rally].imag)

    def guess(self, start: Base, economy: Economy, least_age: int, most_age: int) -> Guesses | None:
        """Returns the guesses for the mobile units that have been hidden for so long."""
        known, now = self._known, self._known.clock.frame
        units, rows = self._hidden(start, least_age, most_age)
        if not units:
            return None
        others = self._lately_seen()
        table = np.array(rows)
        last, anchor, destination = table[:, :3].T
        seen_at, habits, base, kinds, joins = np.real(table[:, 3:8]).astype(np.intp).T
        speeds = _paces(tuple(known.levels))[kinds, None]
        own = np.where(habits <= Habit.UNBORN, base, -2)

        if self._homes_for != (start, economy):
            self._homes_for = start, economy
            self._homes, self._bases = self._find_homes(start, economy)
        homes = self._homes
        homes[-2, 2] = homes[-2, 0]
        if others.fights.any():
            homes[-2, 2] = others.middle(others.fights)
        goals = np.empty((len(units), len(Guess)), complex)
        goals[:, Guess.STAYED] = anchor
        goals[:, Guess.A_SHORT_WAY_ON] = goals[:, Guess.ON_ITS_COURSE] = destination
        goals[:, Guess.HOME : Guess.WITH_ITS_KIND] = homes[own]
        goals[:, Guess.WITH_ITS_KIND] = goals[:, Guess.HOME]
        for kind in set(kinds.tolist()).intersection(others.kinds.tolist()):
            goals[kinds == kind, Guess.WITH_ITS_KIND] = others.middle(others.kinds == kind)
        goals[habits == Habit.UNBORN, Guess.WITH_THE_REST] = homes[-2, 0]
        goals[:, Guess.A_SHORT_WAY_BACK] = goals[:, Guess.HOME]

        age = (now - seen_at)[:, None]
        way = goals - last[:, None]
        length = abs(way) + 1e-3
        walked = np.minimum(length, age * speeds)
        short = [Guess.A_SHORT_WAY_ON, Guess.A_SHORT_WAY_BACK]
        walked[:, short] = np.minimum(walked[:, short], _SHORT_WAY)
        places = last[:, None] + way * (walked / length)
        if len(on_road := (joins >= 0).nonzero()[0]):
            road, far = self._road(start), (age * speeds)[on_road, 0]
            ends = [road.rally, 0, road.our_front, road.midway]
            places[on_road[:, None], _BY_ROAD] = road.walk(last[on_road], joins[on_road], far, ends)

        then = np.interp(seen_at, FRAMES[: len(economy.bases_by_step)], economy.bases_by_step)
        # What has been seen since it was: the sightings that it is missing from.
        since = (others.ages < age - 48) * np.exp(-others.ages / _LOOK_FADES).astype(np.float32)
        company = np.stack([since * others.fights, since * (others.kinds == kinds[:, None])], 2)
        cues = np.concatenate(
            [
                habits[:, None] == np.arange(len(Habit)),
                np.log((age + 24) / 500),
                np.minimum(age / _AGES, 1),
                np.full(age.shape, now / 14_400),
                np.log1p(company.sum(axis=1)) / 2,
                np.real(table[:, 8:]),
                self._bases[own],
                np.log(max(economy.bases, 0.5) / then.clip(0.5))[:, None],
            ],
            axis=1,
            dtype=np.float32,
        )
        there_by = seen_at[:, None] + np.maximum(np.minimum(walked / speeds, age - 60), 100)
        apart = abs(places.astype(np.complex64)[..., None] - others.places.astype(np.complex64))
        place_cues = np.dstack(
            [
                self._describe_places(places, there_by, start, economy),
                np.log1p((1 - apart / _IN_COMPANY).clip(0) @ company.astype(np.float32)),
                np.log1p(abs(places - last[:, None]) / 500),
                walked >= length,
            ]
        ).astype(np.float32)
        return Guesses(units, last, places, habits, age[:, 0], cues, place_cues)

    def _describe_places(
        self, places: Places, there_by: Floats, start: Base, economy: Economy
    ) -> Floats:
        """Returns whether we have looked at each since the unit could be there, and whose it is."""
        known, now = self._known, self._known.clock.frame
        tiles = (places.real / TILE).astype(np.intp), (places.imag / TILE).astype(np.intp)
        looked = known.ground.last_seen[tiles]
        shares = {start.index: 0.0} | economy.shares
        away = abs(places[..., None] - self._lines[list(shares)])
        bases = known.terrain.bases
        held = [at for at, index in enumerate(shares) if bases[index] in known.bases.held]
        cues = np.empty((*places.shape, 7), np.float32)
        cues[..., 0] = missed = looked > there_by
        cues[..., 1] = missed * np.exp((looked - now) / _LOOK_FADES)
        cues[..., 2] = looked > now - 48
        cues[..., 3] = np.log1p(away[..., held or [0]].min(axis=2) / 500)
        cues[..., 4] = np.log1p((away < _AT_THE_LINE) @ list(shares.values()) * 50) / 3
        width, height = known.terrain.size
        x, y = (tiles[0][..., None] + _AROUND[0], tiles[1][..., None] + _AROUND[1])
        around = known.ground.last_seen[x.clip(0, width - 1), y.clip(0, height - 1)]
        cues[..., 5] = (around > there_by[..., None]).mean(axis=2)
        cues[..., 6] = np.log1p(abs(places - _at(known.home.centre)) / 1000)
        return cues

    def _hidden(
        self, start: Base, least_age: int, most_age: int
    ) -> tuple[list[EnemyUnit], list[tuple[complex, ...]]]:
        """Returns the units, and their rows."""
        now, units, rows = self._known.clock.frame, [], []
        for unit in self._known.tracker.units.values():
            if least_age <= now - unit.last.frame < most_age and unit.status is not Status.VISIBLE:
                row, version = self._rows.get(unit.id), (unit.note, start.index)
                if row is None or row[0] != version:
                    row = self._rows[unit.id] = version, self._describe(unit, start)
                if row[1]:
                    units.append(unit)
                    rows.append(row[1])
        return units, rows

    def _lately_seen(self) -> Sightings:
        now = self._known.clock.frame
        rows = sorted(
            (age, unit.kind, *unit.last.position)
            for unit in self._known.tracker.units.values()
            if (age := now - unit.last.frame) < _LATELY and not unit.kind.is_building
        )
        ages, kinds, x, y = np.array(rows[:_MOST_SIGHTINGS], np.intp).reshape(-1, 4).T
        return Sightings(x + 1j * y, ages, kinds, _FIGHTS[kinds])

    def _find_homes(self, start: Base, economy: Economy) -> tuple[Places, Floats]:
        """Returns the guesses from HOME on, and cues about the base.

        There is a row for a worker of each base, for a non-worker, and for a stray worker.
        """
        natural = self._known.terrain.natural_of(start) or start
        shares = {start.index: 0.01, natural.index: 0.005}
        for index, share in economy.shares.items():
            shares[index] = shares.get(index, 0) + share
        ranked = sorted(shares, key=shares.__getitem__, reverse=True)
        lines, road = self._lines, self._road(start)
        homes, cues = np.empty((len(lines) + 2, 7), complex), np.zeros((len(lines) + 2, 3))
        us, midway = road.points[road.our_front], road.points[road.midway]
        held = self._known.bases.held
        newest = max(sorted(held, key=lambda base: base.index), key=self._taken_at, default=natural)

        def of_a_worker_at(own: int) -> tuple[complex, ...]:
            others = [index for index in ranked if index != own] or [own]
            rest = others[1:] or others
            centre = sum(shares[at] * lines[at] for at in rest) / sum(shares[at] for at in rest)
            main, third = lines[start.index], lines[rest[0]]
            return lines[own], lines[others[0]], centre, main, us, third, lines[newest.index]

        homes[:] = of_a_worker_at(ranked[0])
        for index, share in economy.shares.items():
            cues[index] = share, economy.room_left[index], index == start.index
            if economy.room_left[index] > _WORKED_OUT:
                homes[index] = of_a_worker_at(index)
        rally, main = road.points[road.rally], _at(start.centre)
        homes[-2] = rally, _at(natural.centre), 0, main, us, midway, _at(newest.centre)
        return homes, cues

    def _taken_at(self, base: Base) -> int:
        bases = self._known.bases
        seen = [depot.first_seen for depot in bases.depots.get(base, {}).values()]
        return 0 if base is bases.start else min(seen, default=bases.first_clue(base))

    def _describe(self, unit: EnemyUnit, start: Base) -> tuple[complex, ...]:
        """Returns what holds until its next sighting. It is empty for what does not move."""
        if is_fixture(unit):
            return ()
        kind, last, home = unit.kind, unit.last, self._known.home.centre
        place = anchor = _at(last.position)
        width, height = self._known.terrain.size
        x, y = unit.destination or last.position
        destination, base = complex(min(x, width * TILE - 1), min(y, height * TILE - 1)), None
        if kind.is_worker or kind in (U.LARVA, U.EGG):
            habit = Habit.WORKER if kind.is_worker else Habit.UNBORN
            base = self._known.bases.site_of(last.position, _AT_A_BASE)
            if Order.HARVEST1 <= last.order <= Order.RETURN_MINERALS:
                habit = Habit.MINER
                if unit.resource in self._trips:
                    base, anchor = self._trips[unit.resource]
                    destination = anchor
                elif base := self._known.bases.site_of((x, y), _AT_A_BASE) or base:
                    bound = unit.destination and dist(last.position, base.centre) < _AT_A_BASE / 2
                    if bound:
                        anchor = (anchor + self._lines[base.index]) / 2
                    destination = self._lines[base.index]
        elif kind in _SPOTTERS:
            habit = Habit.SPOTTER
        elif unit.status is Status.GONE and not last.lifted:
            habit = Habit.FIGHTER
        elif last.lifted or last.burrowed or not kind.can_move or last.order == Order.BURROWING:
            habit = Habit.SETTLED
        else:
            habit = Habit.FIGHTER
        joins = -1
        if habit >= Habit.FIGHTER and not (kind.flies or last.lifted):
            joins = self._road(start).stop_near(place)
        to_us, to_them = dist(last.position, home), dist(last.position, start.centre)
        return (
            *(place, anchor, destination),
            *(last.frame, habit, base.index if base else -1, kind, joins),
            kind.flies,
            min(kind.speed, 7) / 5,
            unit.status is Status.GONE,
            log1p(abs(destination - place) / 200),
            abs(last.velocity_x) + abs(last.velocity_y) > 0.5,
            to_them / (to_us + to_them + 1),
            np.tanh((to_us - abs(destination - _at(home))) / 500),
            kind is U.DRONE,
            kind.race is Race.PROTOSS,
            kind.race is Race.TERRAN,
            min(abs(anchor - place) / _BLUR, 2),
            Order.MOVE_TO_GAS <= last.order <= Order.RETURN_GAS,
        )

    def _road(self, start: Base) -> Road:
        if start not in self._roads:
            self._roads[start] = Road(self._known.terrain, start, self._known.home)
        return self._roads[start]
