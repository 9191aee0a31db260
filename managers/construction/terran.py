"""Where Terran buildings go: depots to the map's edge, bunkers to the front, a spotter ahead."""

from __future__ import annotations

from math import dist
from typing import TYPE_CHECKING

import numpy as np

from ...agents.jobs import Relocate
from ...agents.kernel import Action, Behaviour, UnitAgent
from ...agents.units.buildings import Spot
from ...beliefs.store import BeliefStore
from ...game.clock import MINUTE
from ...game.geometry import TILE, Point, centre_of, tile_of, towards
from ...game.roles import FIGHTS, TANKS
from ...game.terrain import Base
from ...game.types import Race
from ...game.types import UnitType as U
from .back_door import DROP_ZONES, drop_zone
from .floating import has_halls_that_fly
from .ground_plan import Mask
from .placement import Costs, Placement, Request, Sites

if TYPE_CHECKING:
    from .construction import Construction

PRODUCERS = (U.BARRACKS, U.FACTORY)
FROM_THE_EDGE = 4
"""Tiles farther from the hall that a small building goes for each tile nearer the map's edge."""


class TerranPlacement(Placement):
    builder_stays = True
    need_of_gas = 2.5
    overflow = 14
    """Tiles from the natural's choke within which factories stand once the main is full."""
    overrun_within = 8 * TILE
    """Pixels from the ramp within which an enemy would kill the builder of a bunker there."""
    by_the_barracks = 0.5
    """The cost of each tile from the other producers, for one that shelters by a bunker."""
    behind_the_first = 0.7
    """The gain for each tile more that the enemy walks to a defence that is added to a bunker."""
    defences = (U.BUNKER, U.MISSILE_TURRET)
    exit_blockers = (U.SUPPLY_DEPOT, U.BARRACKS)
    wall_parts = ramp_parts = (U.BARRACKS, U.SUPPLY_DEPOT, U.SUPPLY_DEPOT)

    def is_guarded(self, base: Base) -> bool:
        passengers = self._world.senses.passengers
        return any(
            body.kind is U.BUNKER and self._terrain.base_at(body.position) is base
            for body in self._our_bases.buildings
            if FIGHTS[body.kind] and passengers(body.id)
        )

    def anchor(self, request: Request) -> Point | None:
        kind, base, where, store = request
        if where in DROP_ZONES:
            return drop_zone(self._world, where)
        if kind is U.BUNKER and where in (None, "front", "main") and not self.walls.get(base):
            if self._shelter(base):
                return towards(base.centre, self._production(base), 3.5 * TILE)
            may_hold_the_ramp = base.is_start and store.enemy_race not in (Race.ZERG, Race.UNKNOWN)
            if may_hold_the_ramp and not self._is_overrun(base, store):
                return self._our_bases.ramp_top(base)
            if base.is_start:  # Zerglings would run past one at the ramp.
                return self._our_bases.front(base, 2 * TILE)
        return super().anchor(request)

    def _ground_of(self, request: Request) -> Mask:
        """Lets factories spill out before the natural, since a small main holds only five."""
        ground, base, terrain = super()._ground_of(request), request.base, self._terrain
        if request.where in DROP_ZONES:
            return terrain.area_grid == base.area.index
        if request.kind is not U.FACTORY or base is not self._our_bases.natural:
            return ground
        x, y = tile_of(self._our_bases.choke(base))
        xs, ys = np.ogrid[: terrain.size[0], : terrain.size[1]]
        level = terrain.height // 2 == terrain.height[base.tile] // 2
        near = (xs - x) ** 2 + (ys - y) ** 2 < self.overflow**2
        return ground | (level & near)

    def costs(self, request: Request, sites: Sites, free: Mask) -> Costs:
        kind, base, where, store = request
        if kind in PRODUCERS and not where and (bunker := self._shelter(base)):
            return sites.to(bunker) + self.by_the_barracks * sites.to(self._production(base))
        is_at_a_front = (
            kind in self.defences and where in ("front", "natural") and not base.is_start
        )
        if is_at_a_front and (first := self._bunker_at(base)):
            enemy = store.enemy_start or base
            walks = self._terrain.field_to(enemy)[sites.xs + 1, sites.ys + 1] / TILE
            return sites.to(first) - self.behind_the_first * np.nan_to_num(walks, posinf=0)
        is_small = (kind.tile_width, kind.tile_height) == (3, 2) and kind not in self.defences
        if not is_small or where == "hidden" or self.anchor(request):
            return super().costs(request, sites, free)
        wide, high = self._terrain.size
        across = np.minimum(sites.xs, wide - 3 - sites.xs)
        down = np.minimum(sites.ys, np.maximum(high - 3 - sites.ys, 0))
        return sites.to(base.centre) + FROM_THE_EDGE * np.minimum(across, down)

    def _bunker_at(self, base: Base) -> Point | None:
        bunkers = (body.position for body in self._our_bases.buildings if body.kind is U.BUNKER)
        return next((at for at in bunkers if self._terrain.base_at(at) is base), None)

    def _is_overrun(self, base: Base, store: BeliefStore) -> bool:
        """Returns whether enemy fighters were last seen at the base's ramp, or inside it."""
        ramp = self._our_bases.choke(base)
        return any(
            dist(unit.position, ramp) < self.overrun_within
            or self._terrain.base_at(unit.position) is base
            for unit in store.units.values()
            if FIGHTS[unit.kind] and unit.kind.can_move and unit.age < MINUTE // 3
        )

    def _production(self, base: Base) -> Point:
        """Returns the middle of our barracks and factories."""
        places = [b.position for b in self._our_bases.buildings if b.kind in PRODUCERS]
        x, y = np.mean(places or [base.centre], axis=0)
        return int(x), int(y)

    def _shelter(self, base: Base) -> Point | None:
        """Returns the bunker by the hall, while a rush has the run of the rest of the main."""
        ours = self._our_bases
        if base is not ours.front_base or self._world.census.done(U.SIEGE_TANK):
            return None
        bunkers = [body.position for body in ours.buildings if body.kind is U.BUNKER]
        bunkers += [centre_of(kind, at) for at, kind in ours.planned.items() if kind is U.BUNKER]
        return next(
            (at for at in bunkers if base.is_start and dist(at, base.centre) < 7 * TILE), None
        )


