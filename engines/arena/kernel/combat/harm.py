"""What a hit does to its victim, and how the victim and its neighbours take it."""

from .....game.damage import hit_losses
from ..compiler import compiled
from ..core.figures import Weapon
from ..core.geometry import along, bearing
from ..core.lifecycle import kill
from ..core.orders import give
from ..core.sight import reveal
from ..core.space import MOBILE, around, found, side, under_cloud
from ..core.states import is_rooted
from ..core.unit import Unit
from ..core.world import World, about, player, unit
from ..ids import NOBODY, Order, U, Upgrade
from .targets import can_hit, in_reach, is_enemy

compiled(hit_losses)

_ALERT_REACH = 96
_FLIGHT = 192


@compiled
def _outranks_provoker(w: World, u: Unit, attacker: Unit) -> bool:
    known = unit(w, u.provoker)
    if known.id == attacker.id:
        return False
    return not can_hit(w, u, known) or (in_reach(w, u, attacker) and not in_reach(w, u, known))


@compiled
def _react(w: World, u: Unit, attacker: Unit) -> None:
    kind = about(w, u)
    skittish = u.order in (Order.PLAYER_GUARD, Order.PICKUP_IDLE, Order.PATROL)
    if u.order == Order.BURROWED:
        if not u.irradiate:
            give(w, u, Order.UNBURROWING, NOBODY, 0, 0)
    elif kind.is_building or (not kind.is_worker and can_hit(w, u, attacker)):
        u.provoker = attacker.id
    elif skittish and not is_rooted(w, u) and not under_cloud(w, u, U.DARK_SWARM):
        dx, dy = along(bearing(attacker, u.x, u.y), _FLIGHT)
        give(w, u, Order.MOVE, NOBODY, u.x + int(dx), u.y + int(dy))


@compiled
def notice(w: World, u: Unit, attacker: Unit) -> None:
    if not is_enemy(u, attacker):
        return
    if not attacker.present:
        attacker = unit(w, attacker.holder)
    if not attacker.present:
        return
    if attacker.detected >> u.owner & 1:
        reveal(w, u.owner, attacker.x, attacker.y, 1, attacker.flying)
    if _outranks_provoker(w, u, attacker):
        _react(w, u, attacker)
    mark = w.found_top
    for at in around(w, u.x, u.y, _ALERT_REACH, side(u.owner) & MOBILE):
        friend = found(w, at)
        if friend.provoker != attacker.id and friend.id != u.id and not friend.burrowed:
            kind = about(w, friend)
            helps = kind.is_armed and not kind.is_worker and friend.kind != U.ARBITER
            if helps and _outranks_provoker(w, friend, attacker):
                friend.provoker = attacker.id
    w.found_top = mark


@compiled
def wound(w: World, u: Unit, hit_points: float, attacker: Unit) -> None:
    u.hp -= hit_points
    if u.hp <= 0 and u.alive:
        attacker.kills += is_enemy(attacker, u)
        kill(w, u)


@compiled
def hit(w: World, u: Unit, weapon: Weapon, damage: float, attacker: Unit) -> None:
    """A hallucination's hit has a damage of 0: it is only noticed."""
    if not u.alive or u.invincible:
        return
    notice(w, u, attacker)
    if damage == 0:
        return
    damage = damage * (1 + u.fake) + u.spores
    absorbed = min(damage, u.matrix_points)
    u.matrix_points -= absorbed
    if u.matrix_points == 0:
        u.matrix = 0
    kind, shield_armor = about(w, u), player(w, u.owner).levels[Upgrade.PROTOSS_PLASMA_SHIELDS]
    hit_points, shields = hit_losses(
        damage - absorbed, weapon.damage_type, kind.size, kind.armor, u.shields, shield_armor
    )
    u.shields -= shields
    wound(w, u, hit_points, attacker)
