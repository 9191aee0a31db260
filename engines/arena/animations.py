"""The timing of attacks and burrowing, in frames, which BWAPI's tables lack.

Measured in OpenBW or read from the tables that it runs on. Spells' delays, but for storm's, are
estimates.
"""

from typing import NamedTuple

from ...game.ids import BulletType as B
from ...game.types import UnitType as U
from ...game.types import WeaponType as W
from .kernel.ids import Delivery as By


class Attack(NamedTuple):
    delivery: By
    look: B = B.NONE
    first_windup: int = 1
    """The frame of the first shot, from 1, when the weapon has to be raised."""
    windup: int = 1
    length: int = 1
    locks: bool = False
    """No order can interrupt it."""
    volley_gap: int = 1
    arc: int = 16
    """How far off its heading the unit can shoot, in 256ths of a turn."""
    muzzle: int = 0
    acceleration: float = 0
    fuse: int = 0
    linger: int = 0
    """How long the spent bullet is still seen."""


def _missile(look: B, acceleration: float, muzzle: int, **timing: int) -> Attack:
    return Attack(By.MISSILE, look, acceleration=acceleration, muzzle=muzzle)._replace(**timing)


def _spell(look: B, fuse: int, linger: int = 0) -> Attack:
    return Attack(By.SPELL, look, fuse=fuse, linger=linger)


_LASER = _missile(B.ATS_ATA_LASER_BATTERY, 33.3, 75, fuse=1)
_CANNON = _missile(B.STA_STS_CANNON_OVERLAY, 3.32, 0, first_windup=7, arc=128, fuse=1)

