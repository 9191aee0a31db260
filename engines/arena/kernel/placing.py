"""Putting units on the map before the match."""

from .abilities.modes import claim_addon
from .abilities.transports import board, has_room, may_board
from .compiler import compiled
from .core.lifecycle import create, hold, kill, stow
from .core.orders import POLL_PERIOD, take_next
from .core.presence import appear
from .core.space import on_map
from .core.spots import NO_ROOM, spot_beside, spot_near
from .core.states import is_rooted
from .core.unit import Unit
from .core.world import World, about, nth, roll, unit
from .economy.creep import claim_creep
from .economy.larvae import LARVA_POLLS, spawn_larva
from .economy.power import update_power
from .economy.sites import building_at
from .ids import NEUTRAL, NOBODY, Order, U
from .step import look_round


@compiled
def _stock(w: World, u: Unit, count: int) -> None:
    """Larvae, mines, scarabs, interceptors or a nuke."""
    if u.kind == U.VULTURE:
        u.ammo = count
    elif about(w, u).makes_larvae:
        u.larva_timer = LARVA_POLLS
        for _ in range(count):
            spawn_larva(w, u)
    else:
        kind = U.SCARAB if u.kind == U.REAVER else U.INTERCEPTOR
        for _ in range(count):
            shot = create(w, U.NUCLEAR_MISSILE if u.solid else kind, u.owner, u.x, u.y)
            if shot.alive:
                stow(w, shot)
                hold(u, shot)


@compiled
def place(w: World) -> int:
    """Carry out `w.placement`. The unit's id, or `NOBODY` if it finds no room."""
    wanted = w.placement
    w.found_top = 0
    u = create(w, wanted.kind, wanted.owner, wanted.x, wanted.y)
    if not u.alive:
        return NOBODY
    kind, holder = about(w, u), unit(w, wanted.holder)
    u.flying |= wanted.lifted
    u.burrowed, u.self_cloaked, u.resources = wanted.burrowed, wanted.cloaked, wanted.resources
    if wanted.heading >= 0:
        u.heading = u.course = u.aim = wanted.heading
    x, y = (wanted.x, wanted.y) if kind.is_building else on_map(w, kind, wanted.x, wanted.y)
    if wanted.beside:
        x, y = spot_beside(w, u, holder)
    elif not (wanted.exact or kind.is_building or kind.is_spell or holder.alive):
        x, y = spot_near(w, u, x, y, 640, True)
    geyser = building_at(w, x, y)
    if kind.is_refinery and geyser.kind == U.VESPENE_GEYSER:
        u.resources = geyser.resources
        kill(w, geyser)
    if x == NO_ROOM:
        kill(w, u)
        return NOBODY
    appear(w, u, x, y)
    take_next(w, u)
    if is_rooted(w, u):  # As though it had stood guard for a while.
        u.stage, u.poll, u.timer = u.order != Order.VULTURE_MINE, roll(w, POLL_PERIOD), roll(w, 16)
    if holder.alive and not wanted.beside:
        if not (may_board(w, u, holder) and has_room(w, holder, u)):
            kill(w, u)
            return NOBODY
        board(w, u, holder)
    if kind.makes_creep:
        claim_creep(w, u, 1, True)
    _stock(w, u, wanted.ammo)
    return u.id


@compiled
def settle(w: World) -> None:
    """Once all are placed."""
    for at in range(w.count):
        u = nth(w, at)
        w.found_top = 0
        if u.solid and u.owner != NEUTRAL and about(w, u).can_lift:
            claim_addon(w, u)
    update_power(w)
    look_round(w)
