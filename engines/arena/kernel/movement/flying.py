"""The step of a unit that nothing blocks."""

from ..compiler import compiled
from ..core.geometry import along, bearing, turn_between
from ..core.presence import AIR_CELL, jostles, shift
from ..core.unit import Unit
from ..core.world import World
from .goals import arrive
from .steering import coast, steer


@compiled
def _drift(w: World, u: Unit) -> tuple[float, float]:
    """Flyers that share a cell drift apart, each its own way."""
    crowd = w.air_crowd[u.x // AIR_CELL, u.y // AIR_CELL]
    if crowd < 2 or u.locked or u.committed or not jostles(w, u):
        return 0.0, 0.0
    if u.travelling and (w.frame + u.id) & 7 == 0:
        ahead = bearing(u, u.goal_x, u.goal_y)
        off = turn_between(ahead, u.drift)
        u.drift = ahead + (off & 31) + (32 if off >= 0 else -64)
    if u.travelling and max(abs(u.goal_x - u.x), abs(u.goal_y - u.y)) < 24:
        arrive(u, False)
    return along(u.drift, 0.5 if u.travelling else min(crowd // 4 + 1, 8) / 4)


@compiled
def fly(w: World, u: Unit) -> None:
    reached = False
    if u.travelling:
        reached = steer(w, u, u.goal_x, u.goal_y, True)
    else:
        coast(w, u)
    dx, dy = (0.0, 0.0) if reached else _drift(w, u)
    dx, dy = dx + u.velocity_x, dy + u.velocity_y
    if dx or dy:
        shift(w, u, u.exact_x + dx, u.exact_y + dy)
    if reached:
        arrive(u, False)
