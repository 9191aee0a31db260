"""Who is where: lists of units by 64-pixel cell, and what blocks the ground."""

from ..compiler import compiled
from ..ids import MAX_TILES, MAX_UNITS, NOBODY
from .figures import Kind
from .geometry import clamp, touches
from .unit import Unit
from .world import CELLS, LAYERS, World, about, unit

# Each owner has a layer for its buildings on the ground, and one for everything else.
MOBILE = 0b000111
SOLID = 0b111000
EVERYONE = MOBILE | SOLID

_MOBILE_REACH = 40  # From the centre of the largest mobile unit.
_SOLID_REACH = 128
_BODY_REACH = 19
_ROCKY, _BUILT_ON = 1, 2
_FOUND_ROOM = (1 << 18) - MAX_UNITS


@compiled
def side(owner: int) -> int:
    """The layers that hold that owner's units."""
    return 9 << owner


@compiled
def link(w: World, u: Unit) -> None:
    wide = u.solid or u.right - u.x > _MOBILE_REACH
    u.cell = ((u.owner + (3 if wide else 0)) * CELLS + (u.x >> 6)) * CELLS + (u.y >> 6)
    u.previous, u.next = NOBODY, w.heads[u.cell]
    unit(w, u.next).previous = u.id
    w.heads[u.cell] = u.id


@compiled
def unlink(w: World, u: Unit) -> None:
    unit(w, u.next).previous = u.previous
    if u.previous == NOBODY:
        w.heads[u.cell] = u.next
    else:
        unit(w, u.previous).next = u.next


@compiled
def link_body(w: World, u: Unit) -> None:
    """Those that others bump into are also in finer lists, since every step searches them."""
    if u.bulky and not u.solid:
        u.body_cell = (u.x >> 5) * MAX_TILES + (u.y >> 5)
        u.next_body, w.body_heads[u.body_cell] = w.body_heads[u.body_cell], u.id


@compiled
def unlink_body(w: World, u: Unit) -> None:
    if u.bulky and not u.solid:
        before = unit(w, w.body_heads[u.body_cell])
        if before.id == u.id:
            w.body_heads[u.body_cell] = u.next_body
            return
        while before.next_body != u.id:
            before = unit(w, before.next_body)
        before.next_body = u.next_body


@compiled
def bodies_within(w: World, u: Unit, left: int, top: int, right: int, bottom: int) -> range:
    """Like `within`, for the mobile units that this one could bump into."""
    start = end = w.found_top if w.found_top < _FOUND_ROOM else 0
    if not u.gathering:
        first, last = max(top - _BODY_REACH, 0) >> 5, min((bottom + _BODY_REACH) >> 5, w.height - 1)
        for x in range(
            max(left - _BODY_REACH, 0) >> 5, min((right + _BODY_REACH) >> 5, w.width - 1) + 1
        ):
            for cell in range(x * MAX_TILES + first, x * MAX_TILES + last + 1):
                index = w.body_heads[cell]
                while index != NOBODY:
                    other = unit(w, index)
                    if touches(other, left, top, right, bottom) and index != u.id:
                        w.found[end] = index
                        end += 1
                    index = other.next_body
    w.found_top = end
    return range(start, end)


@compiled
def within(w: World, left: int, top: int, right: int, bottom: int, layers: int) -> range:
    """The units whose boxes touch the area: `found(w, at) for at in within(...)`.

    Searches may nest. What they found is forgotten when the next unit or bullet takes its turn.
    """
    start = end = w.found_top if w.found_top < _FOUND_ROOM else 0
    for layer in range(LAYERS):
        if layers >> layer & 1:
            reach = _MOBILE_REACH if layer < 3 else _SOLID_REACH
            first, last = max(top - reach, 0) >> 6, min((bottom + reach) >> 6, CELLS - 1)
            for x in range(max(left - reach, 0) >> 6, min((right + reach) >> 6, CELLS - 1) + 1):
                column = (layer * CELLS + x) * CELLS
                for cell in range(column + first, column + last + 1):
                    index = w.heads[cell]
                    while index != NOBODY:
                        other = unit(w, index)
                        if touches(other, left, top, right, bottom):
                            w.found[end] = index
                            end += 1
                        index = other.next
    w.found_top = end
    return range(start, end)


