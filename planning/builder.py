"""Turning wishes into purchases in the forward model: prerequisites, supply, and who is first."""

from collections.abc import Iterable
from typing import NamedTuple

from ..game.economy import NEVER, EconomyState
from ..game.economy.mining import EXPANSION_PATCHES, GAS_WORKERS
from ..game.economy.recipes import RECIPES
from ..game.economy.state import MAX_SUPPLY
from ..game.items import ITEMS, Item, item
from ..game.types import BASICS, Race, UnitType

U = UnitType

PRODUCERS = (
    U.HATCHERY, U.BARRACKS, U.FACTORY, U.STARPORT, U.GATEWAY, U.ROBOTICS_FACILITY, U.STARGATE,
)  # fmt: skip
MOST_WORKERS = 70
_WORKERS_A_PATCH = 2.2
_PATIENCE = 36  # Frames for which a wish may hold up those behind it.
_SPARE_MINERALS = 350
_SPARE_GAS = 300


class Purchase(NamedTuple):
    item: Item
    start: int
    away: bool = False
    """Outside the main base: for a depot, a new base."""


class Wish(NamedTuple):
    item: Item
    away: bool = False


def producer_of(wanted: Item) -> Item | None:
    """The building of which more would make more of it."""
    while wanted.maker is not U.LARVA and not wanted.maker.is_building:
        wanted = item(wanted.maker)
    maker = U.HATCHERY if wanted.maker is U.LARVA else wanted.maker
    return (
        item(maker) if maker in PRODUCERS and wanted.unit and not wanted.unit.is_building else None
    )


_PRODUCER = tuple(map(producer_of, ITEMS))


class Builder:
    """Works on a copy of the state."""

    def __init__(self, start: EconomyState) -> None:
        self.state = start.copy()
        self.purchases: list[Purchase] = []
        basics = BASICS[start.race]
        self.worker, self.depot = item(basics.worker), item(basics.depot)
        self.refinery, self.provider = item(basics.refinery), item(basics.supply)
        coming = sum(each is self.depot and at > start.frame for at, each in start.bought)
        self.patches = start.patches + coming * EXPANSION_PATCHES
        """With those of the bases that have been started."""
        self.work = 0
        """Wishes weighed and items bought, each a few microseconds."""
        self._least_headroom = 0 if start.race is Race.ZERG else 2
        self._mining_gas: bool | None = None

    @property
    def workers(self) -> int:
        return self.state.owned[self.worker.index]

    @property
    def bases(self) -> int:
        return round(self.patches / (EXPANSION_PATCHES + 1))

    @property
    def saturated(self) -> bool:
        """Whether another worker would bring too little."""
        on_gas = GAS_WORKERS * self.state.owned[self.refinery.index]
        return self.workers >= min(_WORKERS_A_PATCH * self.patches + on_gas, MOST_WORKERS)

    def step_towards(self, wanted: Item) -> Item:
        """The item itself, or the first thing that it lacks and that has not been started."""
        state = self.state
        for need in RECIPES[wanted.index].needs:
            if state.ready[need] == NEVER:
                return self.step_towards(ITEMS[need])
        if (
            wanted.gas > state.gas
            and not state.owned[self.refinery.index]
            and state.has_maker(wanted)
        ):
            return self.refinery
        if state.has_maker(wanted) or wanted.maker.is_worker:
            return wanted
        maker = self.depot if wanted.maker is U.LARVA else item(wanted.maker)
        return self.step_towards(maker)

    def grant(self, wishes: Iterable[Wish], until: int = NEVER) -> Wish | None:
        """Buys something for the first wish that need not wait for anything but minerals.

        If all must wait, the shortest wait wins. Returns the wish, with the last purchase being
        it or a step towards it, or None if nothing can start by `until`.
        """
        state = self.state
        self._keep_supply_ahead()
        chosen: tuple[Wish, Item] | None = None
        soonest, short_of_gas, crowded = NEVER, False, None
        for wish in wishes:
            self.work += 1
            step = wish.item
            free = state.unblocked(step)
            if free == NEVER or (step.gas and not state.owned[self.refinery.index]):
                step = self.step_towards(step)
                free = state.unblocked(step)
            elif free > state.frame and not crowded and step is not self.worker:
                crowded = step
            if free == NEVER:
                continue
            if step.gas > state.gas:
                if short_of_gas:
                    continue
                income = state.gas_income or 0.1
                gas_comes = max(state.frame, state.ready[self.refinery.index])
                gas_comes += int((step.gas - state.gas) / income)
                short_of_gas = gas_comes >= free
                free = max(free, gas_comes)
            elif step.gas and short_of_gas:
                continue
            lacking = max(step.minerals - state.minerals, 0)
            paid = state.frame + int(lacking / (state.mineral_income or 0.1))
            if max(free, paid) < soonest:
                chosen, soonest = (wish, step), max(free, paid)
            if free <= paid + _PATIENCE:
                break
        else:
            if crowded and state.minerals > _SPARE_MINERALS:
                self._add_producer(crowded)
        if chosen is None or soonest > until:
            return None
        wish, step = chosen
        return wish if self.buy(step, wish.away and step is wish.item) else None

    def buy(self, wanted: Item, away: bool = False) -> bool:
        state = self.state
        mining_gas = state.gas < wanted.gas + _SPARE_GAS
        if mining_gas is not self._mining_gas:
            self._mining_gas = mining_gas
            state.limit_gas_workers(None if mining_gas else 0)
        self.work += 2
        if (start := state.buy(wanted, away)) == NEVER:
            return False
        self.purchases.append(Purchase(wanted, start, away))
        if away and wanted is self.depot:
            self.patches += EXPANSION_PATCHES
        return True

    def _keep_supply_ahead(self) -> None:
        """Keeps enough on the way for what the income can buy while more is being built."""
        state = self.state
        needed = max(self._least_headroom, 20 * (state.mineral_income + state.gas_income / 2) - 8)
        while state.supply_planned < min(state.supply_used + needed + 1, MAX_SUPPLY):
            if not self.buy(self.provider):
                break

    def _add_producer(self, crowded: Item) -> None:
        """Minerals are piling up behind busy producers."""
        state, producer = self.state, _PRODUCER[crowded.index]
        if producer is None or producer.gas > state.gas:
            return
        waits_for_tech = any(state.ready[n] > state.frame for n in RECIPES[crowded.index].needs)
        if producer.unit and not waits_for_tech:
            unfinished = state.count(producer.unit) - state.completed(producer.unit)
            if state.minerals > _SPARE_MINERALS * (1 + unfinished):
                self.buy(producer)
