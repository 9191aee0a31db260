"""Tells an air raid that a base can sit out from one that its workers and the army must heed."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from ..beliefs.store import EnemyUnit
from ..game.items import value
from ..game.roles import REPAIRERS
from ..game.types import UnitType


@dataclass(frozen=True)
class AirRaids:
    small: int = 800
    """The value of flyers up to which they kill less than leaving the base would cost."""
    guard_share: float = 0.3
    """Of their value beyond that, what repaired anti-air needs beside it to hold a base."""
    sheltered: float = 4
    """The raiders' value that each hit point or shield of anti-air keeps off other workers."""
    mostly_flyers: float = 0.7
    """The share of a raid's value that must fly, for workers to have no hope of outrunning it."""

    def shelters(
        self, worker: UnitType, guns: Sequence[UnitType], raiders: Sequence[EnemyUnit]
    ) -> bool:
        """Returns whether workers are safer under those guns than on the road to another base."""
        worth = sum(value(unit.kind) for unit in raiders)
        flying = sum(value(unit.kind) for unit in raiders if unit.kind.flies)
        if flying < self.mostly_flyers * worth:
            return False
        if worker in REPAIRERS:
            return bool(guns)
        return worth <= self.sheltered * sum(gun.max_hp + gun.max_shields for gun in guns)

    def can_sit_out(self, worker: UnitType, raiders: Sequence[EnemyUnit]) -> bool:
        """Returns whether they are a few flyers, and our workers can repair what shoots at them."""
        return self.guard_for(worker, raiders) == 0

    def guard_for(self, worker: UnitType, raiders: Sequence[EnemyUnit]) -> float | None:
        """Returns the value of fighters that repaired anti-air needs, or None if it cannot do."""
        if worker not in REPAIRERS or not all(unit.kind.flies for unit in raiders):
            return None
        return self.guard_share * max(sum(value(u.kind) for u in raiders) - self.small, 0)
