"""Units coming onto the map, moving over it and leaving it."""

from ..compiler import compiled
from ..ids import NOBODY, U
from .sight import look_about, seats_seeing, tile_changed
from .space import link, link_body, note_solids, set_position, unlink, unlink_body
from .unit import Unit
from .world import World, about

AIR_CELL = 48


@compiled
def _occupy(w: World, u: Unit, change: int) -> None:
    kind = about(w, u)
    left, top = (u.x - kind.tile_width * 16) >> 5, (u.y - kind.tile_height * 16) >> 5
    for x in range(max(left, 0), min(left + kind.tile_width, w.width)):
        for y in range(max(top, 0), min(top + kind.tile_height, w.height)):
            w.occupied[x, y] += change
            tile_changed(w, x, y)
    note_solids(w, u)
    w.power_stale |= kind.needs_power or u.kind == U.PYLON


@compiled
def jostles(w: World, u: Unit) -> bool:
    """Whether it is a flyer that drifts away from others."""
    kind = about(w, u)
    return u.flying and kind.can_move and not kind.is_spell and u.kind != U.INTERCEPTOR


@compiled
def _count_in_air(w: World, u: Unit, change: int) -> None:
    if jostles(w, u):
        w.air_crowd[u.x // AIR_CELL, u.y // AIR_CELL] += change


@compiled
def stand_still(u: Unit) -> None:
    u.travelling = u.escaping = False
    u.speed = u.velocity_x = u.velocity_y = 0.0
    u.ways = u.way = 0


@compiled
def appear(w: World, u: Unit, x: int, y: int) -> None:
    kind = about(w, u)
    set_position(w, u, x, y)
    stand_still(u)
    u.exact_x, u.exact_y = x + 0.5, y + 0.5
    u.goal_x, u.goal_y, u.goal_unit, u.face_x, u.face_y = x, y, NOBODY, x, y
    u.present = True
    u.solid = kind.is_building and not u.flying
    u.bulky = not (u.flying or u.burrowed or kind.is_spell or u.kind in (U.LARVA, U.SCARAB))
    link(w, u)
    link_body(w, u)
    _count_in_air(w, u, 1)
    if u.solid:
        _occupy(w, u, 1)
    look_about(w, u)
    u.seen = seats_seeing(w, u)


@compiled
def vanish(w: World, u: Unit) -> None:
    if u.present:
        u.present = False
        unlink(w, u)
        unlink_body(w, u)
        _count_in_air(w, u, -1)
        if u.solid:
            _occupy(w, u, -1)
        stand_still(u)


@compiled
def shift(w: World, u: Unit, exact_x: float, exact_y: float) -> None:
    u.exact_x = min(max(exact_x, u.x - u.left), w.width * 32 - 0.5 - (u.right - u.x))
    u.exact_y = min(max(exact_y, u.y - u.top), w.height * 32 - 0.5 - (u.bottom - u.y))
    x, y = int(u.exact_x), int(u.exact_y)
    crossed = (x ^ u.x) | (y ^ u.y)
    if u.flying:
        _count_in_air(w, u, -1)
    set_position(w, u, x, y)
    if u.flying:
        _count_in_air(w, u, 1)
    if crossed >> 6:
        unlink(w, u)
        link(w, u)
    if crossed >> 5:
        unlink_body(w, u)
        link_body(w, u)
        look_about(w, u)
