"""Speed and turning, whatever is in the way."""

from math import sqrt

from ..compiler import compiled
from ..core.geometry import along, bearing, direction, turn_between, turned
from ..core.unit import Unit
from ..core.world import World, about

_CORNER_SPEED = 1.5
_WALKING_PACE, _DRIVING_PACE = 0.95, 0.97
"""On a route round obstacles. The real engine's routes are that much longer than the arena's."""


@compiled
def _pace(w: World, u: Unit) -> tuple[float, float, int]:
    """Top speed, acceleration and turn rate, with upgrades, stim and ensnare."""
    kind = about(w, u)
    speed = kind.speed * 1.5 if u.stim else kind.speed
    quick = kind.boosted or u.stim > 0
    if u.ensnare:
        if quick:
            return speed / 1.5, kind.acceleration, kind.turn_rate
        return speed / 2, kind.acceleration * 0.75, kind.turn_rate * 3 // 4
    return speed, kind.acceleration * (1 + quick), kind.turn_rate * (1 + quick)


@compiled
def halting_distance(w: World, u: Unit) -> int:
    acceleration = _pace(w, u)[1]
    return int(u.speed * u.speed / (2 * acceleration)) if acceleration else 0


@compiled
def steer(w: World, u: Unit, x: int, y: int, brake: bool) -> bool:
    """Set this frame's velocity for the point, and say whether it ends there."""
    top, acceleration, rate = _pace(w, u)
    if not (u.stop_is_goal or u.flying):
        top *= _DRIVING_PACE if acceleration else _WALKING_PACE
    dx, dy = x + 0.5 - u.exact_x, y + 0.5 - u.exact_y
    distance, wanted = sqrt(dx * dx + dy * dy), direction(dx, dy)
    u.heading = turned(u.heading, wanted, rate)
    if acceleration == 0:
        u.course = wanted
        u.speed = top if abs(turn_between(u.heading, wanted)) < 32 else 0.0
    else:
        u.course = turned(u.course, wanted, rate >> 1)
        off = abs(turn_between(u.course, wanted))
        faster = distance >= 32 or (2 * off + rate - 1) // rate * u.speed * 1.5 <= distance
        if brake and u.speed * u.speed >= 2 * acceleration * distance:
            faster = False
        least = min(u.speed, _CORNER_SPEED) if u.brakes and off == 0 else 0.0
        u.speed = min(u.speed + acceleration, top) if faster else max(u.speed - acceleration, least)
    if u.speed >= distance:
        u.velocity_x, u.velocity_y = dx, dy
        return True
    if u.course == wanted:
        u.velocity_x, u.velocity_y = dx * u.speed / distance, dy * u.speed / distance
    else:
        u.velocity_x, u.velocity_y = along(u.course, u.speed)
    return False


@compiled
def coast(w: World, u: Unit) -> None:
    """With nowhere to go: glide to a stop, then turn on the spot."""
    _, acceleration, rate = _pace(w, u)
    if u.speed > 0:
        u.speed = max(u.speed - acceleration, 0.0) if acceleration else 0.0
        u.velocity_x, u.velocity_y = along(u.course, u.speed)
    elif u.face_x != u.x or u.face_y != u.y:
        u.heading = u.course = turned(u.heading, bearing(u, u.face_x, u.face_y), rate)
