"""What counters what, as tables that weigh thousands of imagined armies a second.

An army's strength follows Lanchester's square law, with a kill rate for each pair of types.
"""

from collections.abc import Mapping
from functools import cache
from math import ceil

import numpy as np
from numpy.typing import NDArray

from ...game.damage import attack_losses, hit_losses, weapon_against
from ...game.items import value
from ...game.types import MELEE_TYPES, WeaponType
from ...game.types import UnitType as U

Army = Mapping[U, float]
Table = NDArray[np.float64]

_SHIELDS_OTHERS = {U.MEDIC: 2.6, U.BUNKER: 1.0}  # Times its own health; guessed.
_CARRIED = {U.REAVER: (WeaponType.SCARAB, 1, 60), U.CARRIER: (WeaponType.PULSE_CANNON, 6, 37)}
_UNCOUNTED = (U.SPIDER_MINE, U.SCARAB, U.INTERCEPTOR, U.INFESTED_TERRAN, U.BROODLING)
_SPLASH = {  # Victims an attack in a crowd, where not every zergling gets to bite; guessed.
    U.SIEGED_TANK: 2.2, U.LURKER: 2.2, U.REAVER: 2.2, U.ARCHON: 1.5, U.FIREBAT: 1.4,
    U.MUTALISK: 1.35, U.CORSAIR: 1.8, U.VALKYRIE: 1.5, U.ZERGLING: 0.85,
}  # fmt: skip
_WORTH_OF_RANGE = 1 / 300  # The gain in kills for each pixel by which one outranges the other.
_SUICIDE_PERIOD = 96
HELPLESS = 0.06
"""What is left of a kill rate against what cannot be hit or seen, so that no army is infinite."""

FIGHTERS = tuple(
    kind
    for kind in MELEE_TYPES
    if (kind.ground_weapon or kind.air_weapon or kind in _CARRIED or kind in _SHIELDS_OTHERS)
    and kind not in _UNCOUNTED
)
COLUMN = {kind: at for at, kind in enumerate(FIGHTERS)}
VALUES: Table = np.array([value(kind) for kind in FIGHTERS])
HIDES = np.array([kind.always_cloaked or kind is U.LURKER for kind in FIGHTERS])


def _reach(kind: U, target: U) -> int:
    return 256 if kind in _CARRIED else getattr(weapon_against(kind, target.flies)[0], "range", 0)


def _losses(attacker: U, target: U, shields: float) -> tuple[float, int]:
    """What one attack takes, and the frames between attacks."""
    if attacker in _CARRIED:
        weapon, shots, period = _CARRIED[attacker]
        if not (weapon.hits_air if target.flies else weapon.hits_ground):
            return 0, period
        hit = hit_losses(weapon.damage, weapon.damage_type, target.size, target.armor, shields, 0)
        return shots * sum(hit), period
    weapon, _ = weapon_against(attacker, target.flies)
    period = _SUICIDE_PERIOD if attacker is U.SCOURGE or not weapon else weapon.cooldown
    return sum(attack_losses(attacker, target, shields=shields)), period


def _kites(kind: U, prey: U) -> bool:
    """It is faster, outranges its prey by far, and has time to step back between shots."""
    outranges = _reach(kind, prey) - _reach(prey, kind)
    return kind.speed > prey.speed > 0 and outranges >= 96 and _losses(kind, prey, 0)[1] >= 30


def _kill_rate(attacker: U, target: U) -> float:
    damage, period = _losses(attacker, target, 0)
    if not damage:
        return 0
    attacks = target.max_hp * _SHIELDS_OTHERS.get(target, 1) / damage
    if target.max_shields:
        attacks += target.max_shields / _losses(attacker, target, np.inf)[0]
    outranges = max(_reach(attacker, target) - _reach(target, attacker), 0)
    advantage = 1 + _WORTH_OF_RANGE * outranges if _reach(target, attacker) else 1
    if _kites(target, attacker):
        advantage /= min(target.speed / attacker.speed, 2) ** 4  # Guessed.
    return _SPLASH.get(attacker, 1) * advantage / (ceil(attacks) * period)


@cache
def kill_rates() -> Table:
    """Kills a frame by one unit of the row's type among units of the column's."""
    rates = np.array([[_kill_rate(a, b) for b in FIGHTERS] for a in FIGHTERS])
    usual = [np.median(column[column > 0]) for column in (rates / VALUES[:, None]).T]
    return np.where(rates > 0, rates, HELPLESS * np.outer(VALUES, usual))


def counts(army: Army) -> Table:
    row = np.zeros(len(FIGHTERS))
    for kind, number in army.items():
        if kind in COLUMN:
            row[COLUMN[kind]] += number
    return row


def strength_ratio(ours: Army, theirs: Army) -> float:
    """How many times over our army matches theirs. Both must have a fighter."""
    a, b, rates = counts(ours), counts(theirs), kill_rates()
    return float(np.sqrt((a / (b @ rates)).sum() / (b / (a @ rates)).sum()))
