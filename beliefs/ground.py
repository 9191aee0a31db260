"""When each tile was last seen, and which watched places are seen to be empty."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from ..game.geometry import TILE, Point, top_left_of
from ..game.types import UnitType
from .reports import DETECTS, ID, Ground, X, Y
from .tracking import Source

_MOST_TILES = 12
"""In a placement box. Of a larger one, such as a neutral temple's, the middle is watched."""


class Look(NamedTuple):
    """A ground report as it arrived."""

    frame: int
    ground: Ground
    source: Source
    source_of: Callable[[int], Source | None] | None = None

    def witness_of(self, place: Point) -> Source:
        """Returns the nearest of the units that the report speaks for, with its own route."""
        watchers = self.ground.watchers
        if len(watchers) == 1 or not self.source_of:
            return self.source
        dx, dy = watchers[:, X] - place[0], watchers[:, Y] - place[1]
        nearest = watchers[(dx * dx + dy * dy).argmin()]
        return self.source_of(int(nearest[ID])) or self.source

    def detects(self, place: Point) -> bool:
        x, y = place
        return any(
            (row[X] - x) ** 2 + (row[Y] - y) ** 2 <= row[DETECTS] ** 2
            for row in self.ground.detectors.tolist()
        )


class SeenGround:
    def __init__(self, width: int, height: int) -> None:
        self.last_seen = np.full((width, height), -1, np.int32)
        self.fresh: list[Look] = []
        """The looks that have arrived since `clear`."""
        self.source_of: Callable[[int], Source | None] | None = None
        """Gives one of our units' name and route, for a report that speaks for several."""
        self._flat = self.last_seen.reshape(-1)
        self._look_at = np.full(width * height, -1, np.int32)
        """For each tile, the place in `fresh` of the look that holds it."""
        self._newest = -1

    def add(self, look: Look) -> None:
        tiles = look.ground.tiles
        if look.frame < self._newest:
            tiles = tiles[self._flat[tiles] <= look.frame]
        self._newest = max(self._newest, look.frame)
        self._flat[tiles] = look.frame
        self._look_at[tiles] = len(self.fresh)
        self.fresh.append(look._replace(source_of=self.source_of))

    def clear(self) -> None:
        for look in self.fresh:
            self._look_at[look.ground.tiles] = -1
        self.fresh = []

    def box(self, kind: UnitType, place: Point) -> list[int]:
        """The tiles of its placement box, repeated to a fixed length."""
        width, height = self.last_seen.shape
        if kind.tile_width == kind.tile_height == 1:
            tile = min(place[0] // TILE, width - 1) * height + min(place[1] // TILE, height - 1)
            return [tile] * _MOST_TILES
        left, top = top_left_of(kind, place)
        across, down = min(max(kind.tile_width, 1), 4), min(max(kind.tile_height, 1), 3)
        left += max(kind.tile_width - across, 0) // 2
        top += max(kind.tile_height - down, 0) // 2
        left, top = min(max(left, 0), width - across), min(max(top, 0), height - down)
        tiles = [x * height + y for x in range(left, left + across) for y in range(top, top + down)]
        return (tiles * (_MOST_TILES // len(tiles) + 1))[:_MOST_TILES]

    def looks_at(self, boxes: np.ndarray) -> Iterator[tuple[int, Look]]:
        """(row, look) for each box that a fresh look touches. The map's size plays no part."""
        found = np.maximum.reduce(self._look_at.take(boxes), 1)
        rows = (found >= 0).nonzero()[0]
        for row, at in zip(rows.tolist(), found[rows].tolist(), strict=True):
            yield row, self.fresh[at]


class Watchlist:
    """Places to be checked against each look, by key."""

    def __init__(self, ground: SeenGround) -> None:
        self._ground = ground
        self._keys: list[int] = []
        self._rows: dict[int, int] = {}
        self._boxes = np.zeros((64, _MOST_TILES), np.intp)

    def watch(self, key: int, kind: UnitType, place: Point) -> None:
        row = self._rows.setdefault(key, len(self._keys))
        if row == len(self._keys):
            self._keys.append(key)
            if row == len(self._boxes):
                self._boxes = np.concatenate([self._boxes, self._boxes])
        self._boxes[row] = self._ground.box(kind, place)

    def drop(self, key: int) -> None:
        row = self._rows.pop(key, None)
        if row is not None:
            last = self._keys.pop()
            if last != key:
                self._keys[row], self._rows[last] = last, row
                self._boxes[row] = self._boxes[len(self._keys)]

    def in_view(self) -> list[tuple[int, Look]]:
        if not self._keys:
            return []
        found = self._ground.looks_at(self._boxes[: len(self._keys)])
        return [(self._keys[row], look) for row, look in found]
