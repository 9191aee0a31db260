"""Playing an opening in the forward model, which is also how it is checked."""

from collections import deque
from collections.abc import Iterable
from itertools import islice, takewhile
from typing import NamedTuple

from ...game.economy import NEVER, EconomyState
from ...game.economy.mining import GAS_A_GEYSER
from ...game.economy.recipes import RECIPES
from ...game.economy.state import MAX_SUPPLY
from ...game.errors import InputError
from ...game.items import ITEMS, Item, item
from ...game.types import BASICS, Race, UnitType
from .opening import Opening, Step

_LOOK_AHEAD = 3
"""Steps that are due at once, so that one waiting for its maker does not idle the others."""

_ENOUGH_WORKERS = 24
_CREEP_SPREADS = 270
"""Observed: frames from a new hatchery's completion until a drone builds beside it."""
_PREPARE_GROUND = (UnitType.HATCHERY, UnitType.PYLON)


class Entry(NamedTuple):
    item: Item
    start: int
    finish: int
    supply: float
    """Displayed supply in use just before it starts."""
    minerals: int
    """Left once it is paid for."""
    gas: int
    step: Step | None
    """None for the workers and supply that the steps imply."""

    @property
    def away(self) -> bool:
        return self.step is not None and self.step.away


class Timeline(NamedTuple):
    entries: list[Entry]
    state: EconomyState
    """As the last step starts."""


def simulate(opening: Opening, start: EconomyState | None = None) -> Timeline:
    """The bot follows it. Raises InputError, naming the line, at a step that could never start."""
    return _Run(opening, start, _LOOK_AHEAD).play()


def check(opening: Opening) -> None:
    """Each step must be possible after just those before it."""
    _Run(opening, None, look_ahead=1).play()


class _Run:
    def __init__(self, opening: Opening, start: EconomyState | None, look_ahead: int) -> None:
        self.opening, self.look_ahead = opening, look_ahead
        self.state = start.copy() if start else EconomyState.at_start(opening.race)
        self.basics = BASICS[opening.race]
        self.worker, self.provider = item(self.basics.worker), item(self.basics.supply)
        self.entries: list[Entry] = []
        self.to_come = deque(opening.steps)
        self.due: list[Step] = []
        self.scouting = opening.scout is None

    def play(self) -> Timeline:
        state, due, to_come = self.state, self.due, self.to_come
        while due or to_come:
            while to_come and len(due) < self.look_ahead and self._is_triggered(to_come[0]):
                due.append(to_come.popleft())
            first = due[0] if due else Step(self.worker, line=to_come[0].line)
            needed = state.supply_used + first.item.supply
            if needed > MAX_SUPPLY and self.look_ahead > 1:
                break  # Spare workers have taken the last steps' supply.
            blocked = first.item.supply and state.supply_planned < needed <= MAX_SUPPLY
            if blocked or self._lacks_power():
                self._buy(Step(self.provider, line=first.line), implied=True)
                continue
            spare = [Step(self.worker)] if due and self._wants_a_worker() else []
            at = self._next_of(due + spare) if len(due + spare) > 1 else 0
            if at < len(due):
                self._buy(due.pop(at), implied=False)
            else:
                self._buy(spare[0] if spare else first, implied=True)
        return Timeline(self.entries, state)

    def _lacks_power(self) -> bool:
        """The first pylon, like supply, is bought when needed if the opening does not name it."""
        kinds = [step.item.unit for step in self.due]
        if UnitType.PYLON in kinds or self.state.count(UnitType.PYLON):
            return False
        return any(kind and kind.needs_power for kind in kinds)

    def _is_triggered(self, step: Step) -> bool:
        coming = sum(supply_change(each.item) for each in self.due)
        return self.state.supply_used + coming >= 2 * (step.supply or 0)

    def _wants_a_worker(self) -> bool:
        workers = self.state.count(self.basics.worker)
        building_up = self.to_come and not self._is_triggered(self.to_come[0])
        if self.look_ahead == 1 or not (
            building_up or _makes_spare_workers(self.opening.race, workers)
        ):
            return False
        needed = _supply_before_a_worker((each.item for each in self.due), self.to_come)
        return not needed or self.state.supply_used + needed + 2 <= self.state.supply_total

    def _next_of(self, steps: list[Step]) -> int:
        """The place of the one that starts first, with money kept back for earlier ones that are
        nearly free to start."""
        state = self.state

        def paid(items: list[Item]) -> float:
            minerals = sum(each.minerals for each in items) - state.minerals
            gas = sum(each.gas for each in items) - state.gas if items[-1].gas else 0
            mined = state.frame + minerals / (state.mineral_income or 0.1)
            if gas <= 0:
                return mined
            flows = max(state.frame, state.ready[item(self.basics.refinery).index])
            return max(mined, flows + gas / (state.gas_income or GAS_A_GEYSER))

        free = [max(state.unblocked(step.item), self._ground_frame(step)) for step in steps]
        starts = []
        for at, step in enumerate(steps):
            alone = max(free[at], paid([step.item]))
            before = zip(steps[:at], free, strict=False)
            kept = [each.item for each, frame in before if frame <= alone + _notice(each.item)]
            starts.append(max(alone, paid([*kept, step.item])))
        return starts.index(min(starts)) if free[0] < NEVER else 0

    def _ground_frame(self, step: Step) -> int:
        """Away from the main, creep or power has to come first."""
        unit = step.item.unit
        if not (unit and (unit.needs_creep or unit.needs_power) and step.away):
            return 0
        ground = (e.finish for e in self.entries if e.away and e.item.unit in _PREPARE_GROUND)
        return next(ground, 0) + _CREEP_SPREADS * unit.needs_creep

    def _buy(self, step: Step, implied: bool) -> None:
        state, wanted, used = self.state, step.item, self.state.supply_used
        state.advance(self._ground_frame(step))
        frame = state.buy(wanted, step.away)
        if frame == NEVER:
            raise InputError(f"line {step.line}: {obstacle(state, wanted)}")
        bank = int(state.minerals), int(state.gas)
        timing = frame, frame + wanted.frames
        self.entries.append(Entry(wanted, *timing, used / 2, *bank, None if implied else step))
        if wanted.unit is self.basics.refinery:
            state.limit_gas_workers(self.opening.gas_workers * state.count(self.basics.refinery))
        scout_is_due = state.supply_used >= 2 * (self.opening.scout or 0)
        if not self.scouting and scout_is_due and state.miners > 1:
            self.scouting = True
            state.send_away(1)


