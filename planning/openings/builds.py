"""Between openings and builds, which list every purchase."""

from collections.abc import Iterable

from ...game.items import Item, item
from ...game.types import BASICS, Race, UnitType
from ..builder import Builder, Purchase
from ..strategies import Strategy, load_strategy, production_goals, shipped_strategies
from ..strategies.goals import follow
from .opening import Opening, Step
from .timeline import Timeline, simulate, supply_change

_STARTING_SUPPLY = 8
AT_THE_FRONT = (UnitType.CREEP_COLONY, UnitType.BUNKER, UnitType.PHOTON_CANNON)


def steps_of(purchases: Iterable[Purchase]) -> tuple[Step, ...]:
    """For a build from frame 0. Workers turn into the supply trigger of the step after them."""
    steps: list[Step] = []
    used, after_worker, expanded = _STARTING_SUPPLY, False, False
    for bought, _, away in purchases:
        unit = bought.unit
        if unit and unit.is_worker:
            after_worker = True
        else:
            where = "front" if unit in AT_THE_FRONT else "natural" if away else None
            if unit and unit.is_depot and bought.maker.is_worker:
                where = "main" if not away else "expansion" if expanded else "natural"
                expanded |= away
            steps.append(Step(bought, used // 2 if after_worker else None, where))
            after_worker = False
        used += supply_change(bought)
    return tuple(steps)


def purchases_of(timeline: Timeline) -> list[Purchase]:
    return [Purchase(entry.item, entry.start, entry.away) for entry in timeline.entries]


def played_out(opening: Opening, until: int) -> list[Purchase]:
    """The opening, and then its strategy until that frame."""
    timeline = simulate(opening)
    builder = Builder(timeline.state)
    if timeline.state.frame < until:
        follow(strategy_after(opening), builder, until)
    return purchases_of(timeline) + builder.purchases


def strategy_after(opening: Opening) -> Strategy:
    if opening.then:
        return load_strategy(opening.then, opening.race)
    return nearest_strategy(opening.race, (step.item for step in opening.steps))


def nearest_strategy(race: Race, build: Iterable[Item]) -> Strategy:
    """The shipped one that has most use for what this build has bought, and needs least else."""
    bought = dict.fromkeys(each for each in build if each.unit not in BASICS[race])

    def misfit(strategy: Strategy) -> float:
        wanted = {goal.item for goal in production_goals(strategy)}
        wanted |= {item(kind) for kind, _ in strategy.mix}
        wasted = sum(each.minerals + each.gas for each in bought if each not in wanted)
        lacking = sum(each.minerals + each.gas for each in wanted if each not in bought)
        return wasted + lacking / 4 + 1000 * (strategy.bases == 1)

    return min(shipped_strategies(race), key=misfit)
