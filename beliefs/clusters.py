"""The enemy's forces as one store has them, gathered into clusters."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from math import dist
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from ..game import stats
from ..game.geometry import TILE, Box, Point, towards
from ..game.items import value
from ..game.roles import DUG_IN, FIGHTS, base_type, can_fight, reach_of
from ..game.terrain import Terrain
from ..game.types import Order
from ..game.types import UnitType as U
from .store import BeliefStore, EnemyUnit, Status

FRESH_FOR = 6
TOGETHER = 10 * TILE
HALF_LIFE = 1080  # Guessed.
FAINT = 0.15
"""A gone unit that we are less sure of than this is left out of fights."""


class Reader(Protocol):
    """An agent that may read a store."""

    @property
    def store(self) -> BeliefStore: ...

    @property
    def now(self) -> int: ...


def presence(unit: EnemyUnit) -> float:
    """How sure we are that it is about where we estimate, if not exactly where we saw it."""
    fading = 0.5 ** (unit.age / HALF_LIFE)
    return fading if unit.status is Status.GONE else max(unit.confidence, fading)


def fighters_of(store: BeliefStore, fear: float) -> dict[U, float]:
    """Returns the enemy's army by type: at 0 the store's best guess, and at 1 a high one."""
    return {kind: count for kind, count in store.army(fear).items() if FIGHTS[kind]}


def steps_of_the_way(terrain: Terrain, start: Point, goal: Point) -> list[Point]:
    """Returns places at most six tiles apart along the walk."""
    way = terrain.path(start, goal) or [start, goal]
    legs = [(a, b, int(dist(a, b))) for a, b in pairwise(way)]
    return [*(towards(a, b, at) for a, b, far in legs for at in range(0, far, 6 * TILE)), goal]


def link_up(points: list[Point], within: int) -> list[list[int]]:
    """The indexes of each group of points that chain together, at about that distance."""
    cells: dict[tuple[int, int], list[int]] = {}
    size = within * 2 // 3
    for index, (x, y) in enumerate(points):
        cells.setdefault((x // size, y // size), []).append(index)
    groups: list[list[int]] = []
    while cells:
        cell, group = cells.popitem()
        frontier = [cell]
        while frontier and cells:
            x, y = frontier.pop()
            for near in [(x + i, y + j) for i in (-1, 0, 1) for j in (-1, 0, 1)]:
                if near in cells:
                    group += cells.pop(near)
                    frontier.append(near)
        groups.append(group)
    return groups


@dataclass(eq=False)
class Cluster:
    units: list[EnemyUnit]
    places: list[Point]
    levels: stats.Levels

    @cached_property
    def value(self) -> float:
        return sum(value(unit.kind) * presence(unit) for unit in self.units)

    @cached_property
    def points(self) -> NDArray[np.float32]:
        return np.array(self.places, np.float32)

    @cached_property
    def reaches(self) -> NDArray[np.float32]:
        reach = {kind: reach_of(kind, self.levels) for kind in {unit.kind for unit in self.units}}
        return np.array([reach[unit.kind] for unit in self.units], np.float32)

    @cached_property
    def box(self) -> Box:
        xs, ys = zip(*self.places, strict=True)
        return Box(min(xs), min(ys), max(xs), max(ys))

    @cached_property
    def core(self) -> Point:
        """The middle one of those with the longest reach."""
        longest = self.points[self.reaches >= self.reaches.max() - 2 * TILE]
        x, y = longest[np.abs(longest - longest.mean(axis=0)).sum(axis=1).argmin()].tolist()
        return int(x), int(y)

    @cached_property
    def is_mobile(self) -> bool:
        """Whether it can come after us."""
        in_place = (unit for unit in self.units if unit.status is not Status.GONE)
        rooted = (u for u in in_place if u.kind.is_building or u.kind in DUG_IN)
        return sum(value(unit.kind) for unit in rooted) < 0.7 * self.value

    @cached_property
    def shells(self) -> bool:
        return any(unit.kind is U.SIEGED_TANK for unit in self.units)

    @cached_property
    def flies(self) -> bool:
        """Whether much of what shoots up could follow a flyer."""
        guns = [unit.kind for unit in self.units if unit.kind.air_weapon]
        return 3 * sum(value(kind) for kind in guns if kind.flies) > sum(map(value, guns))

    @cached_property
    def least_speed(self) -> float:
        kinds = {unit.kind for unit in self.units if not unit.kind.is_worker}
        return min((stats.speed(k, self.levels) * (k not in DUG_IN) for k in kinds), default=9)

    @cached_property
    def hits_ground(self) -> bool:
        harmless = (
            u.kind.is_worker or (u.kind.air_weapon and not u.kind.ground_weapon) for u in self.units
        )
        return not all(harmless)

    def concerns(self, ours: set[U]) -> bool:
        """Whether there would be any shooting if it met those."""
        kinds = {unit.kind for unit in self.units}
        return any(can_fight(a, b) for a in ours for b in kinds)

    def beyond_reach(self, places: NDArray[np.float32]) -> NDArray[np.float32]:
        """For each place, the pixels by which it is outside the nearest weapon's range."""
        dx, dy = places[:, :1] - self.points[:, 0], places[:, 1:] - self.points[:, 1]
        return np.minimum.reduce(np.sqrt(dx * dx + dy * dy) - self.reaches, 1)

    def nearest_to(self, place: Point) -> Point:
        return min(self.places, key=lambda each: dist(each, place))


