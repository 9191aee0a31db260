"""One frame."""

from .abilities.effects import land_spell
from .combat.bullets import advance_bullet
from .combat.detection import update_detection
from .commands.post import collect_commands, deliver_commands
from .compiler import compiled
from .core.sight import REBUILD_PERIOD, rebuild_sight, seats_seeing
from .core.world import World, nth, player, view_of
from .deaths import bury_the_dead
from .economy.census import census
from .economy.creep import RECEDE_PERIOD, recede_creep
from .economy.power import update_power
from .ids import MAX_BULLETS, NEUTRAL, Tech
from .movement.flying import fly
from .movement.walking import walk
from .turns import take_turn
from .views.frames import show_frame

_PHASE_PERIOD = 150
_SEARCH_STEPS = 80


@compiled
def _move_all(w: World) -> None:
    allowance = _SEARCH_STEPS + w.count
    w.search_credit = min(w.search_credit + allowance, 8 * allowance)
    for at in range(w.count):
        u = nth(w, at)
        if u.present and not (u.solid or u.disabled) and u.owner != NEUTRAL:
            w.found_top = 0
            if u.flying or u.phasing:
                fly(w, u)
            elif not (u.swing and u.travelling and u.speed == 0):
                walk(w, u)


@compiled
def look_round(w: World) -> None:
    for at in range(w.count):
        u = nth(w, at)
        if u.present:
            w.found_top = 0
            u.seen = seats_seeing(w, u)
            update_detection(w, u)


@compiled
def _advance_bullets(w: World) -> None:
    for slot in range(MAX_BULLETS if w.flying_bullets else 0):
        bullet = w.bullets[slot]
        w.found_top = 0
        if not bullet.active:
            continue
        if bullet.timer:
            bullet.timer -= 1
        elif bullet.spent:
            bullet.active = False
            w.flying_bullets -= 1
        elif bullet.tech == Tech.NONE:
            advance_bullet(w, bullet)
        else:
            land_spell(w, bullet)


@compiled
def advance(w: World) -> None:
    """Everything but the players' commands and views."""
    w.frame += 1
    if w.frame % REBUILD_PERIOD == 0:
        rebuild_sight(w)
    if w.frame % RECEDE_PERIOD == 0 and w.creep_receding:
        recede_creep(w)
    if w.power_stale:
        update_power(w)
    _move_all(w)
    look_round(w)
    for at in range(w.count):
        u = nth(w, at)
        w.found_top = 0
        if w.frame % _PHASE_PERIOD == 0:
            u.poll = at & 7
        if u.alive and (u.owner != NEUTRAL or not u.invincible or u.lifetime or u.afflicted):
            take_turn(w, u)
    _advance_bullets(w)
    if w.deaths:
        bury_the_dead(w)


@compiled
def _judge(w: World) -> None:
    for seat in range(2):
        side = census(w, seat)
        left = side.buildings if w.needs_buildings else side.units
        side.contends |= left > 0
        side.defeated = side.resigned or (side.contends and left == 0)
    w.over = player(w, 0).defeated or player(w, 1).defeated


@compiled
def present(w: World) -> None:
    _judge(w)
    for seat in range(2):
        show_frame(w, seat)


@compiled
def step(w: World) -> None:
    for turn in range(2):
        seat = (w.frame + turn) & 1
        collect_commands(w, seat)
        view_of(w, seat).eventCount = 0
    deliver_commands(w)
    advance(w)
    deliver_commands(w)
    if w.deaths:
        bury_the_dead(w)
    present(w)
