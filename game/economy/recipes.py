"""What each purchase needs and gives, worked out once so that the model only looks it up."""

from enum import IntEnum
from typing import NamedTuple

from ..items import ITEMS, MERGED, MORPHS_FROM_BUILDING, MORPHS_FROM_UNIT, Item, for_sale, item
from ..tech_tree import STANDS_IN_FOR
from ..types import UnitType as U

Pool = int
"""Producers that can stand in for each other: a unit type's id, or `with_addon` of one."""


class Way(IntEnum):
    TRAINED = 0
    HATCHED = 1
    BUILT = 2
    CONVERTED = 3
    """Uses its maker up: a morph, a merge, or an add-on, which makes another kind of producer."""
    RESEARCHED = 4


class Recipe(NamedTuple):
    way: Way
    needs: tuple[int, ...]
    """Indexes of the items that must be complete."""
    pools: tuple[Pool, ...]
    """Where its maker comes from, the least useful kind first."""
    joins: tuple[Pool, ...]
    """The pools that it adds a producer to."""
    number: int
    supply_provided: int
    used_up: int
    """How many of the maker it is made out of."""


def with_addon(addon: U) -> Pool:
    return -addon


ADDONS = tuple(each.unit for each in ITEMS if each.unit and each.unit.is_addon)
MAKERS = frozenset(each.maker for each in ITEMS if not each.maker.is_worker) - {U.LARVA}


def pools_of(maker: U) -> tuple[Pool, ...]:
    grown = [int(kind) for kind, earlier in STANDS_IN_FOR.items() if maker in earlier]
    return (int(maker), *grown, *(with_addon(addon) for addon in ADDONS if addon.maker is maker))


def _way(wanted: Item) -> Way:
    unit = wanted.unit
    if unit is None:
        return Way.RESEARCHED
    if unit.is_addon or unit in MORPHS_FROM_BUILDING + MORPHS_FROM_UNIT + MERGED:
        return Way.CONVERTED
    if wanted.maker is U.LARVA:
        return Way.HATCHED
    return Way.BUILT if wanted.maker.is_worker else Way.TRAINED


def _recipe(wanted: Item) -> Recipe:
    way, unit, maker = _way(wanted), wanted.unit, wanted.maker
    needs = [
        item(kind)
        for kind in wanted.requires
        if kind is not maker and not kind.is_worker and for_sale(kind)
    ]
    if unit and unit.required_tech:
        needs.append(item(unit.required_tech))
    if unit and unit.needs_power:
        needs.append(item(U.PYLON))
    if wanted.level > 1:
        needs.append(item(wanted.kind, wanted.level - 1))

    attached = [kind for kind in wanted.requires if kind.is_addon and kind.maker is maker]
    if way in (Way.HATCHED, Way.BUILT):
        pools = ()
    elif way is Way.CONVERTED:
        pools = (int(maker),)
    else:
        pools = (with_addon(attached[0]),) if attached else pools_of(maker)

    joins = [int(unit)] if unit and (unit in MAKERS or unit in MORPHS_FROM_BUILDING) else []
    if unit and unit.is_addon:
        joins.append(with_addon(unit))
    morphs = unit in MORPHS_FROM_BUILDING or unit in MORPHS_FROM_UNIT or maker is U.DRONE
    return Recipe(
        way,
        tuple(need.index for need in needs),
        pools,
        tuple(joins),
        number=2 if unit and unit.twins else 1,
        supply_provided=unit.supply_provided if unit and way is not Way.CONVERTED else 0,
        used_up=2 if unit in MERGED else int(morphs),
    )


RECIPES = tuple(map(_recipe, ITEMS))
