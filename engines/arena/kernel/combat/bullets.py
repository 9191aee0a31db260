"""Shots, from the muzzle to the hit."""

from math import sqrt

from ..compiler import compiled
from ..core.figures import Weapon
from ..core.geometry import along, bearing, clamp, direction, gap_to
from ..core.space import EVERYONE, MOBILE, around, found, height_at, side, under_cloud
from ..core.unit import Unit
from ..core.world import Bullet, World, about, roll, unit, weapon_of
from ..ids import MAX_BULLETS, NOBODY, By, Explosion, Tech, U
from .splash import deal, exposed, splash
from .targets import can_hit

_TOP_SPEED = 33.3
_SPINE_SPEED = 18.75
_SPORE_TICKS = 150
_ROCKET_SPREAD = (
    (-1, -1), (-51, -31), (-7, -12), (36, 52), (49, -25), (-40, 46), (4, 19),
    (-28, -50), (-50, 15), (54, 13), (-11, 53), (-15, 9), (19, -50), (17, -8),
)  # fmt: skip


@compiled
def launch(w: World, u: Unit, weapon_id: int, x: float, y: float) -> Bullet:
    """A bullet there, meant for the unit's target. Past the limit it is one that never acts."""
    slot = 0
    while slot < MAX_BULLETS and w.bullets[slot].active:
        slot += 1
    bullet = w.bullets[slot]
    w.next_bullet += 1
    w.flying_bullets += slot < MAX_BULLETS
    bullet.active, bullet.fake = True, u.fake
    bullet.spent = bullet.missed = False
    bullet.id, bullet.owner, bullet.source = w.next_bullet, u.owner, u.id
    bullet.weapon, bullet.tech = weapon_id, Tech.NONE
    bullet.target, bullet.previous = u.target, NOBODY
    bullet.x, bullet.y, bullet.speed = x, y, 0.0
    bullet.to_x, bullet.to_y = u.target_x, u.target_y
    bullet.heading = bearing(u, u.target_x, u.target_y)
    bullet.offset_x = bullet.offset_y = bullet.hits = 0
    bullet.timer = weapon_of(w, u.owner, weapon_id).fuse
    return bullet


@compiled
def _misses(w: World, u: Unit, target: Unit) -> bool:
    chance = 1
    if not target.flying:
        uphill = not u.flying and height_at(w, target.x, target.y) > height_at(w, u.x, u.y)
        if not about(w, target).is_building and under_cloud(w, target, U.DARK_SWARM):
            return True
        if uphill or w.ground_height[target.x >> 5, target.y >> 5] & 1:
            chance = 120
    return roll(w, 256) < chance


@compiled
def shoot(w: World, u: Unit, weapon_id: int, volley: int) -> None:
    weapon, target = weapon_of(w, u.owner, weapon_id), unit(w, u.target)
    if weapon.delivery == By.ROCKETS and w.flying_bullets >= 80:
        return
    aim = bearing(u, u.target_x, u.target_y)
    dx, dy = along(aim, weapon.muzzle + (28 * volley if weapon.delivery == By.FLAME else 0))
    bullet = launch(w, u, weapon_id, u.x + dx, u.y + dy)
    if weapon.delivery == By.SPINES:
        dx, dy = along(aim, weapon.range + 20)
        bullet.to_x, bullet.to_y, bullet.target = u.x + int(dx), u.y + int(dy), NOBODY
    elif weapon.delivery == By.ROCKETS:
        bullet.offset_x, bullet.offset_y = _ROCKET_SPREAD[u.rockets % len(_ROCKET_SPREAD)]
        u.rockets += 1
    elif weapon.delivery not in (By.FLAME, By.SUICIDE):
        if weapon.delivery == By.INSTANT:
            across, down = (target.right - target.left) >> 2, (target.bottom - target.top) >> 2
            bullet.to_x = clamp(u.x, target.left + across, target.right - across)
            bullet.to_y = clamp(u.y, target.top + down, target.bottom - down)
        bullet.missed = _misses(w, u, target)
        if bullet.missed:
            dx, dy = along(aim, 30)
            bullet.to_x, bullet.to_y = bullet.to_x - int(dx), bullet.to_y - int(dy)
        if weapon.delivery == By.INSTANT:
            bullet.x, bullet.y = bullet.to_x, bullet.to_y


