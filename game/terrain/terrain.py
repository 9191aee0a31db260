"""One game's map, analysed."""

import math
from collections.abc import Callable
from itertools import pairwise

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from ..frame import Frame
from ..geometry import TILE, Point, centre_of, towards
from .areas import Area, find_areas, room_by_tile, without_boulders
from .barriers import find_barriers
from .bases import DEPOT, Base, find_sites
from .chokepoints import Chokepoint, Walls, add_shut_chokepoints, open_chokepoints
from .grids import CELL, Ints, Mask, by_tile, shrink
from .ground import STEP_PIXELS, Ground
from .neutrals import Blocker, solid_neutrals, standing, without
from .routes import Routes

HOME_TILES = 1800
"""An area up to this size belongs wholly to its bases."""
BASE_REACH = 16 * TILE
"""How far a base's ground reaches in a larger area."""
YARD = 8 * TILE
"""How far it reaches into a neighbouring area of the same height."""


class Terrain:
    """Make it on frame 0. Grids are [x][y]. Ways and distances are for units of a worker's size.

    A point that no such unit can stand on counts as the nearest place where one can.
    """

    def __init__(self, frame: Frame) -> None:
        self.size = frame.map_size
        self.walkable: Mask = frame.tiles("isWalkable") != 0
        self.buildable: Mask = frame.tiles("isBuildable") != 0
        self.height: NDArray[np.int32] = frame.tiles("getGroundHeight").copy()
        solids = solid_neutrals(frame)
        self._solids = {solid.id: solid for solid in solids}
        self._survey()
        self.passable: Mask = self._ground.passable.copy()
        """The tiles with room for a worker. Players' buildings are not counted."""

        sites = list(find_sites(self.walkable, self.buildable, frame.start_tiles, solids))
        self._gathered = {each.id for site in sites for each in site.resources}
        self._divide(solids)
        depots = [centre_of(DEPOT, site.tile) for site in sites]
        homes = [self._area_near(depot) for depot in depots]
        starts = len(frame.start_tiles)
        mainland = {
            at for home in homes[:starts] for at in nx.node_connected_component(self._ways, home)
        }
        self.bases = tuple(
            site.as_base(at, self.areas[home], at < starts, home not in mainland)
            for at, (site, home) in enumerate(zip(sites, homes, strict=True))
        )
        """The start locations come first, in the game's order."""
        self.starts = self.bases[:starts]
        self._naturals = {start: self._find_natural(start) for start in self.starts}
        self._base_of_tile = self._claim_ground().data

    @property
    def blockers(self) -> tuple[Blocker, ...]:
        """The neutral units in the way that still stand, other than the bases' resources."""
        return standing(each for each in self._solids.values() if each.id not in self._gathered)

    def natural_of(self, start: Base) -> Base | None:
        return self._naturals.get(start)

    def base_at(self, point: Point) -> Base | None:
        """The base whose ground this is."""
        index = self._base_of_tile[self._ground.tile_at(point)]
        return self.bases[index] if index >= 0 else None

    def area_at(self, point: Point) -> Area | None:
        """None over cliffs and water."""
        index = self.area_grid.item(self._ground.tile_at(point))
        return self.areas[index] if index >= 0 else None

    def nearest_passable(self, point: Point) -> Point:
        """The point itself if a worker can stand there."""
        x, y, fits = int(point[0]), int(point[1]), self._ground.fits
        on_map = 0 <= x < self.size[0] * TILE and 0 <= y < self.size[1] * TILE
        if on_map and fits.item(x // CELL, y // CELL):
            return x, y
        return self._ground.spot(self._ground.passable_tile_at(point))

    def connected(self, a: Point, b: Point) -> bool:
        """Whether there is a way by ground now."""
        part, tile_at = self._ground.component.item, self._ground.passable_tile_at
        return part(tile_at(a)) == part(tile_at(b))

    def distance(self, a: Point, b: Point) -> float:
        """Pixels by ground, to within a few percent; `math.inf` when there is no way."""
        return self._routes.distance(a, b)

    def path(self, a: Point, b: Point) -> list[Point] | None:
        """From `a` to `b`, both included, by waypoints that a unit can be sent to in turn."""
        return self._routes.path(a, b)

    def field_to(self, base: Base) -> NDArray[np.float32]:
        """Pixels by ground from every tile; infinite from those with no way. Read-only."""
        if base not in self._fields:
            field = self._ground.distances_to(self._ground.passable_tile_at(base.centre))
            field.flags.writeable = False
            self._fields[base] = field.reshape(self.size)
        return self._fields[base]

    def step_towards(self, point: Point, base: Base, pixels: float) -> Point:
        """Where a walk of that length towards the base ends: at `point` if there is no way."""
        ground, field = self._ground, self.field_to(base).ravel().data
        tile = ground.passable_tile_at(point)
        goal = field[tile] - pixels
        if goal == math.inf or pixels <= 0:
            return point
        if goal <= 0:
            return self.nearest_passable(base.centre)
        downhill = self._downhill(base)
        while field[onward := downhill[tile]] > goal:
            tile = onward
        start = point if field[tile] - pixels == goal else ground.spot(tile)
        return self.nearest_passable(towards(start, ground.spot(onward), field[tile] - goal))

    def chokepoints_between(self, a: Point, b: Point, width: int = 0) -> list[Chokepoint] | None:
        """Those on the shortest open way that is at least `width` pixels wide, in order."""
        start, end = self._area_near(a), self._area_near(b)
        if start == end:
            return []
        graph = self._chokepoint_graph(width).copy()
        for node, point, area in ((-1, a, start), (-2, b, end)):
            graph.add_node(node)
            for _, _, way in self._ways.edges(area, data="way"):
                if way.index in graph:
                    graph.add_edge(node, way.index, weight=self.distance(point, way.centre))
        try:
            _, route = nx.bidirectional_dijkstra(graph, -1, -2)
        except nx.NetworkXNoPath:
            return None
        return self._crossed([self.chokepoints[at] for at in route[1:-1]], start, end)

    def blockers_between(self, a: Point, b: Point) -> list[Blocker] | None:
        """The least work that opens a way, nearest `a` first. None if nothing would."""
        if self.connected(a, b):
            return []

        def effort(edge: dict[str, Chokepoint]) -> float:
            return 1 + sum(each.effort for each in edge["way"].blockers)

        weight: Callable[..., float] = lambda _, __, edges: min(map(effort, edges.values()))  # noqa: E731
        try:
            route = nx.dijkstra_path(self._ways, self._area_near(a), self._area_near(b), weight)
        except nx.NetworkXNoPath:
            return None
        blockers: list[Blocker] = []
        for one, other in pairwise(route):
            way = min(self._ways[one][other].values(), key=effort)["way"]
            blockers += way.blockers if way.areas[0].index == one else reversed(way.blockers)
        return list(dict.fromkeys(blockers))

    def reopen(self, unit_id: int) -> None:
        """A neutral unit is mined out or destroyed. Any other id is ignored."""
        solid = self._solids.get(unit_id)
        if solid is None or solid.gone or solid.kind.name == "VESPENE_GEYSER":
            return
        solid.gone = True
        shut = [way for way in self.chokepoints if way.blockers]
        for way in shut:
            way.recount_blockers()
        left = standing(self._solids.values())
        if any(each.position == solid.position and each.kind is solid.kind for each in left):
            return
        if unit_id not in self._gathered or not all(way.blockers for way in shut):
            self._survey()
            self.passable |= self._ground.passable
        else:  # A gap in a mineral line changes no distance enough to pay for new tables.
            fits = shrink(without(self.walkable, left))
            x, y = solid.tile
            self.passable[x : x + 2, y] = by_tile(fits, np.logical_or)[x : x + 2, y]

    def _survey(self) -> None:
        self._ground = Ground(without(self.walkable, self._solids.values()))
        self._routes = Routes(self._ground)
        self._fields: dict[Base, NDArray[np.float32]] = {}
        self._slopes: dict[Base, memoryview] = {}
        self._chokepoint_graphs: dict[int, nx.Graph[int]] = {}

    def _divide(self, solids: list[Blocker]) -> None:
        ground = self._ground
        free = without_boulders(without(self.walkable, self.blockers))
        room = room_by_tile(free, ground)
        self.areas, area_of_tile = find_areas(ground, room)
        self.areas = self.areas or (Area(0, ground.spot(0), 0),)
        ways = open_chokepoints(ground, room, Walls(free), self.areas, area_of_tile)
        barriers = list(find_barriers(self.walkable, ground, area_of_tile, solids))
        if barriers:
            add_shut_chokepoints(ways, barriers, Walls(without_boulders(self.walkable)), self.areas)
        self.chokepoints = tuple(ways)
        self._ways: nx.MultiGraph[int] = nx.MultiGraph()
        self._ways.add_nodes_from(range(len(self.areas)))
        for way in ways:
            self._ways.add_edge(way.areas[0].index, way.areas[1].index, way=way)
        self._area_near_tile = np.maximum(area_of_tile[ground.nearest], 0)
        beside = ~shrink(~ground.passable) | by_tile(
            self.walkable & ~without(self.walkable, solids), np.logical_or
        )
        on_ground = beside & by_tile(self.walkable, np.logical_or)
        self.area_grid: Ints = np.where(on_ground, self._area_near_tile.reshape(self.size), -1)
        """Each tile's index in `areas`, or -1."""

    def _area_near(self, point: Point) -> int:
        return self._area_near_tile.item(self._ground.tile_at(point))

    def _downhill(self, base: Base) -> memoryview:
        if base not in self._slopes:
            neighbours = self._ground.neighbours
            best = (self.field_to(base).take(neighbours) + STEP_PIXELS).argmin(axis=1)
            self._slopes[base] = np.take_along_axis(neighbours, best[:, None], 1).ravel().data
        return self._slopes[base]

    def _chokepoint_graph(self, width: int) -> "nx.Graph[int]":
        if width not in self._chokepoint_graphs:
            graph = self._chokepoint_graphs[width] = nx.Graph()
            for area in self._ways:
                ways = [way for _, _, way in self._ways.edges(area, data="way")]
                ways = [way for way in ways if way.width >= width and not way.blockers]
                for at, way in enumerate(ways):
                    graph.add_node(way.index)
                    for other in ways[:at]:
                        length = self.distance(way.centre, other.centre)
                        graph.add_edge(way.index, other.index, weight=length + 4 * TILE)
        return self._chokepoint_graphs[width]

    def _crossed(self, ways: list[Chokepoint], start: int, end: int) -> list[Chokepoint]:
        return ways

    def _find_natural(self, start: Base) -> Base | None:
        """The nearest base, counting against those without gas and those off the way out."""
        rivals = [each for each in self.starts if each is not start]
        rivals = [each for each in rivals if self.connected(start.centre, each.centre)]

        def cost(base: Base) -> float:
            near = self.distance(start.centre, base.centre)
            detours = [
                near
                + self.distance(base.centre, to.centre)
                - self.distance(start.centre, to.centre)
                for to in rivals
            ]
            lacking = (not base.geysers) + (len(base.minerals) < 5)
            return near + sum(detours) / max(1, len(detours)) / 2 + lacking * 40 * TILE

        others = [base for base in self.bases if not base.is_start]
        others = [base for base in others if self.connected(start.centre, base.centre)]
        return min(others, key=cost, default=None)

    def _claim_ground(self) -> Ints:
        x, y = np.ogrid[: self.size[0], : self.size[1]]
        owner, nearest = np.full(self.size, -1), np.full(self.size, np.inf)
        for base in self.bases:
            away = np.sqrt(
                (x * TILE + 16.0 - base.centre[0]) ** 2 + (y * TILE + 16.0 - base.centre[1]) ** 2
            )
            reach = math.inf if base.area.tiles <= HOME_TILES else BASE_REACH
            own = (self.area_grid == base.area.index) & (away < reach)
            level = (self.area_grid >= 0) & (self.height // 2 == self.height[base.tile] // 2)
            own = (own | (level & (away < YARD))) & (away < nearest)
            owner[own], nearest[own] = base.index, away[own]
        return owner.ravel()
