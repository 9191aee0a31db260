"""The ground in view, our detection of it, and how exposed our units are on it."""

import numpy as np
from numpy.typing import NDArray

from ..game.clock import SECOND
from ..game.geometry import TILE
from ..game.layout import UNIT_DATA, offset_of
from ..game.types import per_type
from .reports import CERTAINLY_SEEN, DETECTS, EXPOSURE, ID, POSSIBLY_SEEN, TYPE, Ground, X, Y
from .senses import Rows, Senses, column

_COLUMNS = np.array([column(name) for name in ("type", "positionX", "positionY")])
_DETECTION = per_type(lambda kind: kind.is_detector * (224 if kind.is_building else kind.sight))
_SIGHT = per_type(lambda kind: kind.sight, np.float32)
_FLIES = per_type(lambda kind: kind.flies, bool)
_IS_DEPOT = per_type(lambda kind: kind.is_depot, bool)
_IS_BUILDING = per_type(lambda kind: kind.is_building, bool)
_UNFINISHED_SIGHT = 4 * TILE
_SURE_MARGIN = TILE
"""Sight goes by whole tiles, so its last tile is not to be counted on."""
_POSSIBLE_MARGIN = 4 * TILE
"""Sight upgrades, the size of a building, and vision that lingers."""
_EXPOSURE_EVERY = 2
"""Seconds between looks at who of ours is in the enemy's sight."""


def _flag(rows: Rows, name: str) -> NDArray[np.bool_]:
    return rows.view(np.bool_)[:, offset_of(name, UNIT_DATA)]


class Surveyor:
    def __init__(self, senses: Senses) -> None:
        self._senses = senses
        self._visible = senses.frame.tiles("isVisible")
        self._levels = senses.frame.tiles("getGroundHeight") // 2

    def survey(self, split: bool) -> list[tuple[int, Ground]]:
        """(witness, what it sees). Unless split, our oldest unit speaks for all."""
        senses = self._senses
        rows = senses.own_rows
        if not len(rows):
            return []
        watchers = np.zeros((len(rows), EXPOSURE + 1), np.int32)
        watchers[:, ID] = senses.own_ids
        watchers[:, TYPE : Y + 1] = rows.take(_COLUMNS, axis=1)
        able = _flag(rows, "isCompleted") & _flag(rows, "isPowered") & ~_flag(rows, "isBlind")
        watchers[:, DETECTS] = _DETECTION[watchers[:, TYPE]] * able
        if senses.enemies and senses.now // SECOND % _EXPOSURE_EVERY == 0:
            watchers[:, EXPOSURE] = self._exposure(watchers)
        detectors = watchers[watchers[:, DETECTS] > 0]
        tiles = self._visible.ravel().nonzero()[0]
        occupants = frozenset((*senses.enemies, *senses.neutrals))
        theirs = senses.enemy_rows.take(_COLUMNS, axis=1)
        landed = _IS_DEPOT[theirs[:, 0]] & ~_flag(senses.enemy_rows, "isLifted")
        depots = tuple((x, y) for _, x, y in theirs[landed].tolist())
        for array in (tiles, watchers, detectors):
            array.flags.writeable = False
        if not split:
            return [(int(watchers[0, ID]), Ground(tiles, watchers, occupants, depots, detectors))]
        nearest = self._nearest(tiles, watchers)
        order = nearest.argsort(kind="stable")
        tiles = tiles[order]
        tiles.flags.writeable = False
        ends = np.bincount(nearest, minlength=len(rows)).cumsum().tolist()
        shares = zip(senses.own_ids.tolist(), [0, *ends], ends, strict=False)
        return [
            (id, Ground(tiles[start:end], watchers[at : at + 1], occupants, depots, detectors))
            for at, (id, start, end) in enumerate(shares)
        ]

    def _nearest(self, tiles: NDArray[np.intp], watchers: NDArray[np.int32]) -> NDArray[np.intp]:
        """Each tile's nearest watcher, worked out for blocks of two by two."""
        height = self._visible.shape[1]
        x, y = np.divmod(tiles, height)
        blocks, block_of_tile = np.unique((x >> 1) * height + (y >> 1), return_inverse=True)
        x, y = (each[:, None].astype(np.float32) * 2 + 1 for each in np.divmod(blocks, height))
        own_x, own_y = (watchers[:, X : Y + 1].T / TILE).astype(np.float32)
        return ((x - own_x) ** 2 + (y - own_y) ** 2).argmin(axis=1)[block_of_tile]

    def _exposure(self, watchers: NDArray[np.int32]) -> NDArray[np.int32]:
        senses = self._senses
        own, theirs = senses.own_rows, senses.enemy_rows
        kinds, x, y = theirs.take(_COLUMNS, axis=1).T
        squared = senses.awareness.squared_distances
        sight = np.where(_flag(theirs, "isCompleted"), _SIGHT[kinds], _UNFINISHED_SIGHT)
        possibly = (squared <= (sight + _POSSIBLE_MARGIN) ** 2).any(axis=1)
        sight[_flag(theirs, "isBlind")] = 2 * TILE
        eye_level = self._levels[x // TILE, y // TILE] + 3 * _FLIES[kinds]
        own_level = self._levels[watchers[:, X] // TILE, watchers[:, Y] // TILE]
        plainly = (squared <= (sight - _SURE_MARGIN) ** 2) & (own_level[:, None] <= eye_level)
        hidden = _flag(own, "isBurrowed") | _flag(own, "isCloaked")
        hidden |= ~_flag(own, "isCompleted") & ~_IS_BUILDING[watchers[:, TYPE]]
        hidden |= own[:, column("transport")] >= 0
        return np.where(plainly.any(axis=1) & ~hidden, CERTAINLY_SEEN, possibly * POSSIBLY_SEEN)
