"""Finding room for a unit."""

from ..compiler import compiled
from .geometry import clamp
from .space import bodies_within, found, on_map, walled_at
from .unit import Unit
from .world import World, about

NO_ROOM = -1


@compiled
def fits(w: World, u: Unit, x: int, y: int, mind_units: bool) -> bool:
    kind = about(w, u)
    if walled_at(w, kind, x, y):
        return False
    if mind_units:
        top = w.found_top
        nearby = bodies_within(w, u, x - kind.left, y - kind.up, x + kind.right, y + kind.down)
        w.found_top = top
        for at in nearby:
            if not found(w, at).gathering:
                return False
    return True


@compiled
def _round_box(
    w: World, u: Unit, left: int, top: int, right: int, bottom: int, start: int, mind_units: bool
) -> tuple[int, int]:
    """The first free centre: along the bottom from `start`, up, back along the top and down."""
    across, down = (right - left) >> 3, (bottom - top) >> 3
    for step in range(start, start + 2 * (across + down)):
        at = step % (2 * (across + down))
        x = left + 8 * (clamp(at, 0, across) - clamp(at - across - down, 0, across))
        y = bottom - 8 * (clamp(at - across, 0, down) - clamp(at - 2 * across - down, 0, down))
        if fits(w, u, x, y, mind_units):
            return x, y
    return NO_ROOM, NO_ROOM


@compiled
def spot_near(w: World, u: Unit, x: int, y: int, reach: int, mind_units: bool) -> tuple[int, int]:
    """The point itself if the unit fits there, else the first fit on growing rings round it."""
    x, y = on_map(w, about(w, u), x, y)
    if u.flying or fits(w, u, x, y, mind_units):
        return x, y
    for ring in range(8, reach + 1, 8):
        spot = _round_box(w, u, x - ring, y - ring, x + ring, y + ring, ring >> 3, mind_units)
        if spot[0] != NO_ROOM:
            return spot
    return NO_ROOM, NO_ROOM


@compiled
def spot_beside(w: World, u: Unit, building: Unit) -> tuple[int, int]:
    """Where a building puts a unit that it has trained."""
    kind = about(w, u)
    if u.flying:
        return on_map(w, kind, building.x, building.y)
    across, down = kind.left + building.right - building.x, kind.up + building.bottom - building.y
    for ring in range(2, 114, 16):
        left, right = (building.x - across - ring) & ~7, (building.x + across + ring + 7) & ~7
        top, bottom = (building.y - down - ring) & ~7, (building.y + down + ring + 7) & ~7
        spot = _round_box(w, u, left, top, right, bottom, (kind.width + 7) >> 3, True)
        if spot[0] != NO_ROOM:
            return spot
    return NO_ROOM, NO_ROOM
