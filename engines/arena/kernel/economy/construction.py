"""Putting up buildings, in each race's way."""

from ..compiler import compiled
from ..core.geometry import gap, length
from ..core.lifecycle import create, kill, transform
from ..core.orders import begin, done
from ..core.presence import appear
from ..core.sight import look_about
from ..core.unit import Unit
from ..core.world import World, about, kind_of, roll, unit
from ..ids import NEUTRAL, NOBODY, Do, No, Order, Race, U
from ..movement.errands import stop
from ..movement.goals import approach, halt, head_for, is_moving
from .census import pay_for, refund_for, shortfall
from .creep import claim_creep
from .sites import addon_site, building_at, can_stand
from .work import complete, start_from_scratch, start_work, work

_WARP_REACH = 70
_DRONE_HOVER = 7


@compiled
def _lay(w: World, builder: Unit, kind: int, x: int, y: int) -> Unit:
    """The new, unfinished building: a drone itself, a geyser, or a new unit."""
    figures = kind_of(w, builder.owner, kind)
    if figures.is_refinery or builder.kind == U.DRONE:
        site = building_at(w, x, y) if figures.is_refinery else builder
        site.x, site.y = x, y
        site.carrying = site.queued = site.ensnare = site.matrix = 0
        site.completed = False
        transform(w, site, kind, builder.owner)
        site.heading = 0
    else:
        site = create(w, kind, builder.owner, x, y)
        if not site.alive:
            return site
        site.completed = False
        appear(w, site, x, y)
    begin(w, site, Order.INCOMPLETE_BUILDING, NOBODY, 0, 0)
    start_from_scratch(w, site, 0)
    return site


@compiled
def _break_ground(w: World, u: Unit) -> None:
    kind, x, y = u.making, u.target_x, u.target_y
    price = kind_of(w, u.owner, kind)
    u.making = U.NONE
    blocked = not can_stand(w, u, kind, x, y, False)
    if blocked and w.logged < len(w.log):
        entry = w.log[w.logged]
        entry.type, entry.unit, entry.extra = Do.BUILD, u.id, kind
        entry.seat, entry.frame, entry.refusal = u.owner, w.frame, No.UNBUILDABLE
        w.logged += 1
    if blocked or shortfall(w, u.owner, price.minerals, price.gas):
        done(w, u)
        return
    site = _lay(w, u, kind, x, y)
    if site.alive:
        pay_for(w, u.owner, kind)
    if site.alive and u.kind == U.SCV:
        begin(w, u, Order.CONSTRUCTING_BUILDING, site.id, 0, 0)
        u.stage, u.partner, site.partner = 2, site.id, u.id
    elif site.alive and kind == U.EXTRACTOR:
        kill(w, u)
    elif site.id != u.id:
        done(w, u)


@compiled
def place_building(w: World, u: Unit) -> None:
    """Walk to the site, and start on it if that is still possible."""
    x, y, on_geyser = u.target_x, u.target_y, kind_of(w, u.owner, u.making).is_refinery
    distance = length(x - u.x, y - u.y)
    if u.stage == 0:
        u.stage = 1
        if on_geyser and building_at(w, x, y).alive:
            approach(w, u, building_at(w, x, y))
        else:
            head_for(w, u, x, y - _DRONE_HOVER * (u.kind == U.DRONE))
    elif u.stage == 1 and u.kind == U.PROBE and distance <= _WARP_REACH + 18 * on_geyser:
        u.stage = 2
        halt(w, u)
    elif is_moving(u):
        return
    elif u.stage == 1 and (distance > 128 or (u.kind == U.DRONE and u.failed)):
        u.making = U.NONE
        done(w, u)
    elif u.stage == 1 and u.kind == U.DRONE:
        u.stage, u.phasing = 2, True
        head_for(w, u, x, y)
    else:
        _break_ground(w, u)


