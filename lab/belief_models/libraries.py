"""Turns courses into the arrays of hypotheses that the store weighs."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from ...beliefs.estimates.hypotheses import WALKING_PACE
from ...beliefs.estimates.library import (
    EXPANSIONS,
    FRAMES,
    NOT_AT_ALL,
    RANKS,
    REPLACEMENT,
    STEP,
    STEPS,
    USUAL_WALK,
    Library,
    kinds_of,
)
from ...beliefs.estimates.threats import TECH_THREATS
from ...beliefs.recognisers import BUILDS
from ...beliefs.timings import Place
from ...game.clock import MINUTE
from ...game.items import item
from ...game.types import Race
from .courses import Course
from .simulation import simulated_courses

_WORTH_OF_THE_SIMULATED = 10
"""In opponents that were each recorded once."""
_MOST_WORTH = 3
"""Of one opponent, however often it was recorded: its games say little of a stranger's."""
MOST_RECORDED = 150
"""For each race. More would slow every round of estimates."""
_SHORTEST = 4 * MINUTE


def hypothesis(course: Course, walk: float = USUAL_WALK) -> Library:
    """Returns a library of that one course, on a map with that many pixels from base to base."""
    kinds = kinds_of(course.race)
    starts = np.full((len(kinds.all), len(RANKS)), NOT_AT_ALL)
    made = np.zeros((STEPS, len(kinds.all)))
    for at, kind in enumerate(kinds.all):
        place = Place.OFF_THE_START if at == kinds.depot else Place.ANYWHERE
        frames = np.array([date.frame for date in course.starts(item(kind), place)], int)
        ranks = RANKS[len(frames) >= RANKS]
        starts[at, : len(ranks)] = frames[ranks - 1]
        made[:, at] = (frames + item(kind).frames).searchsorted(FRAMES, "right")
    frames, alive, minerals = np.array(course.economy).T
    since = FRAMES[:, None] - np.array(course.workers_lost)
    missed = (np.exp(-since.clip(0) / REPLACEMENT) * (since >= 0)).sum(axis=1)
    attack = (
        course.attacks[0] - (walk - USUAL_WALK) / WALKING_PACE if course.attacks else NOT_AT_ALL
    )
    builds = course.builds()
    named = ", ".join(build.name for build in BUILDS if builds[build.name])
    fields = (
        np.array(course.name or f"a recorded game of {named or course.race}"),
        np.array(1.0),
        starts.clip(0, NOT_AT_ALL).astype(np.uint16),
        made.clip(max=255).astype(np.uint8),
        (np.interp(FRAMES, frames, alive) + missed).round().clip(0, 255).astype(np.uint8),
        np.interp(FRAMES, frames, minerals).clip(0, NOT_AT_ALL).astype(np.uint16),
        np.array([*sorted(course.expansions), *[NOT_AT_ALL] * EXPANSIONS][:EXPANSIONS])
        .clip(max=NOT_AT_ALL)
        .astype(np.uint16),
        np.array(attack).clip(0, NOT_AT_ALL).astype(np.uint16),
        np.array([course.threat_from(name) for name in TECH_THREATS]).clip(0).astype(np.uint16),
        np.array(list(builds.values())),
    )
    return Library._make(field[None] for field in fields)


def joined(libraries: Sequence[Library]) -> Library:
    return Library(*map(np.concatenate, zip(*libraries, strict=True)))


@cache
def simulated(race: Race) -> Library:
    courses, shares = zip(*simulated_courses(race), strict=True)
    return joined([hypothesis(course) for course in courses])._replace(prior=np.array(shares))


def recorded(course: Course, walk: float) -> Library | None:
    """Returns a real game as a hypothesis, carried on past its end by the likest simulated one."""
    if course.length < _SHORTEST:
        return None
    real, others = hypothesis(course, walk), simulated(course.race)
    end = min(course.length // STEP, STEPS - 1)
    values = kinds_of(course.race).values
    gaps = abs(others.made[:, end].astype(int) - real.made[0, end]) @ values
    like = int(
        (gaps + 50 * abs(others.workers[:, end].astype(int) - real.workers[0, end])).argmin()
    )
    for mine, theirs in (
        (real.made, others.made),
        (real.workers, others.workers),
        (real.minerals, others.minerals),
    ):
        onward = theirs[like, end:].astype(int) - theirs[like, end] + mine[0, end]
        mine[0, end:] = onward.clip(0, np.iinfo(mine.dtype).max)
    for mine, theirs in (
        (real.starts, others.starts),
        (real.expansions, others.expansions),
        (real.attack, others.attack),
        (real.threats, others.threats),
    ):
        later = np.maximum(theirs[like : like + 1], min(course.length + MINUTE, NOT_AT_ALL))
        np.copyto(mine, later, where=mine == NOT_AT_ALL)
    return real


def library_of(race: Race, games: Sequence[tuple[str, Library]]) -> Library:
    """Returns the simulated hypotheses and those of real games, each given with its opponent.

    An opponent that was played often counts for more, but not in proportion.
    """
    own = simulated(race)
    if not games:
        return own
    opponents = [opponent for opponent, _ in games]
    played = np.array([opponents.count(each) for each in opponents])
    weights = np.sqrt(played).clip(max=_MOST_WORTH) / played
    prior = np.append(_WORTH_OF_THE_SIMULATED * own.prior / own.prior.sum(), weights)
    prior /= prior.sum()
    return joined([own, *(library for _, library in games)])._replace(prior=prior)
