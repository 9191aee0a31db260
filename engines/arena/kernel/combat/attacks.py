"""One attack: facing the target, the wind-up, the shots and the cooldown."""

from ..abilities.fighters import launch_fighter
from ..compiler import compiled
from ..core.figures import Weapon
from ..core.geometry import bearing, gap, turn_between
from ..core.lifecycle import kill
from ..core.space import under_cloud
from ..core.unit import Unit
from ..core.world import World, about, roll, unit, weapon_of
from ..ids import By, U, W
from .bullets import shoot
from .harm import hit
from .targets import range_of, weapon_for


@compiled
def _cooldown(w: World, u: Unit, weapon: Weapon, weapon_id: int) -> int:
    frames = weapon.cooldown + max(weapon.cooldown >> 3, 3) * u.spores
    if u.stim and not u.ensnare:
        frames >>= 1
    elif u.ensnare and not u.stim:
        frames = 8 if weapon_id == W.CLAWS and frames < 8 else frames + (frames >> 2)
    return min(max(frames, 5), 250) + roll(w, 4) - 1


@compiled
def try_attack(w: World, u: Unit, target: Unit) -> bool:
    """Start an attack if all is ready. False if the target is out of range."""
    weapon, kind = weapon_for(w, u, target), about(w, u)
    if u.cooldown:
        u.poll = min(u.poll, u.cooldown - 1)
        return True
    if u.swing or under_cloud(w, u, U.DISRUPTION_WEB):
        return True
    distance = gap(u, target)
    if not weapon.min_range <= distance <= range_of(u, weapon):
        return False
    facing = u.aim if kind.has_turret else u.heading
    askew = abs(turn_between(facing, bearing(u, target.x, target.y))) > weapon.arc
    if askew and u.present and (u.x != target.x or u.y != target.y):
        u.poll = 0
    elif weapon.delivery in (By.INTERCEPTORS, By.SCARAB):
        launch_fighter(w, u, target)
    else:
        u.swing, u.swing_weapon = 1, kind.air_weapon if target.flying else kind.ground_weapon
        u.swing_delay = 0 if u.drawn else weapon.first_windup - weapon.windup
        u.cooldown, u.attacked_at = _cooldown(w, u, weapon, u.swing_weapon), w.frame
        u.locked = weapon.locks
    return True


@compiled
def _strike(w: World, u: Unit, weapon: Weapon, volley: int) -> None:
    target = unit(w, u.target)
    if target.present:
        u.target_x, u.target_y = target.x, target.y
    if weapon.delivery == By.BLOW:
        if target.present:
            hit(w, target, weapon, 0 if u.fake else weapon.damage, u)
    elif target.present or weapon.delivery in (By.ROCKETS, By.FLAME):
        for _ in range(weapon.factor):
            shoot(w, u, u.swing_weapon, volley)
        if weapon.delivery == By.SUICIDE:
            kill(w, u)


@compiled
def advance_swing(w: World, u: Unit) -> None:
    weapon = weapon_of(w, u.owner, u.swing_weapon)
    since = u.swing - u.swing_delay - weapon.windup
    if 0 <= since < weapon.volleys * weapon.volley_gap and since % weapon.volley_gap == 0:
        _strike(w, u, weapon, since // weapon.volley_gap)
    if u.swing - u.swing_delay >= weapon.length:
        u.swing, u.locked, u.drawn = 0, False, True
    else:
        u.swing += 1
