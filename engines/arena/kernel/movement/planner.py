"""Chooses a ground unit's next few waypoints: a straight line if it can, a search if it must."""

from ..compiler import compiled
from ..core.geometry import clamp, length
from ..core.space import walled_at
from ..core.spots import NO_ROOM, spot_near
from ..core.unit import Unit
from ..core.world import World, about, roll, unit
from ..ids import NOBODY
from .detours import STUCK, THERE, Box, find_detour
from .goals import arrive
from .lines import crowded_line, open_line
from .routes import ARRIVED, HIDDEN, IN_SIGHT, next_stop

_NEAR = 176
_WIDEST_CROWD = 384
_STRIDE = 64
_LEAST_SLANT = 0.38
_SIGHTING_FRAMES = 36
_CROWD_PATIENCE = 120
_TERRAIN_PATIENCE = 1200


@compiled
def _goal_box(w: World, u: Unit) -> Box:
    other, kind = unit(w, u.goal_unit), about(w, u)
    if not (u.goal_reach and other.present):
        return u.goal_x, u.goal_y, u.goal_x, u.goal_y
    left, top = other.left - kind.right - 1, other.top - kind.down - 1
    return left, top, other.right + kind.left + 1, other.bottom + kind.up + 1


@compiled
def _box_round(x: int, y: int, reach: int) -> Box:
    return x - reach, y - reach, x + reach, y + reach


@compiled
def _go_straight(w: World, u: Unit, x: int, y: int, last_leg: bool) -> None:
    u.way_x[0], u.way_y[0], u.ways, u.last_leg = x, y, 1, last_leg


@compiled
def _stride(w: World, u: Unit, end_x: int, end_y: int, mind_movers: bool) -> bool:
    """Take one leg towards the stop in sight, if the way is clear.

    The real engine's paths are legs of 64 pixels in eight directions. A short last leg leaves a
    worker little room to brake, which is why the races, whose depots differ by a few pixels, mine
    at different rates.
    """
    x, y, final = end_x, end_y, u.stop_is_goal
    if not final or max(abs(end_x - u.x), abs(end_y - u.y)) > _STRIDE:
        dx, dy = (u.goal_x - u.x, u.goal_y - u.y) if final else (u.stop_x - u.x, u.stop_y - u.y)
        if max(abs(dx), abs(dy)) <= _STRIDE:
            return False
        x = u.x + clamp(dx, -1, 1) * _STRIDE * (abs(dx) > abs(dy) * _LEAST_SLANT)
        y = u.y + clamp(dy, -1, 1) * _STRIDE * (abs(dy) > abs(dx) * _LEAST_SLANT)
        final = False
    if not open_line(w, u, x, y) or crowded_line(w, u, x, y, mind_movers):
        return False
    _go_straight(w, u, x, y, final)
    goal, u.tries = _goal_box(w, u), u.tries * u.stop_is_goal
    u.brakes = length(clamp(x, goal[0], goal[2]) - x, clamp(y, goal[1], goal[3]) - y) < 16
    return True


@compiled
def _wait_or_give_up(w: World, u: Unit, distance: int, mind_movers: bool) -> None:
    """Patience grows with the distance left, so that a crowd settles round its goal."""
    u.tries += 1
    if u.goal_unit != NOBODY:
        hopeless = u.tries > 2
    else:
        hopeless = distance < min(48 + 24 * u.tries, _WIDEST_CROWD) or (u.closing and u.tries > 3)
    if hopeless and (not mind_movers or u.tries > 2):
        arrive(u, True)
        return
    u.pause = 2 + roll(w, 12)
    u.speed = 0.0
    if mind_movers and u.tries > 2 and u.goal_unit == NOBODY:
        u.squeeze_until = w.frame + 40


@compiled
def plan(w: World, u: Unit, mind_movers: bool) -> None:
    """Afterwards the unit has waypoints, or is pausing, or has stopped."""
    u.planned_at = w.frame
    u.ways = u.way = 0
    u.brakes = False
    u.escaping = walled_at(w, about(w, u), u.x, u.y)
    if u.escaping:
        x, y = spot_near(w, u, u.x, u.y, 256, False)
        if x == NO_ROOM:
            arrive(u, True)
        else:
            _go_straight(w, u, x, y, False)
        return
    goal = _goal_box(w, u)
    x, y = clamp(u.x, goal[0], goal[2]), clamp(u.y, goal[1], goal[3])
    distance = length(x - u.x, y - u.y)
    if distance == 0:
        arrive(u, False)
        return

    if w.frame < u.sighted_until and _stride(w, u, x, y, mind_movers):
        return
    way, u.stop_x, u.stop_y, u.stop_is_goal = IN_SIGHT, x, y, True
    if not open_line(w, u, x, y):
        if distance < _NEAR and w.search_credit <= 0:
            u.pause = 1 + roll(w, 4)
            return
        if distance < _NEAR and find_detour(w, u, goal, _CROWD_PATIENCE, mind_movers) == THERE:
            u.last_leg, u.sighted_until = True, 0
            return
        way, u.stop_x, u.stop_y = (ARRIVED, x, y) if u.closing else next_stop(w, u, x, y)
        u.closing = u.stop_is_goal = way == ARRIVED
    u.sighted_until = w.frame + _SIGHTING_FRAMES * (way == IN_SIGHT)
    if way == IN_SIGHT and _stride(w, u, x, y, mind_movers):
        return

    last_leg, patience = u.stop_is_goal, _TERRAIN_PATIENCE
    if way == HIDDEN:
        goal = _box_round(u.stop_x, u.stop_y, 8)
    elif way == IN_SIGHT:
        x, y, patience = u.stop_x, u.stop_y, _CROWD_PATIENCE
        ahead = length(x - u.x, y - u.y)
        if ahead > _NEAR:
            x, y = u.x + (x - u.x) * _NEAR // ahead, u.y + (y - u.y) * _NEAR // ahead
            last_leg = False
        if not crowded_line(w, u, x, y, mind_movers):
            _go_straight(w, u, x, y, last_leg)
            return
        if not last_leg:
            goal = _box_round(x, y, 16)
    if w.search_credit <= 0:
        u.pause = 1 + roll(w, 4)
        return
    outcome = find_detour(w, u, goal, patience, mind_movers)
    u.last_leg, u.sighted_until = last_leg and outcome == THERE, 0
    if outcome == STUCK:
        _wait_or_give_up(w, u, distance, mind_movers)
