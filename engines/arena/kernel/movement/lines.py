"""Whether a unit can walk straight to a point."""

from ..compiler import compiled
from ..core.space import bodies_within, found, walled
from ..core.unit import Unit
from ..core.world import World
from .detours import in_the_way


@compiled
def _swept(w: World, u: Unit, dx: float, dy: float, start: int, end: int) -> bool:
    """Whether anything fixed is in the box that holds the unit between these two steps."""
    x1, x2 = int(u.exact_x + dx * start) - u.x, int(u.exact_x + dx * end) - u.x
    y1, y2 = int(u.exact_y + dy * start) - u.y, int(u.exact_y + dy * end) - u.y
    left, right = u.left + min(x1, x2), u.right + max(x1, x2)
    return walled(w, left, u.top + min(y1, y2), right, u.bottom + max(y1, y2))


@compiled
def open_line(w: World, u: Unit, x: int, y: int) -> bool:
    """Whether no terrain or building is in the way."""
    steps = max(abs(x - u.x), abs(y - u.y)) // 3 + 1
    dx, dy = (x + 0.5 - u.exact_x) / steps, (y + 0.5 - u.exact_y) / steps
    for start in range(0, steps, 12):
        end = min(start + 12, steps)
        if _swept(w, u, dx, dy, start, end):
            for step in range(start + 1, end + 1):
                if _swept(w, u, dx, dy, step, step):
                    return False
    return True


@compiled
def _crossing(low: int, high: int, distance: int) -> tuple[float, float]:
    """The shares of a straight move between which it is from `low` to `high`, on one axis."""
    if distance == 0:
        return (0.0, 1.0) if low <= 0 <= high else (1.0, 0.0)
    first, second = (low - 0.49) / distance, (high + 0.49) / distance
    return min(first, second), max(first, second)


@compiled
def crowded_line(w: World, u: Unit, x: int, y: int, mind_movers: bool) -> bool:
    """Whether another unit is in the way."""
    dx, dy = x - u.x, y - u.y
    left, right = u.left + min(dx, 0), u.right + max(dx, 0)
    top, bottom = u.top + min(dy, 0), u.bottom + max(dy, 0)
    for at in bodies_within(w, u, left, top, right, bottom):
        other = found(w, at)
        if in_the_way(u, other, mind_movers):
            across = _crossing(other.left - u.right, other.right - u.left, dx)
            down = _crossing(other.top - u.bottom, other.bottom - u.top, dy)
            if max(across[0], down[0], 0.0) < min(across[1], down[1], 1.0):
                return True
    return False