class SpotForTheTanks(Behaviour):
    """Keeps the only barracks, once the army is made in factories, ahead of the first tank."""

    guards = (has_halls_that_fly,)
    every = 96
    from_tanks: int = 3
    from_factories: int = 2
    idle_frames: int = MINUTE
    """For which the barracks must have made nothing."""
    ahead: int = 6 * TILE

    def act(self, me: Construction) -> Action:
        spare = [b for b in me.our_bases.buildings if b.kind is U.BARRACKS and b.completed]
        agents = [me.model.organisation.units[body.id] for body in spare]
        factories, enemy = me.census.done(U.FACTORY), me.store.enemy_start
        if len(spare) != 1 or factories < self.from_factories or enemy is None:
            return any(self._land(me, agent) for agent in agents if type(agent.assigned) is Spot)
        if spare[0].queue_length or not me.spare_since:
            me.spare_since = me.now
        tanks = [body.position for body in me.model.senses.own.values() if body.kind in TANKS]
        if len(tanks) < self.from_tanks or me.now - me.spare_since < self.idle_frames:
            return False
        first = min(tanks, key=lambda at: me.terrain.distance(at, enemy.centre))
        place, job = me.terrain.step_towards(first, enemy, self.ahead), agents[0].assigned
        if not (isinstance(job, Spot) and dist(job.place, place) < 2 * TILE):
            me.order(agents[0], Spot(place))
        return True

    def _land(self, me: Construction, spotter: UnitAgent) -> bool:
        if tile := me.placement.choose(spotter.kind, me.our_bases.main, None, me.store):
            me.order(spotter, Relocate(tile))
        return tile is not None
