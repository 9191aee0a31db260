"""A strategy becomes production goals, and those become a build order."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ...game.economy import NEVER, EconomyState
from ...game.economy.recipes import RECIPES
from ...game.items import Item, item
from ...game.tech_tree import STANDS_IN_FOR, prerequisites
from ...game.types import BASICS, Race, UnitType
from ..builder import PRODUCERS, Builder, Purchase, Wish
from .strategy import Strategy

_WORKERS_A_STEP = 3
_WORKERS_A_BASE = 12


class Goal(NamedTuple):
    item: Item
    number: int
    """How many to have."""
    workers: int
    """It waits until we have this many."""
    away: bool = False
    """It counts bases rather than depots."""


@lru_cache(maxsize=64)
def production_goals(strategy: Strategy) -> tuple[Goal, ...]:
    """All but workers, supply and the army, the most urgent first."""
    basics, first = BASICS[strategy.race], strategy.build_at
    needs = [need for kind, _ in strategy.mix for need in prerequisites(item(kind))]
    path = [step for each in strategy.tech for step in (*prerequisites(each), each)] + needs
    implied = (basics.depot, basics.supply, basics.refinery)
    path = [
        each
        for each in dict.fromkeys(path)
        if each in strategy.tech or (each.unit not in implied and not (each.unit and each.supply))
    ]
    goals = [Goal(each, 1, first + _WORKERS_A_STEP * at) for at, each in enumerate(path)]
    if costs_gas := [goal.workers for goal in goals if goal.item.gas] + [
        goals[-1].workers for kind, _ in strategy.mix if kind.gas
    ]:
        goals.append(
            Goal(item(basics.refinery), 1, max(min(costs_gas) - _WORKERS_A_STEP, first + 1))
        )
    for kind, wanted in strategy.buildings:
        spacing = 10 if kind.is_refinery else _WORKERS_A_STEP + 1 if kind in PRODUCERS else 1
        own = next((goal.workers for goal in goals if goal.item.unit is kind), first + 1)
        goals += [Goal(item(kind), n + 1, own + spacing * n) for n in range(wanted)]
    for base in range(2, strategy.bases + 1):
        due = strategy.expand_at + _WORKERS_A_BASE * (base - 2)
        goals.append(Goal(item(basics.depot), base, due, away=True))
    goals = sorted(dict.fromkeys(goals), key=lambda goal: goal.workers)
    return tuple(goal._replace(workers=min(goal.workers, strategy.workers)) for goal in goals)


def _held(state: EconomyState, wanted: Item) -> int:
    grown = (kind for kind, earlier in STANDS_IN_FOR.items() if wanted.unit in earlier)
    return state.owned[wanted.index] + sum(state.count(kind) for kind in grown if kind.is_building)


def _army(strategy: Strategy, state: EconomyState) -> list[Wish]:
    """The units that we have the tech for, the furthest below its share first."""

    def fullness(share: tuple[UnitType, float]) -> float:
        return (state.count(share[0]) + 1) / share[1]

    ranked = [item(kind) for kind, _ in sorted(strategy.mix, key=fullness)]
    known = [
        each
        for each in ranked
        if all(state.ready[need] < NEVER for need in RECIPES[each.index].needs)
        and (state.has_maker(each) or each.maker.supply)
    ]
    return [Wish(each) for each in known]


def _wishes(strategy: Strategy, builder: Builder, goals: list[Goal]) -> Iterator[Wish]:
    state, workers = builder.state, builder.workers
    wants_workers = workers < strategy.workers and not builder.saturated
    started = len(goals) < len(production_goals(strategy)) or not goals
    if wants_workers and (workers < 4 or (started and strategy.race is not Race.ZERG)):
        yield Wish(builder.worker)
    army = _army(strategy, state)
    army_supply = state.supply_used / 2 - workers
    unguarded = army_supply < strategy.guard * (workers - strategy.build_at + 3)
    if unguarded:
        yield from army
    for goal in tuple(goals):
        if goal.workers > workers and wants_workers:
            break
        if (builder.bases if goal.away else _held(state, goal.item)) >= goal.number:
            goals.remove(goal)
        else:
            yield Wish(goal.item, goal.away)
    if wants_workers:
        yield Wish(builder.worker)
    yield from army


def follow(strategy: Strategy, builder: Builder, until: int = NEVER, most: int = 400) -> None:
    """Buys until that frame, or until it has made `most` purchases."""
    goals, full = list(production_goals(strategy)), len(builder.purchases) + most
    while len(builder.purchases) < full and builder.grant(_wishes(strategy, builder, goals), until):
        pass


def build_order(
    strategy: Strategy, start: EconomyState | None = None, until: int = NEVER, most: int = 400
) -> list[Purchase]:
    """From frame 0, or from a game in progress."""
    builder = Builder(start or EconomyState.at_start(strategy.race))
    follow(strategy, builder, until, most)
    return builder.purchases
