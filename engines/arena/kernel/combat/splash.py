"""Damage to an area."""

from ..compiler import compiled
from ..core.figures import Weapon
from ..core.geometry import gap_to
from ..core.space import EVERYONE, around, found
from ..core.unit import Unit
from ..core.world import Bullet, World, about, roll, unit
from ..ids import NOBODY, Explosion, U
from .harm import hit

_LEAST_NUKE = 500


@compiled
def deal(w: World, bullet: Bullet, weapon: Weapon, victim: Unit, share: float) -> None:
    damage = 0 if bullet.fake else weapon.damage
    if weapon.explosion == Explosion.NUCLEAR_MISSILE:
        kind = about(w, victim)
        damage = max((kind.max_hp + kind.max_shields) * 2 // 3, _LEAST_NUKE)
    hit(w, victim, weapon, damage * share, unit(w, bullet.source))


@compiled
def exposed(bullet: Bullet, weapon: Weapon, victim: Unit) -> bool:
    """Whether this blast can hurt the unit, if it is near enough."""
    if victim.invincible or not (weapon.hits_air if victim.flying else weapon.hits_ground):
        return False
    blind = weapon.explosion in (Explosion.RADIAL_SPLASH, Explosion.NUCLEAR_MISSILE)
    return blind or victim.owner != bullet.owner or victim.id == bullet.target


@compiled
def splash(w: World, bullet: Bullet, weapon: Weapon) -> None:
    """In the air only one unit takes the whole damage: the target, or if it is not near, any."""
    x, y = int(bullet.x), int(bullet.y)
    in_air, chosen, candidates = weapon.explosion == Explosion.AIR_SPLASH, NOBODY, 0
    for at in around(w, x, y, weapon.outer_splash + 1, EVERYONE):
        victim = found(w, at)
        distance = gap_to(victim, x, y)
        spared = victim.id == bullet.source and weapon.explosion != Explosion.NUCLEAR_MISSILE
        if distance > weapon.outer_splash or spared or not exposed(bullet, weapon, victim):
            continue
        if in_air:
            candidates += 1
            if victim.id == bullet.target and distance <= weapon.inner_splash:
                chosen, candidates = victim.id, -(1 << 20)
            elif candidates > 0 and roll(w, candidates) == 0:
                chosen = victim.id
            if victim.id == bullet.target or victim.kind == U.INTERCEPTOR:
                continue
        if distance <= weapon.inner_splash and not in_air:
            deal(w, bullet, weapon, victim, 1.0)
        elif not victim.burrowed:
            deal(w, bullet, weapon, victim, 0.5 if distance <= weapon.median_splash else 0.25)
    deal(w, bullet, weapon, unit(w, chosen), 1.0)
