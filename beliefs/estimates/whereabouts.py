"""Where hidden units are now: a few guesses each, weighed, and the point nearest to them all.

Places are complex numbers, x + iy, so that each step is one array operation.
"""

from enum import IntEnum
from math import dist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...game import stats
from ...game.geometry import TILE, Point, towards
from ...game.items import SHELLS
from ...game.terrain import Base
from ...game.types import Order, UnitType
from ..enemy_unit import EnemyUnit, Status
from ..knowledge import Knowledge
from .economy import Economy
from .fitted import Fitted

U = UnitType
Places = NDArray[np.complex128]
Floats = NDArray[np.float64]

NEAR = 5 * TILE
BLUR = 150.0
"""How far off a right guess tends to be."""
_BUILDING_HALF_LIFE = 100_000
_PACE = 0.8
"""Progress along a straight line, as a share of top speed."""
_SPOTTERS = (U.OVERLORD, U.OBSERVER)


class Habit(IntEnum):
    MINER = 0
    WORKER = 1
    SPOTTER = 2
    FIGHTER = 3
    DUG_IN = 4


GUESSES = ("where it was", "on its course", "back home", "at its other bases", "with the army")
CUES = ("always", "age", "its place was seen since", "growth")


class Guesses(NamedTuple):
    units: list[EnemyUnit]
    habits: NDArray[np.intp]
    places: Places
    """[unit][guess]"""
    cues: Floats
    """[unit][guess][cue]"""


def _at(point: Point) -> complex:
    return complex(*point)


def _line(base: Base) -> complex:
    """The middle of its miners' trips."""
    return 0.55 * _at(base.mineral_centre) + 0.45 * _at(base.centre)


