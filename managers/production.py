"""Buys the planner's goals, each at the time that the schedule gives it."""

from __future__ import annotations

from math import ceil, dist, inf

from ..agents.jobs import Make, Relocate
from ..agents.kernel import Action, Message, UnitAgent, rule
from ..game.economy.mining import GAS_A_GEYSER, GAS_WORKERS
from ..game.items import MORPHS_FROM_UNIT, Item
from ..game.roles import HATCHERS
from ..game.types import UnitType
from .base_manager import BaseManager
from .macro.means import means_now
from .macro.schedule import Booking, Lookahead, Schedule, schedule
from .messages import (
    CONSTRUCTION,
    LENDERS,
    PLAN,
    PRODUCTION,
    Borrow,
    GasWorkers,
    Lent,
    ProductionGoal,
    ProductionGoals,
    Stalled,
)
from .zerg import plug_a_gap


class Production(BaseManager):
    period = 24
    channels = (PRODUCTION,)
    lookahead = Lookahead()
    slower_from = 80
    """The supply from which a schedule stands for two periods, while the goals are the same."""
    retry = 4
    """Frames between tries at a purchase whose money or maker is a little late."""
    queue_ahead = 6
    """Frames beyond the latency by which a unit is queued before its producer is free."""
    longest_walk = 720
    """Frames before its money is there at which a builder leaves for the farthest site."""
    gas_reserve = 3.0
    """Gas, for each worker that we have, that is mined beyond what the schedule needs."""
    mineral_surplus = 450
    """Minerals, beyond the gas in the bank, from which every refinery is manned."""
    gas_patience = 144
    """Frames for which gas must be in surplus before workers leave it."""

    def setup(self) -> None:
        super().setup()
        self.wants: tuple[ProductionGoal, ...] = ()
        self.wants_note = 0
        self.stalled: tuple[UnitType, ...] = ()
        self.schedule: Schedule | None = None
        self._gas_ordered: int | None = None
        self._gas_workers = self._gas_told_at = self._gas_short_at = -1
        self._stands_until, self._scheduled_wants = 0, self.wants
        self._due: list[tuple[float, Booking]] = []
        """Bookings to act on before the next schedule, each with its frame."""
        self._kept_back = 0.0
        self._asked_at: dict[Item, int] = {}

    def hear(self, message: Message) -> None:
        match message.content:
            case ProductionGoals(wants, gas_workers):
                self.wants, self.wants_note, self._gas_ordered = wants, message.note, gas_workers
            case Stalled(kinds):
                self.stalled = kinds
            case Lent(unit, Item() as item) if unit.alive and unit.parent is self:
                self._buy(unit, item)
            case _:
                super().hear(message)

    @rule()
    def make_the_schedule(self) -> Action:
        if self.now < self._stands_until and self.wants is self._scheduled_wants:
            return False
        stands = self.period * (1 + (self.ledger.supply_used >= 2 * self.slower_from))
        self._stands_until, self._scheduled_wants = self.now + stands, self.wants
        bases, store = self.our_bases, self.store
        patches = sum(bases.patches(base, store) for base in bases.working_bases())
        means = means_now(self.model, bases.buildings, patches)
        self.schedule = schedule(self.wants, means, self.stalled, self.lookahead)
        self._kept_back = self._cash()[0] - means.minerals.bank
        waits = ((each.start - self._notice(each), each) for each in self.schedule.bookings)
        self._due = [(self.now + wait, each) for wait, each in waits if wait < stands]
        # An add-on takes its producer from the unit that was booked for the same moment.
        self._due.sort(key=lambda due: _is_no_addon(due[1]))
        return True

    @rule()
    def buy_in_order(self) -> Action:
        if not self._due:
            return False
        (minerals, gas), waiting = self._cash(), []
        minerals -= self._kept_back
        for frame, booking in self._due:
            wanted, started = booking.goal.item, False
            if frame <= self.now:
                if not wanted.maker.is_worker:
                    minerals, gas = minerals - wanted.minerals, gas - wanted.gas
                if wanted.maker.is_worker or (minerals >= 0 and (gas >= 0 or not wanted.gas)):
                    self.because(booking.goal.note, self.wants_note)
                    started = self._start(booking)
            if not started:
                waiting.append((frame, booking))
        bought, self._due = len(waiting) < len(self._due), waiting
        soonest = min((frame for frame, _ in waiting), default=inf)
        again = min(max(soonest, self.now + self.retry), self._stands_until)
        self.wake_in(ceil(again) - self.now)
        return bought

    @rule(every=24)
    def match_gas_to_the_schedule(self) -> Action:
        refineries = self.census.started(self.model.basics.refinery)
        wanted = min(self._gas_needed(), GAS_WORKERS * refineries)
        if wanted >= self._gas_workers or self._gas_ordered is not None:
            self._gas_short_at = self.now
        elif self.now - self._gas_short_at < self.gas_patience:
            return False
        if wanted == self._gas_workers and self.now - self._gas_told_at < 2 * self.gas_patience:
            return False
        self._gas_workers, self._gas_told_at = wanted, self.now
        self.because(self.wants_note)
        self.inform(PLAN, GasWorkers(wanted))
        return True

    @rule(every=48)
    def return_unused_units(self) -> Action:
        unused = [u for u in self.units.values() if u.role.parent != self.role.name]
        unused = [u for u in unused if not u.assigned and u.unit_id not in self.ledger.promises]
        for unit in unused:
            self.release(unit)
        return bool(unused)

    rules = (
        plug_a_gap,
        make_the_schedule,
        buy_in_order,
        match_gas_to_the_schedule,
        return_unused_units,
    )

    def _cash(self) -> tuple[int, int]:
        """Returns the minerals and gas in the bank, less what has been ordered from a maker."""
        minerals, gas = self.ledger.banked_minerals, self.ledger.banked_gas
        for promise in self.ledger.promises.values():
            if promise.before is not None or not promise.item.maker.is_worker:
                minerals, gas = minerals - promise.item.minerals, gas - promise.item.gas
        return minerals, gas

    def _gas_needed(self) -> int:
        """Returns the workers that it takes to have the gas for every booking in time."""
        if self._gas_ordered is not None or not self.schedule:
            return self._gas_ordered or 0
        ledger = self.ledger
        if ledger.banked_minerals > ledger.banked_gas + self.mineral_surplus:
            return GAS_WORKERS * self.census.started(self.model.basics.refinery)
        gas, horizon = self.schedule.gas, self.lookahead.horizon
        reserve = self.gas_reserve * self.census.done(self.model.basics.worker)
        rate = gas.rate_needed(reserve, self.gas_patience)
        if not self.schedule.is_short_of_minerals:
            rate = max(rate, (gas.booked + self.schedule.gas_later + reserve - gas.bank) / horizon)
        return ceil(rate * GAS_WORKERS / GAS_A_GEYSER)

    def _notice(self, booking: Booking) -> float:
        """Returns the frames before its start at which a purchase is ordered."""
        unit = booking.goal.item.unit
        if booking.goal.item.maker.is_worker:
            far_off = booking.start > self.longest_walk
            return 0 if far_off else self.our_bases.walk_frames(booking.goal, self.store)
        queues = booking.producer and unit and not unit.is_building
        return self.model.latency + self.queue_ahead if queues else 0

    def _start(self, booking: Booking) -> bool:
        goal, wanted = booking.goal, booking.goal.item
        if wanted.maker.is_worker or wanted.unit in MORPHS_FROM_UNIT:
            if self.now < self._asked_at.get(wanted, -inf) + self.period // 2:
                return False
            self._asked_at[wanted] = self.now
            if wanted.maker.is_worker:
                self.ask(CONSTRUCTION, goal)
            else:
                self.ask(LENDERS, Borrow(wanted.maker, self.our_bases.main.centre, wanted))
            return True
        if not all(map(self.census.done, wanted.requires)) or not (maker := self._maker(booking)):
            return False
        self._buy(maker, wanted)
        return True

    def _maker(self, booking: Booking) -> UnitAgent | None:
        promised, producer = self.ledger.promises, booking.producer
        if producer:
            unit = self.units.get(producer.body.id) if producer.body else None
            if not (unit and unit.body.completed) or type(unit.assigned) is Relocate:
                return None
            return None if unit.unit_id in promised or self._awaits_addon(booking) else unit
        larvae = [u for u in self.units.values() if u.kind in HATCHERS]
        larvae = [larva for larva in larvae if larva.unit_id not in promised]
        return min(larvae, key=lambda larva: self._larva_cost(larva, larvae, booking), default=None)

    def _awaits_addon(self, booking: Booking) -> bool:
        assert self.schedule
        return _is_no_addon(booking) and any(
            other.producer is booking.producer and other.start <= booking.start + self.period
            for other in self.schedule.bookings
            if not _is_no_addon(other)
        )

    def _larva_cost(
        self, larva: UnitAgent, larvae: list[UnitAgent], booking: Booking
    ) -> tuple[int, float]:
        """A full hatchery makes no more, so it gives first. Then the best placed larva does."""
        body, unit = larva.body, booking.goal.item.unit
        crowd = sum(other.body.hatchery == body.hatchery for other in larvae)
        base = self.terrain.base_at(body.position)
        mines = base and unit and unit.is_worker
        place = base.mineral_centre if base and mines else self.our_bases.front_base.centre
        return -crowd, dist(body.position, place)

    def _buy(self, maker: UnitAgent, item: Item) -> None:
        self.ledger.promise(maker.body, item, patience=24 + maker.link.delay)
        maker.assigned = None
        self.order(maker, Make(item))


def _is_no_addon(booking: Booking) -> bool:
    unit = booking.goal.item.unit
    return not (unit and unit.is_addon)
