"""Writing a build down as an opening."""

from collections.abc import Iterable

from ...game.items import Item
from ...game.types import Race
from ..builder import Purchase
from .opening import Step
from .timeline import Timeline

_STARTING_SUPPLY = 8


def steps_of(purchases: Iterable[Purchase]) -> tuple[Step, ...]:
    """For a build from frame 0. Workers turn into the supply trigger of the step after them."""
    steps: list[Step] = []
    used, after_worker, expanded = _STARTING_SUPPLY, False, False
    for bought, _, away in purchases:
        unit = bought.unit
        if unit and unit.is_worker:
            after_worker = True
        else:
            where = "natural" if away else None
            if unit and unit.is_depot and bought.maker.is_worker:
                where = "main" if not away else "expansion" if expanded else "natural"
                expanded |= away
            steps.append(Step(bought, used // 2 if after_worker else None, where))
            after_worker = False
        used += _supply_change(bought)
    return tuple(steps)


def _supply_change(bought: Item) -> int:
    uses_drone = bought.race is Race.ZERG and bought.maker.is_worker
    return -bought.maker.supply if uses_drone else bought.supply


def purchases_of(timeline: Timeline) -> list[Purchase]:
    return [Purchase(entry.item, entry.start, entry.away) for entry in timeline.entries]
