"""Maps for terrain tests, analysed once."""

from functools import cache

import numpy as np

from broodmind.engines.arena.maps import GameMap, Neutral, load_map
from broodmind.game.geometry import centre_of
from broodmind.game.terrain import Terrain


@cache
def analysed(name):
    """Shared between tests, so never reopened."""
    return fresh(name)


def fresh(name):
    return Terrain(load_map(name).first_frame())


def neutral(kind, tile, resources=0):
    return Neutral(kind, *centre_of(kind, tile), resources)


def custom(walkable_tiles, neutrals=(), starts=()):
    tiles = np.asarray(walkable_tiles, bool)
    cells, height = tiles.repeat(4, 0).repeat(4, 1), np.zeros(tiles.shape, np.int32)
    return Terrain(GameMap("test", cells, tiles, height, starts, tuple(neutrals)).first_frame())
