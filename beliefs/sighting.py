"""A unit as it looked at one moment."""

from typing import Any, NamedTuple

from ..game.geometry import Point
from ..game.layout import UNIT_DATA, reader_of
from ..game.types import UNIT_TYPES, UnitType

_ROW = reader_of(
    UNIT_DATA,
    "type", "positionX", "positionY", "velocityX", "velocityY", "hitPoints", "shields", "order",
    "orderTarget", "isBurrowed", "isCloaked", "isCompleted", "isDetected", "isInvincible",
    "isLifted", "isUnderDarkSwarm",
)  # fmt: skip
_new = tuple.__new__  # Skips the named tuple's own constructor, which is three times slower.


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


def sighting_of(id: int, rows: Any, row: int, frame: int) -> Sighting:
    """Reads one row of `UnitData`, from an array that holds each as its 32-bit words."""
    (
        kind, x, y, velocity_x, velocity_y, hp, shields, order, target,
        burrowed, cloaked, completed, detected, invincible, lifted, under_swarm,
    ) = _ROW.unpack_from(rows, row * _ROW.size)  # fmt: skip
    fields = (
        id, UNIT_TYPES[kind], (x, y), frame, hp, shields, velocity_x, velocity_y, order, target,
        completed, detected, burrowed, cloaked, lifted, invincible, under_swarm,
    )  # fmt: skip
    return _new(Sighting, fields)
