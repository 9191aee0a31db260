"""Units, weapons, upgrades and techs, with their figures (from BWAPI 4.4.0's type tables)."""

import csv
from collections.abc import Callable
from importlib.resources import files
from inspect import get_annotations
from types import UnionType
from typing import Any, NamedTuple, get_args, get_origin

import numpy as np
from numpy.typing import DTypeLike, NDArray

from .ids import DamageType, Explosion, Id, Race, Size
from .orders import Order
from .research_types import TechType, UpgradeType
from .unit_type import UnitType
from .weapon_type import WeaponType

__all__ = [
    "BASICS", "MELEE_TYPES", "UNIT_TYPES", "DamageType", "Explosion", "Order", "Race", "Size",
    "TechType", "UnitType", "UpgradeType", "WeaponType", "per_type",
]  # fmt: skip


def _parser(annotation: Any) -> Callable[[str], Any]:
    if get_origin(annotation) is tuple:
        parse = _parser(get_args(annotation)[0])
        return lambda text: tuple(map(parse, text.split()))
    if isinstance(annotation, UnionType):
        parse = _parser(get_args(annotation)[0])
        return lambda text: parse(text) if text else None
    return annotation.__members__.__getitem__ if issubclass(annotation, Id) else annotation


def _fill(kind: type[Id], table: str) -> None:
    """Figures become plain attributes, which rules read many times a frame."""
    fields = get_annotations(kind, globals=globals(), eval_str=True)
    traits = [name for name, annotation in fields.items() if annotation is bool]
    parsers = {name: _parser(fields[name]) for name in fields if name not in traits}
    text = files(__package__ or "").joinpath("tables", table).read_text("utf-8")
    for row in csv.DictReader(text.splitlines()):
        member = kind[row["name"]]
        for name, parse in parsers.items():
            setattr(member, name, parse(row[name]))
        for trait in traits:
            setattr(member, trait, trait in row["traits"].split())


_fill(UnitType, "units.csv")
_fill(WeaponType, "weapons.csv")
_fill(TechType, "techs.csv")
_fill(UpgradeType, "upgrades.csv")

UNIT_TYPES = tuple(UnitType)
"""By id: indexing this is several times faster than calling `UnitType`."""

MELEE_TYPES = tuple(
    kind
    for kind in UnitType
    if kind.bwapi_name.startswith(("Zerg_", "Terran_", "Protoss_"))
    and (kind.is_building or not kind.name.endswith("_TURRET"))
    and kind is not UnitType.CIVILIAN
)
"""What a player can own in a melee game."""


class Basics(NamedTuple):
    """The types that do the same job in each race."""

    worker: UnitType
    depot: UnitType
    refinery: UnitType
    supply: UnitType
    transport: UnitType


def _basics(names: str) -> Basics:
    return Basics(*(UnitType[name] for name in names.split()))


BASICS = {
    Race.ZERG: _basics("DRONE HATCHERY EXTRACTOR OVERLORD OVERLORD"),
    Race.TERRAN: _basics("SCV COMMAND_CENTER REFINERY SUPPLY_DEPOT DROPSHIP"),
    Race.PROTOSS: _basics("PROBE NEXUS ASSIMILATOR PYLON SHUTTLE"),
}


def per_type(figure: Callable[[UnitType], Any], dtype: DTypeLike = np.int32) -> NDArray[Any]:
    """A figure of every unit type, as an array to index with type ids."""
    return np.array([figure(kind) for kind in UNIT_TYPES], dtype)
