"""The enemy's attacks on our base: those that have come, and a forecast of the next."""

from collections.abc import Iterable
from functools import cache
from math import ceil, dist, exp, hypot
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...game.clock import MINUTE, SECOND, clock
from ...game.geometry import TILE, Point
from ...game.items import item, value
from ...game.roles import base_type, can_hit, is_army
from ...game.terrain import Base, Terrain
from ...game.types import UNIT_TYPES, Race, UnitType
from ..enemy_unit import EnemyUnit
from ..knowledge import Knowledge
from .hypotheses import Posterior, attack_frames
from .library import Library, kinds_of
from .network import Floats, logistic, logit
from .observations import Observations

HORIZONS = np.array([15, 30, 45, 60, 80, 100, 130, 180, 240]) * SECOND
"""The chance that an attack begins within each of these is predicted."""
READY_BY = 0.2
"""The chance that the attack comes before the time forecast: being late costs more than early."""
SIZED_BY = 0.3
"""Likewise for the time at which its army is reckoned, as a later attack is a larger one."""
AT_OUR_BASE = 18 * TILE
CALM = 30 * SECOND
"""An attack is over when this long has passed without it."""
WORTH = [value(k) * (is_army(k) and can_hit(k, UnitType.SCV)) for k in UNIT_TYPES]
"""By type id: what a unit adds to an attack, in minerals and gas."""
_LEAST_ATTACK = 100
_DOUBT, _OVERDUE_WAIT = 0.1, 4 * MINUTE
"""The chance that no hypothesis has the first attack's time, and the mean wait for it then."""
_WAY_OUT, _JUST_ABLE = 6 * SECOND, 25 * SECOND
RAIDING_SPEED = 4.5
"""Pixels a frame. What is faster can get away again, so it is often sent as soon as it is made."""
_EDGES = np.append(0, HORIZONS)
_MIDDLES, _LOG_WIDTHS = (_EDGES[1:] + _EDGES[:-1]) / 2, np.log(np.diff(_EDGES) / CALM)
_NEARNESS = np.array([8, 20, 40]) * SECOND


class Attack(NamedTuple):
    """A forecast. `frame` is the time to be ready by: one attack in five comes sooner."""

    frame: int
    place: Point
    """The base of ours that it will come to."""
    army: dict[UnitType, float]
    """The enemy's whole army as it will be by then."""
    within_a_minute: float
    """The probability that it begins within a minute of the forecast."""
    under_way: bool = False
    """The enemy is at our base now. The forecast is then of the wave after this."""
    note: int = 0

    @property
    def value(self) -> float:
        """The army's price in minerals and gas."""
        return sum(value(kind) * count for kind, count in self.army.items())

    def __str__(self) -> str:
        return (
            f"its next attack is expected at {self.place} from {clock(self.frame)}, "
            f"with an army worth {self.value:.0f}"
        )


def our_front(terrain: Terrain, home: Base) -> tuple[Point, Point]:
    """Returns the centres of our main and our natural."""
    return home.centre, (terrain.natural_of(home) or home).centre


def is_attack(worth: float, frame: int) -> bool:
    """Returns whether fighters of that price at our base are more than scouts."""
    return worth >= _LEAST_ATTACK + max(frame - 4 * MINUTE, 0) / 24


class AttackLog:
    """The frames on which attacks began, from the moments at which one was under way."""

    def __init__(self) -> None:
        self.starts: list[int] = []
        self.latest = -10 * MINUTE

    def add(self, frame: int, worth: float) -> None:
        if is_attack(worth, frame):
            if frame > self.latest + CALM:
                self.starts.append(frame)
            self.latest = frame


class AttackWatch:
    def __init__(self, known: Knowledge) -> None:
        self._known = known
        self.front = our_front(known.terrain, known.home)
        self._moments: list[tuple[int, list[tuple[int, float]]]] = []
        self._log, self._struck = AttackLog(), 0

    def watch(self, now: int) -> None:
        main, natural = self.front
        here = [
            (unit.id, WORTH[unit.kind])
            for unit in self._known.tracker.visible.values()
            if WORTH[unit.kind]
            and min(dist(unit.position, main), dist(unit.position, natural)) < AT_OUR_BASE
        ]
        if here:
            self._moments.append((now, here))
            self._log.add(now, sum(worth for _, worth in here))

    @property
    def log(self) -> AttackLog:
        """Without the units whose sightings have been struck out."""
        void = self._known.tracker.void
        if len(void) != self._struck:
            self._log, self._struck = AttackLog(), len(void)
            for frame, units in self._moments:
                self._log.add(frame, sum(worth for id, worth in units if id not in void))
        return self._log

    def approach(self) -> "Approach":
        known, log, now = self._known, self.log, self._known.clock.frame
        near, heading, leading = np.zeros(len(_NEARNESS)), 0.0, []
        for unit in known.tracker.units.values():
            if (worth := WORTH[unit.kind]) and (age := now - unit.last.frame) < MINUTE:
                away = min(dist(unit.last.position, place) for place in self.front)
                due = max(away - AT_OUR_BASE, 0) * (1 if unit.kind.flies else 1.2)
                due /= base_type(unit.kind).speed
                near += worth * exp(-age / (20 * SECOND)) * (due < _NEARNESS)
                if self._heads_for_us(unit) and age < due + 10 * SECOND:
                    heading += worth
                    leading.append((max(due - age, 0), -worth, unit.last.position, unit))
        leading.sort(key=lambda row: row[:3])
        due, total = MINUTE, 0.0
        for frames, worth, _, _ in leading:
            if is_attack(total := total - worth, now):
                due = min(frames, MINUTE)
                break
        return Approach(
            log.starts[0] if log.starts else -1,
            len(log.starts),
            now - log.latest,
            near.round(3),
            heading,
            due,
            [(unit.destination or unit.last.position, unit.evidence) for *_, unit in leading[:3]],
        )

    def _heads_for_us(self, unit: EnemyUnit) -> bool:
        last = unit.last
        if unit.destination:
            return any(dist(unit.destination, place) < 2 * AT_OUR_BASE for place in self.front)
        (x, y), (to_x, to_y) = last.position, self.front[1]
        closing = (to_x - x) * last.velocity_x + (to_y - y) * last.velocity_y
        return closing > hypot(to_x - x, to_y - y)


