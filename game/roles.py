"""The one table of unit roles: what fights, what it can hit, and from how far."""

from collections.abc import Mapping

from . import stats
from .damage import weapon_against
from .types import MELEE_TYPES, UNIT_TYPES, Race, TechType, UnitType, UpgradeType

U = UnitType

MELEE_RANGE = 32
"""Pixels up to which a weapon counts as melee."""
BUNKER_ROOM = 4
BUNKER_RANGE_BONUS, LAUNCH_RANGE, CAST_RANGE = 39, 256, 288  # Observed in OpenBW.

SHOOTS_WITH = {U.BUNKER: U.MARINE, U.CARRIER: U.INTERCEPTOR, U.REAVER: U.SCARAB}
"""Types with no weapon of their own, and what fires for them."""
AMMUNITION = (U.SCARAB, U.INTERCEPTOR, U.SPIDER_MINE)
COMBAT_CASTERS = (U.MEDIC, U.HIGH_TEMPLAR, U.DEFILER)
TANKS = (U.SIEGE_TANK, U.SIEGED_TANK)
DUG_IN = (U.SIEGED_TANK, U.LURKER)
"""Mobile types that cannot move while they fight."""
AIR_TO_AIR = (U.CORSAIR, U.VALKYRIE, U.DEVOURER)
AIR_RAIDERS = (U.MUTALISK, U.WRAITH, U.SCOUT)
GROUND_SPLASH = (U.SIEGED_TANK, U.LURKER, U.REAVER, U.ARCHON, U.HIGH_TEMPLAR)
MOBILE_DETECTORS = (U.OBSERVER, U.SCIENCE_VESSEL, U.OVERLORD)
SCANNERS = (U.COMSAT_STATION,)
"""Buildings that can detect anywhere, for energy."""
STATIC_ANTI_AIR = tuple(kind for kind in MELEE_TYPES if kind.is_building and kind.air_weapon)
REPAIRERS = (U.SCV,)
HATCHERS = (U.LARVA,)
"""Makers that are used up by what they make, and that a hall grows again."""
POWER_SOURCES = (U.PYLON,)
GUN_SEEDS = {U.CREEP_COLONY: U.SUNKEN_COLONY}
"""Buildings with no weapon yet, and the static defence that each most often becomes."""
GARRISONS = {U.BUNKER: U.MARINE}
"""Static defence that needs a crew, and the usual crew."""
SIEGES_AS = {U.SIEGE_TANK: U.SIEGED_TANK}
FIGHTS_BURROWED = (U.LURKER,)
MINE_LAYERS = (U.VULTURE,)
CLOAKED_RAIDERS = (U.DARK_TEMPLAR,)
SUICIDE_FLYERS = (U.SCOURGE,)
CHEAP_EYES = (U.ZERGLING, U.VULTURE)
"""Quick, and cheap enough to lose for a look."""
LOOKOUTS = (U.OBSERVER, *CHEAP_EYES)
GROUND_RAIDERS = (*CHEAP_EYES, U.ZEALOT)
WORTH_DROPPING = (U.REAVER, U.DARK_TEMPLAR, U.LURKER, U.MARINE)
"""The best first."""
NEEDS_A_LIFT = (U.REAVER,)
"""Too slow to keep up with an army on foot."""
HOVERING = (U.VULTURE, U.ARCHON, U.DARK_ARCHON, U.SCV, U.PROBE, U.DRONE)
"""Ground types that spider mines ignore."""
BATTLE_SPELLS = {
    U.HIGH_TEMPLAR: TechType.PSIONIC_STORM,
    U.DEFILER: TechType.PLAGUE,
    U.SCIENCE_VESSEL: TechType.IRRADIATE,
    U.ARBITER: TechType.STASIS_FIELD,
}
"""The spell by which each caster does the most harm."""
BATTLE_TECHS = {
    U.ACADEMY: TechType.STIM_PACKS,
    U.SIEGE_TANK: TechType.TANK_SIEGE_MODE,
    **BATTLE_SPELLS,
}
"""The techs that change a battle, each by the type whose owner usually has it."""
SLOW_CASTERS = frozenset({U.HIGH_TEMPLAR})
"""Casters that can neither flee a fight nor regain energy in one."""

