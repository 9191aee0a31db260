"""Techs and upgrades."""

from ..compiler import compiled
from ..core.figures import Price
from ..core.orders import begin, done
from ..core.unit import Unit
from ..core.world import World, player
from ..ids import NOBODY, Order, Tech, Upgrade
from .census import pay, refund


@compiled
def next_level(w: World, owner: int, upgrade: int) -> Price:
    return w.upgrade_prices[upgrade, min(player(w, owner).levels[upgrade], 3)]


@compiled
def _price(w: World, u: Unit) -> Price:
    return w.tech_prices[u.tech] if u.tech != Tech.NONE else next_level(w, u.owner, u.upgrade)


@compiled
def _mark(w: World, u: Unit, under_way: bool) -> None:
    owner = player(w, u.owner)
    owner.view_stale = True
    if u.tech != Tech.NONE:
        owner.researching[u.tech] = under_way
    else:
        owner.upgrading[u.upgrade] = under_way


@compiled
def begin_research(w: World, u: Unit, tech: int, upgrade: int) -> None:
    u.tech, u.upgrade, u.queued = tech, upgrade, 0
    price = _price(w, u)
    pay(w, u.owner, price.minerals, price.gas)
    begin(w, u, Order.UPGRADE if tech == Tech.NONE else Order.RESEARCH_TECH, NOBODY, 0, 0)
    u.research_left, u.committed = price.frames, True
    _mark(w, u, True)


@compiled
def end_research(w: World, u: Unit, refunded: bool) -> None:
    if u.research_left:
        if refunded:
            refund(w, u.owner, _price(w, u).minerals, _price(w, u).gas)
        _mark(w, u, False)
        u.tech, u.upgrade, u.research_left = Tech.NONE, Upgrade.NONE, 0
        done(w, u)


@compiled
def research(w: World, u: Unit) -> None:
    if u.research_left > 1:
        u.research_left -= 1
        return
    if u.tech != Tech.NONE:
        player(w, u.owner).researched[u.tech] = True
    else:
        player(w, u.owner).levels[u.upgrade] += 1
        w.upgraded = w.census_stale = True
    end_research(w, u, False)
