"""Counts of the workers and minerals at a base, whenever its mineral line is in view."""

from math import dist
from typing import NamedTuple

import numpy as np

from ...game.geometry import TILE
from ...game.terrain import Base
from ..enemy_unit import Status
from ..knowledge import Knowledge

_TRIP = 240
"""Frames in which every miner passes by, and a scout can round the mineral line."""
_COVERED = 0.75
_AT_THE_BASE = 11 * TILE
_SPARES_ONE = 10


class Census(NamedTuple):
    frame: int
    workers: int
    minerals: float
    """Mined there so far."""

    @property
    def with_the_absent(self) -> float:
        """The workers, and one for a scout, a builder or one in a refinery, if it can spare it."""
        return self.workers + min(self.workers / _SPARES_ONE, 1) ** 2


class Censuses:
    def __init__(self, known: Knowledge) -> None:
        self._known = known
        self._bases = [base for base in known.terrain.bases if base.minerals]
        tiles = [(at, *patch.tile) for at, b in enumerate(self._bases) for patch in b.minerals]
        self._base_of_patch, *self._tiles = np.array(tiles, np.intp).reshape(-1, 3).T
        self._enough = _COVERED * np.bincount(self._base_of_patch)
        self._taken: dict[Base, dict[int, tuple[int, set[int], float]]] = {}

    def of(self, base: Base) -> tuple[Census, ...]:
        ever = self._known.tracker.ever

        def alive(id: int, frame: int) -> bool:
            unit = ever.get(id)
            return unit is not None and (unit.status is not Status.DEAD or unit.last.frame > frame)

        return tuple(
            Census(frame, sum(alive(id, frame) for id in ids), mined)
            for frame, ids, mined in self._taken.get(base, {}).values()
        )

    def take(self, now: int) -> None:
        known, since = self._known, max(now - _TRIP, 0)
        in_view = known.ground.last_seen[tuple(self._tiles)] > since
        for at in (np.bincount(self._base_of_patch, in_view) >= self._enough).nonzero()[0].tolist():
            base = self._bases[at]
            if base in known.bases.ours:
                continue
            taken, period = self._taken.setdefault(base, {}), now // (2 * _TRIP)
            workers = taken[period][1] if period in taken else set()
            workers.update(
                unit.id
                for unit in known.tracker.units.values()
                if unit.kind.is_worker
                and unit.last.frame > since
                and dist(unit.last.position, base.centre) < _AT_THE_BASE
            )
            seen = [p for p in base.minerals if known.ground.last_seen.item(p.tile) > since]
            used = sum(patch.amount - known.neutrals.by_id[patch.id].amount for patch in seen)
            taken[period] = now, workers, used * len(base.minerals) / len(seen)