class Whereabouts:
    def __init__(self, known: Knowledge) -> None:
        self._known = known
        self._rows: dict[int, tuple[int, tuple[complex, ...]]] = {}
        self._rallies: dict[Base, complex] = {}
        self._lines = np.array([_line(base) for base in known.terrain.bases])

    def update(self, start: Base, economy: Economy, fitted: Fitted) -> None:
        guesses = self.guess(start, economy)
        if not guesses.units:
            return
        weights = weigh(guesses, np.array(fitted.whereabouts))
        best = middle(guesses.places, weights)
        odds = staying_cues(guesses, weights, best) @ fitted.staying
        rows = best.real.astype(int), best.imag.astype(int), 1 / (1 + np.exp(-odds))
        known = self._known
        for unit, x, y, confidence in zip(guesses.units, *(r.tolist() for r in rows), strict=True):
            unit.position, unit.confidence = (x, y), confidence
            if ride := known.tracker.units.get(unit.carrier):
                unit.position = ride.position
                unit.confidence = ride.confidence * (dist(ride.position, unit.last.position) < NEAR)

    def fade_fixtures(self) -> None:
        """Buildings and mines can only be cancelled, burn down or lift off."""
        for unit in self._known.tracker.units.values():
            if unit.status in (Status.REMEMBERED, Status.BURROWED) and _is_fixture(unit):
                unit.confidence = 0.5 ** (unit.age / _BUILDING_HALF_LIFE)

    def guess(self, start: Base, economy: Economy) -> Guesses:
        known, now = self._known, self._known.clock.frame
        units, rows, fighters = [], [], []
        for unit in known.tracker.units.values():
            if unit.kind.supply and not unit.kind.is_worker and now - unit.last.frame < 720:
                fighters.append((_at(unit.last.position), unit.last.frame))
            if unit.status is not Status.VISIBLE and not _is_fixture(unit):
                row = self._rows.get(unit.id)
                if row is None or row[0] != unit.news:
                    row = self._rows[unit.id] = unit.news, self._describe(unit)
                units.append(unit)
                rows.append(row[1])
        if not units:
            return Guesses([], np.empty(0, np.intp), np.empty(0, complex), np.empty(0))
        table = np.array(rows)
        last, destination = table[:, 0], table[:, 1]
        seen_at, speed, habits, base = table[:, 2].real, table[:, 2].imag, *_whole(table[:, 3])
        works = habits <= Habit.WORKER

        shares = np.zeros(len(self._lines))
        shares[list(economy.shares)] = list(economy.shares.values())
        shares[start.index] += 0.01
        biggest = int(shares.argmax())
        own = np.where((base >= 0) & (shares[base] > 0.02), base, biggest)
        natural = known.terrain.natural_of(start) or start
        shares[natural.index] += 0.01
        elsewhere = (shares @ self._lines - shares[own] * self._lines[own]) + 1e-3 * self._lines[
            own
        ]
        elsewhere /= shares.sum() - shares[own] + 1e-3
        rally = self._rally(start)
        army = rally
        if fighters:
            places, frames = np.array(fighters).T
            army = middle(places[None], np.exp((frames.real - now) / 120)[None])[0]

        goals = np.empty((len(units), len(GUESSES)), complex)
        goals[:, 0], goals[:, 1], goals[:, 4] = last, destination, army
        goals[:, 2] = np.where(works, self._lines[own], rally)
        goals[:, 3] = np.where(works, elsewhere, (_at(start.centre) + _at(natural.centre)) / 2)
        age = (now - seen_at)[:, None]
        way = goals - last[:, None]
        trip = abs(way) / speed[:, None] + 1e-3
        places = last[:, None] + way * np.minimum(age / trip, 1)

        looked = known.ground.last_seen[
            (places.real // TILE).astype(int), (places.imag // TILE).astype(int)
        ]
        frames, bases = np.array(economy.bases_by).T
        cues = np.ones((*places.shape, len(CUES)))
        cues[..., 1] = np.log((age + 24) / 500)
        cues[..., 2] = looked > seen_at[:, None] + np.minimum(trip, age - 60).clip(100)
        cues[..., 3] = np.log((bases[-1] + 0.1) / (np.interp(seen_at, frames, bases) + 0.1))[
            :, None
        ]
        return Guesses(units, habits, places, cues)

    def _describe(self, unit: EnemyUnit) -> tuple[complex, ...]:
        kind, last = unit.kind, unit.last
        base = self._known.bases.site_of(last.position, 12 * TILE)
        destination = _at(unit.destination or last.position)
        speed = stats.speed(kind, self._known.levels) if kind.can_move else 0
        if kind is U.LARVA or kind in SHELLS:
            habit, speed = Habit.WORKER if kind in (U.LARVA, U.EGG) else Habit.DUG_IN, 1
        elif kind.is_worker:
            mining = Order.HARVEST1 <= last.order <= Order.RETURN_MINERALS
            habit = Habit.MINER if mining else Habit.WORKER
            if mining and unit.destination:
                base = self._known.bases.site_of(unit.destination, 12 * TILE) or base
        elif kind in _SPOTTERS or last.lifted:
            habit = Habit.SPOTTER
        elif kind is U.SIEGED_TANK or last.burrowed or last.order == Order.BURROWING:
            habit, speed = Habit.DUG_IN, 3
        else:
            habit = Habit.FIGHTER
        width, height = self._known.terrain.size
        if not (destination.real < width * TILE and destination.imag < height * TILE):
            destination = _at(last.position)
        speed = (speed or 1) * (1 if kind.flies else _PACE)
        return (
            _at(last.position),
            destination,
            complex(last.frame, speed),
            complex(habit, base.index if base else -1),
        )

    def _rally(self, start: Base) -> complex:
        """Just outside its natural, on the way to us."""
        if start not in self._rallies:
            terrain = self._known.terrain
            front = (terrain.natural_of(start) or start).centre
            way = terrain.path(front, self._known.home.centre) or [front, self._known.home.centre]
            onward = next((point for point in way if dist(point, front) > 6 * TILE), way[-1])
            self._rallies[start] = _at(towards(front, onward, min(6 * TILE, dist(front, onward))))
        return self._rallies[start]


def _is_fixture(unit: EnemyUnit) -> bool:
    return unit.kind is U.SPIDER_MINE or (unit.kind.is_building and not unit.last.lifted)


def _whole(pairs: Places) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    return pairs.real.astype(np.intp), pairs.imag.astype(np.intp)


def weigh(guesses: Guesses, log_odds: Floats) -> Floats:
    weights = np.exp((guesses.cues * log_odds[guesses.habits]).sum(axis=2))
    return weights / weights.sum(axis=1, keepdims=True)


def middle(places: Places, weights: Floats) -> Places:
    """Each row's geometric median, which has the least expected distance to the truth."""
    best = (places * weights).sum(axis=1) / weights.sum(axis=1)
    for _ in range(5):
        pull = weights / np.hypot(abs(places - best[:, None]), BLUR)
        best = (places * pull).sum(axis=1) / pull.sum(axis=1)
    return best


def staying_cues(guesses: Guesses, weights: Floats, best: Places) -> Floats:
    last = guesses.places[:, 0]
    near = (weights / (1 + (abs(guesses.places - last[:, None]) / NEAR) ** 4)).sum(axis=1)
    cues = np.empty((len(last), len(Habit) + 4))
    cues[:, : len(Habit)] = np.eye(len(Habit))[guesses.habits]
    cues[:, -4] = np.log((near + 0.02) / (1.02 - near))
    cues[:, -3] = np.minimum(abs(best - last) / NEAR, 3)
    cues[:, -2:] = guesses.cues[:, 0, 1:3]
    return cues
