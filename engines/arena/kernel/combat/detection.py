"""Cloaking, and who sees through it."""

from ..compiler import compiled
from ..core.geometry import gap
from ..core.lifecycle import ALL_SEATS
from ..core.space import EVERYONE, MOBILE, beside, found, side
from ..core.unit import Unit
from ..core.world import World, about
from ..ids import U

_PERIOD = 31
_BUILDING_REACH = 224
_LONGEST_REACH = 352
_VEIL_PERIOD = 8


@compiled
def _detecting_seats(w: World, u: Unit) -> int:
    if u.plague or u.ensnare or u.irradiate or u.spores or u.matrix or u.disabled:
        return ALL_SEATS
    seats = 1 << u.owner | u.parasites
    for at in beside(w, u, _LONGEST_REACH, EVERYONE & ~side(u.owner)):
        other = found(w, at)
        kind = about(w, other)
        if (
            kind.is_detector
            and other.completed
            and not (other.disabled or other.blind or other.fake)
        ):
            reach = _BUILDING_REACH if kind.is_building else kind.sight
            if gap(u, other) <= reach:
                seats |= 1 << other.owner | other.parasites
    return seats


@compiled
def update_detection(w: World, u: Unit) -> None:
    u.cloaked = about(w, u).always_cloaked or u.self_cloaked or u.veiled_until > w.frame
    if not (u.cloaked or u.burrowed):
        u.detected, u.detection_timer = ALL_SEATS, 0
    elif u.detection_timer:
        u.detection_timer -= 1
    else:
        u.detected, u.detection_timer = _detecting_seats(w, u), _PERIOD - 1


@compiled
def veil_neighbours(w: World, arbiter: Unit) -> None:
    if (w.frame + arbiter.id) % _VEIL_PERIOD == 0 and not arbiter.fake:
        reach = about(w, arbiter).seek_range
        for at in beside(w, arbiter, reach, side(arbiter.owner) & MOBILE):
            other = found(w, at)
            kind = about(w, other)
            spared = other.kind == U.ARBITER or kind.is_building or kind.is_spell or other.fake
            if not spared and gap(arbiter, other) <= reach:
                other.veiled_until = w.frame + 2 * _VEIL_PERIOD
