"""Each player's unit counts, supply and money."""

from ..compiler import compiled
from ..core.states import is_working
from ..core.unit import Unit
from ..core.world import TYPES, Player, World, about, kind_of, nth, player
from ..ids import ALLOWED, No, Order, Race, U

MAX_SUPPLY = 400


@compiled
def _count(w: World, u: Unit) -> None:
    owner, kind = player(w, u.owner), about(w, u)
    owner.owned[u.kind] += 1
    owner.finished[u.kind] += u.completed
    owner.buildings += kind.is_building
    owner.units += not (kind.is_spell or u.kind == U.SPIDER_MINE)
    if kind.race <= Race.PROTOSS:
        unborn = kind_of(w, u.owner, u.making) if kind.is_shell else kind
        pair = unborn.twins and (kind.is_shell or u.order == Order.ZERG_BIRTH)
        owner.supply_used[kind.race] += unborn.supply * (1 + pair)
        total = owner.supply_total[kind.race] + kind.supply_provided * is_working(u)
        owner.supply_total[kind.race] = min(total, MAX_SUPPLY)


@compiled
def census(w: World, owner: int) -> Player:
    """The player, with its counts up to date."""
    if w.census_stale:
        w.census_stale = False
        for each in range(3):
            counts = player(w, each)
            counts.buildings = counts.units = 0
            counts.view_stale = True
            for kind in range(TYPES):
                counts.owned[kind] = counts.finished[kind] = 0
            for race in range(3):
                counts.supply_used[race] = counts.supply_total[race] = 0
        for at in range(w.count):
            if nth(w, at).alive and not nth(w, at).fake:
                _count(w, nth(w, at))
    return player(w, owner)


@compiled
def has_supply_for(w: World, owner: int, kind: int) -> bool:
    counts, wanted = census(w, owner), kind_of(w, owner, kind)
    if wanted.added_supply <= 0:
        return True
    return counts.supply_used[wanted.race] + wanted.added_supply <= counts.supply_total[wanted.race]


@compiled
def has_building(w: World, owner: int, kind: int) -> bool:
    """Whether a requirement is met: by a finished one, or by what one has begun to morph into."""
    counts = census(w, owner)
    if kind == U.NONE or counts.finished[kind]:
        return True
    if kind == U.SPIRE:
        return counts.owned[U.GREATER_SPIRE] > 0
    hives, lairs = counts.owned[U.HIVE], counts.owned[U.LAIR]
    return (kind == U.LAIR and hives > 0) or (kind == U.HATCHERY and hives + lairs > 0)


@compiled
def shortfall(w: World, owner: int, minerals: int, gas: int) -> int:
    if player(w, owner).minerals < minerals:
        return No.NO_MINERALS
    return No.NO_GAS if player(w, owner).gas < gas else ALLOWED


@compiled
def pay(w: World, owner: int, minerals: int, gas: int) -> None:
    player(w, owner).minerals -= minerals
    player(w, owner).gas -= gas


@compiled
def pay_for(w: World, owner: int, kind: int) -> None:
    pay(w, owner, kind_of(w, owner, kind).minerals, kind_of(w, owner, kind).gas)


@compiled
def refund(w: World, owner: int, minerals: int, gas: int) -> None:
    pay(w, owner, -minerals, -gas)
    player(w, owner).refunded_minerals += minerals
    player(w, owner).refunded_gas += gas


@compiled
def refund_for(w: World, owner: int, kind: int, quarters: int) -> None:
    price = kind_of(w, owner, kind)
    refund(w, owner, price.minerals * quarters // 4, price.gas * quarters // 4)
