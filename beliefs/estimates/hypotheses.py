"""The joint estimate: each hypothesis is weighed by every sighting and every place seen empty.

A hypothesis is a whole game: a build, with the economy and the army that follow from it. So a
count of drones says which pool it was, and an early pool says how few drones there will be.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...game.clock import MINUTE
from ...game.items import item
from ...game.types import BASICS, Race
from .. import recognisers as r
from .books import Books
from .habits import Habits
from .library import (
    RANKS,
    REPLACEMENT,
    STEP,
    STEPS,
    USUAL_WALK,
    Library,
    kinds_of,
)
from .network import Floats
from .observations import SHARES_OF_THE_GAME, WEIGHED, Observations
from .plans import FAMILIES, Plan

MISFITS = (
    "buildings too late", "units too late", "buildings too early", "buildings not found",
    "natural too early", "too few workers", "too many workers", "minerals mined",
    "too few units", "too many units", "too small an army", "too large an army", "first attack",
    "another build", "another place",
)  # fmt: skip
"""The ways in which a hypothesis can disagree with the evidence."""
LATE = 10 * MINUTE
WALKING_PACE = 4.5
_PLACED = np.isin(
    [build.name for build in WEIGHED],
    [
        b.name
        for b in (
            r.WORKER_RUSH,
            r.GAS_STEAL,
            r.PROXY_GATES,
            r.CANNON_RUSH,
            r.PROXY_BARRACKS,
            r.BUNKER_RUSH,
        )
    ],
)
"""Builds that are known by where they are, which dates alone do not show."""
_PROXY = WEIGHED.index(FAMILIES[Plan.PROXY])
_CENSUSES_USED = 3
_ONE_BASE_UNTIL = 5400
_SEARCHED_RANKS = 4
_MOST_WORKERS = 100
_SMOOTHING = 0.02
"""The share of the weight that stays spread as the prior is, for what no hypothesis foresaw."""
_RIVALS = 5
_OUT_OF_THE_RUNNING = 10_000


class Posterior(NamedTuple):
    """The hypotheses of one race, each with its probability."""

    library: Library
    prior: Floats
    weights: Floats
    surprise: Floats
    """The log weight that each has lost to the evidence."""

    def levelled(self, share: float, among: NDArray[np.bool_]) -> "Posterior":
        """Returns it with that share of the weight spread as if the best few of `among` were tied.

        In a long game none fits, and the least bad one would otherwise take all the weight.
        """
        surprise = self.surprise + _OUT_OF_THE_RUNNING * ~among
        level = np.sort(surprise[self.prior > 0])[:_RIVALS][-1]
        weights = _weights(self.prior, surprise, level)
        return self._replace(weights=self.weights + share * (weights - self.weights))

    def mean(self, figures: NDArray[np.generic]) -> Floats:
        """Returns the weighted mean over the first index."""
        rows = figures.reshape(len(figures), -1).astype(np.float32)
        return (self.weights.astype(np.float32) @ rows).reshape(figures.shape[1:])

    def quantiles(self, figures: NDArray[np.generic], shares: Sequence[float]) -> Floats:
        order = figures.argsort(kind="stable")
        at = self.weights[order].cumsum().searchsorted(shares)
        return figures[order[np.minimum(at, len(order) - 1)]].astype(float)

    def middle(self, curves: NDArray[np.uint8]) -> Floats:
        """Returns, from [hypothesis][step], the mean of the middle 30% at each step."""
        steps = curves.shape[1]
        cells = curves + 256 * np.arange(steps)
        shares = np.bincount(cells.ravel(), self.weights.repeat(steps), 256 * steps)
        below = shares.reshape(steps, 256)[:, :_MOST_WORKERS].cumsum(axis=1)
        return ((0.65 - below) / 0.3).clip(0, 1).sum(axis=1)

    def share_by(self, frames: NDArray[np.generic]) -> Floats:
        """Returns, at each of `FRAMES`, the chance that an event with those frames has come.

        From [hypothesis][event], it is the expected number that have come.
        """
        steps = np.minimum(-(-frames.ravel().astype(np.intp) // STEP), STEPS)
        weights = self.weights.repeat(frames.size // len(frames))
        return np.bincount(steps, weights, STEPS + 1)[:STEPS].cumsum()


def at_frame(curves: NDArray[np.generic], frame: float) -> Floats:
    """Returns [hypothesis] or [hypothesis][kind] at a frame, between the steps that are kept."""
    step, part = divmod(min(max(frame, 0), (STEPS - 1) * STEP - 1), STEP)
    before, after = (curves[:, int(step) + later].astype(np.float32) for later in (0, 1))
    return before + (after - before) * np.float32(part / STEP)


def attack_frames(library: Library, seen: Observations) -> Floats:
    """Returns when each hypothesis's first attack would reach us on this map."""
    return library.attack + ~library.builds[:, _PROXY] * (seen.walk - USUAL_WALK) / WALKING_PACE


