"""Fits the chances of the guesses at where a hidden unit is, and that it has stayed."""

from collections.abc import Sequence

import numpy as np

from ...beliefs.estimates.guesses import LONG_HIDDEN, NEAR, Guess, Guesses
from ...beliefs.estimates.network import Floats, Network
from ...beliefs.estimates.road import Places
from ...beliefs.estimates.whereabouts import (
    TEMPERS,
    log_odds,
    shares_of,
    staying_cues,
)
from ...game.errors import InputError
from .samples import Game
from .training import chance_loss, choice_loss, train

DECAYS = {"guesses": 0.008, "staying": 0.001}
"""They do not fall as games are added: an opponent's games are too much alike."""
_MOST_ROWS = 12_000
_FEWEST_ROWS = 500
"""A game with fewer sightings than this has no more say for each."""


def fit_whereabouts(games: Sequence[Game]) -> dict[str, Network]:
    """A game or an opponent with more sightings counts for more, but not in proportion."""
    parts = [each for game in games for each in game.hidden]
    if not any(each.mobile.any() for each in parts):
        raise InputError("no enemy unit is seen and lost in these games; add some with scouting")
    rows = ((each.truth, each.mobile, *each.guesses[1:]) for each in parts)
    columns = [np.concatenate(column) for column in zip(*rows, strict=True)]
    sizes = np.array([sum(len(each.truth) for each in game.hidden) for game in games])
    says = sizes.clip(_FEWEST_ROWS) ** -0.5
    voices = np.unique([game.voice for game in games], return_inverse=True)[1]
    says /= np.bincount(voices, says * sizes.clip(_FEWEST_ROWS))[voices] ** 0.5
    chances = says.repeat(sizes)
    count = min(len(chances), _MOST_ROWS)
    keep = np.random.default_rng(0).choice(len(chances), count, p=chances / chances.sum())
    truth, mobile, *fields = (column[keep] for column in columns)
    guesses = Guesses([], *fields)
    by_guess = _fit_chances(Guesses([], *(field[mobile] for field in fields)), truth[mobile])
    odds = log_odds(guesses, by_guess(guesses.cues))
    stayed = (abs(truth - guesses.last) <= NEAR)[:, None].astype(float)
    loss = chance_loss(stayed, np.ones(stayed.shape))
    staying = train(staying_cues(guesses, shares_of(odds)), 1, loss, 0, DECAYS["staying"])
    return {"guesses": by_guess, "staying": staying}


def _fit_chances(guesses: Guesses, truth: Places) -> Network:
    # The longer a unit has been hidden, the rougher a guess may be and still be the right one.
    blur = 40 + np.minimum(guesses.ages, LONG_HIDDEN)[:, None] / 14
    fits = (1 + (abs(guesses.places - truth[:, None]) / blur) ** 2) ** -1.5 + 1e-5
    # A unit that is far from most guesses tells more of one opponent's quirks than of habits.
    weights = (100 + np.median(abs(guesses.places - truth[:, None]), axis=1)) ** -0.5
    loss, tempers = choice_loss(fits, weights), int(TEMPERS.max()) + 1
    rows, width = np.arange(len(truth)), len(Guess) + guesses.place_cues.shape[2]

    def guess_loss(outputs: Floats) -> tuple[float, Floats]:
        total, slope = loss(log_odds(guesses, outputs))
        slopes = np.zeros((len(rows), tempers, width), np.float32)
        by_cue = (slope[:, None] @ guesses.place_cues)[:, 0]
        slopes[rows, TEMPERS[guesses.habits]] = np.hstack([slope, by_cue])
        return total, slopes.reshape(outputs.shape)

    return train(guesses.cues, tempers * width, guess_loss, 0, DECAYS["guesses"])
