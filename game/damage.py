"""What one hit takes from its target: the rule that the arena, the estimates and the bot share."""

from .stats import NO_UPGRADES, Levels, armor, hit_damage
from .types import DamageType, Size, UnitType, UpgradeType, WeaponType

LEAST_DAMAGE = 0.5

_EXPLOSIVE, _CONCUSSIVE = int(DamageType.EXPLOSIVE), int(DamageType.CONCUSSIVE)
_IGNORE_ARMOR = int(DamageType.IGNORE_ARMOR)
_SMALL, _MEDIUM, _LARGE = int(Size.SMALL), int(Size.MEDIUM), int(Size.LARGE)


def hit_losses(
    damage: float, damage_type: int, size: int, armor: int, shields: float, shield_armor: int
) -> tuple[float, float]:
    """The (hit points, shields) that one hit takes.

    `damage` already counts upgrades, splash and acid spores. The arena compiles this function, so
    it calls no other.
    """
    shields_lost = 0.0
    if shields >= 1:
        if damage_type != _IGNORE_ARMOR:
            damage = max(damage - shield_armor, LEAST_DAMAGE)
        shields_lost = min(damage, shields)
        damage -= shields_lost
    if damage_type != _IGNORE_ARMOR:
        damage = max(damage - armor, 0.0)
    if damage_type == _EXPLOSIVE:
        damage *= 0.5 if size == _SMALL else 0.75 if size == _MEDIUM else 1.0
    elif damage_type == _CONCUSSIVE:
        damage *= 0.25 if size == _LARGE else 0.5 if size == _MEDIUM else 1.0
    return (damage if shields_lost else max(damage, LEAST_DAMAGE)), shields_lost


def weapon_against(attacker: UnitType, flying: bool) -> tuple[WeaponType | None, int]:
    """The weapon used on a flying or a ground target, and the hits that one attack lands."""
    weapon = attacker.air_weapon if flying else attacker.ground_weapon
    volleys = attacker.air_hits if flying else attacker.ground_hits
    return weapon, volleys * weapon.factor if weapon else 0


def attack_losses(
    attacker: UnitType,
    target: UnitType,
    attacker_levels: Levels = NO_UPGRADES,
    target_levels: Levels = NO_UPGRADES,
    shields: float = 0,
    flying: bool | None = None,
) -> tuple[float, float]:
    """The (hit points, shields) that one whole attack takes from a target with those shields.

    Both are 0 if the attacker has no weapon for it. Give `flying` for a lifted building.
    """
    weapon, hits = weapon_against(attacker, target.flies if flying is None else flying)
    hp_lost = shields_lost = 0.0
    if weapon:
        damage, plating = hit_damage(weapon, attacker_levels), armor(target, target_levels)
        shield_armor = target_levels[UpgradeType.PROTOSS_PLASMA_SHIELDS]
        for _ in range(hits):
            left = shields - shields_lost
            lost = hit_losses(damage, weapon.damage_type, target.size, plating, left, shield_armor)
            hp_lost, shields_lost = hp_lost + lost[0], shields_lost + lost[1]
    return hp_lost, shields_lost
