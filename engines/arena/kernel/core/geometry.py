"""Distances between units, and directions: 0 is north, 64 east, and 256 a whole turn."""

import numpy as np

from .....game.geometry import approximate_length
from ..compiler import compiled
from .unit import Unit

compiled(approximate_length)

_SINES = np.sin(np.arange(320) * np.pi / 128).round(9)
_ARC_TANGENTS = np.rint(np.arctan(np.arange(257) / 256) * 128 / np.pi).astype(np.int8)


@compiled
def length(dx: int, dy: int) -> int:
    return approximate_length(abs(dx), abs(dy))


@compiled
def clamp(value: int, low: int, high: int) -> int:
    return low if value < low else high if value > high else value


@compiled
def gap(u: Unit, other: Unit) -> int:
    """Between the boxes, which is what ranges are held against."""
    dx = clamp(max(other.left - u.right, u.left - other.right) - 1, 0, 1 << 20)
    dy = clamp(max(other.top - u.bottom, u.top - other.bottom) - 1, 0, 1 << 20)
    return approximate_length(dx, dy)


@compiled
def gap_to(u: Unit, x: int, y: int) -> int:
    return length(x - clamp(x, u.left, u.right + 1), y - clamp(y, u.top, u.bottom + 1))


@compiled
def apart(u: Unit, other: Unit) -> int:
    """Between the centres."""
    return length(other.x - u.x, other.y - u.y)


@compiled
def touches(u: Unit, left: int, top: int, right: int, bottom: int) -> bool:
    return u.left <= right and u.right >= left and u.top <= bottom and u.bottom >= top


@compiled
def overlap(u: Unit, other: Unit) -> bool:
    return touches(u, other.left, other.top, other.right, other.bottom)


@compiled
def direction(dx: float, dy: float) -> int:
    across, along = abs(dx), abs(dy)
    if across <= along:
        angle = _ARC_TANGENTS[int(256 * across / along)] if along else 0
    else:
        angle = 64 - _ARC_TANGENTS[int(256 * along / across)]
    if dy > 0:
        angle = 128 - angle
    return -angle & 255 if dx < 0 else angle


@compiled
def bearing(u: Unit, x: int, y: int) -> int:
    return direction(x - u.x, y - u.y)


@compiled
def along(angle: int, distance: float) -> tuple[float, float]:
    return _SINES[angle & 255] * distance, -_SINES[(angle & 255) + 64] * distance


@compiled
def turn_between(start: int, end: int) -> int:
    """From -128 to 127."""
    return ((end - start + 128) & 255) - 128


@compiled
def turned(start: int, end: int, rate: int) -> int:
    return (start + clamp(turn_between(start, end), -rate, rate)) & 255