ATTACKS = {
    W.GAUSS_RIFLE: Attack(By.INSTANT, B.GAUSS_RIFLE_HIT, 3, 1, 7, True, linger=15),
    W.C_10_CANISTER_RIFLE: Attack(By.INSTANT, B.C_10_CANISTER_RIFLE_HIT, 3, 1, 2, True, linger=20),
    W.FLAME_THROWER: Attack(By.FLAME, B.INVISIBLE, 1, 1, 10, True, muzzle=24, fuse=5),
    W.FUSION_CUTTER: Attack(By.INSTANT, B.FUSION_CUTTER_HIT, length=3, linger=10),
    W.FRAGMENTATION_GRENADE: _missile(B.FRAGMENTATION_GRENADE, 2.61, 20, arc=64, fuse=1),
    W.SPIDER_MINES: Attack(By.SUICIDE, B.INVISIBLE, arc=128, fuse=5),
    W.TWIN_AUTOCANNONS: Attack(By.INSTANT, B.GAUSS_RIFLE_HIT, length=5, linger=15),
    W.HELLFIRE_MISSILE_PACK: _missile(B.LONGBOLT_MISSILE, 1.04, 5, length=5, arc=32, fuse=1),
    W.ARCLITE_CANNON: Attack(By.INSTANT, B.C_10_CANISTER_RIFLE_HIT, 3, 3, 3, True, linger=20),
    W.ARCLITE_SHOCK_CANNON: Attack(
        By.INSTANT, B.ARCLITE_SHOCK_CANNON_HIT, 3, 3, 4, True, fuse=1, linger=13
    ),
    W.BURST_LASERS: _missile(B.BURST_LASERS, 33.3, 45, fuse=1),
    W.GEMINI_MISSILES: _missile(B.GEMINI_MISSILES, 2.61, 20, fuse=1),
    W.ATS_LASER_BATTERY: _LASER,
    W.ATA_LASER_BATTERY: _LASER,
    W.HALO_ROCKETS: Attack(By.ROCKETS, B.HALO_ROCKETS, 1, 1, 41, True, 10, 32, 20, 1.04),
    W.LONGBOLT_MISSILE: _missile(B.LONGBOLT_MISSILE, 1.04, 10, arc=128, fuse=1),
    W.CLAWS: Attack(By.BLOW, B.NONE, 2, 2, 5, True),
    W.NEEDLE_SPINES: Attack(By.INSTANT, B.NEEDLE_SPINE_HIT, 5, 1, 3, linger=8),
    W.KAISER_BLADES: Attack(By.BLOW, B.NONE, 5, 5, 15, True),
    W.TOXIC_SPORES: Attack(By.BLOW, B.NONE, 2, 2, 5, True),
    W.SPINES: Attack(By.INSTANT, B.NEEDLE_SPINE_HIT, linger=8),
    W.GLAVE_WURM: Attack(By.GLAIVE, B.GLAVE_WURM, muzzle=5, acceleration=2.61, fuse=1),
    W.ACID_SPORE: _missile(B.ACID_SPORE, 2.61, 0, fuse=1),
    W.CORROSIVE_ACID: _missile(
        B.CORROSIVE_ACID_SHOT, 2.61, 45, first_windup=10, windup=10, length=10
    ),
    W.SUICIDE_SCOURGE: Attack(By.SUICIDE, B.INVISIBLE, arc=128, fuse=5),
    W.SUICIDE_INFESTED_TERRAN: Attack(By.SUICIDE, B.INVISIBLE, arc=128, fuse=5),
    W.SUBTERRANEAN_SPINES: Attack(
        By.SPINES, B.SUBTERRANEAN_SPINES, length=2, arc=128, acceleration=18.75, fuse=1
    ),
    W.SUBTERRANEAN_TENTACLE: Attack(
        By.INSTANT, B.SUNKEN_COLONY_TENTACLE, 11, 11, 26, True, arc=128, fuse=5, linger=7
    ),
    W.SEEKER_SPORES: _missile(B.SEEKER_SPORES, 2.61, 5, arc=128, fuse=1),
    W.PARTICLE_BEAM: Attack(By.INSTANT, B.PARTICLE_BEAM_HIT, linger=12),
    W.PSI_BLADES: Attack(By.BLOW, B.NONE, 4, 3, 7, True, volley_gap=2),
    W.WARP_BLADES: Attack(By.BLOW, B.NONE, 5, 5, 10, True),
    W.PHASE_DISRUPTOR: _missile(
        B.PHASE_DISRUPTOR, 3.32, 0, first_windup=8, windup=2, length=3, arc=128, fuse=1
    ),
    W.PSIONIC_SHOCKWAVE: Attack(
        By.INSTANT, B.PSIONIC_SHOCKWAVE_HIT, 5, 5, 16, True, fuse=3, linger=9
    ),
    W.DUAL_PHOTON_BLASTERS: Attack(By.INSTANT, B.DUAL_PHOTON_BLASTERS_HIT, length=5, linger=8),
    W.ANTI_MATTER_MISSILES: _missile(B.ANTI_MATTER_MISSILE, 1.04, 5, length=5, arc=32, fuse=1),
    W.PHASE_DISRUPTOR_CANNON: _missile(B.PHASE_DISRUPTOR, 3.32, 0, length=5, locks=True, fuse=1),
    W.NEUTRON_FLARE: Attack(By.INSTANT, B.NEUTRON_FLARE, 1, 1, 9, True, linger=7),
    W.PULSE_CANNON: _missile(B.PULSE_CANNON, 3.32, 20),
    W.SCARAB: Attack(By.SUICIDE, B.INVISIBLE, fuse=5),
    W.STS_PHOTON_CANNON: _CANNON,
    W.STA_PHOTON_CANNON: _CANNON,
    W.PSIONIC_STORM: _spell(B.PSIONIC_STORM, 9, linger=6),
    W.YAMATO_GUN: _spell(B.YAMATO_GUN, 14),
    W.EMP_SHOCKWAVE: _spell(B.EMP_MISSILE, 18),
    W.LOCKDOWN: _spell(B.LONGBOLT_MISSILE, 18),
    W.OPTICAL_FLARE: _spell(B.OPTICAL_FLARE_GRENADE, 12),
    W.PARASITE: _spell(B.QUEEN_SPELL_CARRIER, 14),
    W.SPAWN_BROODLINGS: _spell(B.QUEEN_SPELL_CARRIER, 14),
    W.ENSNARE: _spell(B.QUEEN_SPELL_CARRIER, 14),
    W.PLAGUE: _spell(B.PLAGUE_CLOUD, 12),
    W.DARK_SWARM: _spell(B.INVISIBLE, 12),
    W.CONSUME: _spell(B.CONSUME, 6),
}
OTHER_SPELLS = _spell(B.NONE, 4)

BURROW_FRAMES = {U.LURKER: (37, 22), U.ZERGLING: (7, 9), U.HYDRALISK: (19, 17), U.DRONE: (15, 16)}
"""Down, and up."""
OTHER_BURROW_FRAMES = (12, 14)

SPEEDS = {
    U.ZERGLING: 5.57, U.HYDRALISK: 3.71, U.ULTRALISK: 5.4, U.LURKER: 6, U.INFESTED_TERRAN: 6,
    U.LARVA: 2, U.DRONE: 5, U.SCV: 5, U.VULTURE: 6.67, U.GOLIATH: 4.7, U.PROBE: 5, U.DRAGOON: 5.25,
    U.HIGH_TEMPLAR: 3.33, U.DARK_TEMPLAR: 5, U.ARCHON: 5, U.DARK_ARCHON: 5,
}  # fmt: skip
"""Pixels a frame, where the engine moves a unit at another speed than BWAPI lists."""
