"""Changes of state that take time: burrowing, sieging, lifting off and merging into an archon."""

from ..compiler import compiled
from ..core.geometry import gap
from ..core.lifecycle import become, kill, transform
from ..core.orders import done, take_next
from ..core.presence import appear, vanish
from ..core.unit import Unit
from ..core.world import World, about, unit
from ..economy.construction import cancel_building
from ..economy.research import end_research
from ..economy.sites import addon_site, building_at, can_stand
from ..economy.work import complete, start_work, work
from ..ids import NEUTRAL, NOBODY, Order, U
from ..movement.errands import stop
from ..movement.goals import arrive, halt, head_for, is_moving, pursue

_SIEGE_FRAMES = 64
_SURFACING_FRAMES = 9
_LIFT_FRAMES, _LANDING_FRAMES = 50, 60


@compiled
def set_burrowed(w: World, u: Unit, burrowed: bool) -> None:
    vanish(w, u)
    u.burrowed = burrowed
    appear(w, u, u.x, u.y)


@compiled
def _commit(u: Unit, frames: int) -> None:
    arrive(u, False)
    u.stage, u.timer, u.committed = 1, frames, True


@compiled
def burrow(w: World, u: Unit) -> None:
    if u.stage == 0 and not u.burrowed:
        _commit(u, about(w, u).burrow_frames - 1)
    elif u.timer == 0 or u.burrowed:
        set_burrowed(w, u, True)
        u.queued = 0
        done(w, u)


@compiled
def unburrow(w: World, u: Unit) -> None:
    frames = about(w, u).unburrow_frames - 1
    if u.stage == 0 and u.burrowed:
        _commit(u, frames)
    elif u.burrowed and u.timer <= max(frames - _SURFACING_FRAMES, 1):
        set_burrowed(w, u, False)
    elif u.timer == 0 or u.stage == 0:
        done(w, u)


@compiled
def change_mode(w: World, u: Unit) -> None:
    """A tank shows as sieged from the start of sieging to the end of unsieging."""
    sieging = u.order == Order.SIEGING
    if u.stage == 0 and sieging == (u.kind == U.SIEGE_TANK):
        _commit(u, _SIEGE_FRAMES)
    elif sieging and u.kind == U.SIEGE_TANK:
        transform(w, u, U.SIEGED_TANK, u.owner)
    elif u.timer == 0 or u.stage == 0:
        transform(w, u, U.SIEGED_TANK if sieging else U.SIEGE_TANK, u.owner)
        done(w, u)


@compiled
def abandon_addon(w: World, u: Unit) -> None:
    addon = unit(w, u.addon)
    u.addon = addon.holder = NOBODY
    if addon.alive and not addon.completed:
        cancel_building(w, addon)
    elif addon.alive:
        end_research(w, addon, True)
        addon.in_training = 0
        kill(w, unit(w, addon.partner))
        transform(w, addon, addon.kind, NEUTRAL)


@compiled
def claim_addon(w: World, u: Unit) -> None:
    x, y = addon_site(u)
    addon = building_at(w, x, y)
    kind = about(w, addon)
    if addon.alive and kind.is_addon and kind.maker == u.kind and addon.holder == NOBODY:
        transform(w, addon, addon.kind, u.owner)
        u.addon, addon.holder = addon.id, u.id


@compiled
def _set_flying(w: World, u: Unit, flying: bool, x: int, y: int) -> None:
    vanish(w, u)
    u.flying = flying
    appear(w, u, x, y)


@compiled
def lift_off(w: World, u: Unit) -> None:
    if u.stage == 0 and not u.flying:
        abandon_addon(w, u)
        _set_flying(w, u, True, u.x, u.y)
        _commit(u, _LIFT_FRAMES)
        u.order = Order.LIFTING_OFF
    elif u.timer == 0 or u.stage == 0:
        done(w, u)


@compiled
def land(w: World, u: Unit) -> None:
    x, y = u.target_x, u.target_y
    if u.stage == 0 and u.flying:
        u.stage = 2
        head_for(w, u, x, y)
    elif is_moving(u):
        return
    elif u.stage == 2 and can_stand(w, u, u.kind, x, y, False):
        _commit(u, _LANDING_FRAMES)
    elif u.stage != 1 or u.timer == 0:
        if u.stage == 1 and can_stand(w, u, u.kind, x, y, False):
            _set_flying(w, u, False, x, y)
            claim_addon(w, u)
            u.queued = 0
        take_next(w, u)


@compiled
def merge(w: World, u: Unit) -> None:
    other = unit(w, u.target)
    if not other.present or other.order != u.order or other.target != u.id:
        stop(w, u)
    elif gap(u, other) > 8:
        u.follow_timer = min(u.follow_timer, 5)
        pursue(w, u, other)
    else:
        halt(w, u)
        kill(w, other)
        vanish(w, u)
        u.x, u.y, u.former = (u.x + other.x) >> 1, (u.y + other.y) >> 1, u.kind
        become(w, u, U.ARCHON if u.kind == U.HIGH_TEMPLAR else U.DARK_ARCHON)
        start_work(w, u, u.kind, 0)
        u.order, u.target = Order.COMPLETING_ARCHON_SUMMON, NOBODY


@compiled
def summon(w: World, u: Unit) -> None:
    if work(w, u):
        complete(w, u)
