"""Where a box fits, to the pixel, in a window of 8-pixel cells.

A position here is the box's top-left corner. Each cell is 64 bits, a byte to a row, and a bit is
set where the box would touch something. So a search steps 8 pixels at a time and still finds a gap
that is one pixel wider than the unit.
"""

import numpy as np

from ..compiler import compiled
from ..core.space import rock_in
from ..core.unit import Unit
from ..core.world import WINDOW, World

BLOCKED = -1
_WEST_EDGE = 0x0101010101010101
_EAST_EDGE = _WEST_EDGE * 128 - (1 << 64)
_BELOW_TOP_BYTE = (1 << 56) - 1
_MIDDLE_FIRST = np.argsort([(at % 8 - 3.6) ** 2 + (at // 8 - 3.7) ** 2 for at in range(64)])


@compiled
def block(left: int, top: int, right: int, bottom: int) -> int:
    """The bits of a rectangle given relative to a cell, which it may overhang or miss."""
    left, top, right, bottom = max(left, 0), max(top, 0), min(right, 7), min(bottom, 7)
    if left > right or top > bottom:
        return 0
    row = (255 >> (7 - right + left)) << left
    return (row * _WEST_EDGE) & (-1 << 8 * top) & ~(-1 << 8 * bottom << 8)


@compiled
def open_window(w: World, x: int, y: int, width: int, height: int) -> None:
    """Start afresh at this cell, for a box of this size. Only terrain blocks so far."""
    window = w.window
    window.x, window.y, window.width, window.height = x, y, width, height
    window.stamp += 2


@compiled
def paint(w: World, other: Unit) -> None:
    window = w.window
    left, right = other.left - window.width + 1 - window.x * 8, other.right - window.x * 8
    top, bottom = other.top - window.height + 1 - window.y * 8, other.bottom - window.y * 8
    for x in range(max(left >> 3, 0), min(right >> 3, WINDOW - 1) + 1):
        for y in range(max(top >> 3, 0), min(bottom >> 3, WINDOW - 1) + 1):
            cell = x * WINDOW + y
            mask = block(left - x * 8, top - y * 8, right - x * 8, bottom - y * 8)
            if window.merged[cell] == window.stamp:
                mask |= window.masks[cell]
            window.merged[cell], window.masks[cell] = window.stamp, mask


@compiled
def _terrain(w: World, x: int, y: int) -> int:
    across, down = w.window.width - 1, w.window.height - 1
    right, bottom = x + (across >> 3), y + (down >> 3)
    if not rock_in(w, x, y, right + 1, bottom + 1):
        return 0
    if rock_in(w, x, y, right, bottom):
        return BLOCKED
    east, south = block(8 - (across & 7), 0, 7, 7), block(0, 8 - (down & 7), 7, 7)
    mask = east & south
    if rock_in(w, x, y, right + 1, bottom):
        mask |= east
    if rock_in(w, x, y, right, bottom + 1):
        mask |= south
    return mask


@compiled
def one_piece(mask: int, seed: int) -> int:
    """Block whatever is cut off from the seed bit: two corners can split a cell."""
    piece, before = seed, 0
    while piece != before:
        before = piece
        piece |= (piece << 1 & ~_WEST_EDGE) | (piece >> 1 & ~_EAST_EDGE)
        piece = (piece | before << 8 | (before >> 8 & _BELOW_TOP_BYTE)) & ~mask | seed
    return ~piece


@compiled
def _merge(w: World, cell: int, keep: int) -> None:
    window = w.window
    painted = window.masks[cell] if window.merged[cell] == window.stamp else 0
    mask = painted
    if mask != BLOCKED:
        mask |= _terrain(w, window.x + (cell >> 6), window.y + (cell & 63))
    if keep or (painted and mask != BLOCKED):
        mask = one_piece(mask, keep if keep else ~mask & (mask + 1))
    window.merged[cell], window.masks[cell] = window.stamp + 1, mask


@compiled
def stand_at(w: World, x: int, y: int) -> int:
    """Make sure that this pixel of the window counts as free, and return its cell."""
    cell = (x >> 3) * WINDOW + (y >> 3)
    _merge(w, cell, 1 << ((y & 7) * 8 + (x & 7)))
    return cell


@compiled
def mask_of(w: World, cell: int) -> int:
    if w.window.merged[cell] <= w.window.stamp:
        _merge(w, cell, 0)
    return w.window.masks[cell]


@compiled
def joins_east(west: int, east: int) -> bool:
    return (~west >> 7) & ~east & _WEST_EDGE != 0


@compiled
def joins_south(north: int, south: int) -> bool:
    return (~north >> 56) & ~south & 255 != 0


@compiled
def free_pixel(cell: int, mask: int) -> tuple[int, int]:
    """The free pixel nearest the cell's middle, relative to the window."""
    at = 0
    while at < 63 and mask >> _MIDDLE_FIRST[at] & 1:
        at += 1
    bit = _MIDDLE_FIRST[at]
    return (cell >> 6) * 8 + (bit & 7), (cell & 63) * 8 + (bit >> 3)
