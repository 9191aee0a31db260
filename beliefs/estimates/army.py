"""What the enemy's money has bought that we have not seen."""

from functools import cache
from math import exp

from ...game.items import for_sale, item, value
from ...game.tech_tree import prerequisites
from ...game.types import Race, UnitType
from ..knowledge import Knowledge
from .books import Books
from .economy import Economy
from .fitted import Fitted

U = UnitType

_STAPLES = {
    Race.ZERG: {U.ZERGLING: 0.6, U.HYDRALISK: 1, U.MUTALISK: 1},
    Race.TERRAN: {U.MARINE: 0.3, U.VULTURE: 0.5, U.SIEGE_TANK: 1},
    Race.PROTOSS: {U.ZEALOT: 0.6, U.DRAGOON: 1},
}
"""What a race makes when it can, until it is seen to make something else."""
SLACK = 0.3
"""Taken off each unseen count, since the likeliest number lies below the mean."""
_STAPLES_WORTH = 300
_MEMORY = 4000
"""Frames over which a unit seen stops speaking for what is being made now."""
_REINFORCEMENTS = 720
"""Frames that may pass between new fighters coming into view, while we are in touch."""
_FEARED_SHARE, _FEARED_FRAMES = 0.3, 900
"""Observed: in most recorded games, the unseen army is worth less than this."""
_SUPPLY_SHARE = 0.13
"""Of all spending: 100 minerals for 8 supply, filled at about 70 each."""


def counted_as(kind: UnitType) -> UnitType:
    return U.SIEGE_TANK if kind is U.SIEGED_TANK else kind


@cache
def is_fighter(kind: UnitType) -> bool:
    return kind.supply > 0 and not kind.is_worker and kind is not U.NUCLEAR_MISSILE


def spare_money(books: Books, economy: Economy, tech: float) -> float:
    """What has been mined and not spent on growth or buildings. `tech` is unseen buildings."""
    mined = (economy.minerals + economy.gas) * (1 - _SUPPLY_SHARE)
    return max(mined - economy.spent_on_growth - books.buildings - tech, 0)


def unseen_value(spare: float, books: Books, income: float, fitted: Fitted) -> float:
    """While we are in touch with its army, little stays unseen. Out of touch, all of it does."""
    share, overhead, trust, lag = fitted.army
    bought = max(share * spare - overhead, 0)
    missing = max(bought - books.army_seen, 0)
    meanwhile = share * income * max(books.now - books.army_seen_at - _REINFORCEMENTS, 0)
    return max(trust * missing, min(missing, meanwhile)) + min(lag * income, bought)


def feared_value(spare: float, books: Books, income: float) -> float:
    """Errors in `spare` add up over a game, so it counts for no more than the latest income."""
    return min(_FEARED_SHARE * max(spare - books.army_seen, 0), income * _FEARED_FRAMES)


def mix(known: Knowledge, chances: dict[UnitType, float]) -> dict[UnitType, float]:
    """Each type's share, by price, of what is being made."""
    now, weights = known.clock.frame, {}
    for kind, liking in _STAPLES[known.race].items():
        if (able := ability(known, chances, kind)) > 0.5:
            weights[kind] = _STAPLES_WORTH * liking * able
    for unit in known.tracker.ever.values():
        kind = counted_as(unit.kind)
        if is_fighter(kind) and not unit.captured and for_sale(kind):
            weight = value(kind) * exp((unit.first_seen - now) / _MEMORY)
            weights[kind] = weights.get(kind, 0) + weight
    total = sum(weights.values())
    return {kind: weight / total for kind, weight in sorted(weights.items()) if total}


def ability(known: Knowledge, chances: dict[UnitType, float], kind: UnitType) -> float:
    """The chance that it has had the buildings for long enough to have made one."""
    if known.facts.get(kind):
        return 1.0
    wanted, chance = item(kind), 1.0
    for need in prerequisites(wanted):
        if need.unit and need.unit.is_building:
            fact = known.facts.get(need)
            ready = fact.by_frame + need.frames + wanted.frames if fact else 0
            fresh = fact and not fact.inferred and ready > known.clock.frame
            chance = min(chance, 0.3 if fresh else chances.get(need.unit, 0) ** (1 if fact else 2))
    return chance
