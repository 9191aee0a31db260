"""What a trace keeps of the map, of units and of the truth, as the columns of its blocks."""

import numpy as np
from numpy.typing import NDArray

from ..game.layout import UNIT_DATA, offset_of
from ..game.terrain import Terrain
from ..game.truth import Truth
from .packing import Columns
from .schema import BUILDABLE, HEIGHT, WALKABLE

_WORDS = np.array(
    [
        offset_of(field, UNIT_DATA) // 4
        for field in ("type", "positionX", "positionY", "hitPoints", "shields")
    ]
)
_COMPLETED = offset_of("isCompleted", UNIT_DATA)


def units(frame: int, ids: NDArray[np.intp], rows: NDArray[np.int32]) -> Columns:
    """From rows of `UnitData`, each given as its 32-bit words."""
    columns = np.empty((7, len(ids)), np.int32)
    columns[0], columns[1], columns[2:] = frame, ids, rows.take(_WORDS, axis=1).T
    columns[5] += columns[6]
    columns[6] = rows.view(np.uint8)[:, _COMPLETED]
    return columns


def true_units(truth: Truth) -> Columns:
    rows = truth.enemy_units
    fields = [rows[field] for field in ("frame", "id", "type", "x", "y", "hp", "completed")]
    columns = np.array(fields, np.int32)
    columns[5] += rows["shields"]
    return columns


def true_economy(truth: Truth) -> Columns:
    row = truth.enemy_player
    mined = row["gathered_minerals"] + row["gathered_gas"]
    return np.array(
        [row["frame"], row["minerals"], row["gas"], mined, row["supply_used"]], np.int32
    )


def ground(terrain: Terrain) -> Columns:
    width, height = terrain.size
    walkable = terrain.walkable.reshape(width, 4, height, 4).sum(axis=(1, 3)) >= 8
    tiles = walkable * WALKABLE + terrain.buildable * BUILDABLE + terrain.height // 2 * HEIGHT
    return tiles.reshape(1, -1).astype(np.int32)


def landmarks(terrain: Terrain) -> list[tuple[str, int, int]]:
    found = [("chokepoint", way.centre) for way in terrain.chokepoints]
    found += [("blocker", blocker.position) for blocker in terrain.blockers]
    for base in terrain.bases:
        found.append(("start" if base.is_start else "base", base.centre))
        found += [("minerals", patch.position) for patch in base.minerals]
        found += [("geyser", geyser.position) for geyser in base.geysers]
    return [(kind, int(x), int(y)) for kind, (x, y) in found]


class TileLayers:
    """Sets of tiles, kept as the tiles that join or leave each."""

    def __init__(self) -> None:
        self.shown: dict[int, NDArray[np.bool_]] = {}

    def changes(self, frame: int, layer: int, mask: NDArray[np.bool_] | None) -> Columns:
        """None ends the layer."""
        if mask is None:
            changed = self.shown.pop(layer)
        else:
            changed = mask != self.shown[layer] if layer in self.shown else mask
            self.shown[layer] = mask
        tiles = changed.ravel().nonzero()[0]
        columns = np.empty((3, len(tiles)), np.int32)
        columns[0], columns[1], columns[2] = frame, layer, tiles
        return columns
