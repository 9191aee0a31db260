"""Where a worker can walk, as a graph of tiles whose links are found cell by cell."""

import math

import numpy as np
from numpy.typing import NDArray

from ..geometry import TILE, Point
from .grids import CELL, Ints, Mask, by_cell, by_tile, components, shrink

SMALLEST_GROUND = 24
"""In tiles. Anything smaller is a ledge in a cliff or a gap behind minerals."""

STEPS = ((1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1))
STEP_PIXELS = np.array([TILE * math.hypot(*step) for step in STEPS], np.float32)

# A tile's cells, nearest to its centre last.
_CELLS = sorted(np.ndindex(4, 4), key=lambda cell: -math.dist(cell, (1.6, 1.6)))


class Ground:
    """Tiles are flat indexes. A worker, at 23 pixels, needs 3 by 3 free cells."""

    def __init__(self, free: Mask) -> None:
        fits = shrink(free)
        tiles = by_tile(fits, np.logical_or)
        self.width, self.height = tiles.shape
        self.tile_count = tiles.size
        east, south = _open_sides(fits)
        a, b = _links(east, south)
        self.component = components(tiles.size, a, b)
        large = np.bincount(self.component)[self.component] >= SMALLEST_GROUND
        self.passable: Mask = large.reshape(tiles.shape)
        self.fits: Mask = fits & by_cell(self.passable)
        self.links = a[large[a]], b[large[a]]
        """Every two tiles with an open side between them."""
        self.neighbours = _neighbours(east & self.passable, south & self.passable)
        """For each tile and step, the tile reached: itself if the way is shut."""
        self.spots = _spots(self.fits)
        """For each tile, the point nearest its centre where a worker can stand."""
        self.nearest = _nearest(self.passable)
        """For each tile, the nearest passable one."""
        self._nearest, self._spots, self._fits = self.nearest.data, self.spots.data, self.fits.data

    def tile_at(self, point: Point) -> int:
        """The point's tile, or the nearest one if it is off the map."""
        x, y = int(point[0]) >> 5, int(point[1]) >> 5
        if not (0 <= x < self.width and 0 <= y < self.height):
            x, y = min(max(x, 0), self.width - 1), min(max(y, 0), self.height - 1)
        return x * self.height + y

    def passable_tile_at(self, point: Point) -> int:
        return self._nearest[self.tile_at(point)]

    def spot(self, tile: int) -> Point:
        return self._spots[tile, 0], self._spots[tile, 1]

    def foothold(self, point: Point) -> Point:
        x, y = int(point[0]), int(point[1])
        on_map = 0 <= x < self.width * TILE and 0 <= y < self.height * TILE
        if on_map and self._fits[x // CELL, y // CELL]:
            return x, y
        return self.spot(self.passable_tile_at(point))

    def is_clear(self, a: Point, b: Point) -> bool:
        """Whether a worker can walk straight between two footholds, roughly."""
        (x, y), fits = a, self._fits
        dx, dy, steps = b[0] - x, b[1] - y, int(math.dist(a, b)) // 20 + 1
        for step in range(1, steps):
            if not fits[(x + dx * step // steps) >> 3, (y + dy * step // steps) >> 3]:
                return False
        return True

    def distances_to(self, tile: int) -> NDArray[np.float32]:
        """Pixels from every tile, by a wave that advances all of its front at once."""
        distance = np.full(self.tile_count, np.inf, np.float32)
        slot = np.empty(self.tile_count, np.intp)
        distance[tile] = 0
        front = np.array([tile])
        while len(front):
            reached = self.neighbours.take(front, axis=0).ravel()
            offer = (distance.take(front)[:, None] + STEP_PIXELS).ravel()
            # The margin keeps rounding from sending a second wave after the first.
            better = (offer + 1 < distance.take(reached)).nonzero()[0]
            reached = reached.take(better)
            np.minimum.at(distance, reached, offer.take(better))
            slot[reached] = better
            front = reached[slot.take(reached) == better]
        return distance


def _open_sides(fits: Mask) -> tuple[Mask, Mask]:
    """Whether a worker can cross each tile's east side, and its south side."""
    east, south = np.zeros_like(fits), np.zeros_like(fits)
    east[3:-1:4] = fits[3:-1:4] & fits[4::4]
    south[:, 3:-1:4] = fits[:, 3:-1:4] & fits[:, 4::4]
    return by_tile(east, np.logical_or), by_tile(south, np.logical_or)


def _links(east: Mask, south: Mask) -> tuple[Ints, Ints]:
    across, down = np.flatnonzero(east), np.flatnonzero(south)
    return np.concatenate([across, down]), np.concatenate([across + east.shape[1], down + 1])


def _neighbours(east: Mask, south: Mask) -> Ints:
    height, tile = east.shape[1], np.arange(east.size)
    is_open = [
        east.ravel(),
        south.ravel(),
        np.roll(east.ravel(), height),
        np.roll(south, 1).ravel(),
    ]
    offsets = [dx * height + dy for dx, dy in STEPS]
    for one in range(4):
        other = (one + 1) % 4
        is_open.append(
            is_open[one]
            & is_open[other]
            & np.roll(is_open[other], -offsets[one])
            & np.roll(is_open[one], -offsets[other])
        )
    return tile[:, None] + np.stack(is_open, axis=1) * np.array(offsets)


def _spots(fits: Mask) -> Ints:
    x, y = np.indices(fits[::4, ::4].shape) * TILE
    cell = np.full(x.shape, 2 * 4 + 2, np.int8)
    for dx, dy in _CELLS:
        np.copyto(cell, dx * 4 + dy, where=fits[dx::4, dy::4])
    return np.stack([x + cell // 4 * CELL + 4, y + cell % 4 * CELL + 4], axis=2).reshape(-1, 2)


def _nearest(passable: Mask) -> Ints:
    """Each ring of tiles takes the closest of what the ring before it had found."""
    width, height = passable.shape
    nearest = np.arange(passable.size)
    known = passable.ravel().copy()
    front = np.flatnonzero(passable & ~shrink(passable))
    dx, dy = np.array(STEPS).T
    while len(front):
        x, y = front[:, None] // height + dx, front[:, None] % height + dy
        new = (x >= 0) & (x < width) & (y >= 0) & (y < height)
        new &= ~known.take(x * height + y, mode="clip")
        x, y, source = x[new], y[new], nearest[front[new.nonzero()[0]]]
        order = np.argsort((x - source // height) ** 2 + (y - source % height) ** 2, kind="stable")
        front, first = np.unique((x * height + y)[order], return_index=True)
        nearest[front], known[front] = source[order[first]], True
    return nearest
