"""Pylons' fields."""

from ..combat.upkeep import update_disabled
from ..compiler import compiled
from ..core.space import SOLID, around, found, side
from ..core.world import World, about, nth
from ..ids import NEUTRAL, U

_HALF_WIDTHS = (96, 192, 224, 256, 256, 256, 256, 224, 192, 96)


@compiled
def powered_at(w: World, owner: int, x: int, y: int) -> bool:
    for at in around(w, x, y, 256, side(owner) & SOLID):
        pylon = found(w, at)
        dx, dy = x - pylon.x, y - pylon.y
        if pylon.kind == U.PYLON and pylon.completed and abs(dx) < 256 and abs(dy) < 160:
            half = _HALF_WIDTHS[(dy + 160) >> 5]
            if -half <= dx < half:
                return True
    return False


@compiled
def update_power(w: World) -> None:
    w.power_stale = False
    for at in range(w.count):
        u = nth(w, at)
        if u.present and u.completed and u.owner != NEUTRAL and about(w, u).needs_power:
            w.found_top = 0
            u.unpowered = not powered_at(w, u.owner, u.x, u.y)
            update_disabled(u)
