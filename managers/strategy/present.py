"""Between the game and the forward model: our side as a state, and purchases as wants."""

from collections import Counter
from collections.abc import Iterable

from ...game.economy import EconomyState
from ...game.economy.recipes import RECIPES
from ...game.items import ITEMS, SHELLS, Item
from ...game.roles import HATCHERS
from ...game.types import UnitType
from ...planning.builder import Purchase
from ...planning.openings.builds import AT_THE_FRONT
from ..base_manager import BaseManager
from ..macro.means import underway
from ..messages import ProductionGoal

_RESEARCH = [each for each in ITEMS if not each.unit]
_RUNNING_OUT = 250
"""A patch with less than this does not last through a plan."""


def economy_now(me: BaseManager) -> EconomyState:
    """What has been promised counts as bought."""
    world, our_bases, ledger = me.model, me.our_bases, me.ledger
    units: Counter[UnitType] = Counter()
    for body in world.senses.own.values():
        if body.completed and body.kind not in SHELLS:
            units[body.kind] += 1
    pending = [(bought, left) for _, bought, left in underway(world)]
    minerals, gas = ledger.banked_minerals, ledger.banked_gas
    for promise in ledger.promises.values():
        pending.append((promise.item, max(promise.due - me.now, 0) + promise.item.frames))
        minerals, gas = minerals - promise.item.minerals, gas - promise.item.gas
    bases = our_bases.working_bases()
    resources = (me.store.resources(patch.id) for base in bases for patch in base.minerals)
    state = EconomyState.from_game(
        world.race,
        me.now,
        minerals,
        max(gas, 0),
        units,
        pending,
        [each for each in _RESEARCH if each.race is world.race and me.census.has(each)],
        larvae=sum(units[kind] for kind in HATCHERS),
        patches=sum(left > _RUNNING_OUT for left in resources),
        geysers=sum(len(base.geysers) for base in bases),
    )
    return state


def wants_for(
    me: BaseManager, purchases: Iterable[Purchase]
) -> list[tuple[Purchase, ProductionGoal]]:
    """Supply is left to the production manager, which watches the game more closely."""
    more: Counter[Item] = Counter()
    wants = []
    for purchase in purchases:
        bought, unit = purchase.item, purchase.item.unit
        if unit is me.model.basics.supply:
            continue
        more[bought] += RECIPES[bought.index].number
        total = me.census.count(bought) + more[bought] if unit else 1
        where = None
        if unit is me.model.basics.depot:
            where = None if purchase.away else "main"
        elif unit in AT_THE_FRONT:
            where = "front"
        wants.append((purchase, ProductionGoal(bought, total, where)))
    return wants
