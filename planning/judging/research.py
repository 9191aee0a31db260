"""What each tech and upgrade adds to a unit's strength, as a share of one more such unit."""

from functools import cache
from math import sqrt

from ...game.items import Item
from ...game.types import TechType as T
from ...game.types import UnitType as U
from ...game.types import UpgradeType as Up
from .matchups import FIGHTERS

_GUESSED = {  # Keyed by name, since a tech and an upgrade can have the same number.
    T.STIM_PACKS.name: {U.MARINE: 0.25, U.FIREBAT: 0.25},
    Up.U_238_SHELLS.name: {U.MARINE: 0.12},
    T.TANK_SIEGE_MODE.name: {U.SIEGE_TANK: 0.45},
    Up.ION_THRUSTERS.name: {U.VULTURE: 0.12},
    T.SPIDER_MINES.name: {U.VULTURE: 0.2},
    Up.CHARON_BOOSTERS.name: {U.GOLIATH: 0.08},
    T.CLOAKING_FIELD.name: {U.WRAITH: 0.15},
    Up.METABOLIC_BOOST.name: {U.ZERGLING: 0.25},
    Up.ADRENAL_GLANDS.name: {U.ZERGLING: 0.2},
    Up.MUSCULAR_AUGMENTS.name: {U.HYDRALISK: 0.12},
    Up.GROOVED_SPINES.name: {U.HYDRALISK: 0.14},
    Up.CHITINOUS_PLATING.name: {U.ULTRALISK: 0.15},
    Up.ANABOLIC_SYNTHESIS.name: {U.ULTRALISK: 0.1},
    Up.SINGULARITY_CHARGE.name: {U.DRAGOON: 0.25},
    Up.LEG_ENHANCEMENTS.name: {U.ZEALOT: 0.2},
    Up.SCARAB_DAMAGE.name: {U.REAVER: 0.1},
    Up.CARRIER_CAPACITY.name: {U.CARRIER: 0.3},
}
_ARMOUR_LEVEL = 0.05


@cache
def gains(research: Item) -> dict[U, float]:
    if research.unit:
        return {}
    found = dict(_GUESSED.get(research.kind.name, {}))
    for kind in FIGHTERS:
        weapon = kind.ground_weapon or kind.air_weapon
        if kind.is_building or kind.is_worker:
            continue
        if weapon and weapon.upgrade is research.kind:
            found[kind] = sqrt(1 + weapon.bonus / weapon.damage) - 1
        elif kind.armor_upgrade is research.kind:
            found[kind] = _ARMOUR_LEVEL
    return found
