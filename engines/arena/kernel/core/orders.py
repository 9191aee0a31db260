"""A unit's order and the queue behind it."""

from ..compiler import compiled
from ..ids import NOBODY, QUEUE_ROOM, Order, U
from .unit import Unit
from .world import World, about, unit

POLL_PERIOD = 9
"""Most orders are looked at only this often."""


@compiled
def begin(w: World, u: Unit, order: int, target: int, x: int, y: int) -> None:
    """Take up this order now, whatever the unit was doing."""
    u.order, u.target, u.target_x, u.target_y = order, target, x, y
    if target != NOBODY:
        u.target_x, u.target_y = unit(w, target).x, unit(w, target).y
    u.stage = u.poll = u.follow_timer = u.swing = 0
    u.switching = u.committed = u.automatic = u.provoked = u.drawn = u.locked = u.phasing = False
    u.provoker = NOBODY
    u.gathering = Order.MOVE_TO_GAS <= order <= Order.RETURN_MINERALS


@compiled
def enqueue(u: Unit, order: int, target: int, x: int, y: int, first: bool) -> None:
    if u.queued < QUEUE_ROOM + 2:
        at = 0 if first else u.queued
        for later in range(u.queued, at, -1):
            u.errands[later] = u.errands[later - 1]
        errand = u.errands[at]
        errand.order, errand.target, errand.x, errand.y = order, target, x, y
        u.queued += 1


@compiled
def take_next(w: World, u: Unit) -> None:
    """Start the first errand, or go idle."""
    if u.queued:
        errand = u.errands[0]
        begin(w, u, errand.order, errand.target, errand.x, errand.y)
        u.queued -= 1
        for at in range(u.queued):
            u.errands[at] = u.errands[at + 1]
    else:
        idle = about(w, u).idle_order
        if u.burrowed and not about(w, u).can_burrow:
            idle = Order.VULTURE_MINE
        elif u.burrowed and u.kind != U.LURKER:
            idle = Order.BURROWED
        begin(w, u, idle, NOBODY, 0, 0)


@compiled
def done(w: World, u: Unit) -> None:
    """The order is over. The next starts once no attack animation holds the unit."""
    u.committed = False
    if u.locked:
        u.switching = True
    else:
        take_next(w, u)


@compiled
def give(w: World, u: Unit, order: int, target: int, x: int, y: int) -> None:
    """Replace all orders with this one, as soon as the unit can be interrupted."""
    u.queued = 0
    if u.locked or u.committed:
        enqueue(u, order, target, x, y, True)
        u.switching = True
    else:
        begin(w, u, order, target, x, y)


@compiled
def interrupt(w: World, u: Unit, order: int, target: int) -> None:
    """Do this first, then return to the present order."""
    enqueue(u, u.order, u.target, u.target_x, u.target_y, True)
    begin(w, u, order, target, 0, 0)


@compiled
def is_resting(w: World, u: Unit) -> bool:
    return u.order == about(w, u).idle_order or u.order == Order.BURROWED
