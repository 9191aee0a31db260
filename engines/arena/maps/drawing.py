"""Turns a plan into a map. The seed shapes every coast and rock, alike in each copy."""

from collections.abc import Iterator
from random import Random

import numpy as np
from numpy.typing import NDArray

from ....game.geometry import Tile, centre_of
from ....game.types import UnitType
from .game_map import GameMap, Neutral
from .plan import Ground, Obstacle, Passage, Plan, Rock, Site, Spot

CELLS = 4
CLIFF = 1.75
WOBBLE = 0.7
SLIVER = 2
INSIDE = -64
MINERALS, GAS = 1500, 5000

# Tiles from the depot, as close as the game allows. A small base takes the first few.
PATCHES = {
    "west": ((-5, 1), (-6, 0), (-6, 2), (-5, -1), (-5, 4), (-5, -3), (-6, 5), (-6, -2), (-4, 6)),
    "north": ((0, -4), (1, -5), (3, -4), (-2, -5), (-3, -4), (4, -5), (6, -4), (-5, -3), (-6, -2)),
}
GEYSER = {"west": (0, -5), "north": (7, 0)}

Window = tuple[slice, slice]
Mask = NDArray[np.bool_]


class _Canvas:
    def __init__(self, plan: Plan, seed: int) -> None:
        self.flips = plan.symmetry.value
        self.random = Random(seed)
        shape = plan.size[0] * CELLS, plan.size[1] * CELLS
        self.walkable = np.full(shape, plan.floor)
        self.rough = np.zeros(shape, bool)
        self.height = np.zeros(shape, np.int8)
        self.fringes = np.zeros(shape, np.int8)

    def paint(self, grid: NDArray[np.generic], window: Window, mask: Mask, value: int) -> None:
        for flip_x, flip_y in self.flips:
            grid[:: -1 if flip_x else 1, :: -1 if flip_y else 1][window][mask] = value

    def around(self, centre: Spot, reach: Spot) -> tuple[Window, NDArray, NDArray]:
        """The cells near a spot, with their offsets from it in tiles."""
        x, y = (
            np.arange(max(0, int((at - far) * CELLS)), min(size, int((at + far) * CELLS) + 1))
            for at, far, size in zip(centre, reach, self.walkable.shape, strict=True)
        )
        window = slice(x[0], x[-1] + 1), slice(y[0], y[-1] + 1)
        return window, (x[:, None] + 0.5) / CELLS - centre[0], (y + 0.5) / CELLS - centre[1]

    def outside(self, shape: Ground | Rock) -> tuple[Window, NDArray]:
        """How many tiles each nearby cell lies outside a rounded box with a wavy edge."""
        reach_x, reach_y = shape.reach
        margin = CLIFF + SLIVER + 2 * WOBBLE
        window, dx, dy = self.around(shape.centre, (reach_x + margin, reach_y + margin))
        corner = min(reach_x, reach_y, 6)
        x, y = abs(dx) - reach_x + corner, abs(dy) - reach_y + corner
        beyond = np.sqrt(np.maximum(x, 0) ** 2 + np.maximum(y, 0) ** 2) - corner
        return window, beyond + self.wave(dx) + self.wave(dy)

    def wave(self, along: NDArray) -> NDArray:
        """Straight lines between random heights: unlike a sine, the same on every machine."""
        knots = np.arange(along.min(), along.max() + 4, 4)
        return np.interp(along, knots, [self.random.uniform(-WOBBLE, WOBBLE) for _ in knots])

    def add_ground(self, ground: Ground) -> None:
        window, outside = self.outside(ground)
        self.paint(self.walkable, window, outside < CLIFF, False)
        self.paint(self.walkable, window, outside < 0, True)
        self.paint(self.height, window, outside < CLIFF / 2, ground.height)
        self.paint(self.rough, window, outside < 0, not ground.buildable)
        for flip_x, flip_y in self.flips:
            fringes = self.fringes[:: -1 if flip_x else 1, :: -1 if flip_y else 1][window]
            fringes += (outside >= 0) & (outside < CLIFF + SLIVER)
            fringes[outside < 0] = INSIDE

    def join_cliffs(self) -> None:
        """A strip of floor between two cliffs would be a way round the choke."""
        self.walkable[self.fringes > 1] = False

    def add_rock(self, rock: Rock) -> None:
        window, outside = self.outside(rock)
        self.paint(self.walkable, window, outside < 0, False)

    def add_passage(self, passage: Passage) -> None:
        (x, y), (end_x, end_y), width = passage
        run_x, run_y = (end_x - x) / 2, (end_y - y) / 2
        half = (run_x**2 + run_y**2) ** 0.5
        reach = abs(run_x) + width, abs(run_y) + width
        window, dx, dy = self.around((x + run_x, y + run_y), reach)
        along, across = (dx * run_x + dy * run_y) / half, (dx * run_y - dy * run_x) / half
        inside = (abs(along) < half) & (abs(across) < width / 2)
        self.paint(self.rough, window, inside & ~self.walkable[window], True)
        self.paint(self.walkable, window, inside, True)


def _resources(site: Site) -> Iterator[Obstacle]:
    x, y = site.tile
    for dx, dy in PATCHES[site.facing][: site.patches]:
        yield Obstacle(UnitType.MINERAL_FIELD, (x + dx, y + dy), MINERALS)
    if site.gas:
        dx, dy = GEYSER[site.facing]
        yield Obstacle(UnitType.VESPENE_GEYSER, (x + dx, y + dy), GAS)


def _copies(plan: Plan, kind: UnitType, tile: Tile) -> Iterator[Tile]:
    (x, y), (width, height) = tile, plan.size
    for flip_x, flip_y in plan.symmetry.value:
        yield (
            width - x - kind.tile_width if flip_x else x,
            height - y - kind.tile_height if flip_y else y,
        )


def draw(name: str, plan: Plan, seed: int) -> GameMap:
    canvas = _Canvas(plan, seed)
    for ground in plan.grounds:
        canvas.add_ground(ground)
    canvas.join_cliffs()
    for rock in plan.rocks:
        canvas.add_rock(rock)
    for passage in plan.passages:
        canvas.add_passage(passage)
    things = [thing for site in plan.sites for thing in _resources(site)] + list(plan.obstacles)
    by_tile = plan.size[0], CELLS, plan.size[1], CELLS
    return GameMap(
        name,
        canvas.walkable,
        np.asarray((canvas.walkable & ~canvas.rough).reshape(by_tile).all(axis=(1, 3))),
        canvas.height.reshape(by_tile).max(axis=(1, 3)).astype(np.int32),
        tuple(_copies(plan, UnitType.HATCHERY, plan.sites[0].tile)),
        tuple(
            Neutral(kind, *centre_of(kind, copy), resources)
            for kind, tile, resources in things
            for copy in _copies(plan, kind, tile)
        ),
    )
