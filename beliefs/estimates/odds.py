"""Calibrated probabilities that the enemy plays each build, and has started each type."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from ...game.items import item
from ...game.tech_tree import TECH_TREE, prerequisites
from ...game.types import Race, UnitType
from .hypotheses import LATE, Posterior
from .library import kinds_of
from .network import Floats, Network, logistic, logit
from .observations import CERTAIN, SHARES_OF_THE_GAME, SUSPECTED, WEIGHED, Observations

U = UnitType

LIKELY = 0.5
LEAST_IF_SUSPECTED = 0.48
"""The least chance of something that a rule with exceptions has given."""
_LEAST_IF_RECOGNISED, _MOST_IF_RULED_OUT = 0.7, 0.02
_FIRST_TECH = (U.REFINERY, U.EXTRACTOR, U.ASSIMILATOR, U.CYBERNETICS_CORE, U.FACTORY)
_TELLING = 250
"""Each army of this price that needed none of the first tech halves the odds of that tech."""


@cache
def open_to(race: Race) -> NDArray[np.intp]:
    """Returns the indices in `WEIGHED` of the builds that a race can play."""
    return np.flatnonzero([build.race in (None, race) for build in WEIGHED])


def build_cues(posterior: Posterior, seen: Observations) -> Floats:
    """Returns [build that the race can play][cue]."""
    rows = open_to(seen.race)
    builds, recognised = posterior.library.builds[:, rows], seen.recognised[rows]
    odds, usual = logit(posterior.weights @ builds), logit(posterior.prior @ builds)
    late = min(seen.now / LATE, 1) * ~recognised
    # The hypotheses can agree on a build only because none is like the game.
    hunch = np.maximum(odds + 1, 0) * ~recognised
    return np.column_stack(
        [odds, recognised, odds * recognised, usual * ~recognised, late, odds * late, hunch]
    ).astype(float)


def build_chances(posterior: Posterior, seen: Observations, network: Network) -> dict[str, float]:
    """Returns the probability of each build that the race can play, by name.

    One that is recognised is likely, even if no hypothesis is like it, unless a build that would
    replace it is likely too: sightings date a build late, so a 10/12 may well be a 9/9.
    """
    rows = open_to(seen.race)
    guesses = logistic(network(build_cues(posterior, seen))[:, 0])
    guesses = np.maximum(guesses, _LEAST_IF_RECOGNISED * seen.recognised[rows])
    guesses = np.where(seen.ruled_out[rows], guesses.clip(max=_MOST_IF_RULED_OUT), guesses)
    chances = dict(zip((WEIGHED[at] for at in rows), guesses.tolist(), strict=True))
    for build, chance in chances.items():
        rivals = (chances[rival] for rival in build.unless if rival in chances)
        chances[build] = min(chance, 1 - max(rivals, default=0))
    return {build.name: chance for build, chance in chances.items()}


def kind_cues(posterior: Posterior, seen: Observations) -> Floats:
    """Returns [kind][cue]: the joint estimate, beside each type's own usual timing."""
    kinds, firsts = kinds_of(seen.race), posterior.library.starts[:, :, 0]
    steps = len(SHARES_OF_THE_GAME)
    when = np.minimum(firsts.astype(np.intp) * (steps - 1) // max(seen.now, 1) + 1, steps)
    unseen = np.column_stack([seen.unseen, np.zeros(len(kinds.all))])
    hidden = unseen.take(when + (steps + 1) * np.arange(len(kinds.all))) * (firsts >= seen.absent)
    started = when < steps
    usual, hidden = posterior.prior @ started, posterior.prior @ hidden
    army = (seen.tallies.alive + seen.tallies.dead) @ kinds.army_values
    hidden *= np.where([kind in _FIRST_TECH for kind in kinds.all], 0.5 ** (army / _TELLING), 1)
    parents = np.where(_needs(seen.race), seen.known, CERTAIN).min(axis=1) == CERTAIN
    return np.column_stack(
        [
            logit(posterior.weights @ started),
            logit(posterior.weights @ (firsts < seen.now - 1440)),
            logit(hidden / (hidden + 1 - usual + 1e-6)),
            logit(usual),
            seen.unseen[:, steps * 3 // 4],
            seen.known == SUSPECTED,
            parents,
            kinds.is_building,
            _shows_in_the_army(seen.race) * np.log1p(army / 500),
            np.full(len(kinds.all), np.log1p(seen.now / 2400)),
        ]
    )


def chances(posterior: Posterior, seen: Observations, network: Network) -> dict[UnitType, float]:
    """Returns the probability that the first of each type has been started."""
    kinds = kinds_of(seen.race)
    chances = logistic(network(kind_cues(posterior, seen))[:, 0]).clip(max=0.99)
    chances[posterior.library.starts[:, :, 0].min(axis=0) > 1.3 * seen.now] = 0
    chances[seen.known == CERTAIN] = 1
    chances = np.minimum(chances, np.where(_needs(seen.race), chances, 1).min(axis=1))
    chances[seen.known == SUSPECTED] = chances[seen.known == SUSPECTED].clip(LEAST_IF_SUSPECTED)
    chances[seen.known == CERTAIN] = 1
    return dict(zip(kinds.all, chances.tolist(), strict=True))


@cache
def _needs(race: Race) -> NDArray[np.bool_]:
    """Returns [kind][other]: whether the other is a building that must come first."""
    kinds = kinds_of(race).all
    return np.array(
        [[k.is_building and item(k) in prerequisites(item(kind)) for k in kinds] for kind in kinds]
    )


@cache
def _shows_in_the_army(race: Race) -> NDArray[np.bool_]:
    """Returns [kind]: whether it makes or allows a fighter, which would then give it away."""
    kinds = kinds_of(race)
    army = {item(kind) for kind, fights in zip(kinds.all, kinds.is_army, strict=True) if fights}
    return np.array([not army.isdisjoint(TECH_TREE.successors(item(k))) for k in kinds.all])
