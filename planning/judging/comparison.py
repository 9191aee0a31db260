"""An opening beside a scenario, moment by moment."""

from typing import NamedTuple

from ...game.clock import MINUTE
from ...game.types import UnitType
from ..openings import Opening
from ..openings.builds import played_out
from .scenarios import Scenario

TECH_WEIGHT = 0.15
"""Of a thousand minerals and gas in tech, when an opening is held against a scenario."""


class Moment(NamedTuple):
    frame: int
    ours: dict[UnitType, int]
    theirs: dict[UnitType, int]
    """In the likeliest threat."""
    margin: float
    """From -1, if we would lose everything and kill nothing, to 1."""
    income: int
    """A minute."""
    tech: int
    """Minerals and gas in finished tech."""


def compare(opening: Opening, scenario: Scenario) -> tuple[float, list[Moment]]:
    """The fitness, and the moments at which the enemy has an army."""
    judge = scenario.judge(opening.race, TECH_WEIGHT)
    build = played_out(opening, judge.frames[-1])
    verdict = judge.assess(build)
    likeliest = max(range(len(scenario.threats)), key=lambda at: scenario.threats[at].chance)
    moments = []
    for at, frame in enumerate(judge.frames):
        if theirs := scenario.threats[likeliest].army_at(frame):
            ours, margin = judge.army_at(build, at), float(verdict.margins[likeliest, at])
            income, tech = round(verdict.income[at] * MINUTE), round(verdict.tech[at])
            moments.append(Moment(frame, ours, theirs, margin, income, tech))
    return verdict.fitness, moments
