"""Makes the enemy pay for bases that it cannot cover."""

from __future__ import annotations

from collections.abc import Iterable

from ...game.clock import SECOND
from ...game.geometry import Box, Point
from ...game.roles import GROUND_RAIDERS
from .harass import Harass
from .play import Need
from .posts import heart_of, refuge
from .squad import Mission, Secure


class RaidExpansions(Harass):
    """Sends a few quick units to the enemy's outlying bases, and to those that it may take next."""

    kinds = GROUND_RAIDERS
    worth = 300
    """The value of the units that it takes."""
    daunting = 0.5

    def needs(self) -> Iterable[Need]:
        if (self.is_cloaked() or not self.main_army.invaded_at) and self._target():
            yield Need(self.kinds, self.count, self.worth)

    def choose_mission(self) -> Mission:
        if target := self._target():
            return Secure(Box.around(target, self.base_reach), target, refuge(self))
        return self.with_the_army()

    def _target(self) -> Point | None:
        store, terrain, home = self.store, self.terrain, self.our_bases.main.centre
        if not (start := store.enemy_start):
            return None
        inner, held = (start, terrain.natural_of(start)), store.enemy_bases()
        bases = [
            base
            for base in terrain.bases
            if base not in inner and base not in self.our_bases.depots
            if base in held or self.now - store.last_seen.item(base.tile) > 90 * SECOND
            if terrain.connected(home, base.centre)
        ]
        bases.sort(key=lambda base: (base not in held, terrain.distance(start.centre, base.centre)))
        places = (heart_of(base) for base in bases[:4])
        return next((place for place in places if not self.is_guarded(place, self.worth)), None)
