"""Compares whole armies, wherever their units are."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from math import sqrt

from ...game import stats
from ...game.damage import weapon_against
from ...game.items import value
from ...game.types import UnitType as U

LOPSIDED = 9.0

# Guessed: what a type is worth in a battle, against its price.
_EFFICIENCY = {
    U.SIEGE_TANK: 1.2, U.SIEGED_TANK: 1.2, U.BUNKER: 3.0, U.SUNKEN_COLONY: 1.5, U.MEDIC: 0.9,
    U.PHOTON_CANNON: 1.4, U.ZERGLING: 1.15, U.MUTALISK: 0.7, U.WRAITH: 0.5, U.SCOUT: 0.4,
    U.HIGH_TEMPLAR: 0.7, U.DEFILER: 0.7, U.DRAGOON: 0.85, U.ARCHON: 0.85, U.DARK_TEMPLAR: 0.7,
    U.ZEALOT: 1.15, U.LURKER: 0.9, U.GOLIATH: 0.85, U.MARINE: 0.9, U.MISSILE_TURRET: 1.5,
}  # fmt: skip


def strength_ratio(
    ours: Mapping[U, float],
    levels: stats.Levels,
    theirs: Mapping[U, float],
    their_levels: stats.Levels,
) -> float:
    """One army over another, wherever they are, each discounted for what it cannot shoot at."""
    ratio = (_strength(ours, levels, theirs) + 50) / (_strength(theirs, their_levels, ours) + 50)
    return min(ratio, LOPSIDED)


def shortfall(
    ours: Mapping[U, float],
    levels: stats.Levels,
    theirs: Mapping[U, float],
    their_levels: stats.Levels,
) -> float:
    """What our army lacks to match theirs, in about minerals' worth."""
    return max(_strength(theirs, their_levels, {}) - _strength(ours, levels, theirs), 0)


def worth_in_battle(kind: U) -> float:
    return value(kind) * _EFFICIENCY.get(kind, 1)


def can_hit(attacker: U, target: U) -> bool:
    return _can_hit(attacker)[target.flies]


def can_fight(a: U, b: U) -> bool:
    return can_hit(a, b) or can_hit(b, a)


def air_raiders(army: Mapping[U, float]) -> float:
    return sum(count for kind, count in army.items() if kind.flies and kind.ground_weapon)


def _strength(army: Mapping[U, float], levels: stats.Levels, against: Mapping[U, float]) -> float:
    whole = sum(value(kind) * count for kind, count in against.items())
    air = sum(value(k) * count for k, count in against.items() if k.flies) / whole if whole else 0
    total = 0.0
    for kind, count in army.items():
        hits_ground, hits_air = _can_hit(kind)
        ranks = sum(levels[upgrade] for upgrade in kind.upgrades)
        use = sqrt(hits_ground * (1 - air) + hits_air * air)
        total += worth_in_battle(kind) * count * use * (1 + 0.06 * ranks)
    return total


@cache
def _can_hit(kind: U) -> tuple[bool, bool]:
    """Walkers, and flyers."""
    ground, air = (weapon_against(kind, flying)[0] is not None for flying in (False, True))
    return (True, kind is not U.REAVER) if not (ground or air) else (ground, air)
