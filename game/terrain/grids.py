"""Operations on [x][y] grids. A cell is 8 pixels, and a flat index is x * height + y."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

CELL = 8
CELLS_PER_TILE = 4

Mask = NDArray[np.bool_]
Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]


def shrink(mask: Mask) -> Mask:
    """Where a 3 by 3 block fits."""
    wide = np.pad(mask, 1)
    wide = wide[:-2] & wide[1:-1] & wide[2:]
    return wide[:, :-2] & wide[:, 1:-1] & wide[:, 2:]


def by_tile(cells: NDArray[Any], combine: np.ufunc) -> NDArray[Any]:
    """Each tile's 16 cells combined. Slices are many times faster than reducing small axes."""
    rows = combine(combine(cells[0::4], cells[1::4]), combine(cells[2::4], cells[3::4]))
    return combine(combine(rows[:, 0::4], rows[:, 1::4]), combine(rows[:, 2::4], rows[:, 3::4]))


def by_cell(tiles: NDArray[Any]) -> NDArray[Any]:
    return tiles.repeat(CELLS_PER_TILE, 1).repeat(CELLS_PER_TILE, 0)


def roots(parent: Ints) -> Ints:
    """Where following `parent` from each index ends."""
    while not np.array_equal(further := parent[parent], parent):
        parent = further
    return parent


def components(count: int, a: Ints, b: Ints) -> Ints:
    """For each of `count` nodes, the lowest node that the links from `a` to `b` join it to."""
    label = np.arange(count)
    while len(a):
        np.minimum.at(label, np.maximum(a, b), np.minimum(a, b))
        label = roots(label)
        a, b = label[a], label[b]
        apart = a != b
        a, b = a[apart], b[apart]
    return label


def side_by_side(mask: Mask) -> tuple[Ints, Ints]:
    """The flat indexes of every two places in the mask that share a side."""
    below = np.zeros_like(mask)
    below[:, :-1] = mask[:, :-1] & mask[:, 1:]
    across, down = np.flatnonzero(mask[:-1] & mask[1:]), np.flatnonzero(below)
    return np.concatenate([across, down]), np.concatenate([across + mask.shape[1], down + 1])


def best_of_each(group: Ints, score: NDArray[Any]) -> Ints:
    """The index of each group's highest score, in the order of the groups."""
    order = np.lexsort((-score, group))
    return order[np.flatnonzero(np.diff(group[order], prepend=-1))]


def squared_clearance(free: Mask, limit: int) -> NDArray[np.int16]:
    """The squared distance to the nearest cell that is not free or is off the map."""
    free = np.pad(free, 1)
    y = np.arange(free.shape[1], dtype=np.int16)
    above = y - np.maximum.accumulate(y * ~free, axis=1)
    below = y - np.maximum.accumulate(y * ~free[:, ::-1], axis=1)
    column = np.minimum(np.minimum(above, below[:, ::-1]), limit) ** 2
    nearest = column.copy()
    for dx in range(1, min(limit, len(free))):
        further = column + np.int16(dx * dx)
        np.minimum(nearest[dx:], further[:-dx], out=nearest[dx:])
        np.minimum(nearest[:-dx], further[dx:], out=nearest[:-dx])
    return nearest[1:-1, 1:-1]


def clear_lines(free: Mask, starts: NDArray[Any], ends: NDArray[Any], samples: int) -> Mask:
    """Whether each line, between two points in pixels, has only free cells under its samples."""
    origin = (starts / CELL).astype(np.float32)
    run = (ends / CELL).astype(np.float32) - origin
    along = np.linspace(0, 1, samples, dtype=np.float32)[:, None]
    x, y = ((origin[:, axis] + along * run[:, axis]).astype(np.int32) for axis in (0, 1))
    return np.asarray(free.ravel().take(x * free.shape[1] + y, mode="clip").all(axis=0))
