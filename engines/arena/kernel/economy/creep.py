"""Creep spreads from finished hatcheries and colonies, and recedes when they die."""

from ..compiler import compiled
from ..core.sight import tile_changed
from ..core.unit import Unit
from ..core.world import World, roll

_SPREAD_PERIOD = 16
_RESTING = 1 << 30
RECEDE_PERIOD = 64


@compiled
def _in_ellipse(w: World, u: Unit, x: int, y: int, across: int, down: int) -> bool:
    if not (0 <= x < w.width and 0 <= y < w.height and w.buildable[x, y]):
        return False
    dx, dy = (x * 32 + 16 - u.x) * down, (y * 32 + 16 - u.y) * across
    return dx * dx + dy * dy <= across * across * down * down


@compiled
def _set(w: World, x: int, y: int, creep: bool) -> None:
    w.creep[x, y] = creep
    tile_changed(w, x, y)


@compiled
def _creep_beside(w: World, x: int, y: int) -> int:
    count = 0
    for other_x in range(max(x - 1, 0), min(x + 2, w.width)):
        for other_y in range(max(y - 1, 0), min(y + 2, w.height)):
            count += w.creep[other_x, other_y]
    return count


@compiled
def claim_creep(w: World, u: Unit, change: int, at_once: bool) -> None:
    """Begin (+1) or cease (-1) to feed the creep round this building."""
    u.claims_creep = change > 0
    w.creep_receding |= change < 0
    for x in range((u.x >> 5) - 10, (u.x >> 5) + 11):
        for y in range((u.y >> 5) - 7, (u.y >> 5) + 8):
            if _in_ellipse(w, u, x, y, 320, 200):
                w.creep_claims[x, y] += change
                if change > 0 and (at_once or _in_ellipse(w, u, x, y, 128, 96)):
                    _set(w, x, y, True)


@compiled
def spread_creep(w: World, u: Unit) -> None:
    """Add the tile that has the most creep round it."""
    u.creep_timer -= 1
    if u.creep_timer > 0:
        return
    best_x, best_y, most = 0, 0, 255
    for x in range((u.x >> 5) - 10, (u.x >> 5) + 11):
        for y in range((u.y >> 5) - 7, (u.y >> 5) + 8):
            if _in_ellipse(w, u, x, y, 320, 200) and not w.creep[x, y]:
                score = _creep_beside(w, x, y) << 8 | roll(w, 256)
                if score > most:
                    best_x, best_y, most = x, y, score
    u.creep_timer = _SPREAD_PERIOD if most > 255 else _RESTING
    if most > 255:
        _set(w, best_x, best_y, True)


@compiled
def recede_creep(w: World) -> None:
    w.creep_receding = False
    for x in range(w.width):
        for y in range(w.height):
            if w.creep[x, y] and not w.creep_claims[x, y]:
                w.creep_receding = True
                if not w.occupied[x, y] and _creep_beside(w, x, y) < 9 and roll(w, 5) == 0:
                    _set(w, x, y, False)
