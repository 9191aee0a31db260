"""Playing an opening in the forward model, which is also how it is checked."""

from typing import NamedTuple

from ...game.economy import NEVER, EconomyState
from ...game.economy.recipes import RECIPES
from ...game.economy.state import MAX_SUPPLY
from ...game.errors import InputError
from ...game.items import ITEMS, Item, item
from ...game.types import BASICS, UnitType
from .opening import Opening, Step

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
    """Raises InputError, naming the line, at a step that could never start."""
    state = start.copy() if start else EconomyState.at_start(opening.race)
    basics = BASICS[opening.race]
    worker, provider = item(basics.worker), item(basics.supply)
    entries: list[Entry] = []
    scouting = opening.scout is None

    def buy(wanted: Item, blame: Step, step: Step | None = None) -> None:
        nonlocal scouting
        while (
            wanted.supply and state.supply_planned < state.supply_used + wanted.supply <= MAX_SUPPLY
        ):
            buy(provider, blame)
        used = state.supply_used
        if step and step.away and step.where != "front" and _needs_ground(wanted):
            ground = (e.finish for e in entries if e.away and e.item.unit in _PREPARE_GROUND)
            state.advance(next(ground, 0))
        frame = state.buy(wanted, step is not None and step.away)
        if frame == NEVER:
            raise InputError(f"line {blame.line}: {obstacle(state, wanted)}")
        bank = int(state.minerals), int(state.gas)
        entries.append(Entry(wanted, frame, frame + wanted.frames, used / 2, *bank, step))
        if wanted.unit is basics.refinery:
            state.limit_gas_workers(opening.gas_workers * state.count(basics.refinery))
        if not scouting and state.supply_used >= 2 * (opening.scout or 0) and state.miners > 1:
            scouting = True
            state.send_away(1)

    for step in opening.steps:
        while state.supply_used < 2 * (step.supply or 0):
            buy(worker, step)
        buy(step.item, step, step)
    return Timeline(entries, state)


def _needs_ground(wanted: Item) -> bool:
    """Away from the main, creep or power has to come first."""
    return wanted.unit is not None and (wanted.unit.needs_creep or wanted.unit.needs_power)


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
