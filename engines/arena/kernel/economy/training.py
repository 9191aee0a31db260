"""Training queues: a building's, a carrier's and a reaver's."""

from ..compiler import compiled
from ..core.lifecycle import create, hold, kill
from ..core.orders import begin, give
from ..core.presence import appear
from ..core.spots import NO_ROOM, spot_beside
from ..core.unit import Unit
from ..core.world import World, unit
from ..ids import NOBODY, Order, U
from .census import has_supply_for, refund_for
from .work import complete, start_from_scratch, work


@compiled
def is_ammunition(kind: int) -> bool:
    return kind in (U.SCARAB, U.INTERCEPTOR, U.NUCLEAR_MISSILE)


@compiled
def send_to_rally(w: World, u: Unit, building: Unit) -> None:
    leader = unit(w, building.rally_unit)
    if leader.present and leader.id != building.id:
        give(w, u, Order.FOLLOW, leader.id, 0, 0)
    elif leader.id != building.id and (building.rally_x or building.rally_y):
        give(w, u, Order.MOVE, NOBODY, building.rally_x, building.rally_y)


@compiled
def _drop_slot(u: Unit, slot: int) -> None:
    u.in_training -= 1
    for later in range(slot, u.in_training):
        u.training[later] = u.training[later + 1]
    if slot == 0:
        u.partner = NOBODY


@compiled
def train(w: World, u: Unit) -> None:
    """The first in the queue waits for supply to start, and for room to come out."""
    pupil = unit(w, u.partner)
    if not pupil.alive:
        if has_supply_for(w, u.owner, u.training[0]):
            pupil = create(w, u.training[0], u.owner, u.x, u.y)
            if pupil.alive:
                begin(w, pupil, Order.NOTHING, NOBODY, 0, 0)
                start_from_scratch(w, pupil, 1)
                u.partner, pupil.partner = pupil.id, u.id
    elif work(w, pupil):
        if is_ammunition(pupil.kind):
            complete(w, pupil)
            hold(u, pupil)
        else:
            x, y = spot_beside(w, pupil, u)
            if x == NO_ROOM:
                pupil.work_left = pupil.overhead = 24
                return
            complete(w, pupil)
            appear(w, pupil, x, y)
            send_to_rally(w, pupil, u)
        _drop_slot(u, 0)


@compiled
def cancel_training(w: World, u: Unit, slot: int) -> None:
    refund_for(w, u.owner, u.training[slot], 4)
    if slot == 0:
        kill(w, unit(w, u.partner))
    _drop_slot(u, slot)
