"""Our scouts' looks round the enemy's main base: the evidence for what it has not built."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..game.terrain import Base
from .bases import Bases
from .ground import Look, SeenGround
from .tracking import Saw, Tracker

SEARCHED = 0.85
"""The share of a main's building ground that must be seen for a building to count as absent."""
_LOOK_PERIOD = 48
_ONE_VISIT = 480
"""Frames for which further looks share the note of the first."""


class Visit(NamedTuple):
    frame: int
    searched_since: int
    """The frame since which `SEARCHED` of the building ground had then been seen, or -1."""
    geysers_since: int
    """Likewise, every geyser."""
    note: int


class Visits:
    def __init__(self, bases: Bases, tracker: Tracker, ground: SeenGround) -> None:
        self.to: dict[Base, list[Visit]] = {start: [] for start in bases.candidates}
        """For each start location, the looks into it in order."""
        self.version = 0
        self._bases, self._tracker, self._last_seen = bases, tracker, ground.last_seen
        self._noted_at: dict[Base, int] = {}
        self._checked = -1
        self._ground: dict[Base, tuple[NDArray[np.intp], NDArray[np.intp]]] = {}

    def check(self, looks: list[Look]) -> None:
        look, since = looks[-1], self._checked
        if look.frame < since + _LOOK_PERIOD:
            return
        self._checked = look.frame
        for start, visits in self.to.items():
            yard, geysers = self._ground_of(start)
            seen, gas = self._last_seen.take(yard), self._last_seen.take(geysers).tolist()
            geysers_since = min(map(max, gas), default=-1)
            if geysers_since <= since and not np.count_nonzero(seen > since):
                continue
            if look.frame < self._noted_at.get(start, -_ONE_VISIT) + _ONE_VISIT:
                note = visits[-1].note
            else:
                subject, self._noted_at[start] = f"the main base at {start.centre}", look.frame
                claim = Saw(subject, " was looked round", self._tracker.late(look.frame))
                note = self._tracker.witnessed(look.witness_of(start.centre), subject, claim)
            rank = int(len(seen) * (1 - SEARCHED))
            searched = int(np.partition(seen, rank)[rank]) if len(seen) else -1
            visits.append(Visit(look.frame, searched, geysers_since, note))
            self.version += 1

    def _ground_of(self, start: Base) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """Returns a sample of its building ground, and each geyser's tiles, as flat indices."""
        if start not in self._ground:
            height = self._last_seen.shape[1]
            box = (np.arange(4)[:, None] * height + np.arange(2)).ravel()
            corners = np.array([g.tile[0] * height + g.tile[1] for g in start.geysers], np.intp)
            self._ground[start] = self._bases.yard(start)[::3], corners[:, None] + box
        return self._ground[start]
