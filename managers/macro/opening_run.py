"""Plays an opening's steps in order."""

from __future__ import annotations

from collections import deque
from itertools import islice

from ...agents.kernel.world import World
from ...game.clock import MINUTE
from ...game.items import ITEMS, Item, item
from ...game.types import UnitType
from ...planning.openings import Opening, Step
from ...planning.openings.timeline import (
    LOOK_AHEAD,
    makes_spare_workers,
    supply_before_a_worker,
    supply_change,
)
from ..messages import Want

STUCK = MINUTE * 3 // 2

_COLONIES = (UnitType.SUNKEN_COLONY, UnitType.SPORE_COLONY)
_BECOMES: dict[UnitType | None, tuple[UnitType, ...]] = {
    UnitType.DRONE: (*(e.unit for e in ITEMS if e.unit and e.maker is UnitType.DRONE), *_COLONIES),
    UnitType.CREEP_COLONY: _COLONIES,
    UnitType.HYDRALISK: (UnitType.LURKER,),
    UnitType.MUTALISK: (UnitType.GUARDIAN, UnitType.DEVOURER),
}


class OpeningRun:
    def __init__(self, world: World, opening: Opening) -> None:
        self._world, self.opening = world, opening
        self._to_come = deque(opening.steps)
        self._under_way: list[Want] = []
        self._moved_at = world.now

    @property
    def over(self) -> bool:
        return not (self._to_come or self._under_way)

    def is_buying(self, kind: UnitType) -> bool:
        return any(want.item.unit is kind for want in self._under_way)

    def will_buy(self, kind: UnitType) -> bool:
        return any(step.item.unit is kind for step in islice(self._to_come, LOOK_AHEAD))

    def supply_needed(self) -> int:
        """For the next purchase, which is a worker if no step is due."""
        return self._under_way[0].item.supply if self._under_way else 2

    def abandon(self) -> None:
        self._to_come.clear()
        self._under_way.clear()

    def wants(self) -> list[Want]:
        world, census = self._world, self._world.census
        left = [want for want in self._under_way if not self._has_started(want)]
        if len(left) < len(self._under_way):
            self._moved_at = world.now
        self._under_way = left
        if world.now - self._moved_at > STUCK:
            self.abandon()
        while self._to_come and self._is_due(self._to_come[0]):
            self._begin(self._to_come.popleft())
        worker = world.basics.worker
        next_step = self._to_come[0] if self._to_come else None
        building_up = next_step is not None and not self._is_triggered(next_step)
        wants = [
            want._replace(total=want.total - self._used_up(want.item)) for want in self._under_way
        ]
        spare = makes_spare_workers(world.race, census.total(worker))
        if (building_up or spare) and self._has_supply_to_spare():
            wants.append(Want(item(worker), census.total(worker) + 1))
        return wants

    def _has_supply_to_spare(self) -> bool:
        """For a worker, after the steps that come before it."""
        ledger = self._world.ledger
        needed = supply_before_a_worker((want.item for want in self._under_way), self._to_come)
        return not needed or ledger.supply_used + needed + 2 <= ledger.supply_total

    def _used_up(self, wanted: Item) -> int:
        """Steps count what has been made, so a drone that became a building still counts.

        So does a dead fighter, or losses would hold the opening up for as long as they went on.
        """
        unit = wanted.unit
        dead = (
            self._world.senses.deaths[unit] if unit and unit.can_move and not unit.is_worker else 0
        )
        return dead + sum(map(self._world.census.started, _BECOMES.get(unit, ())))

    def _has_started(self, want: Want) -> bool:
        census, unit = self._world.census, want.item.unit
        have = census.started(unit) if unit and unit.is_building else census.count(want.item)
        return have + self._used_up(want.item) >= want.total

    def _is_triggered(self, step: Step) -> bool:
        coming = sum(supply_change(want.item) for want in self._under_way)
        return self._world.ledger.supply_used + coming >= 2 * (step.supply or 0)

    def _is_due(self, step: Step) -> bool:
        return len(self._under_way) < LOOK_AHEAD and self._is_triggered(step)

    def _begin(self, step: Step) -> None:
        earlier = [want.total for want in self._under_way if want.item is step.item]
        have = max([self._world.census.count(step.item) + self._used_up(step.item), *earlier])
        unit = step.item.unit
        total = have + (2 if unit.twins else 1) if unit else 1
        self._under_way.append(Want(step.item, total, step.where))
        self._moved_at = self._world.now