@compiled
def _travel(w: World, bullet: Bullet, weapon: Weapon) -> bool:
    target = unit(w, bullet.target)
    if target.present and not bullet.missed:
        bullet.to_x, bullet.to_y = target.x + bullet.offset_x, target.y + bullet.offset_y
    top = _SPINE_SPEED if weapon.delivery == By.SPINES else max(_TOP_SPEED, weapon.acceleration * 3)
    bullet.speed = min(bullet.speed + weapon.acceleration, top)
    dx, dy = bullet.to_x - bullet.x, bullet.to_y - bullet.y
    distance = sqrt(dx * dx + dy * dy)
    share = min(bullet.speed / distance, 1.0) if distance else 1.0
    bullet.x, bullet.y = bullet.x + dx * share, bullet.y + dy * share
    bullet.heading = direction(dx, dy)
    return share == 1


@compiled
def _rake(w: World, bullet: Bullet, weapon: Weapon) -> None:
    """Spines hurt each unit that they pass, once."""
    x, y = int(bullet.x), int(bullet.y)
    for at in around(w, x, y, weapon.inner_splash + 1, EVERYONE & ~side(bullet.owner)):
        victim = found(w, at)
        fresh = bullet.hits < len(bullet.victims)
        for earlier in range(bullet.hits):
            fresh = fresh and bullet.victims[earlier] != victim.id
        if (
            fresh
            and exposed(bullet, weapon, victim)
            and gap_to(victim, x, y) <= weapon.inner_splash
        ):
            bullet.victims[bullet.hits] = victim.id
            bullet.hits += 1
            deal(w, bullet, weapon, victim, 1.0)


@compiled
def _bounce(w: World, bullet: Bullet) -> bool:
    """The real engine's search finds the westmost unit first."""
    source, onward = unit(w, bullet.source), unit(w, NOBODY)
    for at in around(w, int(bullet.x), int(bullet.y), 96, side(1 - bullet.owner)):
        other = found(w, at)
        fresh = other.id != bullet.target and other.id != bullet.previous
        if fresh and can_hit(w, source, other) and (not onward.alive or other.left < onward.left):
            onward = other
    bullet.previous, bullet.target = bullet.target, onward.id
    bullet.hits += 1
    return source.alive and onward.alive and bullet.hits < 3


@compiled
def _spray_spores(w: World, bullet: Bullet) -> None:
    for at in around(w, int(bullet.x), int(bullet.y), 64, MOBILE & ~side(bullet.owner)):
        victim = found(w, at)
        if victim.flying and not victim.invincible and not about(w, victim).is_building:
            oldest = 0
            for slot in range(len(victim.spore_timers)):
                if victim.spore_timers[slot] < victim.spore_timers[oldest]:
                    oldest = slot
            victim.spores += victim.spore_timers[oldest] == 0
            victim.spore_timers[oldest], victim.afflicted = _SPORE_TICKS, True


@compiled
def spend(w: World, bullet: Bullet) -> None:
    """It is seen for a while yet, and counts against the limit."""
    bullet.spent, bullet.timer = True, weapon_of(w, bullet.owner, bullet.weapon).linger


@compiled
def advance_bullet(w: World, bullet: Bullet) -> None:
    weapon = weapon_of(w, bullet.owner, bullet.weapon)
    arrived = weapon.acceleration == 0 or _travel(w, bullet, weapon)
    target = unit(w, bullet.target)
    if weapon.delivery == By.SPINES:
        _rake(w, bullet, weapon)
    elif arrived and weapon.outer_splash:
        splash(w, bullet, weapon)
    elif arrived and not bullet.missed and target.present:
        deal(w, bullet, weapon, target, (1.0, 1 / 3, 1 / 9)[bullet.hits])
        if weapon.explosion == Explosion.CORROSIVE_ACID and not bullet.fake:
            _spray_spores(w, bullet)
    if arrived and not (weapon.delivery == By.GLAIVE and _bounce(w, bullet)):
        spend(w, bullet)
