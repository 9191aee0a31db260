"""Where a building may stand."""

from ..compiler import compiled
from ..core.space import EVERYONE, SOLID, around, found, within
from ..core.unit import Unit
from ..core.world import World, about, kind_of, unit
from ..ids import NOBODY, Race, U
from .power import powered_at


@compiled
def centre_of(w: World, kind: int, tile_x: int, tile_y: int) -> tuple[int, int]:
    figures = kind_of(w, 0, kind)
    return tile_x * 32 + figures.tile_width * 16, tile_y * 32 + figures.tile_height * 16


@compiled
def addon_site(u: Unit) -> tuple[int, int]:
    return u.x + 96, u.y + 16


@compiled
def building_at(w: World, x: int, y: int) -> Unit:
    """The one whose centre this is."""
    for at in around(w, x, y, 0, SOLID):
        if found(w, at).x == x and found(w, at).y == y:
            return found(w, at)
    return unit(w, NOBODY)


@compiled
def _crowds_resources(w: World, tile_x: int, tile_y: int) -> bool:
    for at in around(w, tile_x * 32 + 64, tile_y * 32 + 48, 192, SOLID):
        other = found(w, at)
        kind = about(w, other)
        dx = ((other.x - kind.tile_width * 16) >> 5) - tile_x
        dy = ((other.y - kind.tile_height * 16) >> 5) - tile_y
        if kind.is_mineral and -4 <= dx <= 6 and -3 <= dy <= 5:
            return True
        if (kind.is_refinery or other.kind == U.VESPENE_GEYSER) and abs(dx) <= 6 and -4 <= dy <= 5:
            return True
    return False


@compiled
def can_stand(w: World, builder: Unit, kind: int, x: int, y: int, as_seen: bool) -> bool:
    """Whether the builder may put this centred here. `as_seen` leaves out what the fog hides."""
    figures, bit = kind_of(w, builder.owner, kind), 1 << builder.owner
    left, top = (x - figures.tile_width * 16) >> 5, (y - figures.tile_height * 16) >> 5
    right, bottom = left + figures.tile_width, top + figures.tile_height
    if left < 0 or top < 0 or right > w.width or bottom >= w.height:
        return False
    if figures.is_refinery:
        geyser = building_at(w, x, y)
        return geyser.kind == U.VESPENE_GEYSER and (geyser.seen & bit != 0 or not as_seen)
    for tile_x in range(left, right):
        for tile_y in range(top, bottom):
            known = not as_seen or w.sight[tile_x, tile_y] & bit != 0
            creep = known and w.creep[tile_x, tile_y]
            if not w.buildable[tile_x, tile_y] or not w.explored[tile_x, tile_y] & bit:
                return False
            if known and w.occupied[tile_x, tile_y]:
                return False
            if creep != figures.needs_creep and (figures.needs_creep or figures.race != Race.ZERG):
                return False
    box = x - figures.left, y - figures.up, x + figures.right, y + figures.down
    for at in within(w, box[0], box[1], box[2], box[3], EVERYONE):
        other = found(w, at)
        theirs = about(w, other)
        absent = other.flying or theirs.is_spell or (as_seen and not other.shown[builder.owner])
        gives_way = figures.is_addon and (theirs.can_move or other.solid)
        if not (absent or gives_way or other.id == builder.id):
            return False
    if figures.needs_power and not powered_at(w, builder.owner, x, y):
        return False
    return not (figures.is_depot and _crowds_resources(w, left, top))