class Approach(NamedTuple):
    """What has been seen of attacks, and of fighters on their way."""

    first_attack: int
    """Its frame, or -1."""
    attacks: int
    calm_for: int
    near: Floats
    """The price of the fighters lately seen within each of `_NEARNESS` of our base."""
    heading: float
    """The price of those that were coming towards us."""
    due: float
    """Frames until enough of them for an attack are here, or a minute."""
    leaders: list[tuple[Point, int]]
    """Where the foremost are or were going, each with the note of its sighting."""


@cache
def _first_waves(race: Race) -> tuple[NDArray[np.intp], NDArray[np.intp], Floats, Floats]:
    """Returns each fighter's kind, the rank that makes an attack, its build time and its speed."""
    rows = [
        (at, ceil(_LEAST_ATTACK / WORTH[kind]) - 1, item(kind).frames, kind.speed)
        for at, kind in enumerate(kinds_of(race).all)
        if WORTH[kind]
    ]
    kinds, ranks, frames, speeds = np.array(rows).T
    return kinds.astype(np.intp), ranks.astype(np.intp), frames, speeds


def _soonest_attacks(library: Library, seen: Observations) -> tuple[Floats, NDArray[np.bool_]]:
    """Returns when each hypothesis's first fighters could reach us, and whether they are fast."""
    kinds, ranks, frames, speeds = _first_waves(seen.race)
    arrivals = library.starts[:, kinds, ranks] + frames + (seen.walk - AT_OUR_BASE) / speeds
    soonest = np.minimum(arrivals.min(axis=1), attack_frames(library, seen))
    return soonest, speeds[arrivals.argmin(axis=1)] > RAIDING_SPEED


def attack_cues(posterior: Posterior, seen: Observations, approach: Approach) -> Floats:
    """Returns [interval][cue] to an attack in each interval, if none has begun before it.

    The intervals end at `HORIZONS`.
    """
    is_first, library = approach.first_attack < 0, posterior.library
    waits = attack_frames(library, seen) - seen.now
    blur = 0.06 * (seen.now + waits.clip(0))[:, None] + 3 * SECOND
    pending = posterior.weights @ logistic(((waits[:, None] - _EDGES) / blur).clip(-20, 20))
    # An attack that is overdue in every hypothesis is no less likely for that.
    coming_then = pending[:-1] - pending[1:] + _DOUBT * np.diff(_EDGES) / _OVERDUE_WAIT
    usual = logit(coming_then / (pending[:-1] + _DOUBT), 0.005) - _LOG_WIDTHS
    soonest, fast = _soonest_attacks(library, seen)
    able_for = seen.now + _MIDDLES - soonest[:, None]
    able = posterior.weights @ logistic((able_for / _WAY_OUT).clip(-20, 20))
    newly_able = np.exp(-((able_for / _JUST_ABLE - 0.5) ** 2))
    needed = _LEAST_ATTACK + max(seen.now - 4 * MINUTE, 0) / 24
    near = np.log1p(np.array([*approach.near, approach.heading]) / needed)
    coming = approach.due < MINUTE
    columns = [
        _LOG_WIDTHS,
        usual * is_first,
        np.log(able + 0.01),
        posterior.weights * fast @ newly_able * is_first,
        *near[:, None] * np.exp(-_EDGES[:-1] / MINUTE),
        coming * np.exp(-abs(_MIDDLES - approach.due) / (20 * SECOND)),
        (approach.calm_for + _MIDDLES < CALM * 1.2),
        np.exp(-(approach.calm_for + _MIDDLES) / (2 * MINUTE)),
        np.full(len(HORIZONS), is_first),
    ]
    return np.column_stack(columns)


def chances_of_attack(log_odds: Floats) -> Floats:
    """Returns the chance of an attack by each of `HORIZONS`, from the log odds in each interval."""
    return 1 - np.cumprod(1 - logistic(log_odds[:, 0]))


def frames_to_attack(chances: Floats, share: float) -> float:
    """Returns the wait by which the chance is `share`. Past the last horizon, at its rate."""
    if chances[-1] < share:
        return float(HORIZONS[-1] * min(share / max(chances[-1], 1e-3), 2))
    return float(np.interp(share, [0, *chances], _EDGES))


def target_of(
    approach: Approach, ours: Iterable[Base], front: tuple[Point, Point], by_air: bool
) -> Point:
    """Returns the base of ours that the foremost attackers are nearest to, or else our front."""
    centres = sorted(base.centre for base in ours)
    if approach.leaders:
        return min(centres, key=lambda centre: dist(centre, approach.leaders[0][0]))
    return front[1] if front[1] in centres and not by_air else front[0]
