"""Everything that can be bought, with its true price and time: units, techs and upgrade levels.

The ids of the three kinds overlap, so whatever mixes them uses items.
"""

from dataclasses import dataclass
from functools import cache

from .types import MELEE_TYPES, Race, TechType, UnitType, UpgradeType

U = UnitType

MORPHS_FROM_BUILDING = (U.LAIR, U.HIVE, U.GREATER_SPIRE, U.SUNKEN_COLONY, U.SPORE_COLONY)
MORPHS_FROM_UNIT = (U.LURKER, U.GUARDIAN, U.DEVOURER)
MERGED = (U.ARCHON, U.DARK_ARCHON)
SHELLS = (U.EGG, U.LURKER_EGG, U.COCOON)
_NOT_FOR_SALE = (U.LARVA, U.SIEGED_TANK, *SHELLS)


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Item:
    """One purchase. There is one instance of each: get it from `item`."""

    index: int
    kind: UnitType | TechType | UpgradeType
    level: int
    race: Race
    minerals: int
    gas: int
    supply: int
    """What the purchase adds to the supply used: twins count twice, a morph only its increase."""
    frames: int
    """Until it is complete, the engine's extra frames included."""
    maker: UnitType
    requires: tuple[UnitType, ...]
    unit: UnitType | None = None

    def __hash__(self) -> int:
        return self.index

    def __repr__(self) -> str:
        levelled = isinstance(self.kind, UpgradeType) and len(self.kind.minerals) > 1
        return f"{self.kind} {self.level}" if levelled else str(self.kind)


def extra_build_frames(kind: UnitType) -> int:
    """Frames over the listed build time, as measured in OpenBW."""
    if kind in MORPHS_FROM_BUILDING:
        return 9
    if kind.is_building:
        return 0 if kind.is_addon else {Race.TERRAN: 2, Race.PROTOSS: 71, Race.ZERG: 8}[kind.race]
    if kind in MORPHS_FROM_UNIT or kind in MERGED:
        return 18 if kind is U.LURKER else 20
    return 34 if kind.maker is U.LARVA else 2


def _catalogue() -> tuple[Item, ...]:
    items: list[Item] = []
    for unit in MELEE_TYPES:
        if unit.maker and unit not in _NOT_FOR_SALE:
            given_up = unit.maker.supply * (2 if unit in MERGED else unit in MORPHS_FROM_UNIT)
            supply = unit.supply * (2 if unit.twins else 1) - given_up
            frames = unit.build_time + extra_build_frames(unit)
            price = unit.minerals, unit.gas, supply, frames
            items.append(
                Item(len(items), unit, 1, unit.race, *price, unit.maker, unit.requires, unit)
            )
    for tech in TechType:
        if tech.researcher and tech.research_time:
            price = tech.minerals, tech.gas, 0, tech.research_time + 1
            needs = (tech.researcher, tech.requires) if tech.requires else (tech.researcher,)
            items.append(Item(len(items), tech, 1, tech.race, *price, tech.researcher, needs))
    for upgrade in UpgradeType:
        if maker := upgrade.researcher:
            for at, required in enumerate(upgrade.requires):
                price = upgrade.minerals[at], upgrade.gas[at], 0, upgrade.research_time[at] + 1
                needs = (maker,) if required is U.NONE else (maker, required)
                items.append(Item(len(items), upgrade, at + 1, upgrade.race, *price, maker, needs))
    return tuple(items)


ITEMS = _catalogue()
_BY_KIND = {(type(each.kind), each.kind, each.level): each for each in ITEMS}


def item(kind: UnitType | TechType | UpgradeType, level: int = 1) -> Item:
    return _BY_KIND[type(kind), kind, level]


def for_sale(kind: UnitType | TechType | UpgradeType, level: int = 1) -> bool:
    return (type(kind), kind, level) in _BY_KIND


@cache
def value(kind: UnitType) -> float:
    """Minerals plus gas for one such unit, with whatever it was made out of."""
    if kind is U.SIEGED_TANK:
        return value(U.SIEGE_TANK)
    if not for_sale(kind) or not kind.maker:
        return 0
    made_of = kind.maker is U.DRONE or kind in MORPHS_FROM_BUILDING or kind in MORPHS_FROM_UNIT
    parts = 2 * value(kind.maker) if kind in MERGED else value(kind.maker) if made_of else 0
    return (kind.minerals + kind.gas) / (2 if kind.twins else 1) + parts
