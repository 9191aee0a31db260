"""A ground unit's step: along its waypoints, waiting behind others or sliding round them."""

from ..compiler import compiled
from ..core.geometry import along, bearing, overlap, turn_between
from ..core.presence import shift
from ..core.space import bodies_within, found, walled
from ..core.unit import Unit
from ..core.world import World, roll, unit
from ..ids import NOBODY
from .goals import arrive
from .planner import plan
from .steering import coast, steer

_FREE, _WALL = -1, -2
_PATIENCE = 25
_LEAST_PLAN_GAP = 7
_STALE_PLAN = 120
_SLIDE_DELAY = 2


@compiled
def _try_step(w: World, u: Unit, dx: float, dy: float) -> int:
    """Move, or return what is in the way."""
    across, down = int(u.exact_x + dx) - u.x, int(u.exact_y + dy) - u.y
    if (across or down) and not u.escaping:
        left, top, right, bottom = u.left + across, u.top + down, u.right + across, u.bottom + down
        if walled(w, left, top, right, bottom):
            return _WALL
        for at in bodies_within(w, u, left, top, right, bottom):
            other = found(w, at)
            squeezes = u.squeeze_until > w.frame and other.travelling and other.owner == u.owner
            if not overlap(u, other) and not squeezes:
                return other.id
    u.velocity_x, u.velocity_y = dx, dy
    shift(w, u, u.exact_x + dx, u.exact_y + dy)
    return _FREE


@compiled
def _slide_along_wall(w: World, u: Unit, x: int, y: int) -> bool:
    dx = min(max(x + 0.5 - u.exact_x, -u.speed), u.speed)
    dy = min(max(y + 0.5 - u.exact_y, -u.speed), u.speed)
    for attempt in range(4):
        across = (abs(x - u.x) >= abs(y - u.y)) != attempt & 1
        step = dx if across else dy
        if attempt >= 2:
            step = min(max(step, -1.0), 1.0)
        wanted = x != u.x if across else y != u.y
        if wanted and _try_step(w, u, step * across, step * (1 - across)) == _FREE:
            return True
    return False


@compiled
def _slide_round(w: World, u: Unit, other: Unit, x: int, y: int) -> bool:
    upright = u.right < other.left or u.left > other.right
    fresh = u.slide_round != other.id
    if fresh:
        offset = (y - u.y) + (u.y - other.y) if upright else (x - u.x) + (u.x - other.x)
        u.slide, u.slide_round = 1 if offset > 0 else -1, other.id
    for _ in range(1 + fresh):
        step = u.slide * max(u.speed / 2, 1.0)
        if _try_step(w, u, step * (1 - upright), step * upright) == _FREE:
            u.pause = _SLIDE_DELAY * fresh
            return True
        u.slide = -u.slide
    return False


@compiled
def _following_delay(u: Unit) -> int:
    """After running into the unit ahead. Columns of large units string out in the real engine."""
    width = u.right - u.left
    return 3 if u.stop_is_goal else max(width * width // 64, 3)


@compiled
def _bump(w: World, u: Unit, obstacle: int, x: int, y: int) -> None:
    dx, dy = u.velocity_x, u.velocity_y
    u.velocity_x = u.velocity_y = 0.0
    u.blocked += 1
    if obstacle == _WALL and abs(turn_between(u.course, bearing(u, x, y))) > 32:
        u.speed = 0.0  # It swung into the wall while turning.
        return
    if obstacle == _WALL:
        slid = _slide_along_wall(w, u, x, y)
        if (not slid or u.blocked > _PATIENCE) and w.frame - u.planned_at >= _LEAST_PLAN_GAP:
            u.blocked = u.sighted_until = 0
            plan(w, u, not slid)
        return
    crept = _try_step(w, u, dx / 2, dy / 2) == _FREE or _try_step(w, u, dx / 4, dy / 4) == _FREE
    if obstacle == u.goal_unit:
        arrive(u, False)
        return
    other = unit(w, obstacle)
    if u.blocked < _PATIENCE:
        ahead_x, ahead_y = along(other.course, 1)
        leaving = ahead_x * (other.x - u.x) + ahead_y * (other.y - u.y) > 0
        if other.travelling and leaving and not crept:
            u.pause = _following_delay(u)
        if crept or (other.travelling and leaving and not other.pause):
            return
        if _slide_round(w, u, other, x, y):
            return
    if w.frame - u.planned_at >= _LEAST_PLAN_GAP:
        u.blocked, u.sighted_until = roll(w, 4), 0
        plan(w, u, other.travelling)
        u.speed = 0.0


@compiled
def walk(w: World, u: Unit) -> None:
    if not u.travelling:
        coast(w, u)
        if u.speed > 0 and _try_step(w, u, u.velocity_x, u.velocity_y) != _FREE:
            u.speed = u.velocity_x = u.velocity_y = 0.0
        return
    if u.pause:
        u.pause -= 1
        u.velocity_x = u.velocity_y = 0.0
        return
    if u.way >= u.ways or (w.frame > u.planned_at + _STALE_PLAN and not u.escaping):
        plan(w, u, False)
        if u.ways == 0:
            return
    x, y = u.way_x[u.way], u.way_y[u.way]
    last = u.last_leg and u.way == u.ways - 1
    reached = steer(w, u, x, y, last or u.brakes)
    obstacle = _try_step(w, u, u.velocity_x, u.velocity_y)
    if obstacle != _FREE:
        _bump(w, u, obstacle, x, y)
        return
    if u.blocked and u.speed > 0:
        u.blocked = min(u.blocked - 1, 2)
        u.slide_round = u.slide_round if u.blocked else NOBODY
    if reached and last:
        arrive(u, False)
    elif reached:
        u.way += 1
