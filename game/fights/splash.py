"""What those round a target lose in a step of the simulation."""

import numpy as np

from .arrays import ONE, ZERO, Floats, Ints
from .roster import Roster


class Splashers:
    """Its matrices have a row for each body whose weapon splashes, bounces or runs in a line."""

    def __init__(self, roster: Roster) -> None:
        numbers = roster.numbers
        self._who = who = numbers.splash_reach.nonzero()[0]
        self._rate = roster.rate.take(who, 0)
        self._strength = numbers.splash_strength.take(who)[:, None] * (self._rate > 1e-9)
        self._slope = self._strength / (numbers.splash_reach.take(who)[:, None] + numbers.radius)
        self._most = numbers.splash_most.take(who)
        self._bulk = numbers.radius * roster.weight / 16
        self._companions = np.maximum(ONE - ONE / roster.weight, ZERO) / 2
        """The part of a hit on one fighter of a body that each of the others takes."""
        self._rows = np.arange(len(who)) if np.count_nonzero(self._companions) else None

    def loss(self, distance: Floats, target: Ints, fire: Floats) -> Floats:
        target = target.take(self._who)
        hit = np.maximum(self._strength - distance.take(target, 0) * self._slope, ZERO)
        if self._rows is not None:
            own = self._rows, target
            hit[own] = self._strength[own] * self._companions.take(target)
        limit = self._most / np.maximum(hit.dot(self._bulk), self._most)
        return (fire.take(self._who) * limit).dot(hit * self._rate)
