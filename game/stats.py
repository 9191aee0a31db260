"""A unit type's figures once its owner's upgrades are counted."""

from collections.abc import Sequence

from .types import UnitType as U
from .types import UpgradeType as Up
from .types import WeaponType as W

Levels = Sequence[int]
"""A player's upgrade levels, indexed by `UpgradeType`."""

NO_UPGRADES: Levels = (0,) * (max(Up) + 1)

RANGE_UPGRADES = {
    W.GAUSS_RIFLE: (Up.U_238_SHELLS, 32),
    W.NEEDLE_SPINES: (Up.GROOVED_SPINES, 32),
    W.PHASE_DISRUPTOR: (Up.SINGULARITY_CHARGE, 64),
    W.HELLFIRE_MISSILE_PACK: (Up.CHARON_BOOSTERS, 96),
}
SPEED_UPGRADES = {
    U.VULTURE: Up.ION_THRUSTERS,
    U.OVERLORD: Up.PNEUMATIZED_CARAPACE,
    U.ZERGLING: Up.METABOLIC_BOOST,
    U.HYDRALISK: Up.MUSCULAR_AUGMENTS,
    U.ULTRALISK: Up.ANABOLIC_SYNTHESIS,
    U.ZEALOT: Up.LEG_ENHANCEMENTS,
    U.SHUTTLE: Up.GRAVITIC_DRIVE,
    U.OBSERVER: Up.GRAVITIC_BOOSTERS,
    U.SCOUT: Up.GRAVITIC_THRUSTERS,
}
SIGHT_UPGRADES = {
    U.GHOST: Up.OCULAR_IMPLANTS,
    U.OVERLORD: Up.ANTENNAE,
    U.OBSERVER: Up.SENSOR_ARRAY,
    U.SCOUT: Up.APIAL_SENSORS,
}
ENERGY_UPGRADES = {
    U.ARBITER: Up.KHAYDARIN_CORE,
    U.CORSAIR: Up.ARGUS_JEWEL,
    U.DARK_ARCHON: Up.ARGUS_TALISMAN,
    U.HIGH_TEMPLAR: Up.KHAYDARIN_AMULET,
    U.GHOST: Up.MOEBIUS_REACTOR,
    U.BATTLECRUISER: Up.COLOSSUS_REACTOR,
    U.SCIENCE_VESSEL: Up.TITAN_REACTOR,
    U.WRAITH: Up.APOLLO_REACTOR,
    U.MEDIC: Up.CADUCEUS_REACTOR,
    U.DEFILER: Up.METASYNAPTIC_NODE,
    U.QUEEN: Up.GAMETE_MEIOSIS,
}


def _has(upgrades: dict[U, Up], kind: U, levels: Levels) -> bool:
    return kind in upgrades and levels[upgrades[kind]] > 0


def weapon_range(weapon: W, levels: Levels) -> int:
    upgrade, pixels = RANGE_UPGRADES.get(weapon, (Up.NONE, 0))
    return weapon.range + (pixels if levels[upgrade] else 0)


def hit_damage(weapon: W, levels: Levels) -> int:
    """One hit, before the target's armour and size."""
    return weapon.damage + (weapon.bonus * levels[weapon.upgrade] if weapon.upgrade else 0)


def cooldown(weapon: W, levels: Levels) -> int:
    return 5 if weapon is W.CLAWS and levels[Up.ADRENAL_GLANDS] else weapon.cooldown


def armor(kind: U, levels: Levels) -> int:
    plating = 2 if kind is U.ULTRALISK and levels[Up.CHITINOUS_PLATING] else 0
    return kind.armor + plating + (levels[kind.armor_upgrade] if kind.armor_upgrade else 0)


def speed(kind: U, levels: Levels) -> float:
    if not _has(SPEED_UPGRADES, kind, levels):
        return kind.speed
    return kind.speed + 1.668 if kind is U.SCOUT else max(kind.speed * 1.5, 3.332)


def sight(kind: U, levels: Levels) -> int:
    return 352 if _has(SIGHT_UPGRADES, kind, levels) else kind.sight


def max_energy(kind: U, levels: Levels) -> int:
    return kind.max_energy + (50 if _has(ENERGY_UPGRADES, kind, levels) else 0)
