"""Gives each production goal a start time, so that none delays a goal that is ahead of it."""

from __future__ import annotations

from collections.abc import Container, Sequence
from dataclasses import dataclass
from math import dist, inf
from typing import NamedTuple

from ...game.economy.mining import GAS_A_GEYSER
from ...game.economy.recipes import RECIPES, Way
from ...game.economy.state import MAX_SUPPLY
from ...game.items import MERGED, MORPHS_FROM_UNIT, Item, item
from ...game.roles import HATCHERS
from ...game.types import UnitType
from ..messages import ProductionGoal
from .means import Means, Producer

_ADDON_NEEDED = {
    kind: needed
    for kind in UnitType
    for needed in kind.requires
    if needed.is_addon and needed.maker is kind.maker
}
_CHEAPEST = 25
_FIRST_WAVE = 6


@dataclass(frozen=True)
class Lookahead:
    """Times are in frames."""

    horizon: int = 960
    """Money is kept back only for what could start within this time."""
    supply_margin: int = 96
    """By how much new supply is meant to be early."""
    supply_walk: int = 48
    """More of that, for supply that a worker builds."""
    supply_reserve: float = 0.05
    """The share of our supply that is kept free, for what the plan does not want yet."""
    banked_a_supply: int = 120
    """Minerals in the bank for each further supply that is kept free."""
    brief_block: int = 72
    """A supply block that ends this soon by itself is not worth more supply."""
    out_of_turn: int = 48
    """By how much a step of a build order may overtake the one before it."""


class Booking(NamedTuple):
    start: float
    """Frames from now."""
    goal: ProductionGoal
    """Its total counts this purchase and those booked before it."""
    producer: Producer | None


