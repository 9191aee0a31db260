"""One game's map, analysed."""

import math

import numpy as np
from numpy.typing import NDArray

from ..frame import Frame
from ..geometry import Point, centre_of, towards
from ..slices import Sliced, at_once
from ..types import UnitType
from .areas import Area, find_areas, room_by_tile, without_boulders
from .barriers import find_barriers
from .bases import DEPOT, Base, find_sites, playable_starts
from .chokepoints import Chokepoint, Walls, add_shut_chokepoints, open_chokepoints
from .grids import Ints, Mask, by_tile, shrink
from .ground import STEP_PIXELS, Ground
from .neutrals import Blocker, mark_resources, solid_neutrals, standing, without
from .routes import find_routes
from .territory import natural, owners
from .ways import Ways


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
        mark_resources(solids, frame.start_tiles)
        self._solids = {solid.id: solid for solid in solids}
        self._surveying: Sliced[None] | None = None
        at_once(self._survey())
        self.passable: Mask = self._ground.passable.copy()
        """The tiles with room for a worker. Players' buildings are not counted."""

        start_tiles = playable_starts(frame, self.buildable, solids)
        sites = list(find_sites(self.walkable, self.buildable, start_tiles, solids))
        self._gathered = {each.id for site in sites for each in site.resources}
        self._divide(solids)
        depots = [centre_of(DEPOT, site.tile) for site in sites]
        homes = [self._area_near(depot) for depot in depots]
        starts = len(start_tiles)
        mainland = self._ways.reachable_from(homes[:starts])
        self.bases = tuple(
            site.as_base(at, self.areas[home], at < starts, home not in mainland)
            for at, (site, home) in enumerate(zip(sites, homes, strict=True))
        )
        """The start locations come first, in the game's order."""
        self.starts = self.bases[:starts]
        self._naturals = {
            start: natural(start, self.bases, self.distance, self.chokepoints_between)
            for start in self.starts
        }
        self._base_of_tile = owners(self.bases, self.area_grid, self.height).ravel().data

    @property
    def blockers(self) -> tuple[Blocker, ...]:
        """The neutral units in the way that still stand, other than the bases' resources."""
        return standing(each for each in self._solids.values() if each.id not in self._gathered)

    def natural_of(self, start: Base) -> Base | None:
        return self._naturals.get(start)

    def base_at(self, point: Point) -> Base | None:
        """Returns the base whose ground this is."""
        index = self._base_of_tile[self._ground.tile_at(point)]
        return self.bases[index] if index >= 0 else None

    def area_at(self, point: Point) -> Area | None:
        """Returns the area, or None over cliffs and water."""
        index = self.area_grid.item(self._ground.tile_at(point))
        return self.areas[index] if index >= 0 else None

    def nearest_passable(self, point: Point) -> Point:
        """Returns the nearest point where a worker can stand, which may be the point itself."""
        return self._ground.foothold(point)

    def connected(self, a: Point, b: Point) -> bool:
        """Returns whether there is a way by ground now."""
        part, tile_at = self._ground.component.item, self._ground.passable_tile_at
        return part(tile_at(a)) == part(tile_at(b))

    def distance(self, a: Point, b: Point) -> float:
        """Returns the pixels by ground, to within a few percent, or `math.inf` with no way."""
        return self._routes.distance(a, b)

    def path(self, a: Point, b: Point) -> list[Point] | None:
        """Returns waypoints from `a` to `b`, both included, to send a unit to in turn."""
        return self._routes.path(a, b)

    def field_to(self, base: Base) -> NDArray[np.float32]:
        """Returns the pixels by ground from every tile, infinite with no way. Read-only."""
        if base not in self._fields:
            field = self._ground.distances_to(self._ground.passable_tile_at(base.centre))
            field.flags.writeable = False
            self._fields[base] = field.reshape(self.size)
        return self._fields[base]

    def step_towards(self, point: Point, base: Base, pixels: float) -> Point:
        """Returns where a walk of that length towards the base ends, or `point` with no way."""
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
        """Returns those on the shortest open way at least `width` pixels wide, in order."""
        return self._ways.crossed(a, self._area_near(a), b, self._area_near(b), width)

    def blockers_between(self, a: Point, b: Point) -> list[Blocker] | None:
        """Returns the least work that opens a way, nearest `a` first. None if nothing would."""
        if self.connected(a, b):
            return []
        return self._ways.to_clear(self._area_near(a), self._area_near(b))

    def reopen(self, unit_id: int, wait: bool = True) -> None:
        """Takes away a neutral unit that is mined out or destroyed. Any other id is ignored.

        If that opens a way and `wait` is false, distances change only after calls of `catch_up`.
        """
        solid = self._solids.get(unit_id)
        if solid is None or solid.gone or solid.kind is UnitType.VESPENE_GEYSER:
            return
        solid.gone = True
        shut = [way for way in self.chokepoints if way.blockers]
        for way in shut:
            way.recount_blockers()
        fits = by_tile(shrink(without(self.walkable, self._solids.values())), np.logical_or)
        tiles = tuple(slice(cells.start // 4, (cells.stop + 3) // 4) for cells in solid.cells())
        self.passable[tiles] |= fits[tiles]
        # Only a new way changes distances enough to pay for new tables.
        if not all(way.blockers for way in shut):
            self._surveying = self._survey_again()
        while wait and self.catch_up():
            pass

    def catch_up(self) -> bool:
        """Does a few milliseconds of the work that `reopen` left. Returns whether more is left."""
        if self._surveying and next(self._surveying, True):
            self._surveying = None
        return self._surveying is not None

    def _survey_again(self) -> Sliced[None]:
        yield from self._survey()
        self._ways.forget_routes()
        self.passable |= self._ground.passable

    def _survey(self) -> Sliced[None]:
        ground = Ground(without(self.walkable, self._solids.values()))
        yield
        self._routes = yield from find_routes(ground)
        self._ground = ground
        self._fields: dict[Base, NDArray[np.float32]] = {}
        self._slopes: dict[Base, memoryview] = {}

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
        self._ways = Ways(len(self.areas), self.chokepoints, self.distance)
        self._area_near_tile = np.maximum(area_of_tile[ground.nearest], 0)
        covered = by_tile(self.walkable & ~without(self.walkable, solids), np.logical_or)
        beside = ~shrink(~ground.passable) & by_tile(self.walkable, np.logical_or)
        on_ground = ground.passable | covered | beside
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
