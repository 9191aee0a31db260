"""What the planning benchmarks share."""

from math import sqrt
from typing import Any

from broodmind.game.clock import MINUTE
from broodmind.lab.match import Match, Result, Seat
from broodmind.lab.setup import GameSetup

FRAME_LIMIT = 25 * MINUTE
MERCY = 3


def play(setup: GameSetup, **settings: Any) -> Result:
    """`settings` are for the first seat."""
    engine, (ours, theirs) = setup.build()
    ours = Seat(ours.hierarchy, {**ours.settings, **settings})
    with (
        engine,
        Match(engine, [ours, theirs], seed=setup.seed, frames=FRAME_LIMIT, mercy=MERCY) as match,
    ):
        return match.play()


def with_interval(score: float, games: int) -> str:
    """Wilson's, at 95%."""
    z, rate = 1.96, score / games
    centre = (rate + z * z / (2 * games)) / (1 + z * z / games)
    reach = z * sqrt(rate * (1 - rate) / games + z * z / (4 * games**2)) / (1 + z * z / games)
    return f"{score:g} of {games}: {rate:.0%} ({abs(centre - reach):.0%} to {centre + reach:.0%})"
