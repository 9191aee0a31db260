"""A fight with no players, by the protocol of the fights measured in OpenBW."""

from .combat.targets import is_enemy, weapon_for
from .commands.execution import advance_order
from .compiler import compiled
from .core.geometry import apart
from .core.orders import give, is_resting
from .core.states import is_rooted
from .core.unit import Unit
from .core.world import World, nth, unit
from .ids import NEUTRAL, NOBODY, By, U
from .step import advance

_ORDER_PERIOD = 8


@compiled
def _nearest_enemy(w: World, u: Unit) -> Unit:
    best, least = NOBODY, 1 << 20
    for at in range(w.count):
        other = nth(w, at)
        useful = u.kind == U.MEDIC or weapon_for(w, u, other).delivery != By.NONE
        fair = is_enemy(u, other) and other.present and not other.invincible
        if useful and fair and apart(u, other) < least:
            best, least = other.id, apart(u, other)
    return unit(w, best)


@compiled
def skirmish(w: World) -> None:
    """Play on to `w.horizon`, or until a side is dead. The first goal is a unit's rally point."""
    while w.frame < w.horizon and not w.over:
        sides = 0
        for at in range(w.count):
            u = nth(w, at)
            if u.owner == NEUTRAL or u.invincible or not u.present:
                continue
            sides |= 1 << u.owner
            if w.frame % _ORDER_PERIOD == 0 and is_resting(w, u) and not is_rooted(w, u):
                enemy = _nearest_enemy(w, u)
                if w.frame == 0:
                    give(w, u, advance_order(u), NOBODY, u.rally_x, u.rally_y)
                elif enemy.alive:
                    give(w, u, advance_order(u), NOBODY, enemy.x, enemy.y)
        w.over = sides != 3
        if not w.over:
            advance(w)