@compiled
def _finish(w: World, u: Unit) -> None:
    kind = about(w, u)
    if u.former != U.NONE:
        u.hp = max(u.hp + kind.max_hp - kind_of(w, u.owner, u.former).max_hp, 1.0)
    complete(w, u)
    if kind.makes_creep and not u.claims_creep:
        claim_creep(w, u, 1, False)
    w.power_stale |= kind.race == Race.PROTOSS
    look_about(w, u)


@compiled
def grow(w: World, u: Unit) -> None:
    """An unfinished building's own frame. A terran one needs an SCV, unless it is an add-on."""
    kind = about(w, u)
    if (kind.race != Race.TERRAN or kind.is_addon) and work(w, u):
        _finish(w, u)


@compiled
def builder_of(w: World, site: Unit) -> Unit:
    builder = unit(w, site.partner)
    busy = builder.order == Order.CONSTRUCTING_BUILDING and builder.target == site.id
    return builder if builder.alive and busy else unit(w, NOBODY)


@compiled
def construct(w: World, u: Unit) -> None:
    """An SCV joins a site, and wanders over it while it works."""
    site = unit(w, u.target)
    taken = builder_of(w, site).alive and site.partner != u.id
    if not site.present or site.completed or site.owner != u.owner or taken:
        stop(w, u)
    elif u.stage == 0:
        u.stage, u.partner, site.partner = 1, site.id, u.id
        approach(w, u, site)
    elif u.stage == 1:
        if gap(u, site) <= 5:
            u.stage = 2
        elif not u.travelling:
            done(w, u)
    elif work(w, site):
        _finish(w, site)
        stop(w, u)
    elif u.timer == 0:
        u.phasing, u.timer = True, 50 + roll(w, 64)
        x = site.left + roll(w, site.right - site.left)
        head_for(w, u, x, site.top + roll(w, site.bottom - site.top))


@compiled
def place_addon(w: World, u: Unit) -> None:
    kind, (x, y) = u.making, addon_site(u)
    price = kind_of(w, u.owner, kind)
    u.making = U.NONE
    done(w, u)
    if not shortfall(w, u.owner, price.minerals, price.gas) and can_stand(w, u, kind, x, y, False):
        site = _lay(w, u, kind, x, y)
        if site.alive:
            pay_for(w, u.owner, kind)
            u.addon, site.holder = site.id, u.id


@compiled
def place_nydus_exit(w: World, u: Unit) -> None:
    x, y = u.target_x, u.target_y
    done(w, u)
    if can_stand(w, u, U.NYDUS_CANAL, x, y, False):
        site = _lay(w, u, U.NYDUS_CANAL, x, y)
        if site.alive:
            u.twin, site.twin = site.id, u.id


@compiled
def morph_building(w: World, u: Unit) -> None:
    kind, u.former = u.making, u.kind
    transform(w, u, kind, u.owner)
    begin(w, u, Order.INCOMPLETE_BUILDING, NOBODY, 0, 0)
    start_work(w, u, kind, 1)


@compiled
def restore_geyser(w: World, u: Unit) -> None:
    """What is left of a refinery, dead or cancelled."""
    u.alive = u.completed = True
    u.plague = u.parasites = 0
    transform(w, u, U.VESPENE_GEYSER, NEUTRAL)
    u.hp, u.shields = about(w, u).max_hp, 0.0
    complete(w, u)


@compiled
def cancel_building(w: World, u: Unit) -> None:
    if not unit(w, u.twin).alive:
        refund_for(w, u.owner, u.kind, 3)
    if u.former != U.NONE:
        transform(w, u, u.former, u.owner)
        complete(w, u)
    elif about(w, u).race != Race.ZERG or unit(w, u.twin).alive:
        kill(w, u)
    elif u.kind == U.EXTRACTOR:
        kill(w, u)
        drone = create(w, U.DRONE, u.owner, u.x, u.y)
        if drone.alive:
            appear(w, drone, u.x, u.y)
    else:
        transform(w, u, U.DRONE, u.owner)
        u.hp = about(w, u).max_hp
        complete(w, u)