def schedule(
    goals: Sequence[ProductionGoal], means: Means, stalled: Container[UnitType], look: Lookahead
) -> Schedule:
    """Books the goals in order, after just enough supply for them, timed to be just in time."""
    draft = Schedule(means, stalled, look, borrows_supply=True).book_all(goals)
    provider = item(means.world.basics.supply)
    refill = RECIPES[provider.index].supply_provided
    lead = provider.frames + look.supply_margin + look.supply_walk * provider.maker.is_worker
    reserve = look.supply_reserve * means.supply_planned + 2 * (
        means.minerals.bank // look.banked_a_supply
    )
    reserve *= means.supply_planned > 4 * refill  # Early on, every mineral counts.
    shortages = draft.supply.shortages(refill, int(reserve), lead, look.brief_block)
    if not (shortages or draft.borrowed):
        return draft
    have = means.world.census.count(provider)
    most = max(-((means.supply_planned - MAX_SUPPLY) // refill), 0)
    starts = [max(int(frame - lead), 0) for frame in shortages]
    ahead = sum(goal.in_turn and goal.item is provider for goal in goals)
    supply = [
        ProductionGoal(provider, have + number, not_before=means.world.now + start)
        for number, start in enumerate(starts[: 0 if ahead else most], 1)
    ]
    first = next((at for at, goal in enumerate(goals) if not goal.save_up), len(goals))
    goals = [*goals[:first], *supply, *goals[first:]]
    return Schedule(means, stalled, look, borrows_supply=False).book_all(goals)


class Schedule:
    def __init__(
        self, means: Means, stalled: Container[UnitType], look: Lookahead, borrows_supply: bool
    ) -> None:
        """With `borrows_supply` it books past the supply that is planned, to show the need."""
        self.bookings: list[Booking] = []
        self.minerals, self.gas = means.minerals.copy(), means.gas.copy()
        self.supply, self._larvae = means.supply.copy(), means.larvae.copy()
        self.borrowed = False
        self._gas_later: dict[Item, int] = {}
        self._means, self._stalled, self._look = means, stalled, look
        self._world = means.world
        can_borrow = borrows_supply and means.supply_planned < MAX_SUPPLY
        self._new_supply_in = item(means.world.basics.supply).frames if can_borrow else inf
        self._counts: dict[Item, int] = {}
        self._ready: dict[int, float] = {}
        self._new: dict[UnitType, list[Producer]] = {}
        self._busy: dict[int, list[tuple[float, float]]] = {}
        self._addons: dict[int, UnitType] = {}
        self._turn = 0.0

    def book_all(self, goals: Sequence[ProductionGoal]) -> Schedule:
        """A builder on its way yields only to the workers that head the list."""
        worker, promised = self._world.basics.worker, self._means.promised
        for goal in goals:
            if promised and (goal.item.unit is not worker or goal.item.maker in HATCHERS):
                promised = self._keep_promises()
            before = len(self.bookings)
            self._book(goal)
            spent = len(self.bookings) > before and not goal.in_turn
            if spent and self.minerals.earliest(_CHEAPEST) > 2 * self._look.horizon:
                break
        if promised:
            self._keep_promises()
        return self

    @property
    def gas_later(self) -> int:
        """For what waits for its tech until after the horizon, but not for twice as long."""
        return sum(self._gas_later.values())

    @property
    def is_short_of_minerals(self) -> bool:
        """Whether they are booked for longer than the horizon and a half."""
        return self.minerals.earliest(_CHEAPEST) > 1.5 * self._look.horizon

    def _keep_promises(self) -> None:
        for bought, arrives in self._means.promised:
            start = max(arrives, self._tech_ready(bought), self._paid_for(bought))
            if start < inf:
                self._commit(bought, start)

    def _book(self, goal: ProductionGoal) -> None:
        wanted, horizon = goal.item, inf if goal.in_turn else self._look.horizon
        count = self._counts.get(wanted)
        if count is None:
            count = self._counts[wanted] = self._world.census.count(wanted)
        if count >= goal.total or wanted.unit in MERGED:
            return
        if self._stalled and goal.is_among(self._stalled):
            self.minerals.book(0, wanted.minerals * goal.save_up)
            return
        ready = max(self._tech_ready(wanted), goal.not_before - self._world.now)
        if goal.in_turn and not (wanted.maker.is_depot and wanted.supply):
            ready = max(ready, self._turn - self._look.out_of_turn)
        if ready > horizon:
            if ready < 2 * horizon:
                self._gas_later[wanted] = wanted.gas * min(goal.total - count, _FIRST_WAVE)
            return
        first = True
        while count < goal.total:
            if (possible := max(ready, self._room_for(wanted))) > horizon:
                return
            if (paid := self._paid_for(wanted)) == inf or (paid > horizon and not first):
                return
            start, producer = self._find_maker(goal, max(possible, paid))
            if start == inf or start > max(horizon, paid):
                return
            self._counts[wanted] = count = count + RECIPES[wanted.index].number
            self.bookings.append(Booking(start, ProductionGoal(wanted, count, *goal[2:]), producer))
            self._occupy(producer, wanted, start)
            self._commit(wanted, start)
            first = False
            if goal.in_turn:
                self._turn = max(self._turn, start)

    def _tech_ready(self, wanted: Item) -> float:
        ready = 0.0
        for need in RECIPES[wanted.index].needs:
            if frames := self._means.finished_in(need):
                ready = max(ready, min(frames, self._ready.get(need, inf)))
        return ready

    def _paid_for(self, wanted: Item) -> float:
        minerals = self.minerals.earliest(wanted.minerals)
        return max(minerals, self.gas.earliest(wanted.gas)) if wanted.gas else minerals

    def _room_for(self, wanted: Item) -> float:
        """Returns the frame from which there is the supply, and the larva if it needs one."""
        room = self.supply.earliest(wanted.supply) if wanted.supply else 0
        if room > self._new_supply_in:
            room, self.borrowed = self._new_supply_in * (room < inf), True
        return max(room, self._larvae.earliest(1)) if wanted.maker in HATCHERS else room

    def _find_maker(self, goal: ProductionGoal, soonest: float) -> tuple[float, Producer | None]:
        """Returns the first start from `soonest` on, at the producer that it leaves least idle."""
        wanted, census = goal.item, self._world.census
        maker, unit = wanted.maker, wanted.unit
        if not maker.is_building:
            taken = (
                self._counts[wanted] - census.started(unit)
                if unit and unit in MORPHS_FROM_UNIT
                else 0
            )
            exists = maker in HATCHERS or census.done(maker) > taken
            return (soonest if exists else inf), None
        converts = RECIPES[wanted.index].way is Way.CONVERTED
        needed = _ADDON_NEEDED.get(unit) if unit else None
        best, chosen = (inf, False, 0.0), None
        for producer in (*self._means.producers.get(maker, ()), *self._new.get(maker, ())):
            addon = producer.addon or self._addons.get(id(producer))
            if (needed and addon is not needed) or (
                converts and (addon or producer.kind is not maker)
            ):
                continue
            start, idle_from = max(soonest, producer.free), producer.free
            for begins, ends in self._busy.get(id(producer), ()):
                if unit and unit.is_addon and ends < inf:
                    continue  # It goes between two units, or a busy producer would never get one.
                if start < ends and begins < start + wanted.frames:
                    start = ends
                if ends <= start:
                    idle_from = ends
            home = goal.at or (self._world.home if converts else None)
            tie = (
                dist(producer.body.position, home.centre) if home and producer.body else -idle_from
            )
            if (rank := (start, bool(addon) and not needed, tie)) < best:
                best, chosen = rank, producer
        return best[0], chosen

    def _occupy(self, producer: Producer | None, wanted: Item, start: float) -> None:
        if producer is None:
            return
        unit, ends = wanted.unit, start + wanted.frames
        if unit and unit.is_addon:
            self._addons[id(producer)] = unit
        elif unit and unit.is_building:
            ends = inf
        busy = self._busy.setdefault(id(producer), [])
        busy.append((start, ends))
        busy.sort()

    def _commit(self, bought: Item, start: float) -> None:
        self.minerals.book(start, bought.minerals)
        self.gas.book(start, bought.gas)
        self.supply.book(start, bought.supply)
        unit, finish = bought.unit, start + bought.frames
        if bought.maker in HATCHERS:
            self._larvae.book(start, 1)
        if provided := RECIPES[bought.index].supply_provided:
            self.supply.book(finish, -provided)
        if unit and not unit.is_building:
            return
        self._ready[bought.index] = min(self._ready.get(bought.index, inf), finish)
        if unit:
            self._new.setdefault(unit, []).append(Producer(unit, None, finish))
            if bought.maker.is_worker and bought.maker.maker in HATCHERS:
                self.supply.book(start, -bought.maker.supply)
            if unit.is_refinery and not self.gas.rate:
                self.gas.rate, self.gas.starts = GAS_A_GEYSER, finish
