"""Where hidden units are now, and how sure it is that they have stayed."""

from math import dist

import numpy as np

from ...game.geometry import TILE
from ...game.terrain import Base
from ..enemy_unit import Status
from ..knowledge import Knowledge
from .books import NEVER
from .economy import Economy
from .fitted import Fitted
from .guesses import LONG_HIDDEN, MINING_CUES, NEAR, Guess, Guesser, Guesses, Habit, is_fixture
from .network import Floats, logistic, logit
from .road import Places

TEMPERS = np.array([0, 1, 0, 2, 2, 2])
"""By `Habit`: units of one temper share the weights of their cues."""
_MEDIAN_STEPS, _SOFTENING = 4, 30.0
_HEDGE = 0.75
"""The chances are flattened by this power, as a stranger's habits are not those fitted."""
_BUILDING_HALF_LIFE = 100_000
_GONE, _GONE_HALF_LIFE = 0.5, 480
"""The most confidence left in a fighter whose place was seen empty, and how that fades."""


class Whereabouts:
    def __init__(self, known: Knowledge) -> None:
        self.guesser = Guesser(known)
        self._known = known

    def update(self, start: Base, economy: Economy, fitted: Fitted, long_hidden: bool) -> None:
        ages = (LONG_HIDDEN, NEVER) if long_hidden else (0, LONG_HIDDEN)
        guesses = self.guesser.guess(start, economy, *ages)
        if guesses is None:
            return
        networks = fitted.networks
        chances = shares_of(log_odds(guesses, networks["guesses"](guesses.cues)))
        best = middle(guesses.places, chances**_HEDGE)
        staying = logistic(networks["staying"](staying_cues(guesses, chances))[:, 0])
        rows = best.real.round().astype(int), best.imag.round().astype(int), staying
        units, foothold = self._known.tracker.units, self._known.terrain.nearest_passable
        for unit, x, y, confidence in zip(guesses.units, *(r.tolist() for r in rows), strict=True):
            if unit.status is Status.GONE and not unit.kind.is_worker:
                confidence = min(confidence, _GONE * 0.5 ** (unit.age / _GONE_HALF_LIFE))
            walks = not (unit.kind.flies or unit.last.lifted or unit.kind.is_worker)
            unit.position = foothold((x, y)) if walks else (x, y)
            unit.confidence = confidence
        for unit in guesses.units:
            if ride := units.get(unit.carrier):
                unit.position = ride.position
                unit.confidence = ride.confidence * (dist(ride.position, unit.last.position) < NEAR)

    def fade_fixtures(self) -> None:
        """Buildings and mines can only be cancelled, burn down or lift off."""
        for unit in self._known.tracker.units.values():
            if unit.status in (Status.REMEMBERED, Status.BURROWED) and is_fixture(unit):
                unit.confidence = 0.5 ** (unit.age / _BUILDING_HALF_LIFE)


def shares_of(log_weights: Floats) -> Floats:
    weights = np.exp(log_weights - log_weights.max(axis=1, keepdims=True))
    return weights / weights.sum(axis=1, keepdims=True)


def log_odds(guesses: Guesses, outputs: Floats) -> Floats:
    """Returns [unit][guess].

    For each temper, `outputs` has the log odds of each guess, and a weight for each cue of a place.
    """
    rows = np.arange(len(outputs))
    own = outputs.reshape(len(rows), TEMPERS.max() + 1, -1)[rows, TEMPERS[guesses.habits]]
    return own[:, : len(Guess)] + (guesses.place_cues @ own[:, len(Guess) :, None])[..., 0]


def middle(places: Places, chances: Floats) -> Places:
    """Returns for each unit the point with the least expected distance to it.

    That is the geometric median: its likeliest place, if that has half of the chance.
    """
    best = (places * chances).sum(axis=1) / chances.sum(axis=1)
    for _ in range(_MEDIAN_STEPS):
        pull = chances / (abs(places - best[:, None]) + _SOFTENING)
        best = (places * pull).sum(axis=1) / pull.sum(axis=1)
    return best


def staying_cues(guesses: Guesses, chances: Floats) -> Floats:
    near = logistic((NEAR - abs(guesses.places - guesses.last[:, None]).clip(max=4 * NEAR)) / TILE)
    odds = logit((near * chances).sum(axis=1, keepdims=True))
    habits = guesses.habits[:, None] == np.arange(len(Habit))
    return np.concatenate(
        [
            guesses.cues,
            guesses.place_cues[:, Guess.STAYED],
            odds,
            habits * np.log1p(guesses.ages / LONG_HIDDEN)[:, None],
            habits[:, [Habit.MINER]] * guesses.cues[:, -MINING_CUES:],
        ],
        axis=1,
        dtype=np.float32,
    )
