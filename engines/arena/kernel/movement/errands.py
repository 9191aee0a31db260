"""The orders that only take a unit somewhere."""

from ..compiler import compiled
from ..core.geometry import gap
from ..core.orders import begin, done
from ..core.spots import NO_ROOM, fits, spot_near
from ..core.unit import Unit
from ..core.world import World, unit
from ..ids import NOBODY, Order
from .goals import halt, head_for, pursue


@compiled
def stop(w: World, u: Unit) -> None:
    halt(w, u)
    done(w, u)


@compiled
def move(w: World, u: Unit) -> None:
    if u.stage == 0:
        head_for(w, u, u.target_x, u.target_y)
        u.stage = 1
    elif not u.travelling:
        done(w, u)


@compiled
def follow(w: World, u: Unit) -> None:
    leader = unit(w, u.target)
    if not leader.present or not (leader.seen & leader.detected) >> u.owner & 1:
        begin(w, u, Order.MOVE, NOBODY, u.target_x, u.target_y)
        return
    u.target_x, u.target_y = leader.x, leader.y
    if gap(u, leader) > 32:
        pursue(w, u, leader)
    elif u.queued:
        done(w, u)
    elif not leader.travelling:
        halt(w, u)


@compiled
def make_room(w: World, u: Unit) -> None:
    """Step off whatever it has come to rest on."""
    if u.bulky and not u.travelling and not fits(w, u, u.x, u.y, True):
        x, y = spot_near(w, u, u.x, u.y, 128, True)
        if x != NO_ROOM:
            head_for(w, u, x, y)
