"""Where the first tanks siege: in range of whoever shoots the bunker, and hard to dive at."""

from __future__ import annotations

from dataclasses import dataclass
from math import dist

import numpy as np

from ....agents.kernel import UnitAgent
from ....agents.units.pathing import Pathing
from ....beliefs.clusters import EnemyClusters
from ....game.clock import SECOND
from ....game.geometry import TILE, Point, tile_of, towards
from ....game.roles import FIGHTS
from ...base_manager import BaseManager


@dataclass(frozen=True)
class NestShape:
    """Distances are in tiles, between centres."""

    their_reach: float = 7
    """From which a dragoon shoots a bunker or a tank."""
    our_reach: float = 12.3
    partial_cover: float = 2
    """What it adds to that on a cliff, from which it may reach only some of them."""
    full_cover: float = 12
    out_of_reach: float = 5
    """The walk that it gives up for each tile nearer to the target, until it has `full_cover`."""
    from_the_bunker: float = 13.5
    """The most, so that they can shell those who walk up to it too."""
    high_ground: float = 14
    """The enemy's walk that a cliff is worth."""
    together: float = 0.3
    """The walk that it gives up for each tile nearer to the best place."""
    spacing: float = 1.9
    longest_shot: float = 13
    aims_for: int = 3
    """Enemies at the bunker, all beyond that, for which the tanks move."""
    settles_for: int = 8 * SECOND
    """Frames before they do so again."""


class TankNest:
    def __init__(self, me: BaseManager, shape: NestShape, bunker: Point, door: Point) -> None:
        self.bunker = bunker
        self._me, self._shape = me, shape
        self._ranked = self._rank(towards(bunker, door, shape.their_reach * TILE))
        self._places: dict[int, Point] = {}
        self._aimed_at = me.now

    def aim(self) -> None:
        """Ranks the places anew if those at the bunker have found ground that no tank reaches."""
        me, shape = self._me, self._shape
        if not self._places or me.now - self._aimed_at < shape.settles_for:
            return
        foes = [
            unit.position
            for unit in EnemyClusters.of(me).visible
            if FIGHTS[unit.kind] and not (unit.kind.flies or unit.kind.is_worker)
            if dist(unit.position, self.bunker) < (shape.their_reach + 1) * TILE
        ]
        gaps = {foe: min(dist(foe, at) for at in self._places.values()) for foe in foes}
        if len(gaps) >= shape.aims_for and min(gaps.values()) > shape.longest_shot * TILE:
            self._aimed_at = me.now
            if ranked := self._rank(min(gaps, key=gaps.__getitem__)):
                self._ranked, self._places = ranked, {}

    def places(self, tanks: list[UnitAgent]) -> dict[int, Point]:
        """Returns a place for each tank that there is room for, by id. A tank keeps its own."""
        kept = {t.unit_id: at for t in tanks if (at := self._places.get(t.unit_id))}
        kept = {id: at for id, at in kept.items() if not self._is_built_on(at)}
        free = (
            at
            for at in self._ranked
            if all(dist(at, other) > self._shape.spacing * TILE for other in kept.values())
            if not self._is_built_on(at)
        )
        for tank in tanks:
            if tank.unit_id not in kept and (place := next(free, None)):
                kept[tank.unit_id] = place
        self._places = kept
        return kept

    def _rank(self, target: Point) -> list[Point]:
        """Returns the places that reach the target, those that take the longest to get at first."""
        me, shape, terrain = self._me, self._shape, self._me.terrain
        enemy = me.store.enemy_start or next(iter(me.store.possible_starts), None)
        tiles = np.argwhere(terrain.passable)
        tiles = tiles[_from(tiles, self.bunker) < shape.from_the_bunker + shape.their_reach]
        is_high = terrain.height[tuple(tiles.T)] // 2 > terrain.height[tile_of(target)] // 2
        fit = _from(tiles, target) < shape.our_reach + shape.partial_cover * is_high
        fit &= _from(tiles, self.bunker) < shape.from_the_bunker
        places = [(x * TILE + TILE // 2, y * TILE + TILE // 2) for x, y in tiles[fit].tolist()]
        places = [at for at in places if self._is_ours(at)]
        if not (places and enemy):
            return []
        spots = np.array([tile_of(at) for at in places])
        dx, dy = spots[:, :1] - tiles[:, 0], spots[:, 1:] - tiles[:, 1]
        walks = terrain.field_to(enemy)[tuple(tiles.T)] / TILE
        safety = np.where(dx * dx + dy * dy <= shape.their_reach**2, walks, 1e4).min(axis=1)
        above = terrain.height[tuple(spots.T)] // 2 > terrain.height[tile_of(target)] // 2
        safety += shape.high_ground * above
        safety -= shape.out_of_reach * np.maximum(_from(spots, target) - shape.full_cover, 0)
        safety -= shape.together * _from(spots, places[int(safety.argmax())])
        return [places[at] for at in (-safety).argsort(kind="stable").tolist()]

    def _is_ours(self, place: Point) -> bool:
        """Returns whether it is open ground in the main or the natural, and in nobody's way."""
        ours, pathing, (x, y) = self._me.our_bases, self._me.model.service(Pathing), place
        base = self._me.terrain.base_at(place)
        return (
            base is not None
            and base in (ours.main, ours.front_base)
            and not (pathing.is_in_a_choke(place) or ours.mineral_line(base).holds(place))
            and all(pathing.is_open(x + dx, y + dy) for dx in (-20, 20) for dy in (-20, 20))
        )

    def _is_built_on(self, place: Point) -> bool:
        return any(
            abs(place[0] - body.position[0]) < body.kind.left + 20
            and abs(place[1] - body.position[1]) < body.kind.up + 20
            for body in self._me.model.senses.own_near(place, 4 * TILE)
            if body.kind.is_building and not body.lifted
        )


def _from(tiles: np.ndarray, point: Point) -> np.ndarray:
    """Returns the tiles from each tile's centre to the point."""
    return np.hypot(*(tiles + 0.5 - np.divide(point, TILE)).T)