def prior_of(library: Library, race: Race, habits: Sequence[Habits]) -> Floats:
    """Returns the usual weights, moved towards the hypotheses that are like past games."""
    prior = library.prior
    for past in habits:
        like = np.zeros(len(prior))
        for name, share in past.builds.items():
            members = prior * _members(library, name)
            like += share * members / max(members.sum(), 1e-9)
        like = like if like.any() else prior.copy()
        for at, kind in enumerate(kinds_of(race).all):
            if (by := past.implied_starts.get(item(kind), 0)) > STEP and not kind.is_depot:
                like *= np.exp(-0.5 * _lateness(library.starts[:, at, 0], np.array(by)))
        prior = prior + past.weight * (like / like.sum() - prior)
    return prior


def _members(library: Library, name: str) -> NDArray[np.bool_]:
    """Returns which hypotheses are that build or have that plan."""
    left = np.ones(len(library.prior), bool)
    if name not in tuple(Plan):
        return library.builds[:, [build.name for build in WEIGHED].index(name)]
    for plan, family in FAMILIES.items():
        fits = library.builds[:, WEIGHED.index(family)]
        if plan == name:
            return left & fits
        left &= ~fits
    return left


def weigh(library: Library, prior: Floats, misfits: Floats, trust: Floats, now: int) -> Posterior:
    late = min(now / LATE, 1)
    surprise = ((1 - late) * trust[0] + late * trust[1]) @ misfits
    return Posterior(library, prior, _weights(prior, surprise, surprise[prior > 0].min()), surprise)


def _weights(prior: Floats, surprise: Floats, level: float) -> Floats:
    """Any surprise below `level` counts as that."""
    weights = prior * np.exp((level - surprise).clip(max=0))
    return (1 - _SMOOTHING) * weights / weights.sum() + _SMOOTHING * prior


def misfits_of(library: Library, seen: Observations, books: Books, attacked: int) -> Floats:
    """Returns [misfit][hypothesis], in the order of `MISFITS`. `attacked` is a frame, or -1."""
    rows = (
        *_misdated(library, seen),
        *_miscounted(library, books),
        *_other_army(library, seen),
        _mistimed_attack(library, seen, attacked),
        *_other_build(library, seen),
    )
    return np.array(rows, np.float32)


def _lateness(frames: NDArray[np.generic], limits: NDArray[np.generic]) -> Floats:
    """Returns 0 for frames within their limits, and at most about 4 for those far past them."""
    late = np.subtract(frames, limits, dtype=np.float32) / (60 + 0.04 * np.minimum(frames, limits))
    return np.log1p(np.minimum(np.maximum(late, 0), 8) ** 2)


@cache
def _searchable(race: Race) -> NDArray[np.intp]:
    """Returns the kinds of building whose absence from a main says something."""
    kinds = kinds_of(race).all
    return np.flatnonzero([k.is_building and not k.supply_provided for k in kinds])


