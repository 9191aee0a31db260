"""Zerg's attacks and contains on foot."""

from __future__ import annotations

from collections.abc import Iterable

from ....game.roles import MOBILE_DETECTORS
from ....game.types import UnitType
from ...base_manager import BaseManager
from ..attack import Attack
from ..contain import Contain
from ..play import Need


class LingFlood(Attack):
    """A timing attack that fights whatever it can see its way through, since waiting only loses."""

    wariness = 0.2
    engage_above, disengage_below = 0.0, -0.4


class LurkerContain(Contain):
    """A few lurkers burrow at the enemy's door, until it has a detector that can come out.

    An army that left home without one would be cut down, and so we are free to make drones.
    """

    is_main = False
    least, count = 2, 4

    @classmethod
    def is_called_for(cls, army: BaseManager) -> bool:
        store = army.store
        is_seen = any(map(store.has_existed, (*MOBILE_DETECTORS, UnitType.COMSAT_STATION)))
        return bool(store.enemy_start and army.census.done(UnitType.LURKER) and not is_seen)

    def needs(self) -> Iterable[Need]:
        if self.units or self.census.done(UnitType.LURKER) >= self.least:
            yield Need((UnitType.LURKER,), self.count)

    def is_done(self) -> bool:
        return False
