"""What the enemy knows of us: which of our units it has seen, and when."""

from typing import NamedTuple

import numpy as np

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

    def add(self, looks: list[Look], units: dict[int, EnemyUnit]) -> None:
        for look in looks:
            watchers = look.ground.watchers
            exposed = watchers[watchers[:, EXPOSURE] > 0]
            if len(exposed):
                self._mark_possible(exposed[:, ID], look.frame)
                sure = exposed[exposed[:, EXPOSURE] == CERTAINLY_SEEN]
                sure = sure[self._certainly[sure[:, ID]] < look.frame]
                self._certainly[sure[:, ID]], self._kinds[sure[:, ID]] = look.frame, sure[:, TYPE]
        if looks[0].frame >= self._guessed + 96:
            self._guessed = looks[0].frame
            self._guess(looks, units)

    def _mark_possible(self, ids: np.ndarray, frame: int) -> None:
        self._possibly[ids] = np.maximum(self._possibly[ids], frame)

    def _guess(self, looks: list[Look], units: dict[int, EnemyUnit]) -> None:
        eyes = [
            (*unit.position, unit.kind.sight + _UNCERTAINTY)
            for unit in units.values()
            if unit.status is not Status.VISIBLE
        ]
        if eyes:
            x, y, reach = np.array(eyes, np.float32).T
            ours = np.concatenate([look.ground.watchers for look in looks])
            places = ours[:, X : Y + 1].astype(np.float32)
            squared = (places[:, :1] - x) ** 2 + (places[:, 1:] - y) ** 2
            self._mark_possible(ours[(squared <= reach * reach).any(axis=1), ID], looks[0].frame)
