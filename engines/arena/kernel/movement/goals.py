"""Telling a unit where to go."""

from ..compiler import compiled
from ..core.geometry import gap
from ..core.presence import stand_still
from ..core.space import on_map
from ..core.unit import Unit
from ..core.world import World, about
from ..ids import NOBODY

FOLLOW_PERIOD = 15


@compiled
def _set_out(w: World, u: Unit, x: int, y: int, other: int, reach: bool) -> None:
    x, y = on_map(w, about(w, u), x, y)
    u.face_x, u.face_y = x, y
    if u.travelling and u.goal_x == x and u.goal_y == y and u.goal_unit == other:
        return
    u.goal_x, u.goal_y, u.goal_unit, u.goal_reach = x, y, other, reach
    u.travelling, u.follow_timer = True, FOLLOW_PERIOD
    u.failed = u.closing = u.brakes = False
    u.ways = u.way = u.tries = u.sighted_until = 0
    u.stop_is_goal = True


@compiled
def head_for(w: World, u: Unit, x: int, y: int) -> None:
    _set_out(w, u, x, y, NOBODY, False)


@compiled
def approach(w: World, u: Unit, other: Unit) -> None:
    """Go to where the other unit is now."""
    reach = other.bulky and not other.travelling and not u.flying
    if reach and not u.travelling and gap(u, other) == 0:
        u.failed, u.goal_unit = False, other.id
        u.face_x, u.face_y = other.x, other.y
    else:
        _set_out(w, u, other.x, other.y, other.id, reach)


@compiled
def pursue(w: World, u: Unit, other: Unit) -> None:
    """Keep approaching it. Like the real engine's, the aim is renewed only now and then."""
    if u.follow_timer == 0:
        approach(w, u, other)


@compiled
def arrive(u: Unit, failed: bool) -> None:
    stand_still(u)
    u.failed, u.blocked, u.pause = failed, 0, 0
    u.goal_x, u.goal_y = u.x, u.y


@compiled
def halt(w: World, u: Unit) -> None:
    """Stop: a walker at once, and others after gliding on."""
    speed = u.speed if about(w, u).acceleration else 0.0
    arrive(u, False)
    u.speed, u.goal_unit, u.follow_timer = speed, NOBODY, FOLLOW_PERIOD


@compiled
def is_moving(u: Unit) -> bool:
    return u.travelling or u.speed > 0


@compiled
def face(u: Unit, other: Unit) -> None:
    u.face_x, u.face_y = other.x, other.y
