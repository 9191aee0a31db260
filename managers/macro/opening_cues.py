"""The parts of an opening that are not plain purchases: triggers, cues and the extractor trick."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence

from ...agents.kernel.world import World
from ...game.clock import MINUTE
from ...game.items import Item, item
from ...planning.openings import Opening, Step, Timeline
from ...planning.openings.gas_crew import GAS_CUES, GasCrew
from ...planning.openings.opening import Cue, Trigger
from ...planning.openings.timeline import gas_needed
from ..messages import ProductionGoal

LAST_CUE_HOLDS = MINUTE
"""Frames for which a cue about gas still binds, if the opening ends with it."""
_NEVER_SCOUT, _SCOUT_NOW = 201, 1


class Progress:
    """When each entry of the timeline began in this game, and so when a trigger holds."""

    def __init__(self, world: World, timeline: Timeline) -> None:
        self._world, self._timeline = world, timeline
        self.started_at: dict[int, int] = {}
        """By an entry's place."""
        self._paid_for: set[int] = set()

    def frame_of(self, trigger: Trigger, awaited: int | None) -> int | None:
        """Returns when its time and progress are reached, or None if that is not yet known."""
        if awaited is None:
            return trigger.frame
        if awaited not in self.started_at:
            return None
        frames = self._timeline.entries[awaited].item.frames * trigger.percent // 100
        return max(trigger.frame, self.started_at[awaited] + frames)

    def bank_holds(self, trigger: Trigger, first: Sequence[Item] = ()) -> bool:
        """Returns whether it will once the `first` things have been paid for."""
        ledger = self._world.ledger
        minerals = ledger.banked_minerals - sum(each.minerals for each in first)
        gas = ledger.banked_gas - sum(each.gas for each in first)
        return (not trigger.minerals or minerals >= trigger.minerals) and (
            not trigger.gas or gas >= trigger.gas
        )

    def not_before(self, place: int, first: Sequence[Item]) -> int | None:
        """Returns the frame from which that entry may start, or None if it must wait and see.

        What its price and prerequisites already make it wait for is left to production.
        """
        step = self._timeline.entries[place].step
        if not (step and (trigger := step.trigger)):
            return 0
        wanted = step.item
        if trigger.minerals > wanted.minerals or trigger.gas > wanted.gas:
            if not (place in self._paid_for or self.bank_holds(trigger, first)):
                return None
            self._paid_for.add(place)
        awaited = self._timeline.awaited.get(place)
        if trigger.item and trigger.item.unit in wanted.requires:
            earlier = self._timeline.entries[:awaited]
            if not any(entry.item is trigger.item for entry in earlier):
                return trigger.frame
        return self.frame_of(trigger, awaited)


class Cues:
    """Obeys each cue once the purchases before it have started and its trigger holds."""

    def __init__(
        self, world: World, opening: Opening, timeline: Timeline, progress: Progress
    ) -> None:
        self._world, self._opening, self._progress = world, opening, progress
        self._entries = timeline.entries
        # The model's guess of when enough gas is in gives way to the game's own count.
        self._to_come = deque(
            each for each in timeline.cues if not (each.implied and each.cue.kind == "stop gas")
        )
        self.crew = GasCrew(opening.gas_workers)
        self.steers_gas = opening.has_cue(*GAS_CUES) or any(
            each.trigger and each.trigger.gas for each in opening.in_order()
        )
        """Whether the opening counts on the workers that it has on gas."""
        self.gas_bound_until = 0

    @property
    def scout_at(self) -> int | None:
        """The supply to tell the scouts."""
        if not self._opening.has_cue("scout"):
            return self._opening.scout
        waiting = any(moment.cue.kind == "scout" for moment in self._to_come)
        return _NEVER_SCOUT if waiting else _SCOUT_NOW

    def abandon(self) -> None:
        self._to_come.clear()
        self.gas_bound_until = 0

    def follow(self, next_place: int) -> None:
        """`next_place` is that of the first entry that has not started."""
        world, crew = self._world, self.crew
        gathered = int(world.senses.frame.players["gatheredGas"][world.senses.me])
        spent = gathered - world.ledger.banked_gas
        while self._to_come and self._is_due(next_place):
            cue = self._to_come.popleft().cue
            crew.obey(cue, spent)
            if cue.kind in GAS_CUES:
                self.gas_bound_until = world.now + LAST_CUE_HOLDS
        if crew.until is not None and gathered >= crew.until:
            crew.obey(Cue("stop gas"), spent)
        for entry in self._entries[next_place : next_place + 1]:
            if world.census.count(entry.item) <= self._begun(entry.item):
                crew.provide(spent + gas_needed(entry.step or Step(entry.item)), gathered)

    def _begun(self, wanted: Item) -> int:
        return self._world.census.started(wanted.unit) if wanted.unit else 0

    def _is_due(self, next_place: int) -> bool:
        moment, progress = self._to_come[0], self._progress
        if next_place < moment.after:
            return False
        overtaken = any(entry.step for entry in self._entries[moment.after : next_place])
        if overtaken or not (trigger := moment.cue.trigger):
            return True
        frame = progress.frame_of(trigger, moment.awaited)
        return frame is not None and frame <= self._world.now and progress.bank_holds(trigger)


class ExtractorTrick:
    """Starts an extractor, makes a unit with the supply that frees, and cancels the extractor."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._refinery = world.basics.refinery
        self._extractors = world.census.started(self._refinery)
        self.keep: int | None = None
        """Once it is time to cancel: how many extractors are to be left."""
        self.over = False

    def wants(self, unit: ProductionGoal) -> list[ProductionGoal]:
        census, ledger, kind = self._world.census, self._world.ledger, unit.item.unit
        is_up = census.started(self._refinery) > self._extractors
        if kind and census.started(kind) >= unit.total:
            self.keep = self._extractors
            self.over = not is_up or census.done(self._refinery) > self._extractors
            return []
        if is_up or ledger.supply_used + unit.item.supply <= ledger.supply_total:
            return [unit]
        on_its_way = census.total(self._refinery) > self._extractors
        # A drone that left sooner would only stand in the extractor, waiting for the unit's price.
        if on_its_way or ledger.banked_minerals >= self._refinery.minerals:
            return [ProductionGoal(item(self._refinery), self._extractors + 1, in_turn=True)]
        return []
