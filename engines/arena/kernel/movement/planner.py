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
_STRAIGHT_FRAMES = 24
_DETOUR_FRAMES = 120
_CROWD_BUDGET = 400
_TERRAIN_BUDGET = 2000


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
    u.replan_at = w.frame + _STRAIGHT_FRAMES


@compiled
def _wait_or_give_up(w: World, u: Unit, distance: int, mind_movers: bool) -> None:
    """Patience grows with the distance left, so that a crowd settles round its goal."""
    u.tries += 1
    if u.goal_unit != NOBODY:
        hopeless = u.tries > 2
    else:
        hopeless = distance < 48 + 24 * u.tries or (u.closing and u.tries > 3)
    if hopeless and (not mind_movers or u.tries > 2):
        arrive(u, True)
        return
    u.pause = 6 + roll(w, 12)
    u.speed = 0.0
    if mind_movers and u.tries > 2 and u.goal_unit == NOBODY:
        u.squeeze_until = w.frame + 40


@compiled
def plan(w: World, u: Unit, mind_movers: bool) -> None:
    """Afterwards the unit has waypoints, or is pausing, or has stopped."""
    u.planned_at, u.replan_at = w.frame, w.frame + _DETOUR_FRAMES
    u.ways = u.way = 0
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

    last_leg, budget = True, _CROWD_BUDGET
    straight = open_line(w, u, x, y)
    if not straight:
        if distance < _NEAR and find_detour(w, u, goal, budget, mind_movers) == THERE:
            u.last_leg = True
            return
        way, stop_x, stop_y = (ARRIVED, x, y) if u.closing else next_stop(w, u, x, y)
        u.closing = last_leg = way == ARRIVED
        straight, x, y = way == IN_SIGHT, stop_x, stop_y
        if way == HIDDEN:
            goal = _box_round(x, y, 8)
        if not straight:
            budget = _TERRAIN_BUDGET
    if straight:
        ahead, ahead_x, ahead_y = length(x - u.x, y - u.y), x, y
        if ahead > _NEAR:
            ahead_x, ahead_y = u.x + (x - u.x) * _NEAR // ahead, u.y + (y - u.y) * _NEAR // ahead
        if not crowded_line(w, u, ahead_x, ahead_y, mind_movers):
            _go_straight(w, u, x, y, last_leg)
            return
        if ahead > _NEAR or not last_leg:
            goal, last_leg = _box_round(ahead_x, ahead_y, 16), False
    outcome = find_detour(w, u, goal, budget, mind_movers)
    u.last_leg = last_leg and outcome == THERE
    if outcome == STUCK:
        _wait_or_give_up(w, u, distance, mind_movers)
