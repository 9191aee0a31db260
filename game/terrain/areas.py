"""Areas: open ground that narrows on every side. They are the basins of the distance to a wall."""

from dataclasses import dataclass

import numpy as np

from ..geometry import Point
from .grids import (
    Floats,
    Ints,
    Mask,
    best_of_each,
    by_cell,
    by_tile,
    components,
    roots,
    side_by_side,
    squared_clearance,
)
from .ground import Ground

SMALLEST_AREA = 64
LARGEST_BOULDER = 16
"""In tiles. Units stream round an obstacle so small, so it makes no chokepoint."""
WIDEST = 64
"""In cells from the nearest wall. Ground more open than this is all alike."""
NARROWING = 0.78
"""A way is a chokepoint when it is at most this share of the width of both sides."""


@dataclass(frozen=True, slots=True)
class Area:
    index: int
    centre: Point
    """Its most open point."""
    tiles: int

    def __hash__(self) -> int:
        return self.index


def without_boulders(free: Mask) -> Mask:
    """The free cells, with small obstacles that stand alone counted as free."""
    rough = np.pad(~by_tile(free, np.logical_and), 1, constant_values=True)
    a, b = side_by_side(rough)
    rising, falling = np.zeros_like(rough), np.zeros_like(rough)
    falling[:-1, :-1] = rough[:-1, :-1] & rough[1:, 1:]
    rising[:-1, 1:] = rough[:-1, 1:] & rough[1:, :-1]
    up, down, height = np.flatnonzero(rising), np.flatnonzero(falling), rough.shape[1]
    a, b = np.concatenate([a, up, down]), np.concatenate([b, up + height - 1, down + height + 1])
    label = components(rough.size, a, b)
    small = (np.bincount(label)[label] <= LARGEST_BOULDER).reshape(rough.shape)
    return free | by_cell(small[1:-1, 1:-1])


def room_by_tile(free: Mask, ground: Ground) -> Floats:
    """For each tile, the most cells that a worker in it can be from a wall."""
    room = by_tile(squared_clearance(free, WIDEST) * ground.fits, np.maximum)
    return np.sqrt(room.ravel(), dtype=np.float32)


def find_areas(ground: Ground, room: Floats) -> tuple[tuple[Area, ...], Ints]:
    """The areas, and each tile's index among them, or -1."""
    order = np.argsort(room, kind="stable")
    rank = np.empty_like(order)
    rank[order] = np.arange(len(order))
    summit = roots(order[np.maximum(rank[ground.neighbours].max(axis=1), rank)])
    summit = _merge_basins(ground, room, summit)[summit]
    tiles = np.flatnonzero(ground.passable)
    index = np.full(ground.tile_count, -1)
    own = index[tiles] = np.unique(summit[tiles], return_inverse=True)[1]
    spots, sizes = ground.spots[tiles], np.bincount(own)
    middle = np.stack([np.bincount(own, spots[:, axis]) / sizes for axis in (0, 1)], axis=1)
    centres = tiles[best_of_each(own, room[tiles] - np.hypot(*(spots - middle[own]).T) / 1000)]
    rows = enumerate(zip(centres.tolist(), sizes.tolist(), strict=True))
    return tuple(Area(at, ground.spot(centre), size) for at, (centre, size) in rows), index


def _merge_basins(ground: Ground, room: Floats, summit: Ints) -> Ints:
    """Joins basins, widest pass first, unless the pass is narrow and both are large."""
    a, b = ground.links
    border = summit[a] != summit[b]
    a, b = a[border], b[border]
    width, one, other = np.minimum(room[a], room[b]), summit[a], summit[b]
    pair = np.minimum(one, other).astype(np.int64) * ground.tile_count + np.maximum(one, other)
    passes = best_of_each(pair, width)
    passes = passes[np.argsort(-width[passes], kind="stable")]
    parent = list(range(ground.tile_count))
    size, peak = np.bincount(summit, minlength=ground.tile_count).tolist(), room.tolist()

    def root(basin: int) -> int:
        while parent[basin] != basin:
            parent[basin] = parent[parent[basin]]
            basin = parent[basin]
        return basin

    rows = zip(one[passes].tolist(), other[passes].tolist(), width[passes].tolist(), strict=True)
    for first, second, way in rows:
        low, high = sorted((root(first), root(second)), key=peak.__getitem__)
        small = min(size[low], size[high]) < SMALLEST_AREA
        if low != high and (small or way > NARROWING * peak[low]):
            parent[low] = high
            size[high] += size[low]
    return roots(np.array(parent))
