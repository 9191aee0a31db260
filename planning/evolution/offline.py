from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random

from ..judging import Threat
from ..openings import Opening, simulate
from ..openings.builds import nearest_strategy, purchases_of, steps_of
from .coep import LONGEST_HORIZON, Coep


def evolve_opening(
    opening: Opening,
    threats: Sequence[Threat],
    seed: int = 0,
    population: int = 64,
    generations: int = 100,
    horizon: int = LONGEST_HORIZON,
    report: Callable[[int, float], None] = lambda generation, fitness: None,
) -> Opening:
    """The opening with an evolved sequel. The default sizes are those of the paper's server."""
    timeline = simulate(opening)
    coep = Coep(opening.race, Random(seed), population, horizon)
    coep.rebase(timeline.state, threats)
    for generation in range(generations):
        for _ in range(population):
            coep.step()
        report(generation + 1, coep.population[0].fitness)
    played = purchases_of(timeline)
    build = played + coep.plan(timeline.state)
    return replace(
        opening,
        name=f"{opening.name} evolved",
        steps=opening.steps + steps_of(build)[len(steps_of(played)) :],
        then=nearest_strategy(opening.race, (each.item for each in build)).name,
    )
