"""Small questions about the ground, answered fast enough to ask for every unit."""

from __future__ import annotations

from math import dist
from typing import TYPE_CHECKING

from ...game.geometry import TILE, Point

if TYPE_CHECKING:
    from ..kernel.world import World

NEAR = 10 * TILE


class Ways:
    def __init__(self, world: World) -> None:
        self._terrain = terrain = world.terrain
        self._open: list[list[bool]] = terrain.passable.tolist()
        self._width, self._height = terrain.size[0] * TILE, terrain.size[1] * TILE
        self._has_blocked_ways = any(choke.blockers for choke in terrain.chokepoints)

    def is_on_map(self, x: int, y: int) -> bool:
        return 0 <= x < self._width and 0 <= y < self._height

    def is_open(self, x: int, y: int) -> bool:
        return self.is_on_map(x, y) and self._open[x // TILE][y // TILE]

    def on_map(self, point: Point) -> Point:
        return min(max(point[0], 0), self._width - 1), min(max(point[1], 0), self._height - 1)

    def next_waypoint(self, start: Point, goal: Point) -> Point:
        """The engine plans as if neutral blockers were not there, so we lead it past them."""
        if self._has_blocked_ways and dist(start, goal) > NEAR:
            return self._first_beyond(NEAR, start, goal)
        return self.on_map(goal)

    def heading(self, start: Point, goal: Point) -> Point:
        """A point in the direction that the walk to `goal` sets off in."""
        return self._first_beyond(2 * TILE, start, goal)

    def _first_beyond(self, pixels: int, start: Point, goal: Point) -> Point:
        goal = self.on_map(goal)
        for waypoint in self._terrain.path(start, goal) or ():
            if dist(start, waypoint) > pixels:
                return waypoint
        return goal
