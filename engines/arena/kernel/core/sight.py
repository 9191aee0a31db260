"""Which tiles each seat sees. They light up at once, and go dark only when all is rebuilt."""

import numpy as np

from ..compiler import compiled
from ..ids import NEUTRAL
from ..records import Array
from .space import height_at
from .unit import Unit
from .world import World, about, nth, view_of

REBUILD_PERIOD = 100
_LONGEST = 11


def _reach(dx: int, dy: int) -> int:
    """The least sight, in tiles, that reveals this tile. Matches the discs measured in OpenBW."""
    if max(abs(dx), abs(dy)) <= 1:
        return 0
    return next(r for r in range(1, 30) if dx * dx + dy * dy <= 1.01 * (r + 1) * (r + 2) - 2)


def _rays() -> tuple[Array, Array]:
    """Rows of (dx, dy, the two tiles that it is seen through), and how many each sight takes."""
    span = range(-_LONGEST - 1, _LONGEST + 2)
    tiles = sorted((_reach(x, y), x * x + y * y, x, y) for x in span for y in span)
    rows = []
    for _, _, x, y in tiles:
        inner_x, inner_y = x - np.sign(x), y - np.sign(y)
        side = (inner_x, y) if abs(x) > abs(y) else (x, inner_y) if abs(y) > abs(x) else None
        through = [(inner_x, inner_y), side or (inner_x, inner_y)]
        rows.append((x, y, *((a + 16) * 32 + b + 16 for a, b in through)))
    ends = np.searchsorted([tile[0] for tile in tiles], np.arange(_LONGEST + 1), side="right")
    return np.array(rows, np.int16), ends


_RAYS, _RAY_COUNTS = _rays()


@compiled
def show_tile(w: World, seat: int, x: int, y: int) -> None:
    if w.has_views:
        view = view_of(w, seat)
        view.isVisible[x, y] = view.isExplored[x, y] = True
        view.hasCreep[x, y] = w.creep[x, y]
        view.isOccupied[x, y] = w.occupied[x, y] > 0


@compiled
def tile_changed(w: World, x: int, y: int) -> None:
    for seat in range(2):
        if w.sight[x, y] >> seat & 1:
            show_tile(w, seat, x, y)


@compiled
def reveal(w: World, seat: int, pixel_x: int, pixel_y: int, tiles: int, flying: bool) -> None:
    centre_x, centre_y, slot = pixel_x >> 5, pixel_y >> 5, 2 * seat + flying
    if w.swept[centre_x, centre_y, slot] > tiles:
        return
    w.swept[centre_x, centre_y, slot] = tiles + 1
    level = 9 if flying else height_at(w, pixel_x, pixel_y) * 2 + 1
    clear, bit = w.clear_sight, 1 << seat
    for at in range(_RAY_COUNTS[min(tiles, _LONGEST)]):
        dx, dy = _RAYS[at, 0], _RAYS[at, 1]
        x, y = centre_x + dx, centre_y + dy
        lit = 0 <= x < w.width and 0 <= y < w.height
        lit = lit and (at < 9 or clear[_RAYS[at, 2]] or clear[_RAYS[at, 3]])
        clear[(dx + 16) * 32 + dy + 16] = lit and w.ground_height[x, y] <= level
        if lit and not w.sight[x, y] & bit:
            w.sight[x, y] |= bit
            w.explored[x, y] |= bit
            show_tile(w, seat, x, y)


@compiled
def look_about(w: World, u: Unit) -> None:
    kind = about(w, u)
    tiles = kind.sight >> 5
    if u.blind:
        tiles = 2
    elif u.solid and not u.completed and not u.claims_creep:
        tiles = 4
    for seat in range(2):
        if seat == u.owner or u.parasites >> seat & 1:
            reveal(w, seat, u.x, u.y, tiles, u.flying)


@compiled
def rebuild_sight(w: World) -> None:
    for x in range(w.width):
        for y in range(w.height):
            w.sight[x, y] = 0
            for slot in range(4):
                w.swept[x, y, slot] = 0
    for seat in range(2 if w.has_views else 0):
        view = view_of(w, seat)
        for x in range(w.width):
            for y in range(w.height):
                view.isVisible[x, y] = view.hasCreep[x, y] = view.isOccupied[x, y] = False
    for at in range(w.count):
        u = nth(w, at)
        if u.present and (u.owner != NEUTRAL or u.parasites):
            look_about(w, u)


@compiled
def seats_seeing(w: World, u: Unit) -> int:
    """A unit is in sight when any tile of its placement box is."""
    kind = about(w, u)
    wide = kind.is_building or kind.is_spell
    across = kind.tile_width if wide else (kind.width + 31) >> 5
    down = kind.tile_height if wide else (kind.height + 31) >> 5
    left = max(u.x - (across * 16 if wide else kind.width >> 1), 0) >> 5
    top = max(u.y - (down * 16 if wide else kind.height >> 1), 0) >> 5
    seats = 1 << u.owner
    for x in range(left, min(left + across, w.width)):
        for y in range(top, min(top + down, w.height)):
            seats |= w.sight[x, y]
    return seats
