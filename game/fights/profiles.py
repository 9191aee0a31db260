"""A kind of fighter as the estimate sees it: upgrades, stim and passengers folded in."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from .. import stats
from ..damage import weapon_against
from ..items import value
from ..types import Explosion, Race, UnitType, UpgradeType, WeaponType
from .tuning import Tuning

U, W = UnitType, WeaponType

STIM_HP = 10
STIMMERS = (U.MARINE, U.FIREBAT)
SUICIDES = (U.SCOURGE, U.SPIDER_MINE, U.INFESTED_TERRAN)
MELEE_RANGE = 32

# Measured in OpenBW, in frames: where an animation outlasts the cooldown, and missiles' flight.
_SHORTEST_PERIOD = {
    U.MARINE: 9, U.ZERGLING: 5.8, U.CORSAIR: 9.4, U.ULTRALISK: 17.3, U.REAVER: 65, U.CARRIER: 38,
}  # fmt: skip
_FLIGHT = {
    W.FRAGMENTATION_GRENADE: 11, W.PHASE_DISRUPTOR: 10, W.PHASE_DISRUPTOR_CANNON: 10,
    W.STS_PHOTON_CANNON: 11, W.STA_PHOTON_CANNON: 11, W.GLAVE_WURM: 10, W.ACID_SPORE: 14,
    W.SUBTERRANEAN_TENTACLE: 15, W.SUBTERRANEAN_SPINES: 9, W.HELLFIRE_MISSILE_PACK: 17,
    W.GEMINI_MISSILES: 10, W.HALO_ROCKETS: 17, W.ANTI_MATTER_MISSILES: 16, W.SEEKER_SPORES: 12,
    W.CORROSIVE_ACID: 19, W.PSIONIC_SHOCKWAVE: 7, W.FLAME_THROWER: 5, W.SCARAB: 30,
    W.LONGBOLT_MISSILE: 3, W.ARCLITE_SHOCK_CANNON: 3,
}  # fmt: skip
_NEVER_MISS = (
    W.CLAWS,
    W.PSI_BLADES,
    W.KAISER_BLADES,
    W.WARP_BLADES,
    W.SUBTERRANEAN_SPINES,
    W.SCARAB,
)
_SHOOTS_WITH = {U.BUNKER: U.MARINE, U.CARRIER: U.INTERCEPTOR, U.REAVER: U.SCARAB}
_LAUNCH_RANGE, _BUNKER_BONUS, _MINE_RANGE = 256, 39, 88
_ZERG_REGENERATION, _SHIELD_REGENERATION = 4 / 256, 7 / 256
_BURROWING_FRAMES = 37


class Attack(NamedTuple):
    damage: float
    damage_type: int
    hits: int
    period: float
    """Frames between attacks, shorter when several passengers fire."""
    range: float
    flight: float


class Hide(NamedTuple):
    """What an attack on a unit depends on."""

    size: int
    armor: int
    shield_armor: int


class Splash(NamedTuple):
    """Those near the target take `strength` of the attack, falling to 0 at `reach`."""

    reach: float = 0
    strength: float = 0
    most: float = 0
    """The most whole attacks that it can add, on targets of 32 pixels."""


class Numbers(NamedTuple):
    """What goes into the simulation's arrays."""

    speed: float
    radius: float
    on_ground: float
    value: float
    regeneration: float
    saved_fire: float
    first_fire: float
    spread: float
    crowd_fire: float
    min_range: float
    spent_by_firing: float
    splash_reach: float
    splash_strength: float
    splash_most: float


@dataclass(frozen=True, slots=True, eq=False)
class Profile:
    kind: UnitType
    attacks: tuple[Attack | None, Attack | None]
    """On the ground and in the air."""
    hide: Hide
    numbers: Numbers
    can_miss: bool
    hurts_friends: bool


