"""Chooses the tile for a building. What a race does in its own way is in that race's file."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import islice
from math import dist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...agents.kernel.world import World
from ...beliefs.store import BeliefStore
from ...game.geometry import TILE, Point, Tile, centre_of, tile_of, top_left_of, towards
from ...game.roles import FIGHTS, reach_of
from ...game.terrain import Base
from ...game.types import UnitType
from ..our_bases import OurBases
from .ground_plan import (
    RELEASES_WALKERS,
    GroundPlan,
    Mask,
    fill,
    fits,
    traps_nobody,
    width_of,
)
from .proxy import Proxy, plan_proxy
from .walls import Wall, plan_walls

TRIES, FLOODS = 60, 8
"""Sites that are tried at most, and of those, sites whose way out is traced."""
WALLS = ("wall", "ramp")

Costs = NDArray[np.floating]


@dataclass(frozen=True)
class Layout:
    """The distances, in tiles, and the weights that lay a base out."""

    block_exits: bool = True
    """Whether the first building may stand on the spot where new workers come out."""
    main_reach: int = 26
    cramped_below: int = 450
    """A main of fewer tiles is built on as far as its level goes, past any narrowing."""
    expansion_reach: int = 14
    behind_the_front: int = 14
    """Within this of the choke, a building and what it makes come under fire first."""
    exposure: float = 2.0
    """The cost of each tile that it stands inside that."""
    producers_forward: float = 0.2
    tech_back: float = 0.3
    front_defence: int = 3
    natural_defence: int = 5
    """How far in front of the hall static defence stands."""
    behind_the_wall: float = 3.0
    wall_defences: int = 4
    """Slots for static defence that are kept behind the wall of an expansion."""
    cover: float = 0.8
    """The gain for each patch, geyser or hall that static defence newly covers."""
    hall_cover: int = 4
    """How many patches the hall counts for."""
    facing: float = 0.3
    """The cost of each tile from the choke, for a defence against walkers."""
    in_the_way: float = 0.6
    """The cost of each tile of it that miners must walk round."""
    proxy_room: int = 3
    """Gateways or barracks that a proxy must have room for."""
    proxy_distance: int = 42
    """From the enemy's start, by ground."""
    proxy_aside: int = 9
    """From the path that the enemy's scout takes."""
    door: int = 40
    """The narrowest door of a wall, in pixels. A dragoon or a tank is 32 wide."""


class Sites(NamedTuple):
    """The top-left tiles that a building may take."""

    kind: UnitType
    xs: NDArray[np.intp]
    ys: NDArray[np.intp]

    def to(self, point: Point) -> Costs:
        """Returns the tiles from each site's centre to the point."""
        x, y = (
            point[0] / TILE - self.kind.tile_width / 2,
            point[1] / TILE - self.kind.tile_height / 2,
        )
        return np.hypot(self.xs - x, self.ys - y)


class Request(NamedTuple):
    kind: UnitType
    base: Base
    where: object
    store: BeliefStore


