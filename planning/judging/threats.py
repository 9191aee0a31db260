from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from ...game.clock import MINUTE
from ...game.types import UnitType
from ..builder import Purchase
from .matchups import COLUMN, FIGHTERS, VALUES, Army, Table, counts

USUAL_DISTANCE = 4800
"""Pixels on foot between two mains."""
_SLOWEST = 4.0


def walking_time(kind: UnitType, distance: float) -> int:
    """Slow units are carried, upgraded or made on the way."""
    return int(distance / max(kind.speed, _SLOWEST))


def is_army(kind: UnitType) -> bool:
    return kind in COLUMN and not kind.is_worker and not kind.is_building


@dataclass(frozen=True)
class Threat:
    """One way that the enemy's army may grow."""

    name: str
    waypoints: tuple[tuple[int, Army], ...]
    """The army that could be at our door by each frame. It changes evenly in between."""
    chance: float = 1.0
    growth: float = 0.0
    """The value added each frame after the last waypoint, in the same mix."""

    def armies(self, frames: Sequence[int]) -> Table:
        """A row of counts for each frame."""
        known = np.array([counts(army) for _, army in self.waypoints])
        at = [frame for frame, _ in self.waypoints]
        place = np.interp(frames, at, np.arange(len(at)))
        before = place.astype(int)
        share = (place - before)[:, None]
        rows = known[before] * (1 - share) + known[np.minimum(before + 1, len(at) - 1)] * share
        rows[np.array(frames) < at[0]] = 0
        added = self.growth * np.maximum(np.array(frames) - at[-1], 0)
        return rows * (1 + added / max(known[-1] @ VALUES, 1))[:, None]

    def scaled(self, times: float) -> "Threat":
        waypoints = ((at, {k: n * times for k, n in army.items()}) for at, army in self.waypoints)
        return Threat(self.name, tuple(waypoints), self.chance, self.growth * times)

    def army_at(self, frame: int) -> dict[UnitType, int]:
        row = self.armies([frame])[0]
        return {kind: round(n) for kind, n in zip(FIGHTERS, row, strict=True) if round(n)}

    @classmethod
    def from_arrivals(
        cls, name: str, arrivals: Iterable[tuple[int, UnitType, int]], chance: float = 1.0
    ) -> "Threat":
        """From (frame, type, change in number). It goes on growing as in its last two minutes."""
        changes = sorted(each for each in arrivals if is_army(each[1]))
        if not changes:
            return cls(name, ((0, {}),), chance)
        armies = accumulate(
            changes, lambda a, c: a | {c[1]: max(a.get(c[1], 0) + c[2], 0)}, initial={}
        )
        next(armies)
        waypoints = dict(zip((frame for frame, _, _ in changes), armies, strict=True))
        last = changes[-1][0]
        recent = sum(n * VALUES[COLUMN[kind]] for at, kind, n in changes if at > last - 2 * MINUTE)
        span = min(max(last - changes[0][0], MINUTE), 2 * MINUTE)
        return cls(name, tuple(waypoints.items()), chance, max(float(recent), 0) / span)

    @classmethod
    def from_build(
        cls,
        name: str,
        build: Iterable[Purchase],
        distance: float = USUAL_DISTANCE,
        chance: float = 1.0,
    ) -> "Threat":
        """From an enemy's build, each unit of which walks `distance` pixels to reach us."""
        arrivals = []
        for bought, start, _ in build:
            if (unit := bought.unit) and is_army(unit):
                arrives = start + bought.frames + walking_time(unit, distance)
                arrivals.append((arrives, unit, 2 if unit.twins else 1))
                if is_army(bought.maker):
                    arrivals.append((arrives, bought.maker, -1))
        return cls.from_arrivals(name, arrivals, chance)