def _notice(wanted: Item) -> int:
    """Frames before it can start from which its money is kept."""
    return 170 if wanted.maker.is_worker else 72


def _makes_spare_workers(race: Race, workers: int) -> bool:
    """A drone takes a larva from the steps. Other races' depots have nothing else to do."""
    return race is not Race.ZERG and workers < _ENOUGH_WORKERS


def supply_change(bought: Item) -> int:
    uses_drone = bought.maker is UnitType.DRONE
    return -bought.maker.supply if uses_drone else bought.supply


def _supply_before_a_worker(due: Iterable[Item], to_come: Iterable[Step]) -> int:
    """What the steps that wait for no trigger will take."""
    soon = takewhile(lambda step: step.supply is None, islice(to_come, _LOOK_AHEAD))
    return sum(each.supply for each in due) + sum(step.item.supply for step in soon)


def obstacle(state: EconomyState, wanted: Item) -> str:
    """Why `state.buy` refuses this item."""
    basics, recipe = BASICS[state.race], RECIPES[wanted.index]
    if not wanted.unit and state.owned[wanted.index]:
        return f"{wanted} has been researched already"
    if missing := [str(ITEMS[need]) for need in recipe.needs if state.ready[need] == NEVER]:
        return f"{wanted} needs {' and '.join(missing)} first"
    if not state.has_maker(wanted):
        if recipe.used_up == 2:
            return f"{wanted} needs two of {wanted.maker} first"
        another = "another " if state.ready[item(wanted.maker).index] < NEVER else ""
        return f"{wanted} needs {another}{wanted.maker} first"
    if state.supply_used + wanted.supply > MAX_SUPPLY:
        return f"{wanted} would pass the supply limit of {MAX_SUPPLY // 2}"
    if wanted.unit is basics.refinery and state.geysers <= 0:
        return f"there is no free geyser for this {wanted}; expand first"
    if wanted.gas > state.gas and not state.count(basics.refinery):
        return f"{wanted} costs gas, so it needs {basics.refinery} first"
    return f"too few workers are left to pay for {wanted}"
