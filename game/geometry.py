"""Points, tiles and the engine's way of measuring between units."""

from math import hypot
from typing import NamedTuple

from .types import UnitType

TILE = 32

Point = tuple[int, int]
"""Pixels. A unit's position is its centre."""

Tile = tuple[int, int]
"""Build tiles. A building's tile is its top-left one."""


def tile_of(point: Point) -> Tile:
    return point[0] // TILE, point[1] // TILE


def centre_of(kind: UnitType, tile: Tile) -> Point:
    """Where a building placed on `tile` stands."""
    return tile[0] * TILE + kind.tile_width * 16, tile[1] * TILE + kind.tile_height * 16


def top_left_of(kind: UnitType, centre: Point) -> Tile:
    return (centre[0] - kind.tile_width * 16) // TILE, (centre[1] - kind.tile_height * 16) // TILE


def towards(start: Point, goal: Point, pixels: float) -> Point:
    """The point that far from `start` on the line to `goal`; negative is away from it."""
    dx, dy = goal[0] - start[0], goal[1] - start[1]
    scale = pixels / (hypot(dx, dy) or 1)
    return int(start[0] + dx * scale), int(start[1] + dy * scale)


def approximate_length(dx: int, dy: int) -> int:
    """The length that the engine tests ranges with. Both arguments are at least 0."""
    long, short = (dx, dy) if dx > dy else (dy, dx)
    return long if short * 4 <= long else (long * 236 + short * 99) >> 8


def gap(kind: UnitType, at: Point, other_kind: UnitType, other_at: Point) -> int:
    """The distance between two units' boxes, which is what a weapon's range is held against."""
    dx, dy = other_at[0] - at[0], other_at[1] - at[1]
    dx = dx - kind.right - other_kind.left if dx > 0 else -dx - kind.left - other_kind.right
    dy = dy - kind.down - other_kind.up if dy > 0 else -dy - kind.up - other_kind.down
    return approximate_length(dx - 1 if dx > 0 else 0, dy - 1 if dy > 0 else 0)


class Box(NamedTuple):
    """A rectangle of pixels, edges included."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def around(cls, centre: Point, reach: int) -> "Box":
        x, y = centre
        return cls(x - reach, y - reach, x + reach, y + reach)

    @property
    def centre(self) -> Point:
        return (self.left + self.right) // 2, (self.top + self.bottom) // 2

    def holds(self, point: Point, margin: int = 0) -> bool:
        x, y = point
        return (
            self.left - margin <= x <= self.right + margin
            and self.top - margin <= y <= self.bottom + margin
        )
