"""Units that are weapons: scarabs, interceptors and spider mines."""

from ..combat.bullets import launch, shoot
from ..combat.targets import can_hit, is_enemy
from ..compiler import compiled
from ..core.geometry import along, apart, bearing, gap, length, turn_between
from ..core.lifecycle import held, kill, release, stow
from ..core.orders import begin
from ..core.presence import appear
from ..core.space import MOBILE, around, found, on_map, side
from ..core.unit import Unit
from ..core.world import World, about, roll, unit
from ..ids import NOBODY, Order, U, W
from ..movement.goals import approach, head_for, pursue
from .modes import set_burrowed

_RELOAD = 60
_SCARAB_LIFE = 90
_LEASH = 320
_MINE_TRIGGER, _MINE_CHASE, _MINE_FUSE = 96, 576, 30
_BURYING, _ARMED, _RISING, _CHASING = 1, 2, 3, 4


@compiled
def launch_fighter(w: World, u: Unit, target: Unit) -> None:
    """Send out one that is docked. Interceptors already out turn on the target too."""
    ready = unit(w, NOBODY)
    for at in range(u.held):
        fighter = held(w, u, at)
        if fighter.order == Order.INTERCEPTOR_ATTACK and fighter.present:
            fighter.target = target.id
        elif fighter.alive and not fighter.present:
            ready = fighter
    if not ready.alive:
        return
    ready.heading = ready.course = bearing(u, target.x, target.y)
    x, y = on_map(w, about(w, ready), u.x, u.y)
    appear(w, ready, x, y)
    u.attacked_at = w.frame
    if ready.kind == U.SCARAB:
        release(w, ready)
        begin(w, ready, Order.SCARAB_ATTACK, target.id, 0, 0)
        ready.lifetime, ready.partner, u.cooldown = _SCARAB_LIFE, u.id, _RELOAD + 4
        ready.pause = 7
    else:
        begin(w, ready, Order.INTERCEPTOR_ATTACK, target.id, 0, 0)
        ready.shields = about(w, ready).max_shields


@compiled
def _explode(w: World, u: Unit, weapon: int, x: int, y: int) -> None:
    blast = launch(w, u, weapon, x, y)
    blast.source = u.partner
    kill(w, u)


@compiled
def roll_scarab(w: World, u: Unit) -> None:
    target = unit(w, u.target)
    if target.present and gap(u, target) <= 10:
        _explode(w, u, W.SCARAB, target.x, target.y)
    elif target.present:
        u.follow_timer = min(u.follow_timer, 4)
        pursue(w, u, target)
    elif not u.travelling:
        _explode(w, u, W.SCARAB, u.x, u.y)


@compiled
def _swoop(w: World, u: Unit, target: Unit) -> None:
    dx, dy = along(u.course + roll(w, 129) - 64, 110 + roll(w, 110))
    head_for(w, u, target.x + int(dx), target.y + int(dy))


@compiled
def intercept(w: World, u: Unit) -> None:
    """Dive on the target, fire, fly past and turn."""
    carrier, target = unit(w, u.holder), unit(w, u.target)
    worn = u.shields * 4 < about(w, u).max_shields
    recalled = carrier.order == Order.STOP or carrier.disabled
    if worn or recalled or not can_hit(w, u, target) or gap(carrier, target) > _LEASH:
        begin(w, u, Order.INTERCEPTOR_RETURN, NOBODY, 0, 0)
    elif u.stage == 0:
        u.stage, u.timer = 1, 15
        _swoop(w, u, target)
    elif u.timer == 0:
        head_for(w, u, target.x, target.y)
        aimed = abs(turn_between(u.heading, bearing(u, target.x, target.y))) <= 16
        if gap(u, target) <= 128 and (aimed or gap(u, target) == 0):
            u.target_x, u.target_y, u.attacked_at = target.x, target.y, w.frame
            shoot(w, u, W.PULSE_CANNON, 0)
            u.timer = 28 + roll(w, 9)
            _swoop(w, u, target)


@compiled
def return_to_carrier(w: World, u: Unit) -> None:
    carrier = unit(w, u.holder)
    if apart(u, carrier) <= 40:
        stow(w, u)
    else:
        head_for(w, u, carrier.x, carrier.y)


@compiled
def _trips(w: World, mine: Unit) -> Unit:
    best, least = NOBODY, 1 << 20
    for at in around(w, mine.x, mine.y, _MINE_TRIGGER, side(1 - mine.owner) & MOBILE):
        other = found(w, at)
        near = max(abs(other.x - mine.x), abs(other.y - mine.y)) <= _MINE_TRIGGER
        spared = other.flying or other.invincible or about(w, other).hovers
        if near and not spared and other.kind != U.SPIDER_MINE and apart(mine, other) < least:
            best, least = other.id, apart(mine, other)
    return unit(w, best)


@compiled
def lie_in_wait(w: World, u: Unit) -> None:
    target = unit(w, u.target)
    if u.stage == 0:
        u.stage, u.timer = _ARMED if u.burrowed else _BURYING, 0 if u.burrowed else 72
    elif u.timer:
        return
    elif u.stage == _BURYING:
        set_burrowed(w, u, True)
        u.stage = _ARMED
    elif u.stage == _ARMED:
        u.target, u.timer = _trips(w, u).id, 9
        if u.target != NOBODY:
            set_burrowed(w, u, False)
            u.stage, u.timer = _RISING, 20
    elif not (target.present and is_enemy(u, target)) or gap(u, target) > _MINE_CHASE:
        u.stage, u.travelling = 0, False
    elif gap(u, target) <= _MINE_FUSE or (u.stage == _CHASING and u.failed):
        _explode(w, u, W.SPIDER_MINES, u.x, u.y)
    elif u.stage == _RISING or length(target.x - u.goal_x, target.y - u.goal_y) > 16:
        u.stage = _CHASING
        approach(w, u, target)