def _misdated(library: Library, seen: Observations) -> tuple[Floats, ...]:
    kinds, starts = kinds_of(seen.race), library.starts
    kind, rank, by = seen.dated.T
    late = _lateness(starts[:, kind, rank], by.clip(STEP))
    # A kind counts once, by the mean over its ranks.
    share = 1 / np.bincount(kind)[kind] ** 0.5
    building = kinds.is_building[kind]
    absent = seen.absent.nonzero()[0]
    early = _lateness(seen.absent[absent], starts[:, absent, 0]).sum(axis=1)

    searched = _searchable(seen.race)
    found = np.maximum(seen.tallies.alive + seen.tallies.dead, seen.known > 0)[searched]
    steps = len(SHARES_OF_THE_GAME)
    surprise = np.zeros((len(searched), _SEARCHED_RANKS, steps + 1), np.float32)
    surprise[..., :steps] = -np.log(0.1 + 0.9 * seen.unseen[searched, None])
    surprise[found[:, None] >= RANKS[:_SEARCHED_RANKS]] = 0
    when = starts[:, searched, :_SEARCHED_RANKS].reshape(len(starts), -1).astype(np.intp)
    when = np.minimum(when * (steps - 1) // max(seen.now, 1) + 1, steps)
    missing = surprise.take(when + (steps + 1) * np.arange(when.shape[1])).sum(axis=1)

    depot = item(BASICS[seen.race].depot)
    natural = _lateness(
        np.array(max(seen.natural_vacant, 0) + depot.frames), library.expansions[:, 0]
    )
    return late @ (share * building), late @ (share * ~building), early, missing, natural


def _miscounted(library: Library, books: Books) -> Floats:
    """Compares the latest counts at its main's mineral line."""
    misfits = np.zeros((3, len(library.prior)))
    censuses = books.sites[0].censuses[-_CENSUSES_USED:]
    for census in censuses:
        lost = np.array([frame for frame in books.workers_lost if frame < census.frame])
        bases = 1 + 0.7 * (library.expansions < census.frame).sum(axis=1)
        expected = at_frame(library.workers, census.frame) / bases
        counted = census.with_the_absent + np.exp((lost - census.frame) / REPLACEMENT).sum()
        off = np.log((counted + 1) / (expected + 1)) / 0.15
        misfits[0] += np.log1p(np.maximum(off, 0) ** 2)
        misfits[1] += np.log1p(np.minimum(off, 0) ** 2)
        if census.frame < _ONE_BASE_UNTIL:
            off = np.log((census.minerals + 200) / (at_frame(library.minerals, census.frame) + 200))
            misfits[2] += np.log1p((off / 0.1) ** 2)
    return misfits / max(len(censuses), 1) ** 0.5


def _other_army(library: Library, seen: Observations) -> tuple[Floats, ...]:
    """It must have made all that we saw, and we should have seen most of what it made long ago."""
    kinds, tallies = kinds_of(seen.race), seen.tallies
    shown = tallies.alive + tallies.dead
    in_touch = (tallies.newest * kinds.is_army).max()
    made, old = at_frame(library.made, seen.now), at_frame(library.made, in_touch - MINUTE / 2)
    scale = (kinds.values / 200).astype(np.float32)
    roots = np.sqrt(shown * scale, dtype=np.float32)
    too_few = np.maximum(roots - np.sqrt(made * scale), 0) @ ~kinds.is_building
    too_many = np.maximum(np.sqrt(old * scale) - roots, 0) @ kinds.is_army
    worth = shown @ kinds.army_values + 200
    too_small = np.maximum(np.log(worth / (made @ kinds.army_values + 200)), 0)
    too_large = np.maximum(np.log((old @ kinds.army_values + 200) / worth), 0)
    return too_few, too_many, too_small, too_large


def _mistimed_attack(library: Library, seen: Observations, attacked: int) -> Floats:
    due = attack_frames(library, seen)
    # Any build can stay at home, so an attack that has not come says only so much.
    off = abs(due - attacked) if attacked >= 0 else (seen.now - due).clip(0, MINUTE / 2)
    return np.log1p(np.minimum(off / 360, 8) ** 2)


def _other_build(library: Library, seen: Observations) -> tuple[Floats, Floats]:
    lacks = ~library.builds[:, : len(r.BUILDS)] & seen.recognised[: len(r.BUILDS)]
    placed = _PLACED[: len(r.BUILDS)]
    at_home = seen.opened_at_home and not seen.recognised[_PROXY]
    elsewhere = lacks[:, placed].sum(axis=1) + 0.5 * library.builds[:, _PROXY] * at_home
    return lacks[:, ~placed].sum(axis=1), elsewhere