@lru_cache(maxsize=2048)
def profile_of(
    kind: UnitType,
    burrowed: bool,
    loaded: int | None,
    active: bool,
    holds: bool,
    levels: tuple[int, ...],
    stim: bool,
    tuning: Tuning,
) -> Profile:
    shooter, guns = _SHOOTS_WITH.get(kind, kind), _guns(kind, loaded, levels)
    stim = stim and kind in STIMMERS
    ground, air = (
        _attack(kind, shooter, guns, flying, levels, stim, tuning) if active and guns else None
        for flying in (False, True)
    )
    attack, weapon = ground or air, shooter.ground_weapon or shooter.air_weapon
    stays = (
        holds or not active or kind.is_building or (burrowed and (kind is U.LURKER or not attack))
    )
    speed = (
        0 if stays or kind is U.SPIDER_MINE else stats.speed(kind, levels) * (1.5 if stim else 1)
    )
    reach = attack.range if attack else 0
    saved_fire = attack.period * guns * tuning.first_strike if attack else 0
    regeneration = _ZERG_REGENERATION * kind.regenerates + _SHIELD_REGENERATION * bool(
        kind.max_shields
    )
    numbers = Numbers(
        speed * (tuning.air_pace if kind.flies else tuning.ground_pace),
        (kind.left + kind.right + kind.up + kind.down + 2) / 4,
        not kind.flies,
        max(value(kind), 1) + (guns * value(shooter) if kind in (U.BUNKER, U.CARRIER) else 0),
        regeneration,
        saved_fire,
        -_BURROWING_FRAMES if kind is U.LURKER and not burrowed else saved_fire,
        tuning.spread + tuning.spread_by_range * reach,
        0 if not speed else tuning.melee_crowd_fire if reach <= MELEE_RANGE else tuning.crowd_fire,
        weapon.min_range if weapon else 0,
        1 / tuning.suicide_frames if kind in SUICIDES else 0,
        *(_splash(weapon, tuning) if weapon and attack else Splash()),
    )
    shield_armor = levels[UpgradeType.PROTOSS_PLASMA_SHIELDS] if kind.race is Race.PROTOSS else 0
    return Profile(
        kind,
        (ground, air),
        Hide(int(kind.size), stats.armor(kind, levels), shield_armor),
        numbers,
        not kind.flies and kind not in SUICIDES and weapon not in _NEVER_MISS,
        weapon is not None and weapon.explosion is Explosion.RADIAL_SPLASH,
    )


def _guns(kind: UnitType, loaded: int | None, levels: stats.Levels) -> int:
    if kind is U.BUNKER:
        return 4 if loaded is None else loaded
    if kind is U.CARRIER:
        return (8 if levels[UpgradeType.CARRIER_CAPACITY] else 4) if loaded is None else loaded
    return 1


def _attack(
    kind: UnitType,
    shooter: UnitType,
    guns: int,
    flying: bool,
    levels: stats.Levels,
    stim: bool,
    tuning: Tuning,
) -> Attack | None:
    weapon, hits = weapon_against(shooter, flying)
    if weapon is None:
        return None
    cooldown = stats.cooldown(weapon, levels) // (2 if stim else 1)
    period = max(cooldown + 0.5, _SHORTEST_PERIOD.get(kind, 0)) / guns
    reach = stats.weapon_range(weapon, levels)
    if kind in SUICIDES:
        period = tuning.suicide_frames / tuning.suicide
        reach = _MINE_RANGE if kind is U.SPIDER_MINE else reach
    elif kind in _SHOOTS_WITH:
        reach = reach + _BUNKER_BONUS if kind is U.BUNKER else _LAUNCH_RANGE
    elif kind.is_building:
        period /= tuning.static_fire
    elif kind.flies:
        period /= tuning.air_fire
    elif reach <= MELEE_RANGE:
        period /= tuning.worker_fire if kind.is_worker else tuning.melee_fire
    reach -= max(0, reach - stats.sight(kind, levels)) * (1 - tuning.unsighted_range)
    damage = stats.hit_damage(weapon, levels)
    return Attack(damage, int(weapon.damage_type), hits, period, reach, _FLIGHT.get(weapon, 0))


def _splash(weapon: WeaponType, tuning: Tuning) -> Splash:
    if weapon is W.GLAVE_WURM:
        return Splash(160, 1, tuning.bounce * 4 / 9)
    if weapon is W.SUBTERRANEAN_SPINES:
        return Splash(tuning.spines_reach, tuning.spines, 4 * tuning.ground_splash_cap)
    if weapon.explosion is Explosion.AIR_SPLASH:
        return Splash(weapon.outer_splash * tuning.air_splash_reach, tuning.air_splash, 100)
    if weapon.outer_splash:
        reach = weapon.outer_splash * tuning.ground_splash_reach
        return Splash(
            reach, tuning.ground_splash, tuning.ground_splash_cap * (reach + 16) ** 2 / 1024
        )
    return Splash()
