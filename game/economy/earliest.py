"""The frame before which each item cannot be complete, however a player goes about it."""

from collections.abc import Callable
from functools import cache

from ..items import ITEMS, Item, item
from ..tech_tree import TECH_TREE, prerequisites
from ..types import BASICS, Race
from .mining import GAS_A_GEYSER
from .pace import FASTEST
from .state import NEVER, EconomyState

_MOST_NEW_WORKERS = 16


def earliest_frames(start: Race | EconomyState) -> dict[Item, int]:
    """A lower bound on the completion of the first of each item, from frame 0 or from a state.

    Each item waits for its prerequisites, and for the money that it and they cost. For every sum
    the player is granted the number of workers that raises it soonest, so no build is faster.
    """
    return dict(_from_the_start(start)) if isinstance(start, Race) else _bounds(start)


@cache
def _from_the_start(race: Race) -> dict[Item, int]:
    return _bounds(EconomyState.at_start(race, FASTEST))


def _bounds(state: EconomyState) -> dict[Item, int]:
    basics = BASICS[state.race]
    minerals_by = _mineral_clock(state)
    finish: dict[Item, int] = {}

    def gas_by(amount: float) -> int:
        if amount <= state.gas:
            return state.frame
        geysers = max(state.count(basics.refinery) + state.geysers, 1)
        first = max(state.frame, finish[item(basics.refinery)])
        alone = (amount - state.gas) / (geysers * GAS_A_GEYSER)
        # A geyser can be mined with no depot beside it, so a second one is always within reach.
        second = max(0, minerals_by(2 * basics.refinery.minerals) - state.frame)
        shared = (alone + second / geysers) * geysers / (geysers + 1)
        return first + int(min(alone, shared))

    ours = [each for each in ITEMS if each.race is state.race]
    for wanted in sorted(ours, key=lambda each: len(prerequisites(each))):
        if state.ready[wanted.index] < NEVER:
            finish[wanted] = state.ready[wanted.index]
            continue
        unpaid = [each for each in prerequisites(wanted) if state.ready[each.index] == NEVER]
        unpaid.append(wanted)
        begins = max(
            minerals_by(sum(each.minerals for each in unpaid)),
            gas_by(sum(each.gas for each in unpaid)),
            *(finish[need] for need in TECH_TREE.predecessors(wanted) if _waits_for(need)),
        )
        finish[wanted] = min(begins + wanted.frames, NEVER)
    return finish


def _waits_for(need: Item) -> bool:
    """Gas in the bank needs no refinery."""
    return not (need.unit and need.unit.is_refinery)


def _mineral_clock(state: EconomyState) -> Callable[[int], int]:
    """The earliest frame with a given sum in the bank. Supply is free and nobody mines gas."""
    worker = item(BASICS[state.race].worker)
    growing = state.copy()
    growing.limit_gas_workers(0)
    growing.supply_used = -NEVER
    stages = [growing.copy()]
    while len(stages) <= _MOST_NEW_WORKERS and growing.buy(worker) < NEVER:
        stages.append(growing.copy())

    @cache
    def minerals_by(amount: int) -> int:
        best = NEVER
        for stage in stages:
            if stage.frame < best:
                best = min(best, stage.frame_with(amount))
        return best

    return minerals_by
