"""Larvae, and the eggs and cocoons that zerg units hatch from."""

from ..compiler import compiled
from ..core.geometry import gap, length
from ..core.lifecycle import become, create, hold, kill, release
from ..core.orders import begin, done
from ..core.presence import appear, vanish
from ..core.space import on_map, rock_in
from ..core.spots import NO_ROOM, spot_near
from ..core.unit import Unit
from ..core.world import World, about, kind_of, roll, unit
from ..ids import NOBODY, Order, U
from ..movement.goals import head_for
from .census import has_supply_for, refund_for
from .training import send_to_rally
from .work import complete, start_work, work

LEFT, TOP, RIGHT, BOTTOM = 0, 1, 2, 3
MOST_LARVAE = 3
LARVA_POLLS = 37
_BIRTH_FRAMES = 15
_OVERLORD_RISE = 42


@compiled
def _on_side(hatchery: Unit, side: int, out: int) -> tuple[int, int]:
    x = (
        hatchery.left - out
        if side == LEFT
        else hatchery.right + out
        if side == RIGHT
        else hatchery.x
    )
    y = (
        hatchery.top - out
        if side == TOP
        else hatchery.bottom + out
        if side == BOTTOM
        else hatchery.y
    )
    return x, y


@compiled
def note_traffic(hatchery: Unit, worker: Unit) -> None:
    """Larvae keep off the side that workers deliver to."""
    side = LEFT if worker.x < hatchery.left else RIGHT
    side = TOP if worker.y < hatchery.top else BOTTOM if worker.y > hatchery.bottom else side
    for each in range(4):
        hatchery.traffic[each] -= hatchery.traffic[each] > 0
    hatchery.traffic[side] = min(hatchery.traffic[side] + 25, 124)


@compiled
def spawn_larva(w: World, hatchery: Unit) -> None:
    best, least = BOTTOM, 1 << 20
    for side in (BOTTOM, LEFT, RIGHT, TOP):
        x, y = _on_side(hatchery, side, 32)
        blocked = rock_in(w, x >> 3, y >> 3, x >> 3, y >> 3) or w.occupied[x >> 5, y >> 5] > 0
        if hatchery.traffic[side] + 1000 * blocked < least:
            best, least = side, hatchery.traffic[side] + 1000 * blocked
    x, y = _on_side(hatchery, best, 10)
    x, y = on_map(w, kind_of(w, 0, U.LARVA), x, y)
    larva = create(w, U.LARVA, hatchery.owner, x, y)
    if larva.alive:
        larva.larva_side = best
        hold(hatchery, larva)
        appear(w, larva, x, y)


@compiled
def breed(w: World, hatchery: Unit) -> None:
    """Once a poll. The timer stands still at the cap."""
    if hatchery.held < MOST_LARVAE:
        if hatchery.larva_timer:
            hatchery.larva_timer -= 1
        else:
            hatchery.larva_timer = LARVA_POLLS
            spawn_larva(w, hatchery)


@compiled
def crawl(w: World, u: Unit) -> None:
    hatchery = unit(w, u.holder)
    u.phasing = True
    if not hatchery.alive:
        if not w.creep[u.x >> 5, u.y >> 5]:
            kill(w, u)
    elif not u.travelling:
        x, y = _on_side(hatchery, u.larva_side, 14)
        sideways = u.larva_side in (TOP, BOTTOM)
        if length(x - u.x, y - u.y) > 60 or gap(u, hatchery) > 16 or roll(w, 8) == 0:
            wander = roll(w, 81) - 40
            head_for(w, u, x + wander * sideways, y + wander * (not sideways) * 3 // 4)


@compiled
def _enter_shell(w: World, u: Unit) -> None:
    kind = u.making
    if not has_supply_for(w, u.owner, kind):
        refund_for(w, u.owner, kind, 4)
        u.making = U.NONE
        done(w, u)
        return
    u.former, u.burrowed, u.phasing = u.kind, False, False
    u.partner = u.holder
    release(w, u)
    become(w, u, U.EGG if u.kind == U.LARVA else U.COCOON if u.flying else U.LURKER_EGG)
    start_work(w, u, kind, 1)
    u.stage = 1


@compiled
def incubate(w: World, u: Unit) -> None:
    if u.stage == 0:
        _enter_shell(w, u)
        return
    work(w, u)
    if u.work_left <= _BIRTH_FRAMES:
        become(w, u, u.making)
        u.order = Order.ZERG_BIRTH


@compiled
def _step_out(w: World, u: Unit, x: int, y: int, hatchery: Unit) -> None:
    vanish(w, u)
    free_x, free_y = spot_near(w, u, x, y, 128, True)
    if free_x != NO_ROOM:
        x, y = free_x, free_y
    appear(w, u, x, y)
    if hatchery.alive:
        send_to_rally(w, u, hatchery)


@compiled
def hatch(w: World, u: Unit) -> None:
    if work(w, u):
        hatchery, x, y = unit(w, u.partner), u.x, u.y
        complete(w, u)
        twins = about(w, u).twins
        rise = _OVERLORD_RISE if u.kind == U.OVERLORD else 0
        _step_out(w, u, x - 9 * twins, y - rise, hatchery)
        if twins:
            twin = create(w, u.kind, u.owner, x, y)
            if twin.alive:
                _step_out(w, twin, x + 9, y, hatchery)


@compiled
def cancel_shell(w: World, u: Unit) -> None:
    refund_for(w, u.owner, u.making, 4)
    if u.kind == U.EGG:
        kill(w, u)
        return
    if u.former != U.NONE:
        become(w, u, u.former)
    complete(w, u)


@compiled
def begin_morph(w: World, u: Unit, kind: int) -> None:
    u.making, u.queued = kind, 0
    begin(w, u, Order.ZERG_BUILDING_MORPH if u.solid else Order.ZERG_UNIT_MORPH, NOBODY, 0, 0)
    u.committed = True
