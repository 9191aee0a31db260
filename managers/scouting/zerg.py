"""Overlords: they find the enemy, watch it until it can shoot up, and then mind our bases."""

from __future__ import annotations

from math import cos, dist, sin, tau
from typing import TYPE_CHECKING

from ...agents.jobs import Watch
from ...agents.kernel import Action, Behaviour, UnitAgent
from ...beliefs.clusters import EnemyClusters
from ...beliefs.recognisers import FORGE_EXPAND
from ...game.clock import MINUTE
from ...game.geometry import TILE, Point, towards
from ...game.types import Race
from ...game.types import UnitType as U
from .errands import Purpose

if TYPE_CHECKING:
    from .scouting import Scouting

HUNTERS = (U.CORSAIR, U.WRAITH, U.VALKYRIE, U.SCOUT, U.SPIRE, U.STARGATE)
"""An overlord is so slow that it must go to cover as soon as one of these is begun."""
LEADS_TO_ANTI_AIR = (U.CYBERNETICS_CORE, U.HYDRALISK_DEN, U.BARRACKS)


def has_overlords(me: Scouting) -> bool:
    return me.model.basics.supply is U.OVERLORD


def overlords(me: Scouting) -> list[UnitAgent]:
    return [unit for unit in me.units.values() if unit.kind is U.OVERLORD]


class SpareTheDrones(Behaviour):
    """Keeps drones at home once a forge expand is known. Its cannons would show them nothing."""

    guards = (has_overlords,)
    every = 24
    until: int = 9 * MINUTE

    def act(self, me: Scouting) -> Action:
        if me.now > self.until or not (note := me.store.recognised(FORGE_EXPAND)):
            return False
        me.because(note)
        me.next_scout_at = me.now + me.rest
        for scout, errand in me.errands.items():
            if scout.kind.is_worker and scout.parent is me and errand.purpose is not Purpose.PROXY:
                me.release(scout)
        return True


class PostTheOverlords(Behaviour):
    """Gives each overlord a post of its own, or a place under cover once flyers hunt them."""

    guards = (has_overlords,)
    every = 96
    outpost: int = 14 * TILE
    """Pixels beyond our choke at which one watches for the enemy's army."""
    rim: int = 11 * TILE
    """Pixels from the main's hall at which spare ones watch for drops."""
    apart: int = 3 * TILE
    """Pixels between those under cover, against splash."""
    least_worth: int = 100
    """What a look must be worth, in minerals, for one to be sent on it."""

    def act(self, me: Scouting) -> Action:
        free = overlords(me)
        if hunter := next(filter(None, map(me.store.exists, HUNTERS)), None):
            me.because(hunter.note)
            posts = self._under_cover(me, len(free))
        else:
            posts = [*self._abroad(me), *self._at_home(me, len(free))][: len(free)]
        held = {unit.assigned.place: unit for unit in free if isinstance(unit.assigned, Watch)}
        free = [unit for unit in free if unit not in [held.get(post) for post in posts]]
        for post in posts:
            if free and post not in held:
                nearest = min(free, key=lambda unit: dist(unit.status.position, post))
                free.remove(nearest)
                me.order(nearest, Watch(post))
        return bool(posts)

    def _abroad(self, me: Scouting) -> list[Point]:
        store, home = me.store, me.our_bases.home
        shoots_up = any(
            unit.kind.air_weapon and unit.kind.can_move for unit in store.units.values()
        )
        soon = any(u.kind in LEADS_TO_ANTI_AIR and u.completed for u in store.buildings())
        if (
            shoots_up or soon or store.enemy_race is Race.TERRAN
        ):  # Marines come before it can leave.
            return []
        if (start := store.enemy_start) is None:
            starts = sorted(store.possible_starts, key=lambda base: dist(base.centre, home.centre))
            me.because(*(look.note for look in store.worth_a_look() if look.base in starts[:2]))
            return [base.centre for base in starts[:2]]
        natural = me.terrain.natural_of(start) or start
        posts = [towards(natural.centre, home.centre, 5 * TILE)]
        if store.enemy_race is Race.ZERG or store.last_seen.item(start.tile) < 0:
            posts.insert(0, towards(start.centre, home.centre, 4 * TILE))
        for look in store.worth_a_look()[:1]:
            if look.base and look.worth >= self.least_worth:
                me.because(look.note)
                posts.insert(0, look.place)
        guns = [unit.position for unit in store.buildings() if unit.kind.air_weapon]
        return [post for post in posts if all(dist(post, gun) > 9 * TILE for gun in guns)]

    def _at_home(self, me: Scouting, count: int) -> list[Point]:
        ours, store = me.our_bases, me.store
        posts = [ours.front(ours.front_base, 4 * TILE)]
        enemy = store.enemy_start or next(iter(store.possible_starts), None)
        if enemy and not any(unit.kind.air_weapon for unit in EnemyClusters.of(me).forces):
            choke = ours.choke(ours.natural or ours.main)
            posts.append(me.terrain.step_towards(choke, enemy, self.outpost))
        posts += [base.mineral_centre for base in ours.depots]
        rim = [self._on_a_ring(me, ours.main.centre, self.rim, turn) for turn in range(count)]
        return posts + rim

    def _under_cover(self, me: Scouting, count: int) -> list[Point]:
        covers = [body.position for body in me.our_bases.air_defence()]
        covers = covers or [me.our_bases.air_rally()]
        return [
            self._on_a_ring(me, covers[at % len(covers)], self.apart, at // len(covers))
            for at in range(count)
        ]

    def _on_a_ring(self, me: Scouting, centre: Point, radius: int, turn: int) -> Point:
        angle = turn * tau * 0.382  # The golden angle spreads any number evenly.
        wide, high = (tiles * TILE - TILE for tiles in me.terrain.size)
        x, y = centre[0] + radius * cos(angle), centre[1] + radius * sin(angle)
        return int(min(max(x, TILE), wide)), int(min(max(y, TILE), high))
