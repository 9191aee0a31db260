"""Units being made, changed and killed."""

from ..compiler import compiled
from ..ids import MAX_IDS, MAX_UNITS, NOBODY, Order, U
from .orders import begin, take_next
from .presence import appear, vanish
from .space import set_position
from .unit import Unit
from .world import World, about, roll, unit

ALL_SEATS = 7


@compiled
def _adopt_kind(w: World, u: Unit) -> None:
    kind = about(w, u)
    u.flying, u.invincible = kind.flies, kind.is_invincible
    u.cloaked = kind.always_cloaked
    u.detected = 1 << u.owner if u.cloaked else ALL_SEATS
    w.census_stale = True


@compiled
def create(w: World, kind: int, owner: int, x: int, y: int) -> Unit:
    """A finished, idle unit that is not on the map yet. At the unit limit it is not alive."""
    if w.count >= MAX_UNITS:
        return unit(w, NOBODY)
    while unit(w, w.next_id % MAX_IDS).born >= 0 and w.next_id >= MAX_IDS:
        w.next_id += 1  # Only a match that has used up every id takes one of the dead's.
    index = w.next_id % MAX_IDS
    w.next_id += 1
    w.units[index] = w.blank_unit
    w.active[w.count] = index
    w.count += 1
    u = unit(w, index)
    u.id, u.kind, u.owner, u.born = index, kind, owner, w.frame
    u.alive = u.completed = True
    _adopt_kind(w, u)
    set_position(w, u, x, y)
    figures = about(w, u)
    u.hp, u.shields, u.energy = figures.max_hp, figures.max_shields, figures.max_energy / 4
    u.heading = u.course = u.aim = 0 if figures.is_building else roll(w, 32) * 8
    u.drift = roll(w, 256)
    u.ammo = 3 if kind == U.VULTURE else 0
    take_next(w, u)
    return u


@compiled
def transform(w: World, u: Unit, kind: int, owner: int) -> None:
    """Change what a unit on the map is, or whose. Its health is the caller's business."""
    vanish(w, u)
    u.owner = owner
    if kind != u.kind:
        u.kind = kind
        _adopt_kind(w, u)
    u.detected |= 1 << owner
    w.census_stale = True
    appear(w, u, u.x, u.y)


@compiled
def become(w: World, u: Unit, kind: int) -> None:
    """Turn into another type, in full health."""
    transform(w, u, kind, u.owner)
    u.hp, u.shields = about(w, u).max_hp, about(w, u).max_shields


@compiled
def kill(w: World, u: Unit) -> None:
    """Take it out of play now. What its death does to others follows at the end of the frame."""
    if u.alive:
        vanish(w, u)
        u.alive = False
        u.hp = 0.0
        w.dead[w.deaths] = u.id
        w.deaths += 1
        w.census_stale = True


@compiled
def hold(holder: Unit, u: Unit) -> None:
    u.holder = holder.id
    holder.cargo[holder.held] = u.id
    holder.held += 1


@compiled
def held(w: World, holder: Unit, at: int) -> Unit:
    return unit(w, holder.cargo[at])


@compiled
def release(w: World, u: Unit) -> None:
    """Part from its holder."""
    holder, kept = unit(w, u.holder), 0
    for at in range(holder.held):
        if holder.cargo[at] != u.id:
            holder.cargo[kept] = holder.cargo[at]
            kept += 1
    holder.held = kept
    u.holder = NOBODY


@compiled
def stow(w: World, u: Unit) -> None:
    """Leave the map, for the inside of another unit."""
    vanish(w, u)
    u.queued = 0
    begin(w, u, Order.NOTHING, NOBODY, 0, 0)
