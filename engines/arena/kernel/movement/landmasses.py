"""BWAPI's `hasPath`: whether terrain alone joins two points."""

from ..compiler import compiled
from ..core.geometry import clamp
from ..core.space import rock_in
from ..core.world import World


@compiled
def _landmass(w: World, pixel_x: int, pixel_y: int) -> int:
    """0 on unwalkable ground. Each is flooded when first asked about."""
    x, y = clamp(pixel_x >> 3, 0, w.width * 4 - 1), clamp(pixel_y >> 3, 0, w.height * 4 - 1)
    number = x << 10 | y
    if w.landmasses[x, y] or rock_in(w, x, y, x, y):
        return w.landmasses[x, y]
    w.landmasses[x, y], w.stack[0], count = number + 1, number, 1
    while count:
        count -= 1
        from_x, from_y = w.stack[count] >> 10, w.stack[count] & 1023
        for step in range(4):
            x, y = from_x + (step == 0) - (step == 1), from_y + (step == 2) - (step == 3)
            if not rock_in(w, x, y, x, y) and not w.landmasses[x, y]:
                w.landmasses[x, y], w.stack[count] = number + 1, x << 10 | y
                count += 1
    return number + 1


@compiled
def has_path(w: World, from_x: int, from_y: int, to_x: int, to_y: int) -> bool:
    here, there = _landmass(w, from_x, from_y), _landmass(w, to_x, to_y)
    return here == there or here == 0 or there == 0
