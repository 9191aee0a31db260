"""A unit as it looked at one moment."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..game.geometry import Point
from ..game.layout import UNIT_DATA
from ..game.types import UNIT_TYPES, UnitType

_FIELDS = (
    "hitPoints", "shields", "velocityX", "velocityY", "order", "orderTarget", "isCompleted",
    "isDetected", "isBurrowed", "isCloaked", "isLifted", "isInvincible", "isUnderDarkSwarm",
)  # fmt: skip


class Sighting(NamedTuple):
    """An undetected unit shows no hit points, shields or order."""

    id: int
    kind: UnitType
    position: Point
    frame: int
    hp: int = 0
    shields: int = 0
    velocity_x: float = 0
    velocity_y: float = 0
    order: int = 0
    order_target: int = -1
    completed: bool = True
    detected: bool = True
    burrowed: bool = False
    cloaked: bool = False
    lifted: bool = False
    invincible: bool = False
    under_swarm: bool = False

    def __str__(self) -> str:
        return f"{self.kind} #{self.id} at {self.position}"


def sightings_of(ids: list[int], rows: NDArray[np.int32], frame: int) -> list[Sighting]:
    """From rows of `UnitData`, each given as its 32-bit words."""
    units = rows.view(UNIT_DATA)[:, 0]
    kinds = [UNIT_TYPES[kind] for kind in units["type"].tolist()]
    places = zip(units["positionX"].tolist(), units["positionY"].tolist(), strict=True)
    rest = [units[field].tolist() for field in _FIELDS]
    new = tuple.__new__  # Skips the named tuple's own constructor, which is three times slower.
    return [new(Sighting, row) for row in zip(ids, kinds, places, [frame] * len(ids), *rest)]  # noqa: B905