FIGHTS = [
    bool(kind in (*SHOOTS_WITH, *COMBAT_CASTERS) or kind.ground_weapon or kind.air_weapon)
    and not (kind.is_worker or kind in AMMUNITION)
    for kind in UNIT_TYPES
]
"""By type id: whether it counts in a battle. Static defence does, and workers do not."""
PRODUCERS = (U.GATEWAY, U.ROBOTICS_FACILITY, U.BARRACKS, U.FACTORY)
"""The buildings that ground fighters walk out of."""
ARMY_TYPES = {
    race: [
        kind for kind in MELEE_TYPES if kind.race is race and FIGHTS[kind] and not kind.is_building
    ]
    for race in Race
}


_BASE_TYPES = {U.SIEGED_TANK: U.SIEGE_TANK}


def base_type(kind: UnitType) -> UnitType:
    """Returns the type that a unit counts as whatever its mode: a sieged tank is a tank."""
    return _BASE_TYPES.get(kind, kind)


def is_army(kind: UnitType) -> bool:
    """Returns whether it is a fighter other than static defence."""
    return FIGHTS[kind] and not kind.is_building


_WEAPONS = [
    [weapon_against(SHOOTS_WITH.get(kind, kind), flying)[0] for flying in (False, True)]
    for kind in UNIT_TYPES
]


def weapon_reach(kind: UnitType, flying: bool, levels: stats.Levels) -> int:
    """Returns its range in pixels against a flyer or a walker, or 0 if it cannot hit one."""
    weapon = _WEAPONS[kind][flying]
    if weapon is None:
        return 0
    if kind is U.BUNKER:
        return stats.weapon_range(weapon, levels) + BUNKER_RANGE_BONUS
    return LAUNCH_RANGE if kind in SHOOTS_WITH else stats.weapon_range(weapon, levels)


def reach_of(kind: UnitType, levels: stats.Levels) -> int:
    """Returns the pixels from which it does harm, by its longest weapon or by a spell."""
    if kind in COMBAT_CASTERS and kind in BATTLE_SPELLS:
        return LAUNCH_RANGE
    return max(weapon_reach(kind, False, levels), weapon_reach(kind, True, levels))


def is_melee(kind: UnitType) -> bool:
    return 0 < weapon_reach(kind, False, stats.NO_UPGRADES) <= MELEE_RANGE and not kind.flies


_HITS = [
    tuple(
        kind in COMBAT_CASTERS or weapon_reach(kind, flying, stats.NO_UPGRADES) > 0
        for flying in (False, True)
    )
    for kind in UNIT_TYPES
]


def can_hit(attacker: UnitType, target: UnitType) -> bool:
    """Returns whether it matters in a fight against that type. Combat casters always do."""
    return _HITS[attacker][target.flies]


def hits_air(kind: UnitType) -> bool:
    """Returns whether it matters in a fight against flyers."""
    return _HITS[kind][True]


def can_fight(a: UnitType, b: UnitType) -> bool:
    """Returns whether either can hit the other."""
    return can_hit(a, b) or can_hit(b, a)


def air_raiders(army: Mapping[UnitType, float]) -> float:
    """Returns how many of the army fly and shoot down."""
    return sum(count for kind, count in army.items() if kind.flies and _HITS[kind][False])


def unit_width(kind: UnitType) -> int:
    """Returns the narrowest gap that it walks through, in pixels."""
    return 0 if kind.flies else min(kind.left + kind.right, kind.up + kind.down) + 1


def interceptor_room(levels: stats.Levels) -> int:
    return 8 if levels[UpgradeType.CARRIER_CAPACITY] else 4
