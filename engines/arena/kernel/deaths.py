"""What follows from the frame's deaths."""

from .abilities.modes import abandon_addon
from .abilities.transports import set_down
from .compiler import compiled
from .core.lifecycle import held, kill, release
from .core.unit import Unit
from .core.world import World, about, nth, unit
from .economy.construction import restore_geyser
from .economy.creep import claim_creep
from .economy.research import end_research
from .ids import NOBODY, Order, U
from .views.events import show_death


@compiled
def _settle_affairs(w: World, u: Unit) -> None:
    kind = about(w, u)
    while u.held:
        other = held(w, u, 0)
        escapes = other.alive and u.kind == U.BUNKER and set_down(w, other, u)
        if not escapes:
            release(w, other)
            if other.kind != U.LARVA:
                kill(w, other)
    if unit(w, u.holder).addon == u.id:
        unit(w, u.holder).addon = NOBODY
    release(w, u)
    if u.in_training:
        kill(w, unit(w, u.partner))
    end_research(w, u, False)
    abandon_addon(w, u)
    if u.claims_creep:
        claim_creep(w, u, -1, False)
    if u.completed:
        kill(w, unit(w, u.twin))
    miner = unit(w, u.miner)
    if miner.order == Order.HARVEST_GAS and miner.target == u.id:
        kill(w, miner)
    if kind.is_refinery:
        restore_geyser(w, u)


@compiled
def bury_the_dead(w: World) -> None:
    while w.deaths:
        w.deaths -= 1
        w.found_top = 0
        _settle_affairs(w, unit(w, w.dead[w.deaths]))
    kept = w.cloud_count = 0
    for at in range(w.count):
        u = nth(w, at)
        if u.alive:
            w.active[kept] = u.id
            kept += 1
            if u.kind in (U.DARK_SWARM, U.DISRUPTION_WEB):
                w.clouds[w.cloud_count] = u.id
                w.cloud_count += 1
        else:
            u.born = -1
            for seat in range(2):
                show_death(w, seat, u)
    w.count = kept
