"""Techs and upgrades. `game.types` fills in their figures: import them from there."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .ids import Id, Race
from .orders import Order

if TYPE_CHECKING:
    from .unit_type import UnitType
    from .weapon_type import WeaponType


class TechType(Id):
    """An ability. One with no researcher is free from the start."""

    bwapi_name: str
    race: Race
    minerals: int
    gas: int
    research_time: int
    energy: int
    researcher: UnitType | None
    requires: UnitType | None
    weapon: WeaponType | None
    order: Order
    targets_unit: bool
    targets_position: bool

    STIM_PACKS = 0
    LOCKDOWN = 1
    EMP_SHOCKWAVE = 2
    SPIDER_MINES = 3
    SCANNER_SWEEP = 4
    TANK_SIEGE_MODE = 5
    DEFENSIVE_MATRIX = 6
    IRRADIATE = 7
    YAMATO_GUN = 8
    CLOAKING_FIELD = 9
    PERSONNEL_CLOAKING = 10
    BURROWING = 11
    INFESTATION = 12
    SPAWN_BROODLINGS = 13
    DARK_SWARM = 14
    PLAGUE = 15
    CONSUME = 16
    ENSNARE = 17
    PARASITE = 18
    PSIONIC_STORM = 19
    HALLUCINATION = 20
    RECALL = 21
    STASIS_FIELD = 22
    ARCHON_WARP = 23
    RESTORATION = 24
    DISRUPTION_WEB = 25
    MIND_CONTROL = 27
    DARK_ARCHON_MELD = 28
    FEEDBACK = 29
    OPTICAL_FLARE = 30
    MAELSTROM = 31
    LURKER_ASPECT = 32
    HEALING = 34
    NONE = 44
    NUCLEAR_STRIKE = 45
    UNKNOWN = 46


class UpgradeType(Id):
    """Each tuple has one entry a level. A level that needs no building requires `NONE`."""

    bwapi_name: str
    race: Race
    researcher: UnitType | None
    minerals: tuple[int, ...]
    gas: tuple[int, ...]
    research_time: tuple[int, ...]
    requires: tuple[UnitType, ...]

    TERRAN_INFANTRY_ARMOR = 0
    TERRAN_VEHICLE_PLATING = 1
    TERRAN_SHIP_PLATING = 2
    ZERG_CARAPACE = 3
    ZERG_FLYER_CARAPACE = 4
    PROTOSS_GROUND_ARMOR = 5
    PROTOSS_AIR_ARMOR = 6
    TERRAN_INFANTRY_WEAPONS = 7
    TERRAN_VEHICLE_WEAPONS = 8
    TERRAN_SHIP_WEAPONS = 9
    ZERG_MELEE_ATTACKS = 10
    ZERG_MISSILE_ATTACKS = 11
    ZERG_FLYER_ATTACKS = 12
    PROTOSS_GROUND_WEAPONS = 13
    PROTOSS_AIR_WEAPONS = 14
    PROTOSS_PLASMA_SHIELDS = 15
    U_238_SHELLS = 16
    ION_THRUSTERS = 17
    TITAN_REACTOR = 19
    OCULAR_IMPLANTS = 20
    MOEBIUS_REACTOR = 21
    APOLLO_REACTOR = 22
    COLOSSUS_REACTOR = 23
    VENTRAL_SACS = 24
    ANTENNAE = 25
    PNEUMATIZED_CARAPACE = 26
    METABOLIC_BOOST = 27
    ADRENAL_GLANDS = 28
    MUSCULAR_AUGMENTS = 29
    GROOVED_SPINES = 30
    GAMETE_MEIOSIS = 31
    METASYNAPTIC_NODE = 32
    SINGULARITY_CHARGE = 33
    LEG_ENHANCEMENTS = 34
    SCARAB_DAMAGE = 35
    REAVER_CAPACITY = 36
    GRAVITIC_DRIVE = 37
    SENSOR_ARRAY = 38
    GRAVITIC_BOOSTERS = 39
    KHAYDARIN_AMULET = 40
    APIAL_SENSORS = 41
    GRAVITIC_THRUSTERS = 42
    CARRIER_CAPACITY = 43
    KHAYDARIN_CORE = 44
    ARGUS_JEWEL = 47
    ARGUS_TALISMAN = 49
    CADUCEUS_REACTOR = 51
    CHITINOUS_PLATING = 52
    ANABOLIC_SYNTHESIS = 53
    CHARON_BOOSTERS = 54
    UPGRADE_60 = 60
    NONE = 61
    UNKNOWN = 62