class EnemyClusters:
    """Shared by all who read the same store, and drawn again every few frames."""

    def __init__(self, store: BeliefStore, now: int) -> None:
        self.store, self.drawn_at = store, now

    @staticmethod
    def of(reader: Reader) -> EnemyClusters:
        """Returns those of the reader's store, at most a few frames old."""
        store = reader.store
        clusters = vars(store).get("_clusters")
        if clusters is None or reader.now - clusters.drawn_at >= FRESH_FOR:
            clusters = vars(store)["_clusters"] = EnemyClusters(store, reader.now)
        return clusters

    @cached_property
    def visible(self) -> list[EnemyUnit]:
        return list(self.store.visible.values())

    @cached_property
    def forces(self) -> list[EnemyUnit]:
        """A gone unit counts where it is estimated to be, and a worker only when it fights."""
        return [
            unit
            for unit in self.store.units.values()
            if (FIGHTS[unit.kind] and unit.completed and presence(unit) > FAINT)
            or (unit.kind.is_worker and _is_brawling(unit))
        ]

    @cached_property
    def clusters(self) -> list[Cluster]:
        return self._cluster(self.forces)

    @cached_property
    def visible_clusters(self) -> list[Cluster]:
        """Static defence is remembered even here."""
        kept = [u for u in self.forces if u.status is Status.VISIBLE or u.kind.is_building]
        return self._cluster(kept)

    def could_join(self, cluster: Cluster, fear: float) -> dict[U, float]:
        """Returns the fighters believed in, less the cluster and those seen too far off."""
        counts, place = fighters_of(self.store, fear), cluster.box.centre
        members = set(cluster.units)
        for unit in self.forces:
            if (kind := base_type(unit.kind)) not in counts:
                continue
            if unit in members:
                counts[kind] -= presence(unit)
            elif unit.status is Status.VISIBLE or (
                dist(unit.last.position, place) > 2 * TOGETHER + unit.age * unit.kind.speed
            ):
                counts[kind] -= 1
        return {kind: count for kind, count in counts.items() if count > 0}

    def menaces(self, places: list[Point], margin: int = 4 * TILE, least: float = 70) -> bool:
        """Whether a worker at any of those places would come under fire."""
        spots = np.array(places, np.float32)
        return any(
            cluster.beyond_reach(spots).min() < margin
            for cluster in self.clusters
            if cluster.value >= least and cluster.hits_ground
        )

    def is_shelled(self, place: Point, margin: int) -> bool:
        """Whether it is within that many pixels of a sieged tank's range."""
        reach = reach_of(U.SIEGED_TANK, self.store.levels) + margin
        return any(u.kind is U.SIEGED_TANK and dist(u.position, place) < reach for u in self.forces)

    def is_covered(self, place: Point, margin: int) -> bool:
        """Returns whether it is within that many pixels of the range of what is fixed or dug in."""
        fixed = (u for u in self.forces if u.kind.is_building or u.kind in DUG_IN)
        levels = self.store.levels
        return any(dist(u.position, place) < reach_of(u.kind, levels) + margin for u in fixed)

    def bars_the_way(self, terrain: Terrain, start: Point, goal: Point, least: float = 70) -> bool:
        """Enemies worth less than `least` are worth the risk."""
        return self.menaces(steps_of_the_way(terrain, start, goal), 2 * TILE, least)

    def strongest_static_defence(self) -> dict[U, float]:
        """The static defence of the best defended place."""
        forts = self._cluster([unit for unit in self.forces if unit.kind.is_building])
        best = max(forts, key=lambda cluster: cluster.value, default=None)
        return dict(Counter(unit.kind for unit in best.units)) if best else {}

    def _cluster(self, units: list[EnemyUnit]) -> list[Cluster]:
        places = [unit.position for unit in units]
        return [
            Cluster([units[at] for at in group], [places[at] for at in group], self.store.levels)
            for group in link_up(places, TOGETHER)
        ]


def _is_brawling(worker: EnemyUnit) -> bool:
    return worker.status is Status.VISIBLE and worker.last.order == Order.ATTACK_UNIT
