"""Maps for terrain tests, analysed once."""

from functools import cache

import numpy as np

from broodmind.engines.arena.maps import GameMap, Neutral, load_map
from broodmind.game.geometry import centre_of
from broodmind.game.terrain import Terrain
from broodmind.game.types import UnitType


@cache
def analysed(name):
    """Shared between tests, so never reopened."""
    return fresh(name)


def fresh(name):
    return Terrain(load_map(name).first_frame())


def neutral(kind, tile, resources=0):
    return Neutral(kind, *centre_of(kind, tile), resources)


def custom_map(walkable_tiles, neutrals=(), starts=()):
    tiles = np.asarray(walkable_tiles, bool)
    cells, height = tiles.repeat(4, 0).repeat(4, 1), np.zeros(tiles.shape, np.int32)
    return GameMap("test", cells, tiles, height, starts, tuple(neutrals))


def custom(walkable_tiles, neutrals=(), starts=()):
    return Terrain(custom_map(walkable_tiles, neutrals, starts).first_frame())


def map_with_a_backyard(gas_there=True):
    """From the west: a yard, a cramped main, and a field with a nearer base and the other start."""
    tiles = np.ones((128, 32), bool)
    tiles[34:58, 17:] = False
    tiles[34:37] = tiles[55:58] = False
    tiles[34:37, 10:16] = tiles[55:58, 10:12] = True
    neutrals = []
    for x in (5, 42, 72, 116):
        neutrals += [neutral(UnitType.MINERAL_FIELD, (x - 5, 4 + row), 1500) for row in range(6)]
        if gas_there or x > 5:
            neutrals.append(neutral(UnitType.VESPENE_GEYSER, (x, 0), 5000))
    return custom_map(tiles, neutrals, ((42, 5), (116, 5)))
