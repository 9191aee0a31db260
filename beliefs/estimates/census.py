"""Counts of the workers and resources at an enemy base, whenever its mineral line is in view."""

from math import dist
from typing import NamedTuple

from ...game.geometry import TILE
from ...game.terrain import Base
from ..knowledge import Knowledge

_TRIP = 240
"""Frames in which every miner passes by, and a scout can round the mineral line."""
_COVERED = 0.75
_AT_THE_BASE = 11 * TILE


class Census(NamedTuple):
    frame: int
    workers: tuple[int, ...]
    minerals: float
    """Mined there so far."""


class Censuses:
    def __init__(self, known: Knowledge) -> None:
        self.of: dict[Base, list[Census]] = {}
        self._known = known

    def take(self, now: int) -> None:
        known = self._known
        for base in known.bases.held:
            seen = known.ground.last_seen.item
            patches = [patch for patch in base.minerals if seen(patch.tile) > max(now - _TRIP, 0)]
            if not patches or len(patches) < _COVERED * len(base.minerals):
                continue
            workers = tuple(
                unit.id
                for unit in known.tracker.units.values()
                if unit.kind.is_worker
                and unit.last.frame > now - _TRIP
                and dist(unit.last.position, base.centre) < _AT_THE_BASE
            )
            used = sum(patch.amount - known.neutrals.by_id[patch.id].amount for patch in patches)
            census = Census(now, workers, used * len(base.minerals) / len(patches))
            earlier = self.of.setdefault(base, [])
            if not earlier or earlier[-1].frame // (2 * _TRIP) != now // (2 * _TRIP):
                earlier.append(census)
            elif len(workers) >= len(earlier[-1].workers):
                earlier[-1] = census
