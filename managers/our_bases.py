"""Our own bases and buildings, and where the front is."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property, partial
from math import dist, inf

from ..agents.kernel.world import World
from ..beliefs.body import Body
from ..beliefs.store import BeliefStore
from ..game.geometry import TILE, Box, Point, Tile, centre_of, towards
from ..game.roles import unit_width
from ..game.terrain import Base, Chokepoint
from ..game.types import MELEE_TYPES, UnitType
from .messages import ProductionGoal

ON_ITS_SITE = 4 * TILE
NEAR_CHOKE = 16 * TILE
RICH_ENOUGH = 100
HALLS = [kind for kind in MELEE_TYPES if kind.is_depot]
SOON = 150
WALKING_SPEED = 4.6
"""A worker's pixels a frame, with its turns and starts."""
RERANKING = 480
"""Frames for which the order of expansions stands. Clearing a blocker can change it."""


@dataclass(frozen=True)
class ExpansionChoice:
    """How bases are ranked. All but `fewest_patches` are in pixels of walk from home."""

    fewest_patches: int = 4
    gas: int = 1000
    natural: int = 5000
    blocked: int = 1500
    island: int = 8000
    safety: float = 0.6
    """For each pixel from the enemy's start."""
    safe_from: int = 6000


class OurBases:
    """Our halls and buildings, listed again only when one appears or is lost."""

    choice = ExpansionChoice()

    def __init__(self, world: World) -> None:
        self._world, self._terrain = world, world.terrain
        self.home = world.home
        self.natural = world.terrain.natural_of(world.home)
        self.planned: dict[Tile, UnitType] = {}
        """Sites that a builder is on its way to."""
        self.shunned: dict[Base, int] = {}
        """Expansions that could not be taken, and until when."""
        self.doors: dict[Base, Point] = {}
        """The way through each wall that stands."""
        self.foothold: Point | None = None
        """Where a worker has got through the minerals that shut us in."""
        self.proxy: Point | None = None
        """Where we build out on the map, once that is chosen."""
        self.away_until = 0
        """The frame until which a builder is busy out there. After that it can scout."""
        self._buildings: list[Body] = []
        self._depots: dict[Base, Body] = {}
        self._version = -1
        self._ways_out: dict[int, bool] = {}
        self._chokes: dict[Base, Point] = {}
        self._lines: dict[Base, Box] = {}
        self._patches: tuple[object, dict[int, int]] = None, {}
        self._rankings: dict[tuple[Base | None, bool, int], list[Base]] = {}

    @property
    def buildings(self) -> list[Body]:
        self._refresh()
        return self._buildings

    @property
    def depots(self) -> dict[Base, Body]:
        """Our halls that stand at a base, finished or not."""
        self._refresh()
        return self._depots

    def working_bases(self) -> list[Base]:
        """Returns the bases whose hall takes resources, or is about to."""
        return [
            base
            for base, depot in self.depots.items()
            if not depot.lifted
            and (depot.completed or depot.kind.maker in HALLS or depot.build_frames_left < SOON)
        ]

    @property
    def main(self) -> Base:
        return self.home if self.home in self.depots else next(iter(self.depots), self.home)

    @property
    def front_base(self) -> Base:
        """The natural, once we have built or are about to build there, unless it lies behind."""
        natural = self.natural
        if natural and (natural in self.depots or self.count_at(natural)):
            return self.main if self.natural_is_behind else natural
        return self.main

    @cached_property
    def natural_is_behind(self) -> bool:
        """Whether the way to the natural leads through our start, whose ramp covers both."""
        if self.natural is None:
            return False
        walk = partial(self._terrain.distance, self.natural.centre)
        return walk(self.home.centre) <= walk(self.choke(self.home))

    def choke(self, base: Base) -> Point:
        """Returns where enemies walk into the base: its wall's door, or its chokepoint."""
        if base in self.doors:
            return self.doors[base]
        if base not in self._chokes:
            way = self.way_out(base)
            if way and (base.is_start or dist(way.centre, base.centre) < NEAR_CHOKE):
                self._chokes[base] = way.centre
            else:
                self._chokes[base] = self._terrain.step_towards(
                    base.centre, self._across_from(base), 10 * TILE
                )
        return self._chokes[base]

    def way_out(self, base: Base) -> Chokepoint | None:
        """Returns the first chokepoint on the way to the far side of the map."""
        ways = self._terrain.chokepoints_between(base.centre, self._across_from(base).centre)
        return ways[0] if ways else None

    def _across_from(self, base: Base) -> Base:
        return max(self._terrain.starts, key=lambda start: dist(start.centre, base.centre))

    def front(self, base: Base, pixels: int) -> Point:
        """Returns the point that far from the hall towards the choke, but never in the choke."""
        reach = min(pixels, dist(base.centre, self.choke(base)) - 3 * TILE)
        return self._terrain.nearest_passable(towards(base.centre, self.choke(base), reach))

    def ramp_top(self, base: Base) -> Point:
        """Returns the point just inside the choke, where all of us can meet whoever comes in."""
        return self._terrain.step_towards(self.choke(base), base, 4 * TILE)

    def air_rally(self) -> Point:
        """Returns where our flyers are safest: the air defence nearest the front, or the front."""
        front = self.front(self.front_base, 4 * TILE)
        posts = (body.position for body in self.air_defence())
        return min(posts, key=lambda place: dist(place, front), default=front)

    def air_defence(self) -> list[Body]:
        """Returns our finished buildings that shoot up."""
        return [body for body in self.buildings if body.kind.air_weapon and body.completed]

    def mineral_line(self, base: Base) -> Box:
        """Returns the ground between a hall and its minerals. Its centre is among the workers."""
        if base not in self._lines:
            places = [patch.position for patch in base.minerals] or [base.centre]
            xs, ys = zip(*places, towards(base.centre, base.mineral_centre, TILE), strict=True)
            self._lines[base] = Box(min(xs), min(ys), max(xs), max(ys))
        return self._lines[base]

    def can_leave_home(self, kind: UnitType) -> bool:
        """Returns False for a walker too wide for every way between us and the other starts."""
        width = unit_width(kind)
        if width not in self._ways_out:
            terrain, home = self._terrain, self.home.centre
            others = [base.centre for base in terrain.starts if base is not self.home]
            walks = [place for place in others if terrain.connected(home, place)]
            self._ways_out[width] = not walks or any(
                terrain.chokepoints_between(home, place, width) is not None for place in walks
            )
        return self._ways_out[width]

    def count_at(self, base: Base, *kinds: UnitType) -> int:
        """Returns how many buildings of those types, or of any, it has, planned ones included."""
        places = [body.position for body in self.buildings if not kinds or body.kind in kinds]
        places += [
            centre_of(k, tile) for tile, k in self.planned.items() if not kinds or k in kinds
        ]
        return sum(self._terrain.base_at(place) is base for place in places)

    def finished_at(self, base: Base, kind: UnitType) -> int:
        same = (body for body in self.buildings if body.kind is kind and body.completed)
        return sum(self._terrain.base_at(body.position) is base for body in same)

    def patches(self, base: Base, store: BeliefStore) -> int:
        """Returns how many of its mineral patches are not about to run out."""
        neutrals = store.knowledge.neutrals
        as_of, counts = self._patches
        if as_of != (neutrals, neutrals.version):
            _, counts = self._patches = (neutrals, neutrals.version), {}
        if (count := counts.get(base.index)) is None:
            count = counts[base.index] = sum(
                store.resources(patch.id) > min(RICH_ENOUGH, patch.amount // 4)
                for patch in base.minerals
            )
        return count

    def free_geysers(self) -> list[Tile]:
        neutrals = self._world.senses.neutrals
        return [
            geyser.tile
            for base in self.working_bases()
            for geyser in base.geysers
            if geyser.tile not in self.planned
            and any(Body(self._world.frame, id).position == geyser.position for id in neutrals)
        ]

    def next_expansion(self, store: BeliefStore, by_air: bool = False) -> Base | None:
        """Returns the best free base: near us, far from the enemy, and with gas.

        With no hall left it is the one nearest our workers, and with nothing left to mine a poor
        one will do.
        """
        now, taken, depots = self._world.now, store.enemy_bases(), self.depots
        key = store.enemy_start, by_air, now // RERANKING
        if key not in self._rankings:
            self._rankings = {k: v for k, v in self._rankings.items() if k[2] == key[2]}
            self._rankings[key] = self._ranked(store.enemy_start, by_air)
        if (enemy := store.enemy_start) in taken and enemy:
            taken = [*taken, self._terrain.natural_of(enemy)]  # Our army needs the room there.
        free = [
            base
            for base in self._rankings[key]
            if base not in depots and base not in taken and base.tile not in self.planned
            if self.shunned.get(base, 0) <= now
        ]
        if not depots and (workers := self._workers()):
            distance = self._terrain.distance
            free.sort(
                key=lambda base: sorted(distance(at, base.centre) for at in workers)[
                    len(workers) // 2
                ]
            )
        rich = (base for base in free if self.patches(base, store) >= self.choice.fewest_patches)
        best = next(rich, None)
        if best is None and not any(self.patches(base, store) for base in depots):
            best = next((base for base in free if self.patches(base, store)), None)
        return best

    def base_for(self, goal: ProductionGoal, store: BeliefStore) -> Base | None:
        """Returns the base that a goal's place names, or None if it leaves that open."""
        where, enemy = goal.where, store.enemy_start
        if base := where if isinstance(where, Base) else goal.at:
            return base
        if where in ("natural", "wall"):
            return self.natural or self.main
        if where in ("enemy main", "enemy natural") and enemy:
            return enemy if where == "enemy main" else self._terrain.natural_of(enemy) or enemy
        if where in ("main", "ramp", "float"):
            return self.main
        return self.front_base if where == "front" else None

    def walk_frames(self, goal: ProductionGoal, store: BeliefStore) -> int:
        """Returns about how long a builder takes from the minerals to that goal's site."""
        unit, base, terrain = goal.item.unit, self.base_for(goal, store), self._terrain
        if unit and unit.is_depot and base is None:
            base = self.next_expansion(store)
        if goal.where == "proxy":
            enemy = store.enemy_start or next(iter(store.possible_starts), self.home)
            reach = (
                45 * TILE
                if store.enemy_start
                else terrain.distance(enemy.centre, self.home.centre) / 2
            )
            site = self.proxy or terrain.step_towards(enemy.centre, self.home, reach)
        elif base and goal.where in ("wall", "ramp"):
            site = self.choke(base)
        elif base and base not in self.working_bases():
            site = base.centre
        else:
            return int((7 if unit and unit.is_refinery else 11) * TILE / WALKING_SPEED)
        starts = [base.mineral_centre for base in self.working_bases() or [self.main]]
        return int(min(8000, *(terrain.distance(at, site) for at in starts)) / WALKING_SPEED) + 24

    def _workers(self) -> list[Point]:
        return [body.position for body in self._world.senses.own.values() if body.kind.is_worker]

    def _ranked(self, enemy: Base | None, by_air: bool) -> list[Base]:
        terrain, choice = self._terrain, self.choice

        def cost(base: Base) -> float:
            walk = terrain.distance(self.home.centre, base.centre)
            if walk == inf and self.foothold:
                walk = choice.blocked + terrain.distance(self.foothold, base.centre)
            if walk == inf:
                walk = choice.island + dist(self.home.centre, base.centre) if by_air else inf
            safety = (
                min(terrain.distance(enemy.centre, base.centre), choice.safe_from) if enemy else 0
            )
            perks = choice.gas * bool(base.geysers) + choice.natural * (base is self.natural)
            return walk - choice.safety * safety - perks + choice.blocked * bool(base.blockers)

        costs = {base: price for base in terrain.bases if (price := cost(base)) < inf}
        return sorted(costs, key=costs.__getitem__)

    def _refresh(self) -> None:
        senses = self._world.senses
        if self._version == senses.building_changes:
            return
        self._version = senses.building_changes
        self._buildings = [body for body in senses.own.values() if body.kind.is_building]
        self._depots = {}
        for base in self._terrain.bases:
            for body in self._buildings:
                if body.kind.is_depot and dist(body.position, base.centre) < ON_ITS_SITE:
                    self._depots[base] = body
                    break
