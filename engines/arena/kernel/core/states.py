"""What a unit is busy with, as BWAPI defines it."""

from ..compiler import compiled
from ..ids import Order, Race
from .orders import is_resting
from .unit import Unit
from .world import World, about, unit


@compiled
def is_morphing(w: World, u: Unit) -> bool:
    if u.order == Order.INCOMPLETE_BUILDING:
        return about(w, u).race == Race.ZERG
    return Order.ZERG_BIRTH <= u.order <= Order.ZERG_BUILDING_MORPH


@compiled
def adds_on(w: World, u: Unit) -> bool:
    return unit(w, u.addon).alive and not unit(w, u.addon).completed


@compiled
def is_constructing(w: World, u: Unit) -> bool:
    if Order.ZERG_BIRTH <= u.order <= Order.BUILD_NYDUS_EXIT:
        return True
    if u.order in (Order.PLACE_BUILDING, Order.CONSTRUCTING_BUILDING):
        return True
    return adds_on(w, u) if u.completed else unit(w, u.partner).alive


@compiled
def is_idle(w: World, u: Unit) -> bool:
    resting = is_resting(w, u) or u.order in (Order.STOP, Order.NOTHING)
    return resting and not u.in_training and not is_constructing(w, u)


@compiled
def is_working(u: Unit) -> bool:
    """Whether a building does its job: one that is morphing into another still does."""
    return u.completed or u.claims_creep


@compiled
def is_rooted(w: World, u: Unit) -> bool:
    """Whether it cannot go anywhere as it is now."""
    kind = about(w, u)
    return u.burrowed or not u.present or not (u.flying if kind.is_building else kind.can_move)
