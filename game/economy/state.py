"""One player's economy, which jumps from purchase to purchase. Supply is doubled, as in BWAPI."""

from __future__ import annotations

from bisect import insort
from collections.abc import Iterable, Mapping
from math import ceil

from ..items import ITEMS, MORPHS_FROM_BUILDING, Item, for_sale, item
from ..tech_tree import STANDS_IN_FOR
from ..types import BASICS, Race, UnitType
from .mining import EXPANSION_PATCHES, GAS_WORKERS, MAIN_PATCHES, gas_rate, mineral_rate
from .pace import TYPICAL, Pace
from .recipes import ADDONS, RECIPES, Pool, Way, with_addon

U = UnitType

NEVER = 10**9
MAX_SUPPLY = 400
MAX_LARVAE = 3
_TRAINED, _HATCHED, _BUILT, _CONVERTED, _RESEARCHED = Way


class EconomyState:
    """Make one with `at_start` or `from_game`. Patches never run out, and nothing dies."""

    __slots__ = (
        "_changes", "_gas_limit", "_larva_clocks", "_pools", "_supply_due", "_supply_now",
        "bought", "frame", "gas", "gas_income", "geysers", "mineral_income", "minerals", "miners",
        "owned", "pace", "patches", "race", "ready", "refineries", "supply_planned", "supply_used",
    )  # fmt: skip

    def __init__(self, race: Race, frame: int, minerals: float, gas: float, pace: Pace) -> None:
        self.race, self.frame, self.pace = race, frame, pace
        self.minerals, self.gas = minerals, gas
        self.mineral_income = self.gas_income = 0.0
        self.supply_used = 0
        self.supply_planned = 0
        """What will be provided once all that has started is complete."""
        self.miners = 0
        """Workers on minerals or gas: not those that build, scout or have only just been born."""
        self.patches = self.refineries = 0
        self.geysers = 0
        """Those at our bases that have no refinery yet."""
        self.owned = [0] * len(ITEMS)
        """How many of each item, by index, are complete or have started."""
        self.ready = [NEVER] * len(ITEMS)
        """The frame by which the first of each item, by index, is complete."""
        self.bought: list[tuple[int, Item]] = []
        """Each item that was not yet complete at the outset, with the frame that completes it."""
        self._gas_limit = NEVER
        self._supply_now = 0
        self._supply_due: list[tuple[int, int]] = []
        self._changes: list[tuple[int, int, int, int]] = []  # Frame, miners, patches, refineries.
        self._pools: dict[Pool, list[int]] = {}  # The frame at which each producer is free.
        # A hatchery has one larva for each whole period since its clock, up to the cap.
        self._larva_clocks: list[int] = []

    @classmethod
    def at_start(
        cls, race: Race, pace: Pace = TYPICAL, patches: int = MAIN_PATCHES
    ) -> EconomyState:
        basics = BASICS[race]
        units = {basics.depot: 1, basics.worker: 4} | ({U.OVERLORD: 1} if race is Race.ZERG else {})
        state = cls.from_game(race, 0, 50, 0, units, larvae=MAX_LARVAE, patches=patches, pace=pace)
        state.send_away(4, pace.first_trip)
        return state

    @classmethod
    def from_game(
        cls,
        race: Race,
        frame: int,
        minerals: float,
        gas: float,
        units: Mapping[UnitType, int],
        underway: Iterable[tuple[Item, int]] = (),
        researched: Iterable[Item] = (),
        *,
        larvae: int = 0,
        patches: int | None = None,
        geysers: int | None = None,
        gas_workers: int | None = None,
        pace: Pace = TYPICAL,
    ) -> EconomyState:
        """A game in progress.

        `units` are the complete ones; something that is morphing is only in `underway`, which
        gives each item's frames left (one entry for an egg of twins). `patches` and `geysers`, with
        or without a refinery, are those at our complete bases; by default each depot has a base.
        `gas_workers` caps the workers on gas, which are otherwise three to a refinery.
        """
        state = cls(race, frame, minerals, gas, pace)
        for kind, count in units.items():
            state._add_complete(U.SIEGE_TANK if kind is U.SIEGED_TANK else kind, count)
        for addon in ADDONS:
            for _ in state._pools.get(addon, ()):
                state._take(int(addon.maker or 0), frame)
                state._pools.setdefault(with_addon(addon), []).append(frame)
        for done in researched:
            for level in range(1, done.level + 1):
                index = item(done.kind, level).index
                state.owned[index], state.ready[index] = 1, frame
        bases = sum(count for kind, count in units.items() if kind.is_depot)
        typical = MAIN_PATCHES + EXPANSION_PATCHES * (bases - 1) if bases else 0
        state.patches = typical if patches is None else patches
        state.geysers = (bases if geysers is None else geysers) - state.refineries
        pending = [(wanted, frame + max(left, 0)) for wanted, left in underway]
        hatcheries = sum(count for kind, count in units.items() if kind.makes_larvae)
        hatcheries += sum(wanted.unit in (U.LAIR, U.HIVE) for wanted, _ in pending)
        for at in range(hatcheries):
            has = min(larvae // hatcheries + (at < larvae % hatcheries), MAX_LARVAE)
            state._larva_clocks.append(frame - int((has + 0.5) * pace.larva_period))
        for wanted, finish in pending:
            state._add_underway(wanted, finish)
        state.limit_gas_workers(gas_workers)
        return state

    def copy(self) -> EconomyState:
        twin = object.__new__(EconomyState)
        twin.race, twin.frame, twin.pace = self.race, self.frame, self.pace
        twin.minerals, twin.gas, twin._gas_limit = self.minerals, self.gas, self._gas_limit
        twin.mineral_income, twin.gas_income = self.mineral_income, self.gas_income
        twin.supply_used, twin.supply_planned = self.supply_used, self.supply_planned
        twin.miners, twin.patches, twin.geysers = self.miners, self.patches, self.geysers
        twin.refineries, twin._supply_now = self.refineries, self._supply_now
        twin.owned, twin.ready, twin.bought = self.owned[:], self.ready[:], self.bought[:]
        twin._supply_due, twin._changes = self._supply_due[:], self._changes[:]
        twin._larva_clocks = self._larva_clocks[:]
        twin._pools = {pool: free[:] for pool, free in self._pools.items()}
        return twin

    def count(self, kind: UnitType) -> int:
        """Complete or started."""
        return self.owned[item(kind).index]

    def completed(self, kind: UnitType) -> int:
        wanted = item(kind)
        waiting = sum(each is wanted and finish > self.frame for finish, each in self.bought)
        return max(self.owned[wanted.index] - waiting * RECIPES[wanted.index].number, 0)

    @property
    def supply_total(self) -> int:
        arrived = sum(amount for frame, amount in self._supply_due if frame <= self.frame)
        return min(self._supply_now + arrived, MAX_SUPPLY)

    @property
    def larvae(self) -> int:
        period = self.pace.larva_period
        return sum(
            max(0, min((self.frame - at) // period, MAX_LARVAE)) for at in self._larva_clocks
        )

    def has_maker(self, wanted: Item) -> bool:
        """Whether anything that can make it exists or has started."""
        recipe = RECIPES[wanted.index]
        if recipe.way is _HATCHED:
            return bool(self._larva_clocks)
        if recipe.way is _BUILT:
            return self.count(wanted.maker) > 0
        return sum(len(self._pools.get(pool, ())) for pool in recipe.pools) >= (recipe.used_up or 1)

    def limit_gas_workers(self, most: int | None) -> None:
        self._gas_limit = NEVER if most is None else most
        self._update_income()

    def send_away(self, workers: int, frames: int = NEVER) -> None:
        """Takes workers off mining, as for scouting."""
        self.miners -= workers
        if frames < NEVER:
            insort(self._changes, (self.frame + frames, workers, 0, 0))
        self._update_income()

    def advance(self, frame: int) -> None:
        """Mines until `frame`."""
        changes = self._changes
        while changes and changes[0][0] <= frame:
            at, miners, patches, refineries = changes.pop(0)
            if at > self.frame:
                self.minerals += (at - self.frame) * self.mineral_income
                self.gas += (at - self.frame) * self.gas_income
                self.frame = at
            self.miners += miners
            self.patches += patches
            self.refineries += refineries
            self._update_income()
        if frame > self.frame:
            self.minerals += (frame - self.frame) * self.mineral_income
            self.gas += (frame - self.frame) * self.gas_income
            self.frame = frame

    def when(self, wanted: Item) -> int:
        """The frame at which `buy` would start it."""
        return self.copy().buy(wanted)

    def unblocked(self, wanted: Item) -> int:
        """The frame from which only money could hold it up."""
        return self._slot(wanted)[0]

    def frame_with(self, minerals: float, gas: int = 0) -> int:
        """When the bank would hold this much, if nothing were bought."""
        saver = self.copy()
        return saver.frame if saver._save_up(minerals, gas, saver.frame) else NEVER

    def buy(self, wanted: Item, away: bool | None = None) -> int:
        """Waits until it can start, starts it and returns that frame.

        Returns NEVER, and changes nothing, if no waiting would do. `away` says that a building goes
        outside the main base, as a depot does by default; there a depot brings a new base.
        """
        way, _, _, _, _, _, used_up = RECIPES[wanted.index]
        unit, pace, walk = wanted.unit, self.pace, 0
        start, makers = self._slot(wanted)
        if way is _BUILT and unit:
            away = unit.is_depot if away is None else away
            walk = pace.expansion_walk if away else pace.walk
        # The builder's walk is paid for in the minerals that it would have mined.
        minerals = wanted.minerals
        if walk and self.miners > 0:
            minerals += walk * self.mineral_income / self.miners
        if start >= NEVER or not self._save_up(minerals, wanted.gas, start):
            return NEVER

        start = self.frame
        self.minerals -= minerals
        self.gas -= wanted.gas
        if way is _BUILT:
            start += pace.placing * (2 if self.race is Race.ZERG else 1)
        finish = start + wanted.frames
        if way is _HATCHED:
            clock = min(makers)
            period = pace.larva_period
            makers[makers.index(clock)] = max(clock, start - MAX_LARVAE * period) + period
        elif way is _BUILT:
            self._occupy_builder(finish, walk)
        elif way is _CONVERTED:
            for _ in range(used_up or 1):
                makers.remove(min(makers))
        else:
            makers[makers.index(min(makers))] = finish
        if used_up:
            self.owned[item(wanted.maker).index] -= used_up
        self.supply_used += wanted.supply
        self._add(wanted, finish, expands=bool(away))
        return start

    def _slot(self, wanted: Item) -> tuple[int, list[int]]:
        """When it could start if it were free, and the makers of which the first would do it."""
        way, needs, pools, _, _, _, used_up = RECIPES[wanted.index]
        start, ready = self.frame, self.ready
        for need in needs:
            if ready[need] > start:
                start = ready[need]
        if wanted.supply:
            needed = self.supply_used + wanted.supply
            if needed > self._supply_now or needed > MAX_SUPPLY:
                start = max(start, self._supply_frame(needed))
        makers: list[int] = []
        free = NEVER
        if way is _HATCHED:
            if makers := self._larva_clocks:
                free = min(makers) + self.pace.larva_period
        elif way is _BUILT:
            if self.geysers > 0 or not (wanted.unit and wanted.unit.is_refinery):
                free = self._builder_frame()
        elif way is not _RESEARCHED or not self.owned[wanted.index]:
            for pool in pools:
                if (frames := self._pools.get(pool)) and free > start and min(frames) < free:
                    makers, free = frames, min(frames)
            if used_up == 2:
                free = sorted(makers)[1] if len(makers) > 1 else NEVER
        return (free if free > start else start), makers

    def _supply_frame(self, needed: int) -> int:
        due = self._supply_due
        while due and due[0][0] <= self.frame:
            self._supply_now += due.pop(0)[1]
        total, frame = self._supply_now, self.frame
        for at, amount in due:
            if total < needed:
                total, frame = total + amount, at
        return frame if needed <= min(total, MAX_SUPPLY) else NEVER

    def _builder_frame(self) -> int:
        if self.miners > 0:
            return self.frame
        return next((at for at, miners, _, _ in self._changes if miners > 0), NEVER)

    def _save_up(self, minerals: float, gas: int, not_before: int) -> bool:
        """Advances to the first frame with this much in the bank, if there is one."""
        if self.minerals < minerals or self.gas < gas:
            miners, patches, refineries = self.miners, self.patches, self.refineries
            if (self.minerals < minerals and not self.mineral_income) or (
                self.gas < gas and not self.gas_income
            ):
                for _, more_miners, more_patches, more_refineries in self._changes:
                    miners, patches = miners + more_miners, patches + more_patches
                    refineries += more_refineries
                on_gas = self._on_gas(miners, refineries)
                if self.gas < gas and on_gas <= 0:
                    return False
                if self.minerals < minerals and (miners <= 0 or patches <= 0):
                    return False
        self.advance(not_before)
        while self.minerals < minerals or self.gas < gas:
            wait = 1.0
            if self.minerals < minerals:
                income = self.mineral_income
                wait = (minerals - self.minerals) / income if income else NEVER
            if self.gas < gas:
                wait = max(wait, (gas - self.gas) / self.gas_income if self.gas_income else NEVER)
            until = self.frame + ceil(wait)
            self.advance(min(until, self._changes[0][0]) if self._changes else until)
        return True

    def _on_gas(self, miners: int, refineries: int) -> int:
        """At least half of the workers stay on minerals."""
        return min(refineries * GAS_WORKERS, self._gas_limit, miners // 2) if miners > 0 else 0

    def _update_income(self) -> None:
        race, pace, miners = self.race, self.pace, self.miners
        if self.refineries:
            on_gas = self._on_gas(miners, self.refineries)
            self.gas_income = gas_rate(race, on_gas, self.refineries)
            miners -= on_gas
        self.mineral_income = pace.mining * mineral_rate(race, miners, self.patches, pace.locked)

    def _occupy_builder(self, finish: int, walk: int) -> None:
        if self.race is Race.ZERG:
            self.supply_used -= U.DRONE.supply
            self.send_away(1)
        else:
            building = finish - self.frame if self.race is Race.TERRAN else self.pace.placing
            self.send_away(1, building + walk)

    def _add(self, wanted: Item, finish: int, expands: bool) -> None:
        index, unit = wanted.index, wanted.unit
        way, _, _, joins, count, supply_provided, _ = RECIPES[index]
        self.owned[index] += count
        self.bought.append((finish, wanted))
        if finish < self.ready[index]:
            self.ready[index] = finish
        for pool in joins:
            self._pools.setdefault(pool, []).append(finish)
        if supply_provided:
            self.supply_planned += supply_provided
            insort(self._supply_due, (finish, supply_provided))
        if unit and unit.is_worker:
            insort(self._changes, (finish + self.pace.first_trip, 1, 0, 0))
        elif unit and way is _BUILT:
            if unit.is_refinery:
                self.geysers -= 1
                insort(self._changes, (finish, 0, 0, 1))
            elif unit.is_depot and expands:
                self.geysers += 1
                insort(self._changes, (finish, 0, EXPANSION_PATCHES, 0))
            if unit.makes_larvae:
                self._larva_clocks.append(finish - self.pace.larva_period)

    def _add_complete(self, kind: UnitType, count: int) -> None:
        if count <= 0 or not for_sale(kind) or kind.race is not self.race:
            return
        index = item(kind).index
        self.owned[index] += count
        self._meet_needs_for(kind, *STANDS_IN_FOR.get(kind, ()))
        for pool in RECIPES[index].joins[:1]:
            self._pools.setdefault(pool, []).extend([self.frame] * count)
        self.supply_used += kind.supply * count
        self._provide(kind.supply_provided * count)
        self.miners += count * kind.is_worker
        self.refineries += count * kind.is_refinery

    def _add_underway(self, wanted: Item, finish: int) -> None:
        unit, recipe = wanted.unit, RECIPES[wanted.index]
        if wanted.race is not self.race:
            return
        if unit:
            self.supply_used += unit.supply * recipe.number
        if unit and unit in MORPHS_FROM_BUILDING:
            self._meet_needs_for(*STANDS_IN_FOR.get(unit, ()))
            self._provide(unit.supply_provided)
        elif unit and unit.is_addon:
            self._take(recipe.pools[0], self.frame)
        elif recipe.way is _TRAINED or recipe.way is _RESEARCHED:
            for pool in recipe.pools:
                if self._take(pool, self.frame):
                    self._pools[pool].append(finish)
                    break
        elif wanted.maker is U.SCV and self.miners > 0:
            self.send_away(1, finish - self.frame)
        self._add(wanted, finish, expands=True)

    def _take(self, pool: Pool, free_at: int) -> bool:
        if found := free_at in self._pools.get(pool, ()):
            self._pools[pool].remove(free_at)
        return found

    def _meet_needs_for(self, *kinds: UnitType) -> None:
        for kind in kinds:
            self.ready[item(kind).index] = self.frame

    def _provide(self, supply: int) -> None:
        self._supply_now += supply
        self.supply_planned += supply
