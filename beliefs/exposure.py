"""What the enemy knows of us: which of our units it has seen, and when."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..game.geometry import TILE
from .enemy_unit import EnemyUnit, Status
from .ground import Look
from .reports import CERTAINLY_SEEN, EXPOSURE, ID, TYPE, X, Y

_SLOTS = 10_000
_UNCERTAINTY = 3 * TILE


class Exposure(NamedTuple):
    """The last frames on which the enemy saw a unit of ours, or None for never."""

    certainly: int | None
    possibly: int | None
    """It was near an enemy, visible or remembered. An enemy that we never saw does not count."""
    as_kind: int | None
    """Its type id when it was last certainly seen: the enemy may still take it for that."""

    def __bool__(self) -> bool:
        return self.possibly is not None


class Exposures:
    def __init__(self) -> None:
        self._certainly, self._possibly, self._kinds = np.full((3, _SLOTS), -1, np.int32)
        self._guessed = 0

    def of(self, id: int) -> Exposure:
        values = (int(each[id]) for each in (self._certainly, self._possibly, self._kinds))
        return Exposure(*(value if value >= 0 else None for value in values))

    def certainly_since(self, frame: int) -> set[int]:
        """Returns the ids of our units that it has certainly seen on that frame or later."""
        return set((self._certainly >= max(frame, 0)).nonzero()[0].tolist())

    def add(self, looks: list[Look], units: dict[int, EnemyUnit]) -> None:
        for look in looks:
            ours = look.ground.watchers
            if np.count_nonzero(ours[:, EXPOSURE]):
                self._expose(ours, look.frame)
        if looks[0].frame >= self._guessed + 96:
            self._guessed = looks[0].frame
            ours = np.concatenate([look.ground.watchers for look in looks])
            np.maximum.at(self._possibly, _near_hidden_eyes(ours, units), looks[0].frame)

    def _expose(self, ours: NDArray[np.int32], frame: int) -> None:
        np.maximum.at(self._possibly, ours[:, ID][ours[:, EXPOSURE] > 0], frame)
        sure = ours[ours[:, EXPOSURE] == CERTAINLY_SEEN]
        for id, kind in sure[:, ID : TYPE + 1].tolist():
            if frame > self._certainly.item(id):
                self._certainly[id], self._kinds[id] = frame, kind


def _near_hidden_eyes(ours: NDArray[np.int32], units: dict[int, EnemyUnit]) -> NDArray[np.int32]:
    eyes = [
        (*unit.position, unit.kind.sight + _UNCERTAINTY)
        for unit in units.values()
        if unit.status is not Status.VISIBLE
    ]
    x, y, reach = np.array(eyes, np.float32).reshape(-1, 3).T
    places = ours[:, X : Y + 1].astype(np.float32)
    squared = (places[:, :1] - x) ** 2 + (places[:, 1:] - y) ** 2
    return ours[(squared <= reach * reach).any(axis=1), ID]
