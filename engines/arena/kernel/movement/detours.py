"""A short way round buildings, rocks and other units: A* in a window, then pulled straight."""

from ..compiler import compiled
from ..core.geometry import clamp, overlap
from ..core.space import SOLID, around, bodies_within, found
from ..core.unit import WAYPOINTS, Unit
from ..core.world import WINDOW, World, about
from .heap import pop, push
from .window import (
    BLOCKED,
    block,
    free_pixel,
    joins_east,
    joins_south,
    mask_of,
    open_window,
    paint,
    stand_at,
)

STUCK, NEARER, THERE = 0, 1, 2
_CROWD_MARGIN = 80
_STEPS_X = (1, -1, 0, 0, 1, 1, -1, -1)
_STEPS_Y = (0, 0, 1, -1, 1, -1, 1, -1)

Box = tuple[int, int, int, int]


@compiled
def in_the_way(u: Unit, other: Unit, mind_movers: bool) -> bool:
    """Whether a path should go round this mobile unit. One that it overlaps is no obstacle."""
    return (mind_movers or not other.travelling) and not overlap(u, other)


@compiled
def _survey(w: World, u: Unit, x: int, y: int, mind_movers: bool) -> None:
    """Open a window that holds the unit and as much as it can of the way to this point."""
    kind = about(w, u)
    middle_x, middle_y = (
        u.x + clamp((x - u.x) >> 1, -160, 160),
        u.y + clamp((y - u.y) >> 1, -160, 160),
    )
    open_window(w, (middle_x >> 3) - 33, (middle_y >> 3) - 33, kind.width, kind.height)
    for at in around(w, middle_x, middle_y, 296, SOLID):
        if found(w, at).solid:
            paint(w, found(w, at))
    left, right = min(u.x, x) - _CROWD_MARGIN, max(u.x, x) + _CROWD_MARGIN
    top, bottom = min(u.y, y) - _CROWD_MARGIN, max(u.y, y) + _CROWD_MARGIN
    for at in bodies_within(w, u, left, top, right, bottom):
        if in_the_way(u, found(w, at), mind_movers):
            paint(w, found(w, at))
            w.search_credit -= 1


@compiled
def _estimate(cell: int, goal: Box) -> int:
    x, y = (cell >> 6) * 8 + 4, (cell & 63) * 8 + 4
    dx, dy = abs(clamp(x, goal[0], goal[2]) - x), abs(clamp(y, goal[1], goal[3]) - y)
    return max(dx, dy) + (min(dx, dy) * 3 >> 3)


@compiled
def _outside_goal(w: World, cell: int, goal: Box) -> int:
    """The cell's mask, with whatever lies outside the goal blocked too."""
    x, y = (cell >> 6) * 8, (cell & 63) * 8
    return mask_of(w, cell) | ~block(goal[0] - x, goal[1] - y, goal[2] - x, goal[3] - y)


@compiled
def _can_step(w: World, cell: int, dx: int, dy: int) -> bool:
    here, there = mask_of(w, cell), mask_of(w, cell + dx * WINDOW + dy)
    if dx and dy:
        return not (here | there or mask_of(w, cell + dy) | mask_of(w, cell + dx * WINDOW))
    if dx + dy < 0:
        here, there = there, here
    return joins_east(here, there) if dx else joins_south(here, there)


@compiled
def _search(w: World, start: int, goal: Box, patience: int) -> int:
    """The cell that reaches the goal or, after that many steps with no gain, the nearest to it."""
    window, budget = w.window, patience
    reached, costs = window.reached, window.costs
    w.heap_size = 0
    push(w, 0, start)
    reached[start], costs[start] = window.stamp, 0
    best, least = start, _estimate(start, goal) - 6
    while w.heap_size and budget:
        cell = pop(w)
        if reached[cell] > window.stamp:
            continue
        reached[cell] = window.stamp + 1
        budget -= 1
        w.search_credit -= 1
        left = _estimate(cell, goal)
        if left < 8 and _outside_goal(w, cell, goal) != BLOCKED:
            return cell
        if left < least:
            best, least, budget = cell, left, patience
        if 0 < cell >> 6 < WINDOW - 1 and 0 < cell & 63 < WINDOW - 1:
            for step in range(8):
                dx, dy = _STEPS_X[step], _STEPS_Y[step]
                onward, cost = cell + dx * WINDOW + dy, costs[cell] + (8 if step < 4 else 11)
                fresh = reached[onward] < window.stamp
                better = reached[onward] == window.stamp and cost < costs[onward]
                if (fresh or better) and _can_step(w, cell, dx, dy):
                    reached[onward], costs[onward] = window.stamp, cost
                    window.parents[onward] = cell
                    push(w, 2 * cost + 3 * _estimate(onward, goal), onward)
    return best


@compiled
def _clear(w: World, from_x: int, from_y: int, to_x: int, to_y: int) -> bool:
    steps = (max(abs(to_x - from_x), abs(to_y - from_y)) >> 1) + 1
    dx, dy = (to_x - from_x) / steps, (to_y - from_y) / steps
    for step in range(1, steps):
        x, y = int(from_x + 0.5 + dx * step), int(from_y + 0.5 + dy * step)
        if mask_of(w, (x >> 3) * WINDOW + (y >> 3)) >> ((y & 7) * 8 + (x & 7)) & 1:
            return False
    return True


@compiled
def find_detour(w: World, u: Unit, goal: Box, patience: int, mind_movers: bool) -> int:
    """Set waypoints that bring the unit's centre into the box, or as near as can be found."""
    _survey(w, u, clamp(u.x, goal[0], goal[2]), clamp(u.y, goal[1], goal[3]), mind_movers)
    window = w.window
    origin_x, origin_y = window.x * 8 + u.x - u.left, window.y * 8 + u.y - u.top
    goal = goal[0] - origin_x, goal[1] - origin_y, goal[2] - origin_x, goal[3] - origin_y
    x, y = u.x - origin_x, u.y - origin_y
    start = stand_at(w, x, y)
    cell = last = _search(w, start, goal, patience)
    last_mask = _outside_goal(w, last, goal)
    outcome = THERE if last_mask != BLOCKED else STUCK if last == start else NEARER
    u.ways = u.way = steps = 0
    if outcome == STUCK:
        return STUCK
    while cell != start or steps == 0:
        window.trail[steps] = cell
        steps += 1
        cell = start if cell == start else window.parents[cell]
    seen_x, seen_y = x, y
    for step in range(steps - 1, -1, -1):
        cell = window.trail[step]
        mask = last_mask if step == 0 and outcome == THERE else mask_of(w, cell)
        next_x, next_y = free_pixel(cell, mask)
        if step < steps - 1 and not _clear(w, x, y, next_x, next_y):
            x, y = seen_x, seen_y
            u.way_x[u.ways], u.way_y[u.ways] = x + origin_x, y + origin_y
            u.ways += 1
            if u.ways == WAYPOINTS:
                return NEARER
        seen_x, seen_y = next_x, next_y
    u.way_x[u.ways], u.way_y[u.ways] = seen_x + origin_x, seen_y + origin_y
    u.ways += 1
    return outcome
