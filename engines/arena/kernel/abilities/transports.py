"""Dropships, shuttles, overlords, bunkers and nydus canals."""

from ..compiler import compiled
from ..core.geometry import gap
from ..core.lifecycle import held, hold, release, stow
from ..core.orders import done, give, interrupt, is_resting, take_next
from ..core.presence import appear, vanish
from ..core.space import rock_in, set_position
from ..core.spots import NO_ROOM, spot_beside, spot_near
from ..core.unit import Unit
from ..core.world import World, about, player, unit
from ..ids import NOBODY, Order, Race, U, Upgrade
from ..movement.errands import stop
from ..movement.goals import halt, head_for, pursue

_UNLOAD_PERIOD = 15
_BOARDING_REACH = 4
_REAVER_DELAY = 30


@compiled
def carries(w: World, u: Unit) -> bool:
    if u.kind == U.OVERLORD and not player(w, u.owner).levels[Upgrade.VENTRAL_SACS]:
        return False
    return about(w, u).space_provided > 0 and u.completed and not u.fake


@compiled
def may_board(w: World, passenger: Unit, transport: Unit) -> bool:
    """Whether it is of a kind and in a state to, room or no room."""
    kind = about(w, passenger)
    if passenger.owner != transport.owner or not (passenger.present and transport.present):
        return False
    if transport.solid and (kind.race != Race.TERRAN or kind.space_required > 1):
        return False
    able = passenger.completed and not passenger.burrowed and kind.space_required <= 8
    return able and carries(w, transport) and not transport.disabled


@compiled
def has_room(w: World, transport: Unit, passenger: Unit) -> bool:
    taken = about(w, passenger).space_required
    for at in range(transport.held):
        taken += about(w, held(w, transport, at)).space_required
    return taken <= about(w, transport).space_provided


@compiled
def board(w: World, passenger: Unit, transport: Unit) -> None:
    stow(w, passenger)
    hold(transport, passenger)
    set_position(w, passenger, transport.x, transport.y)
    if transport.solid:
        passenger.order, passenger.automatic = Order.BUNKER_GUARD, True


@compiled
def load(w: World, u: Unit) -> None:
    """A passenger goes to its transport, or a transport to its passenger."""
    other, boarding = unit(w, u.target), u.order == Order.ENTER_TRANSPORT
    passenger, transport = (u, other) if boarding else (other, u)
    if not may_board(w, passenger, transport) or not has_room(w, transport, passenger):
        stop(w, u)
    elif gap(u, other) <= _BOARDING_REACH:
        board(w, passenger, transport)
        if not boarding:
            stop(w, u)
    else:
        pursue(w, u, other)
        if u.stage == 0 and not other.solid and is_resting(w, other):
            give(
                w, other, Order.PICKUP_TRANSPORT if boarding else Order.ENTER_TRANSPORT, u.id, 0, 0
            )
        u.stage = 1


@compiled
def set_down(w: World, passenger: Unit, transport: Unit) -> bool:
    """False if there is no ground for it."""
    x, y = transport.x, transport.y
    if transport.solid and transport.present:
        x, y = spot_beside(w, passenger, transport)
    elif transport.flying and rock_in(w, x >> 3, y >> 3, x >> 3, y >> 3):
        return False
    else:
        x, y = spot_near(w, passenger, x, y, 112, True)
    if x == NO_ROOM:
        return False
    release(w, passenger)
    appear(w, passenger, x, y)
    take_next(w, passenger)
    transport.timer = _UNLOAD_PERIOD
    if transport.flying:
        passenger.cooldown = max(passenger.cooldown, _REAVER_DELAY * (passenger.kind == U.REAVER))
    return True


@compiled
def unload(w: World, u: Unit) -> None:
    """All, or only the order's target."""
    chosen = unit(w, u.target)
    if u.order == Order.MOVE_UNLOAD:
        if u.stage == 0:
            u.stage = 1
            head_for(w, u, u.target_x, u.target_y)
        elif not u.travelling:
            u.order = Order.UNLOAD
        return
    if u.target == NOBODY:
        halt(w, u)
    while u.held and (u.solid or u.timer == 0):
        passenger = chosen if chosen.holder == u.id else held(w, u, 0)
        if not set_down(w, passenger, u) or u.target != NOBODY:
            done(w, u)
            return
    if not u.held:
        done(w, u)


@compiled
def drop(w: World, u: Unit, passenger: Unit) -> None:
    """One passenger, without stopping: now, or as soon as the last is out."""
    if u.solid or u.timer == 0:
        set_down(w, passenger, u)
    else:
        interrupt(w, u, Order.UNLOAD, passenger.id)


@compiled
def enter_nydus(w: World, u: Unit) -> None:
    canal = unit(w, u.target)
    other_end = unit(w, canal.twin)
    if not (canal.present and other_end.present and other_end.completed):
        stop(w, u)
    elif gap(u, canal) > _BOARDING_REACH:
        pursue(w, u, canal)
    else:
        x, y = spot_beside(w, u, other_end)
        if x != NO_ROOM:
            vanish(w, u)
            appear(w, u, x, y)
            done(w, u)
