"""Which units a seat can read, and the events that tell it so."""

from ..compiler import compiled
from ..core.unit import Unit
from ..core.world import GameData, World, player, view_of
from ..ids import NEUTRAL, Event, Order
from ..movement.goals import is_moving
from .unit_rows import write_details, write_outline, write_secrets


@compiled
def announce(view: GameData, event: int, first: int, second: int) -> None:
    if view.eventCount < len(view.events):
        entry = view.events[view.eventCount]
        entry.type, entry.v1, entry.v2 = event, first, second
        view.eventCount += 1


@compiled
def is_visible(u: Unit, seat: int) -> bool:
    if u.owner == seat:
        return True
    if not u.present or not u.seen >> seat & 1:
        return False
    stirring = is_moving(u) or u.cooldown > 0 or u.order == Order.MOVE
    return not u.burrowed or stirring or u.detected >> seat & 1 != 0


@compiled
def _wipe(w: World, view: GameData, u: Unit) -> None:
    resources = view.units[u.id].resources
    view.units[u.id] = w.blank_row
    view.units[u.id].resources = resources


@compiled
def _lose_sight(w: World, seat: int, u: Unit) -> None:
    view = view_of(w, seat)
    if view.units[u.id].isVisible[seat]:
        announce(view, Event.UNIT_HIDE, u.id, 0)
    announce(view, Event.UNIT_EVADE, u.id, 0)
    u.shown[seat], player(w, seat).view_stale = False, True


@compiled
def show_death(w: World, seat: int, u: Unit) -> None:
    """Only to a seat that could read it on the frame before. The row keeps its last values."""
    if u.shown[seat]:
        _lose_sight(w, seat, u)
        view = view_of(w, seat)
        announce(view, Event.UNIT_DESTROY, u.id, 0)
        view.units[u.id].exists = view.units[u.id].isVisible[seat] = False


@compiled
def _announce_changes(w: World, seat: int, u: Unit, visible: bool, completed: bool) -> None:
    view, known = view_of(w, seat), u.ever_shown >> seat & 1
    if not u.shown[seat] and u.born == w.frame:
        announce(view, Event.UNIT_CREATE, u.id, 0)
    if completed and not u.shown_complete[seat]:
        announce(view, Event.UNIT_COMPLETE, u.id, 0)
    if not u.shown[seat]:
        announce(view, Event.UNIT_DISCOVER, u.id, 0)
        if visible:
            announce(view, Event.UNIT_SHOW, u.id, 0)
    if known and u.shown_kind[seat] != u.kind:
        announce(view, Event.UNIT_MORPH, u.id, 0)
    if known and u.shown_owner[seat] != u.owner:
        announce(view, Event.UNIT_RENEGADE, u.id, 0)
    u.shown[seat], u.shown_complete[seat] = True, completed
    u.shown_kind[seat], u.shown_owner[seat] = u.kind, u.owner
    u.ever_shown |= 1 << seat
    player(w, seat).view_stale = True


@compiled
def show_unit(w: World, seat: int, u: Unit) -> None:
    """On frame 0 every neutral unit can be read, in sight or not."""
    visible = is_visible(u, seat)
    view = view_of(w, seat)
    if not visible and not (w.frame == 0 and u.owner == NEUTRAL):
        if u.shown[seat]:
            _lose_sight(w, seat, u)
            _wipe(w, view, u)
        return
    row, detected = view.units[u.id], u.detected >> seat & 1 != 0 or u.owner == seat
    changed = not u.shown[seat] or u.shown_kind[seat] != u.kind or u.shown_owner[seat] != u.owner
    if changed or (row.isDetected and not detected):
        _wipe(w, view, u)
    write_outline(w, u, row)
    row.isVisible[seat], row.isDetected = visible, detected and visible
    if detected:
        write_details(w, u, row)
    if u.owner == seat:
        write_secrets(w, u, row)
    if changed or row.isCompleted != u.shown_complete[seat]:
        _announce_changes(w, seat, u, visible, row.isCompleted)
