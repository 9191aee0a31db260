from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from ...game.clock import MINUTE
from ...game.economy import EconomyState
from ...game.types import Race
from ..builder import Builder, Purchase, Wish
from ..judging import Judge, Threat
from ..strategies import Strategy, shipped_strategies
from ..strategies.goals import follow
from .genome import LONGEST, Genome, after, express, expressing, genome_of, useless
from .operators import crossover, mutate

LONGEST_HORIZON = 8 * MINUTE
_SHORTEST_HORIZON = 3 * MINUTE
_HORIZON_SPENDING = 5500  # The richer we are, the less far the same work can look.
_SAMPLES = 8
_MOST_PURCHASES = 250
_JUDGING_WORK, _BREEDING_WORK = 40, 8
_CROSSOVER_CHANCE = 0.4


class Individual(NamedTuple):
    fitness: float
    genome: Genome


class Coep:
    """A population of build orders that keeps evolving while the game moves on.

    Now and then `rebase` gives it the present, `started` tells it of each purchase, `think` spends
    a budget, and `plan` can be asked at any time.
    """

    def __init__(
        self, race: Race, random: Random, population: int = 10, horizon: int | None = None
    ) -> None:
        self.race, self.size = race, population
        self.population: list[Individual] = []
        """The fittest first."""
        self.evaluations = 0
        self._random, self._fixed_horizon = random, horizon
        self._unscored: list[Genome | Strategy] = []
        self._started: list[Wish] = []
        self._standby: Genome = ()
        self._credit = 0.0
        self._strategies = shipped_strategies(race)
        self._rebases = 0

    def rebase(
        self, state: EconomyState, threats: Sequence[Threat], seeds: Iterable[Strategy] = ()
    ) -> None:
        """Every plan will be judged afresh. `seeds`, and a shipped strategy, bring new ones."""
        income = state.mineral_income + state.gas_income
        affordable = int(_HORIZON_SPENDING / max(income, 0.1))
        horizon = self._fixed_horizon or min(max(affordable, _SHORTEST_HORIZON), LONGEST_HORIZON)
        frames = [state.frame + horizon * (n + 1) // _SAMPLES for n in range(_SAMPLES)]
        self.judge = Judge(state, threats, frames, half_life=0.6 * horizon)
        self._state = state
        waiting = [each for each in self._unscored if not isinstance(each, Strategy)]
        survivors = [each.genome for each in self.population] + waiting
        survivors = [after(genome, self._started) for genome in survivors[: self.size]]
        turn = self._rebases % len(self._strategies)
        fresh = self._strategies[turn : turn + 1] if survivors else self._strategies
        self._unscored = [*survivors[:1], *seeds, *fresh, *survivors[1:]]
        self._standby = survivors[0] if survivors else ()
        self.population, self._started = [], []
        self._rebases += 1
        self._thinking = self._judge_for_ever()

    def started(self, gene: Wish) -> None:
        self._started.append(gene)

    def think(self, work: float) -> None:
        """Work is counted as by `Builder`. Thought resumes where the last budget ran out."""
        self._credit += work
        while self._credit > 0:
            self._credit -= next(self._thinking)

    def step(self) -> None:
        """Judges one whole plan."""
        for _ in self._judge_one():
            pass

    def _judge_for_ever(self) -> Iterator[int]:
        while True:
            yield from self._judge_one()

    def _judge_one(self) -> Iterator[int]:
        """Yields the work done since it last yielded."""
        genome = self._unscored.pop(0) if self._unscored else self._child()
        until = self.judge.frames[-1]
        if isinstance(genome, Strategy):
            builder = Builder(self._state)
            follow(genome, builder, until, most=LONGEST + 4)
            genome = genome_of(builder.purchases, self.race)
            yield 2 * builder.work
        while all(each.genome != genome for each in self.population):
            builder, counted = Builder(self._state), 0
            for _ in expressing(genome, builder, until, _MOST_PURCHASES):
                yield builder.work - counted
                counted = builder.work
            if culprits := useless(genome, builder):
                genome = tuple(gene for gene in genome if gene not in culprits)
                continue
            self.evaluations += 1
            self.population.append(Individual(self.judge.assess(builder.purchases).fitness, genome))
            self.population.sort(key=lambda each: -each.fitness)
            del self.population[self.size :]
            yield _JUDGING_WORK
            break
        yield _BREEDING_WORK

    @property
    def champion(self) -> Genome:
        best = self.population[0].genome if self.population else self._standby
        return after(best, self._started)

    def plan(self, state: EconomyState, most: int = _MOST_PURCHASES) -> list[Purchase]:
        """The best known build from this state."""
        builder = Builder(state)
        express(self.champion, builder, self.judge.frames[-1], most)
        return builder.purchases

    def _child(self) -> Genome:
        random = self._random
        genome = self._parent()
        if random.random() < _CROSSOVER_CHANCE:
            genome = crossover(genome, self._parent(), random)
        for _ in range(random.choice((1, 1, 2, 3))):
            genome = mutate(genome, self.race, random)
        return genome

    def _parent(self) -> Genome:
        """The fitter of two."""
        drawn = min(self._random.randrange(len(self.population)) for _ in range(2))
        return self.population[drawn].genome
