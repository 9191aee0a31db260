"""What the reading side needs to know of unit types, as arrays to index with type ids."""

import numpy as np

from ..game.items import SHELLS, value
from ..game.types import MELEE_TYPES, UNIT_TYPES, UnitType, per_type

NAMES = np.array([str(kind) for kind in UNIT_TYPES], object)
TYPES_BY_NAME = {str(kind): kind for kind in MELEE_TYPES}

_MUNITIONS = (UnitType.SPIDER_MINE, UnitType.SCARAB, UnitType.INTERCEPTOR, UnitType.NUCLEAR_MISSILE)
_PASSING = (UnitType.LARVA, UnitType.BROODLING, *SHELLS, *_MUNITIONS)

VALUES = per_type(lambda kind: value(kind) if kind in MELEE_TYPES and kind not in _PASSING else 0)
"""Minerals and gas. Larvae, eggs and munitions come and go, and count for nothing."""
FIGHTS = per_type(
    lambda kind: bool(
        kind.supply or kind.ground_weapon or kind.air_weapon or kind is UnitType.BUNKER
    ),
    bool,
)
WORKS = per_type(lambda kind: kind.is_worker, bool)
IS_BUILDING = per_type(lambda kind: kind.is_building, bool)
SUPPLY = per_type(lambda kind: kind.supply / 2, float)
SAME_AS = per_type(lambda kind: UnitType.SIEGE_TANK if kind is UnitType.SIEGED_TANK else kind)
