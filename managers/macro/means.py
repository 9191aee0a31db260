"""What our side has to buy with, now and soon: money, supply, larvae, producers and tech."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

import numpy as np

from ...agents.kernel.world import World
from ...beliefs.body import Body
from ...beliefs.senses import column
from ...game.economy.mining import GAS_A_GEYSER, mineral_rate
from ...game.economy.pace import TYPICAL
from ...game.economy.recipes import RECIPES
from ...game.items import (
    ITEMS,
    SHELLS,
    Item,
    extra_build_frames,
    for_sale,
    item,
)
from ...game.roles import HATCHERS, SHOOTS_WITH
from ...game.tech_tree import STANDS_IN_FOR
from ...game.types import UNIT_TYPES, Order, TechType, UnitType, UpgradeType
from .budget import Budget

_SHOTS_KEPT = 2
"""Scarabs or interceptors whose price is kept back for each unit that makes them."""
_ORDER = column("order")
_IS_MINING = np.zeros(256, bool)
_IS_MINING[Order.MOVE_TO_MINERALS : Order.RETURN_MINERALS + 1] = True
_IS_MINING[[Order.HARVEST1, Order.HARVEST2, Order.RESET_HARVEST_COLLISION]] = True


class Producer(NamedTuple):
    """A building that can make something, now or once it is finished."""

    kind: UnitType
    body: Body | None
    """None for one that is only scheduled."""
    free: float
    """Frames until it has nothing in hand."""
    addon: UnitType | None = None


@dataclass(slots=True)
class Means:
    """Times are frames from now."""

    world: World
    minerals: Budget
    gas: Budget
    """As if every refinery were fully manned."""
    supply: Budget
    supply_planned: int
    """What will be provided once all that is under way or promised is finished."""
    larvae: Budget
    producers: dict[UnitType, list[Producer]]
    """A lair is listed under hatchery too."""
    ready: dict[int, float]
    """When the first of each item is finished, by index. `finished_in` fills in the rest."""
    promised: list[tuple[Item, int]]
    """Buildings that a builder is walking to, each with the frames until it gets there."""

    def finished_in(self, index: int) -> float:
        if index not in self.ready:
            self.ready[index] = 0 if self.world.census.has(ITEMS[index]) else inf
        return self.ready[index]


def underway(world: World) -> Iterator[tuple[Body, Item, int]]:
    """Yields each purchase in progress, with the unit that shows it and its frames left."""
    for body in world.senses.own.values():
        kind = body.kind
        if not kind.is_building:
            if kind in SHELLS and for_sale(made := UNIT_TYPES[body.build_type]):
                yield body, item(made), body.build_frames_left + extra_build_frames(made)
            elif kind.maker in HATCHERS and not body.completed and for_sale(kind):
                yield body, item(kind), extra_build_frames(kind) // 2  # It is just hatching.
        elif not body.completed:
            if for_sale(kind):
                yield body, item(kind), body.build_frames_left + extra_build_frames(kind)
        elif body.research_frames_left and for_sale(tech := TechType(body.tech)):
            yield body, item(tech), body.research_frames_left
        elif body.upgrade_frames_left:
            upgrade = UpgradeType(body.upgrade)
            if for_sale(upgrade, level := int(world.senses.levels[upgrade]) + 1):
                yield body, item(upgrade, level), body.upgrade_frames_left
        elif body.queue_length:
            trained = UNIT_TYPES[body.training]
            if for_sale(trained) and not trained.is_building:
                yield body, item(trained), body.train_frames_left or trained.build_time


def means_now(world: World, buildings: list[Body], patches: int) -> Means:
    """Reads the books. `patches` are the mineral patches of our working bases."""
    ledger, census, basics = world.ledger, world.census, world.basics
    minerals, gas = ledger.banked_minerals, ledger.banked_gas
    supply = Budget(ledger.supply_total - ledger.supply_used)
    planned = ledger.supply_total
    ready: dict[int, float] = {}
    busy: dict[int, float] = {}
    promised: list[tuple[Item, int]] = []
    larvae, new_workers = sum(map(census.done, HATCHERS)), 0
    in_hand = list(underway(world))
    for promise in ledger.promises.values():
        bought = promise.item
        if bought.maker.is_worker and promise.before is None:
            promised.append((bought, max(promise.due - world.now, 0)))
            planned += RECIPES[bought.index].supply_provided
        else:
            minerals, gas = minerals - bought.minerals, gas - bought.gas
            larvae -= bought.maker in HATCHERS
            in_hand.append((promise.body, bought, bought.frames))
    for body, bought, left in in_hand:
        busy[body.id] = busy.get(body.id, 0) + left
        new_workers += bought.unit is basics.worker
        if provided := RECIPES[bought.index].supply_provided:
            supply.book(left, -provided)
            planned += provided
        if not census.has(bought):
            ready[bought.index] = min(ready.get(bought.index, inf), left)
    for kind, ammunition in SHOOTS_WITH.items():
        minerals -= _SHOTS_KEPT * ammunition.minerals * census.done(kind) * (not kind.is_building)
    refineries = census.done(basics.refinery)
    first_gas = ready.get(item(basics.refinery).index, inf)
    hatcheries = census.done(basics.depot) * basics.depot.makes_larvae
    return Means(
        world,
        Budget(minerals, *_mineral_income(world, patches, new_workers)),
        Budget(
            gas, GAS_A_GEYSER * (refineries or first_gas < inf), 0, 0 if refineries else first_gas
        ),
        supply,
        planned,
        Budget(larvae + 0.5 * bool(hatcheries), hatcheries / TYPICAL.larva_period),
        _producers(world, buildings, busy),
        ready,
        promised,
    )


def _mineral_income(world: World, patches: int, new_workers: int) -> tuple[float, float]:
    """Returns minerals a frame, and its rise each frame as the workers in hand are finished."""
    if not patches:
        return world.ledger.mineral_rate, 0
    miners = int(np.count_nonzero(_IS_MINING.take(world.senses.own_rows[:, _ORDER])))
    rate = mineral_rate(world.race, miners, patches)
    gain = mineral_rate(world.race, miners + new_workers, patches) - rate
    first_load = world.basics.worker.build_time + TYPICAL.first_trip
    return TYPICAL.mining * rate, gain / first_load


def _producers(
    world: World, buildings: list[Body], busy: Mapping[int, float]
) -> dict[UnitType, list[Producer]]:
    producers: dict[UnitType, list[Producer]] = {}
    own = world.senses.own
    for body in buildings:
        kind = body.kind
        if kind is world.basics.supply or body.lifted:
            continue
        if kind.needs_power and body.completed and not body.powered:
            continue
        free, addon = busy.get(body.id, 0), None
        if body.queue_length > 1:
            free += UNIT_TYPES[body.training].build_time
        attached = own.get(body.addon if body.addon >= 0 else body.build_unit)
        if attached and attached.kind.is_addon:
            addon = attached.kind
            free = free if attached.completed else max(free, busy.get(attached.id, 0))
        producer = Producer(kind, body, free, addon)
        for role in (kind, *STANDS_IN_FOR.get(kind, ())):
            producers.setdefault(role, []).append(producer)
    return producers