@compiled
def around(w: World, x: int, y: int, reach: int, layers: int) -> range:
    return within(w, x - reach, y - reach, x + reach, y + reach, layers)


@compiled
def beside(w: World, u: Unit, reach: int, layers: int) -> range:
    return within(w, u.left - reach, u.top - reach, u.right + reach, u.bottom + reach, layers)


@compiled
def found(w: World, at: int) -> Unit:
    return unit(w, w.found[at])


@compiled
def set_position(w: World, u: Unit, x: int, y: int) -> None:
    kind = about(w, u)
    u.x, u.left, u.right = x, x - kind.left, x + kind.right
    u.y, u.top, u.bottom = y, y - kind.up, y + kind.down


@compiled
def on_map(w: World, kind: Kind, x: int, y: int) -> tuple[int, int]:
    """The nearest centre that keeps the whole box on the map."""
    x = clamp(x, kind.left, w.width * 32 - 1 - kind.right)
    return x, clamp(y, kind.up, w.height * 32 - 1 - kind.down)


@compiled
def rock_in(w: World, left: int, top: int, right: int, bottom: int) -> bool:
    """Whether any of these 8-pixel cells is unwalkable or off the map."""
    if left < 0 or top < 0 or right >= w.width * 4 or bottom >= w.height * 4:
        return True
    sums = w.rock_sums
    return (
        sums[right + 1, bottom + 1] + sums[left, top]
        != sums[left, bottom + 1] + sums[right + 1, top]
    )


@compiled
def walled(w: World, left: int, top: int, right: int, bottom: int) -> bool:
    """Whether terrain or a building is in this box of pixels."""
    if left < 0 or top < 0 or right >= w.width * 32 or bottom >= w.height * 32:
        return True
    rocky = 0
    for x in range(left >> 5, (right >> 5) + 1):
        for y in range(top >> 5, (bottom >> 5) + 1):
            rocky |= w.rough[x, y] & _ROCKY
            for slot in range(4 if w.rough[x, y] & _BUILT_ON else 0):
                index = w.solids[x, y, slot]
                if index == NOBODY:
                    break
                if touches(unit(w, index), left, top, right, bottom):
                    return True
    return rocky != 0 and rock_in(w, left >> 3, top >> 3, right >> 3, bottom >> 3)


@compiled
def walled_at(w: World, kind: Kind, x: int, y: int) -> bool:
    return walled(w, x - kind.left, y - kind.up, x + kind.right, y + kind.down)


@compiled
def note_solids(w: World, u: Unit) -> None:
    """Bring the ground up to date where this building has just come or gone."""
    w.layout += 1
    for x in range(max(u.left - 48, 0) >> 7, min((u.right + 8) >> 7, 63) + 1):
        for y in range(max(u.top - 48, 0) >> 7, min((u.bottom + 8) >> 7, 63) + 1):
            w.sector_layout[x, y] = w.layout
    nearby = beside(w, u, 32, SOLID)
    for x in range(max(u.left, 0) >> 5, min(u.right >> 5, w.width - 1) + 1):
        for y in range(max(u.top, 0) >> 5, min(u.bottom >> 5, w.height - 1) + 1):
            slot = 0
            for at in nearby:
                other = found(w, at)
                here = touches(other, x * 32, y * 32, x * 32 + 31, y * 32 + 31)
                if here and other.solid and slot < 4:
                    w.solids[x, y, slot] = other.id
                    slot += 1
            w.rough[x, y] = w.rough[x, y] & _ROCKY | _BUILT_ON * (slot > 0)
            if slot < 4:
                w.solids[x, y, slot] = NOBODY


@compiled
def height_at(w: World, x: int, y: int) -> int:
    """0, 1 or 2."""
    return w.ground_height[x >> 5, y >> 5] >> 1


@compiled
def under_cloud(w: World, u: Unit, kind: int) -> bool:
    """Whether a dark swarm or a disruption web, as `kind` says, covers this ground unit."""
    for at in range(w.cloud_count):
        cloud = unit(w, w.clouds[at])
        if cloud.kind == kind and touches(cloud, u.left, u.top, u.right, u.bottom):
            return not u.flying
    return False
