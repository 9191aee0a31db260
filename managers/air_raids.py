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
    small_below: int = 800
    """The value of flyers under which they kill less than leaving the base would cost."""

    def can_sit_out(self, worker: UnitType, raiders: Sequence[EnemyUnit]) -> bool:
        """Returns whether they are a few flyers, and our workers can repair what shoots at them."""
        few = sum(value(unit.kind) for unit in raiders) < self.small_below
        return few and worker in REPAIRERS and all(unit.kind.flies for unit in raiders)
