"""Fitting an opening to a scenario without changing its abstract strategy."""

from collections.abc import Callable
from dataclasses import replace
from random import Random

from ...game.errors import InputError
from ...game.items import Item, item
from ...game.tech_tree import prerequisites
from ...game.types import BASICS, Race
from ...game.types import UnitType as U
from ..builder import Purchase, producer_of
from ..judging.comparison import TECH_WEIGHT
from ..judging.scenarios import Scenario
from ..judging.threats import is_army
from ..openings import Opening, simulate
from ..openings.builds import played_out, purchases_of, steps_of, strategy_after
from ..openings.timeline import check

Report = Callable[[int, float], None]

DEFENCES = {
    Race.ZERG: ((U.CREEP_COLONY, U.SUNKEN_COLONY), (U.CREEP_COLONY, U.SPORE_COLONY)),
    Race.TERRAN: ((U.BUNKER,), (U.MISSILE_TURRET,), (U.COMSAT_STATION,)),
    Race.PROTOSS: ((U.PHOTON_CANNON,),),
}
_WORTH_A_CHANGE = 0.001
_LONGEST = 150


def optimise(
    opening: Opening,
    scenario: Scenario,
    seed: int = 0,
    tries: int = 2000,
    report: Report = lambda tried, fitness: None,
) -> Opening:
    """Climbs by small changes. Tech and bases only move; units and defences come and go."""
    random, judge = Random(seed), scenario.judge(opening.race, TECH_WEIGHT)
    until = judge.frames[-1]
    fighters = [item(kind) for kind, _ in strategy_after(opening).mix]
    fighters += [step.item for step in opening.steps if step.item.unit and is_army(step.item.unit)]
    best, fitness = opening, judge.assess(played_out(opening, until)).fitness
    build = purchases_of(simulate(best))
    for tried in range(tries):
        changed = build[:]
        for _ in range(random.choice((1, 1, 2, 3))):
            _change(changed, opening.race, fighters, random)
        candidate = replace(opening, steps=steps_of(changed))
        try:
            check(candidate)
            score = judge.assess(played_out(candidate, until)).fitness
        except InputError:
            continue
        if score > fitness + _WORTH_A_CHANGE and 0 < len(candidate.steps) <= max(
            _LONGEST, len(best.steps)
        ):
            best, fitness, build = candidate, score, purchases_of(simulate(candidate))
        report(tried + 1, fitness)
    return best


def _change(build: list[Purchase], race: Race, fighters: list[Item], random: Random) -> None:
    here = random.randrange(len(build))
    bought, basics = build[here].item, BASICS[race]

    def insert(*items: Item) -> None:
        at = here
        for each in items:
            build.insert(at, Purchase(each, 0))
            at = min(at + random.randint(1, 4), len(build))

    match random.choice(("move", "move", "hurry", "drop", "worker", "fighter", "other")):
        case "move":
            build.insert(
                max(here + random.choice((-8, -4, -2, -1, 1, 2, 4, 8)), 0), build.pop(here)
            )
        case "hurry":
            _hurry(build, random.choice(fighters), random)
        case "drop":
            unit = bought.unit
            if (
                unit
                and len(build) > 1
                and (is_army(unit) or unit in (basics.worker, basics.supply))
            ):
                del build[here]
        case "worker":
            insert(item(basics.worker))
        case "fighter":
            insert(*[random.choice(fighters)] * random.choice((1, 1, 2, 3)))
        case _:
            producer = producer_of(random.choice(fighters)) or item(basics.supply)
            extras = [tuple(map(item, kinds)) for kinds in DEFENCES[race]]
            insert(*random.choice([*extras, (producer,), (item(basics.supply),)]))


def _hurry(build: list[Purchase], fighter: Item, random: Random) -> None:
    """From some point on, a few of a fighter and all that they need go ahead of everything else."""
    needs = {*prerequisites(fighter), item(BASICS[fighter.race].supply)} - {
        item(BASICS[fighter.race].depot)
    }
    firsts = [at for at, each in enumerate(build) if each.item is fighter][: random.randint(1, 4)]
    if firsts:
        start, end = random.randint(0, firsts[0]), firsts[-1] + 1
        urgent = {*needs, fighter}
        build[start:end] = sorted(build[start:end], key=lambda each: each.item not in urgent)
