"""The main army outside its natural, where it has room to fight."""

from __future__ import annotations

from ...agents.units.pathing import Pathing
from ...beliefs.clusters import Cluster, EnemyClusters
from ...game.clock import SECOND
from ...game.geometry import TILE, Box, Point
from ...game.items import value
from ..base_manager import BaseManager
from .defend_front import DefendFront
from .posts import refuge
from .squad import Mission, Secure
from .squad.missions import on_a_grid


class HoldTheField(DefendFront):
    """Waits on open ground before our bases, and falls on an army that is still marching.

    An army that waits in its natural must come out through the choke, at tanks that have sieged.
    """

    field_above = 0.9
    """The strength from which it leaves the natural."""
    field_until = 0.7
    """The strength under which it goes back."""
    field_value = 1700
    """The least value of the army that leaves."""
    way_out = 20 * TILE
    """Pixels from the natural's hall to the post, towards the enemy."""
    intercept_within = 40 * TILE
    """Pixels of walk from one of our bases within which it goes for their army."""
    army_share = 0.2
    """The share of its own value from which enemies are an army, and no mere raid."""
    engage_above = 0.1
    _is_afield = False

    @classmethod
    def is_called_for(cls, army: BaseManager) -> bool:
        return not army.stance.attack

    def choose_mission(self) -> Mission:
        worth = sum(value(unit.kind) for unit in self.units.values())
        bar = self.field_until if self._is_afield else self.field_above
        self._is_afield = (
            self.stance.strength >= bar and worth >= self.field_value * bar / self.field_above
        )
        if self._is_afield and (army := self._army_to_intercept(worth)):
            post = self.terrain.nearest_passable(on_a_grid(army.core, 4 * TILE))
            return Secure(Box.around(post, 9 * TILE), post, refuge(self))
        post = self._field_post() if self._is_afield else None
        if post is None or (enemy := self.store.enemy_start) is None:
            return super().choose_mission()
        facing = self.terrain.step_towards(post, enemy, 6 * TILE)
        return Secure(Box.around(post, 8 * TILE), post, refuge(self), True, facing, self.leash)

    def _army_to_intercept(self, worth: float) -> Cluster | None:
        """Returns the largest group of walkers that has lately been seen near a base of ours."""
        store, distance = self.store, self.terrain.distance

        def is_coming(army: Cluster) -> bool:
            walkers = (u for u in army.units if u.age < 20 * SECOND and not u.kind.flies)
            if sum(value(u.kind) for u in walkers if not u.kind.is_building) < least:
                return False
            ours = min(distance(army.core, base.centre) for base in self.our_bases.depots)
            theirs = (distance(army.core, base.centre) for base in store.enemy_bases())
            return ours < min((self.intercept_within, *theirs))

        least = self.army_share * worth
        clusters = EnemyClusters.of(self).clusters if self.our_bases.depots else ()
        return max(filter(is_coming, clusters), key=lambda army: army.value, default=None)

    def _field_post(self) -> Point | None:
        """Returns the first place past `way_out` that is in no choke, unless it is shelled."""
        enemy, front = self.store.enemy_start, self.our_bases.front_base
        if enemy is None or not self.terrain.connected(front.centre, enemy.centre):
            return None
        start = self.our_bases.choke(front)
        out = max(self.way_out - self.terrain.distance(front.centre, start), 10 * TILE)
        post = self.terrain.step_towards(start, enemy, out)
        for _ in range(4):
            if self.model.service(Pathing).is_in_a_choke(post):
                post = self.terrain.step_towards(post, enemy, 4 * TILE)
        return None if EnemyClusters.of(self).is_shelled(post, 2 * TILE) else post
