"""The orders under which a unit fights."""

from ..compiler import compiled
from ..core.geometry import along, bearing, gap, turned
from ..core.orders import begin, done, enqueue, interrupt
from ..core.states import is_rooted
from ..core.unit import Unit
from ..core.world import World, about, roll, unit
from ..ids import NOBODY, Order, U
from ..movement.errands import make_room, stop
from ..movement.goals import approach, face, halt, head_for, is_moving, pursue
from ..movement.steering import halting_distance
from .attacks import try_attack
from .targets import (
    can_hit,
    glide_towards,
    in_reach,
    is_enemy,
    range_of,
    reconsider,
    seek,
    sees,
    weapon_for,
)

SEEK_PERIOD = 15
_LOST_TRAIL = 448


@compiled
def _look_for_trouble(w: World, u: Unit) -> Unit:
    if u.timer or not about(w, u).is_armed:
        return unit(w, NOBODY)
    u.timer = SEEK_PERIOD
    return seek(w, u, u.solid or not u.present or u.order == Order.HOLD_POSITION)


@compiled
def guard(w: World, u: Unit) -> None:
    rooted = is_rooted(w, u)
    if u.stage == 0:
        u.stage, u.timer = 1, min(u.timer, roll(w, 16))
        if not rooted:
            make_room(w, u)
    target = unit(w, u.provoker)
    provoked = is_enemy(u, target) and can_hit(w, u, target) and not u.solid
    provoked = provoked and (not rooted or in_reach(w, u, target))
    if not provoked:
        target = _look_for_trouble(w, u)
    if target.alive:
        begin(w, u, Order.ATTACK_UNIT, target.id, 0, 0)
        u.automatic, u.provoked = True, provoked


@compiled
def attack_move(w: World, u: Unit) -> None:
    """Also a patrol, which turns round at each end."""
    if u.stage == 0:
        head_for(w, u, u.target_x, u.target_y)
        u.stage = 1
        if u.order == Order.PATROL and u.queued == 0:
            enqueue(u, Order.PATROL, NOBODY, u.x, u.y, False)
    target = unit(w, u.provoker)
    if not (is_enemy(u, target) and can_hit(w, u, target)):
        if not u.travelling and u.timer == 0:
            if u.order == Order.PATROL:
                enqueue(u, Order.PATROL, NOBODY, u.target_x, u.target_y, False)
            u.timer = SEEK_PERIOD
            done(w, u)
            return
        target = _look_for_trouble(w, u)
    if target.alive:
        halt(w, u)
        interrupt(w, u, Order.ATTACK_UNIT, target.id)
        u.automatic = True


@compiled
def _chase(w: World, u: Unit, target: Unit) -> None:
    if u.kind == U.SCOURGE and is_moving(target) and u.follow_timer == 0:
        dx, dy = along(target.course, 3 * halting_distance(w, u))
        head_for(w, u, target.x + int(dx), target.y + int(dy))
    elif sees(u, target) or gap(u, target) <= _LOST_TRAIL:
        pursue(w, u, target)
    elif not u.travelling:
        done(w, u)


@compiled
def attack_unit(w: World, u: Unit) -> None:
    if u.automatic:
        reconsider(w, u)
    target, rooted = unit(w, u.target), is_rooted(w, u)
    if not can_hit(w, u, target):
        if target.alive and not u.automatic and not rooted:
            enqueue(u, Order.MOVE, NOBODY, u.target_x, u.target_y, True)
        stop(w, u)
        return
    u.target_x, u.target_y = target.x, target.y
    fresh, u.stage = u.stage == 0, 1
    reach = range_of(u, weapon_for(w, u, target)) + glide_towards(w, u, target)
    if rooted:
        if not in_reach(w, u, target):
            done(w, u)
            return
    elif fresh:
        if not in_reach(w, u, target):
            approach(w, u, target)
    elif not sees(u, target) or gap(u, target) > reach:
        idle_chase = u.automatic and not u.provoked and target.flying and not u.flying
        if idle_chase or (u.failed and not u.travelling and u.automatic):
            stop(w, u)
        else:
            _chase(w, u, target)
        return
    elif u.kind == U.SCOURGE:
        _chase(w, u, target)
    else:
        halt(w, u)
    face(u, target)
    if not about(w, u).has_turret and sees(u, target):
        try_attack(w, u, target)
        if u.swing and not about(w, u).acceleration:
            halt(w, u)


@compiled
def hold_position(w: World, u: Unit) -> None:
    """Also what a unit does in a bunker."""
    if u.stage == 0:
        halt(w, u)
        u.stage = 1
    if unit(w, u.target).alive:
        reconsider(w, u)
    target = unit(w, u.target)
    if can_hit(w, u, target) and sees(u, target):
        u.target_x, u.target_y = target.x, target.y
        face(u, target)
        if try_attack(w, u, target):
            return
    if u.timer == 0 and not u.swing:
        u.target = _look_for_trouble(w, u).id
        if u.target != NOBODY:
            u.poll = 0


@compiled
def work_turret(w: World, u: Unit) -> None:
    """A turret aims on the move, and thinks on every frame."""
    fighting = u.order in (Order.ATTACK_UNIT, Order.HOLD_POSITION)
    if u.order == Order.PLAYER_GUARD and u.timer == 0:
        u.poll = 0
    elif fighting and u.automatic and (u.cooldown == 0 or not unit(w, u.target).alive):
        reconsider(w, u)
    target = unit(w, u.target)
    aiming = fighting and can_hit(w, u, target)
    if aiming or is_moving(u):
        wanted = bearing(u, target.x, target.y) if aiming else u.heading
        u.aim = turned(u.aim, wanted, about(w, u).turn_rate)
    if aiming and u.cooldown == 0 and sees(u, target) and not is_moving(u):
        poll = u.poll
        try_attack(w, u, target)
        u.poll = poll