class Placement:
    layout = Layout()
    builder_stays = False
    """Whether a building needs its worker until it is finished."""
    need_of_gas = 1.0
    """Multiplies what a geyser counts for in the choice of an expansion."""
    defences: tuple[UnitType, ...] = ()
    exit_blockers: tuple[UnitType, ...] = ()
    wall_parts: tuple[UnitType, ...] = ()
    ramp_parts: tuple[UnitType, ...] = ()

    def __init__(self, world: World) -> None:
        self._world, self._terrain = world, world.terrain
        self._our_bases, self._plan = world.service(OurBases), world.service(GroundPlan)
        self.banned: dict[tuple[UnitType, Tile], int] = {}
        """Sites where building failed, and until when."""
        self._proxy: Proxy | None = None
        self.walls: dict[Base, Wall | None] = {}

    def choose(self, kind: UnitType, base: Base, where: object, store: BeliefStore) -> Tile | None:
        request, plan = Request(kind, base, where, store), self._plan
        open_ground, aprons = plan.survey(store)
        free = open_ground & self._terrain.buildable & ~plan.sites & self.ground_for(kind)
        for (banned_kind, (x, y)), until in self.banned.items():
            if until > self._world.now:
                fill(free, x, y, banned_kind.tile_width, banned_kind.tile_height, False)
        is_behind_one = kind in self.defences and where in (None, "front", "natural")
        wall = self._wall(base, free) if where in WALLS else is_behind_one and self.walls.get(base)
        if wall:
            whole = fits(free, kind.tile_width, kind.tile_height) & self.supplied(kind)
            if tile := next((at for k, at in wall.slots if k is kind and whole[at]), None):
                return tile
        if where == "proxy" and (tile := self._proxy_slot(kind, free, store)):
            return tile
        free &= ~plan.walls
        width, height = width_of(kind), kind.tile_height
        if where is None and (tile := self._exit_block(kind, base, free)):
            return tile

        if kind not in self.defences:
            free &= ~(aprons | plan.lanes | self._under_fire(kind, store))
        elif where != "minerals" and not kind.needs_creep:
            free &= ~aprons
        if where != "minerals" or kind not in self.defences:
            free &= ~plan.mineral_lines
        allowed = fits(free, width, height) & self.supplied(kind) & self._ground_of(request)
        if kind in RELEASES_WALKERS:
            allowed[1:, 1:] &= fits(open_ground, width + 2, height + 2)[:-1, :-1]
            allowed[0] = allowed[:, 0] = False
        if kind.is_depot:
            allowed &= ~self._too_near_resources()
        sites = Sites(kind, *allowed.nonzero())
        if not len(sites.xs):
            return None
        best = self.costs(request, sites, free).argsort(kind="stable")[:TRIES].tolist()
        tiles = ((int(sites.xs[at]), int(sites.ys[at])) for at in best)
        tiles = (tile for tile in tiles if traps_nobody(open_ground, tile, width, height))
        return next((t for t in islice(tiles, FLOODS) if self._keeps_the_door(base, kind, t)), None)

    def _keeps_the_door(self, base: Base, kind: UnitType, tile: Tile) -> bool:
        """Returns whether our large units could still leave by the door of the base's wall."""
        wall = self.walls.get(base)
        if wall is None or dist(centre_of(kind, tile), wall.door) > 10 * TILE:
            return True
        ours = [(b.kind, top_left_of(b.kind, b.position)) for b in self._our_bases.buildings]
        ours += [(planned, at) for at, planned in self._our_bases.planned.items()]
        return wall.lets_out([*wall.behind, *ours, (kind, tile)])

    def ground_for(self, kind: UnitType) -> Mask:
        """Returns the tiles whose creep, or lack of it, suits the building."""
        return self._world.frame.tiles("hasCreep") == 0

    def supplied(self, kind: UnitType) -> Mask:
        """Returns the top-left tiles on which the building has whatever else it needs."""
        return np.ones(self._terrain.size, bool)

    def is_guarded(self, base: Base) -> bool:
        """Returns whether we build there even with enemies outside."""
        return False

    def completed_wall(self, wall: Wall, free: Mask, base: Base) -> Wall | None:
        """Returns the wall with whatever must stand behind it, or None if that has no room."""
        return wall

    def costs(self, request: Request, sites: Sites, free: Mask) -> Costs:
        kind, base, where, store = request
        layout = self.layout
        if where == "minerals" and kind in self.defences:
            return self._cover_costs(request, sites)
        if anchor := self.anchor(request):
            return sites.to(anchor)
        from_choke = sites.to(self._our_bases.choke(base))
        if where == "hidden":
            return -from_choke - 3 * self._from_enemy_eyes(sites, store)
        if where == "float":
            return from_choke + sites.to((self._our_bases.natural or base).centre)
        exposed = layout.exposure * np.maximum(layout.behind_the_front - from_choke, 0)
        lean = layout.producers_forward if kind in RELEASES_WALKERS else -layout.tech_back
        return sites.to(base.centre) + exposed + lean * from_choke

    def anchor(self, request: Request) -> Point | None:
        """Returns the point that the building should stand nearest to, if its place has one."""
        kind, base, where, _ = request
        ours, layout = self._our_bases, self.layout
        if where == "proxy":
            return ours.proxy
        if where in ("enemy main", "enemy natural"):
            return self._terrain.step_towards(base.centre, ours.home, 8 * TILE)
        if where == "minerals":
            return towards(base.centre, base.mineral_centre, 4 * TILE)
        if (where in (*WALLS, "front") or kind in self.defences) and (wall := self.walls.get(base)):
            return towards(wall.middle, base.centre, layout.behind_the_wall * TILE)
        if where in WALLS:
            return ours.ramp_top(base)
        if where == "front" or kind in self.defences:
            reach = layout.natural_defence if base is ours.natural else layout.front_defence
            return ours.front(base, reach * TILE)
        return None

    def _proxy_slot(self, kind: UnitType, free: Mask, store: BeliefStore) -> Tile | None:
        ours, layout = self._our_bases, self.layout
        if ours.proxy is None:
            starts = [store.enemy_start] if store.enemy_start else store.possible_starts
            figures = layout.proxy_room, layout.proxy_distance, layout.proxy_aside
            ground = self._terrain.buildable & ~(self._plan.sites | self._plan.mineral_lines)
            ground &= self._plan.survey(store)[0]
            self._proxy = plan_proxy(self._terrain, ours.home, starts, ground, *figures)
            ours.proxy = self._proxy and centre_of(self._world.basics.supply, self._proxy.middle)
        if self._proxy is None:
            return None
        slots = self._proxy.slots if kind.tile_width > 2 else (self._proxy.middle,)
        allowed = fits(free, kind.tile_width, kind.tile_height) & self.supplied(kind)
        if tile := next((slot for slot in slots if allowed[slot]), None):
            return tile
        for slot in self._proxy.slots:
            fill(free, slot[0] - 1, slot[1] - 1, 6, 5, False)
        return None

    def note_the_doors(self) -> None:
        """Tells `OurBases` of each wall that has two of its buildings standing."""
        standing = {(b.kind, top_left_of(b.kind, b.position)) for b in self._our_bases.buildings}
        for base, wall in self.walls.items():
            if wall and len(standing.intersection(wall.parts)) >= min(len(wall.parts), 2):
                self._our_bases.doors[base] = wall.door
            else:
                self._our_bases.doors.pop(base, None)

    def _wall(self, base: Base, free: Mask) -> Wall | None:
        if base not in self.walls:
            parts = self.ramp_parts if base.is_start else self.wall_parts
            free = free & ~self._plan.mineral_lines
            way = self._our_bases.way_out(base)
            walls = plan_walls(
                self._terrain, base, self._world.home, way, parts, free, self.layout.door
            )
            whole = (self.completed_wall(wall, free, base) for wall in walls)
            self.walls[base] = wall = next(filter(None, whole), None)
            if wall:
                wall.reserve(self._plan.walls)
        return self.walls[base]

    def _cover_costs(self, request: Request, sites: Sites) -> Costs:
        """Returns costs that favour covering what no static defence covers yet."""
        kind, base, _, _ = request
        layout, levels = self.layout, self._world.senses.levels
        reach = (reach_of(kind, levels) or 7 * TILE) / TILE - 1
        posts = [
            body.position
            for body in self._our_bases.buildings
            if body.kind is kind or FIGHTS[body.kind]
        ]
        costs = sites.to(towards(base.centre, base.mineral_centre, 2 * TILE))
        if kind.ground_weapon or not kind.air_weapon:
            costs += layout.facing * sites.to(self._our_bases.choke(base))
        weights = {each.position: 1 for each in (*base.minerals, *base.geysers)}
        for place, weight in (weights | {base.centre: layout.hall_cover}).items():
            covered = sum(dist(place, post) <= reach * TILE for post in posts)
            costs -= layout.cover * weight * (sites.to(place) <= reach) / (1 + 2 * covered)
        for dx, dy in np.ndindex(kind.tile_width, kind.tile_height):
            costs += layout.in_the_way * self._plan.hauls[sites.xs + dx, sites.ys + dy]
        return costs

    def _exit_block(self, kind: UnitType, base: Base, free: Mask) -> Tile | None:
        """Returns the spot where new workers appear, if blocking it moves them to the minerals."""
        (x, y), (mineral_x, mineral_y) = base.centre, base.mineral_centre
        helps = base is self._world.home and mineral_x - x > 2 * abs(mineral_y - y)
        helps &= not any(gas.position[1] - y > abs(gas.position[0] - x) for gas in base.geysers)
        if not (self.layout.block_exits and helps and kind in self.exit_blockers):
            return None
        tile = base.tile[0], base.tile[1] + 3
        if self._our_bases.count_at(base, *self.exit_blockers) or tile[1] >= free.shape[1]:
            return None
        allowed = fits(free, width_of(kind), kind.tile_height) & self.supplied(kind)
        return tile if allowed[tile] else None

    def _under_fire(self, kind: UnitType, store: BeliefStore) -> Mask:
        """Returns the tiles that enemies shoot at. Supply is built even there."""
        fire = np.zeros(self._terrain.size, bool)
        for unit in () if kind.supply_provided else store.units.values():
            weapon = unit.kind.ground_weapon
            if weapon and weapon.range > TILE and unit.still_there:
                reach, (x, y) = weapon.range // TILE + 2, tile_of(unit.position)
                fill(fire, x - reach, y - reach, 2 * reach + 1, 2 * reach + 1)
        return fire

    def _ground_of(self, request: Request) -> Mask:
        terrain, base, layout = self._terrain, request.base, self.layout
        proxy = self._our_bases.proxy if request.where == "proxy" else None
        x, y = tile_of(proxy or base.centre)
        xs, ys = np.ogrid[: terrain.size[0], : terrain.size[1]]
        away = (xs + 2 - x) ** 2 + (ys + 1 - y) ** 2
        if proxy:
            return (away < layout.expansion_reach**2) & (terrain.height == terrain.height[x, y])
        level = terrain.height // 2 == terrain.height[base.tile] // 2
        reach = layout.main_reach if base.is_start else layout.expansion_reach
        if wall := self.walls.get(base):
            reach = max(reach, dist(base.centre, wall.door) / TILE + 2)
        if base.is_start and base.area.tiles < layout.cramped_below:
            return level & (terrain.field_to(base) < reach * TILE)
        return ((terrain.area_grid == base.area.index) & (away < reach**2)) | (level & (away < 64))

    def _too_near_resources(self) -> Mask:
        near = np.zeros(self._terrain.size, bool)
        for base in self._terrain.bases:
            for x, y in (patch.tile for patch in base.minerals):
                fill(near, x - 6, y - 5, 11, 9)
            for x, y in (geyser.tile for geyser in base.geysers):
                fill(near, x - 6, y - 5, 13, 10)
        return near

    def _from_enemy_eyes(self, sites: Sites, store: BeliefStore) -> Costs:
        """Returns the tiles to the nearest building of ours that the enemy has seen, up to 10."""
        away = np.full(len(sites.xs), 10.0)
        for body in self._our_bases.buildings:
            if store.seen_by_enemy(body.id):
                np.minimum(away, sites.to(body.position), out=away)
        return away
