"""A guard for one raided base, so that a raid cannot pull the whole army about."""

from __future__ import annotations

from collections.abc import Iterable
from math import dist, inf

from ...beliefs.store import EnemyUnit
from ...game.clock import SECOND
from ...game.geometry import TILE, Box
from ...game.items import value
from ...game.roles import (
    AIR_TO_AIR,
    ARMY_TYPES,
    FIGHTS,
    MOBILE_DETECTORS,
    STATIC_ANTI_AIR,
    is_melee,
    weapon_reach,
)
from ...game.terrain import Base
from ..air_raids import AirRaids
from .intruders import intruders, is_a_lone_scout
from .play import Need
from .posts import heart_of, refuge
from .squad import Mission, Secure, Squad
from .squad.missions import on_a_grid


class DefendBase(Squad):
    base: Base
    overwhelming = 2.0
    """How many times the intruders' value it asks for."""
    recall_range = 45 * TILE
    """Pixels from which units are called, against a raid that is not grave."""
    stand_down = 4 * SECOND
    stand_down_after_a_raid = 40 * SECOND
    """Flyers and raiders of an outlying base come back sooner than a guard could."""
    even = 0.9
    """The strength under which it fights a melee attack only among its workers and guns."""
    supply_guard = 300
    """The most value that an attack spares against flyers that only hunt our supply."""
    air_raids = AirRaids()
    retry_after = 0

    def setup(self) -> None:
        super().setup()
        self.found: list[EnemyUnit] = []
        self._needs: list[Need] = []
        self._until = self.now + self.stand_down

    def perceive(self) -> None:
        super().perceive()
        self.found = intruders(self, self.main_army.post).get(self.base, [])
        if self.found and not is_a_lone_scout(self.found):
            by_air = all(unit.kind.flies for unit in self.found)
            worth = sum(value(unit.kind) for unit in self.found)
            outlying = self.base not in (self.our_bases.main, self.our_bases.front_base)
            will_return = worth > 500 if by_air else outlying
            self._until = self.now + (
                self.stand_down_after_a_raid if will_return else self.stand_down
            )
            guard = self._guard_for(worth)
            self._needs = list(self._needs_against(guard)) if guard or not worth else []

    def is_done(self) -> bool:
        return self.now > self._until or self.base not in self.our_bases.depots

    def needs(self) -> Iterable[Need]:
        return self._needs

    def reasons(self) -> list[int]:
        return [unit.note for unit in self.found[:4]]

    def choose_mission(self) -> Mission:
        base, safe = self.base, refuge(self, self.base)
        if base not in (self.our_bases.main, self.our_bases.front_base):
            safe = refuge(self)
        if self.flies and self.our_bases.air_defence() and all(u.kind.flies for u in self.found):
            safe = self.our_bases.air_rally()
        if not self.found:
            return Secure(Box.around(heart_of(base), 7 * TILE), heart_of(base), safe, hold=True)
        nearest = min(
            self.found, key=lambda u: dist(u.position, base.centre) + 300 * u.kind.is_worker
        )
        post = self.terrain.nearest_passable(on_a_grid(nearest.position, 3 * TILE))
        swamped = (
            self.stance.strength < self.even and FIGHTS[nearest.kind] and is_melee(nearest.kind)
        )
        kites = self.simulation.kites(self, {u.kind for u in self.units.values()}, {nearest.kind})
        if swamped and not kites and dist(post, base.centre) > 8 * TILE:
            post = safe
        return Secure(Box.around(post, 7 * TILE), post, safe, hold=True)

    def _guard_for(self, worth: float) -> float:
        """Returns the value to ask for. Flyers must not pin an army that is on the attack."""
        if self.stance.attack and self._only_hunt_supply():
            return min(self.overwhelming * worth, self.supply_guard)
        beside_guns = self.air_raids.guard_for(self.model.basics.worker, self.found)
        if beside_guns is None or not self.stance.attack:
            return self.overwhelming * worth
        has_guns = self.our_bases.count_at(self.base, *STATIC_ANTI_AIR)
        return beside_guns if has_guns else self.overwhelming * worth

    def _only_hunt_supply(self) -> bool:
        """Returns whether the raiders can hurt nothing of ours but supply that flies."""
        if not self.model.basics.supply.flies or any(u.kind not in AIR_TO_AIR for u in self.found):
            return False
        return not any(k.flies and self.census.done(k) for k in ARMY_TYPES[self.model.race])

    def _needs_against(self, guard: float) -> Iterable[Need]:
        place, levels = self.found[0].position, self.model.senses.levels
        airborne = {unit.kind.flies for unit in self.found}
        unseen = not any(unit.last.detected for unit in self.found)
        kinds = tuple(
            kind
            for kind in ARMY_TYPES[self.model.race]
            if not (unseen and kind.always_cloaked)  # It is of more use in the enemy's base.
            if kind not in AIR_TO_AIR or airborne == {True}
            if any(weapon_reach(kind, flies, levels) for flies in airborne)
        )
        invaded_at = self.main_army.invaded_at
        if invaded_at and self.terrain.base_at(invaded_at) is self.base:
            yield Need(near=place)
            return
        yield Need(kinds, inf, guard, place, self.recall_range)
        if not all(unit.last.detected for unit in self.found):
            yield Need(MOBILE_DETECTORS, 1, near=place)
