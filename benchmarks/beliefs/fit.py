"""Fits beliefs/estimates/fitted.json to recordings with truth.

python benchmarks/beliefs/fit.py ../shared/recordings/*.npz
"""

import json
import sys
from collections import Counter
from collections.abc import Sequence
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import minimize, minimize_scalar
from streams import Stream

from broodmind.beliefs.estimates import army, economy, whereabouts
from broodmind.beliefs.estimates import fitted as fitted_module
from broodmind.beliefs.estimates.books import Books
from broodmind.beliefs.estimates.fitted import Fitted
from broodmind.beliefs.estimates.guesses import Guess, Guesses, Habit, middle
from broodmind.beliefs.estimates.tech import buildings_of
from broodmind.beliefs.estimates.timing import share_by
from broodmind.game.economy import earliest_frames
from broodmind.game.ids import PLAYABLE_RACES
from broodmind.game.items import value
from broodmind.game.slices import at_once
from broodmind.game.types import BASICS, UNIT_TYPES, Race
from broodmind.lab.scoring import MOBILE

RIDGE = 10.0
MISS = 250
"""The scale, in pixels, of the errors of a right guess."""
PACES, SATURATIONS = (360, 420, 490, 700, 850, 1050), (22, 26, 30, 34)
ARMY_GRID = list(product((0.5, 0.65, 0.8), (500, 1200, 2000), (0.1, 0.25, 0.45), (0, 150, 350)))
MEDIANS, SPREADS, CEILINGS = np.ix_(
    np.geomspace(300, 80_000, 110),
    (0.07, 0.1, 0.14, 0.2, 0.28, 0.4, 0.56),
    (0.3, 0.5, 0.7, 0.85, 0.95, 1),
)
CEILING_ODDS = (2, 2, 3, 3, 4, 6)
CURVES = np.stack(
    [
        (CEILINGS * share_by(frame, MEDIANS, SPREADS)).ravel()
        for frame in np.geomspace(300, 26_000, 40)
    ],
    1,
)

UNFITTED = Fitted(
    buildings={
        str(each): [1.8 * max(earliest_frames(race)[each] - each.frames, 0) + 1000, 0.22, 1]
        for race in PLAYABLE_RACES
        for each in buildings_of(race)
    },
    expansion_times={
        "zerg": [3500, 10_000, 16_000],
        "terran": [7000, 16_000, 22_000],
        "protoss": [7000, 14_000, 20_000],
    },
    expansion_spread=0.22,
    workers={str(race): [400, 24] for race in PLAYABLE_RACES},
    army=[0.7, 800, 0.4, 200],
    guesses=np.zeros((len(Habit), len(Guess), 2)).tolist(),
    looks=np.zeros((len(Habit), 2)).tolist(),
    staying=[0.0] * whereabouts.STAYING_CUES,
)
"""What samples are gathered with, and what fits are drawn towards when games are few."""


class Build(NamedTuple):
    """One player's timings."""

    race: Race
    length: int
    firsts: dict[str, int]
    expansions: list[int]


class Samples:
    """What one view of a game has to teach."""

    def __init__(self, stream: Stream, both_players: bool) -> None:
        self.game = stream.game
        store = stream.new_store(UNFITTED)
        self.race = store.enemy_race
        terrain, estimates = store.knowledge.terrain, store.estimates
        sites = np.array([base.centre for base in terrain.bases])
        self.builds = [_build(stream, "enemy_units", sites)]
        if both_players:
            self.builds.append(_build(stream, "own_units", None))
        self.books: list[tuple[Books, int]] = []
        self.armies: list[tuple[float, Books, float, np.ndarray]] = []
        guesses: list[Guesses] = []
        places: list[complex] = []
        mobile: list[bool] = []
        for frame, truth in stream.feed(store, 240):
            rows = truth.enemy_units
            hidden = {id: complex(x, y) for id, x, y in rows[["id", "x", "y"]].tolist()}
            guessed = estimates.whereabouts.guesser.guess(
                estimates.start, estimates.figures.economy, 0, frame
            )
            if guessed:
                guesses.append(guessed)
                places += [hidden.get(unit.id, np.nan) for unit in guessed.units]
                moving = set(rows["id"][np.isin(rows["type"], list(MOBILE))].tolist())
                mobile += [unit.id in moving for unit in guessed.units]
            if frame % 720 == 0 and (books := estimates.figures.books):
                kinds = rows["type"][rows["completed"]].tolist()
                actual = Counter(army.counted_as(UNIT_TYPES[kind]) for kind in kinds)
                self.books.append((books, actual[BASICS[self.race].worker]))
                seen = Counter(army.counted_as(unit.kind) for unit in store.units.values())
                mix = [
                    (s / value(k), actual[k] - seen[k]) for k, s in estimates.figures.mix.items()
                ]
                inputs = estimates.figures.spare, books, estimates.figures.economy.income
                self.armies.append((*inputs, np.array(mix).reshape(-1, 2)))
        self.guesses = _joined(guesses)
        self.places, self.mobile = np.array(places, complex), np.array(mobile)
        self.worker_errors = np.array(
            [self._worker_error(*each) for each in product(PACES, SATURATIONS)]
        )
        self.army_errors = np.array([self._army_error(list(each)) for each in ARMY_GRID])

    def _worker_error(self, pace: float, saturation: float) -> float:
        fitted = UNFITTED._replace(workers={str(self.race): [pace, saturation]})
        return sum(abs(at_once(economy.run(b, fitted)).workers - n) for b, n in self.books[1::2])

    def _army_error(self, figures: list[float]) -> float:
        fitted = UNFITTED._replace(army=figures)
        return sum(
            abs(
                (army.unseen_value(*inputs, fitted) * mix[:, 0] - army.SLACK).clip(0) - mix[:, 1]
            ).sum()
            for *inputs, mix in self.armies
        )


def _joined(parts: Sequence[Guesses]) -> Guesses:
    return Guesses([], *(np.concatenate([part[at] for part in parts]) for at in range(1, 6)))


def _build(stream: Stream, table: str, sites: np.ndarray | None) -> Build:
    """Our own units have no places in the truth, so only the enemy's give expansions."""
    firsts: dict[str, int] = {}
    taken: dict[int, int] = {}
    race = Race.UNKNOWN
    for frame, truth in stream.truths.items():
        rows = getattr(truth, table)
        for kind in map(UNIT_TYPES.__getitem__, np.unique(rows["type"]).tolist()):
            firsts.setdefault(str(kind), frame)
            if kind.is_depot:
                race = kind.race
                for row in rows[rows["type"] == kind] if frame % 120 == 0 else ():
                    if sites is not None:
                        away = np.hypot(*(sites - (row["x"], row["y"])).T)
                        if away.min() < 100:
                            taken.setdefault(int(away.argmin()), frame)
                    elif race is not Race.ZERG:
                        taken.setdefault(int(row["id"]), frame)
    return Build(race, stream.length, firsts, sorted(taken.values()))


def _median(times: list[tuple[float, bool]], usual: float, spread: float, pull: float) -> float:
    """The likeliest median, given (frame, whether it happened then or not by then) pairs."""
    frames, happened = np.array([*times, (usual, True)], float).T
    weights = np.array([1.0] * len(times) + [pull])

    def surprise(log_median: float) -> float:
        share = share_by(frames.clip(24), np.exp(log_median), spread).clip(1e-9, 1 - 1e-9)
        return -float(weights @ (np.log(1 - share) + happened * np.log(share)))

    return round(float(np.exp(minimize_scalar(surprise, bounds=(5, 11), method="bounded").x)), -1)


def _building_law(times: list[tuple[float, bool]], median: float, spread: float) -> list[float]:
    """The one law nearest to the average of all laws, each weighed by how well it fits."""
    odds = -((np.log(MEDIANS / median) / 0.55) ** 2 + (np.log(SPREADS / spread) / 0.5) ** 2) / 2
    odds = odds + np.log(CEILING_ODDS)
    for frame, happened in times:
        share = share_by(max(frame, 24), MEDIANS, SPREADS).clip(1e-9, 1 - 1e-9)
        density = CEILINGS * share * (1 - share) / SPREADS
        odds = odds + np.log(density if happened else 1 - CEILINGS * share)
    weights = np.exp(odds - odds.max()).ravel()
    misfit = ((CURVES - weights @ CURVES / weights.sum()) ** 2).sum(axis=1)
    best = np.unravel_index(misfit.argmin(), odds.shape)
    laws = MEDIANS.round(-1), SPREADS, CEILINGS
    return [float(each.flat[at]) for each, at in zip(laws, best, strict=True)]


def _timings(builds: list[Build]) -> dict[str, Any]:
    buildings, expansions = {}, {}
    for race in PLAYABLE_RACES:
        ours = [build for build in builds if build.race is race]
        for name in map(str, buildings_of(race)):
            times = [(b.firsts.get(name, b.length), name in b.firsts) for b in ours]
            buildings[name] = _building_law(times, *UNFITTED.buildings[name][:2])
        medians = []
        for rank, usual in enumerate(UNFITTED.expansion_times[str(race)], 1):
            known = [build for build in ours if build.expansions]
            times = [
                (([*b.expansions, *[b.length] * 3])[rank], rank < len(b.expansions)) for b in known
            ]
            median = _median(times, usual, UNFITTED.expansion_spread, 2)
            medians.append(max(median, medians[-1] + 2000) if medians else median)
        expansions[str(race)] = medians
    return {"buildings": buildings, "expansion_times": expansions}


def _workers(samples: Sequence[Samples]) -> dict[str, list[float]]:
    """Terran and Protoss train workers alike, so they share their figures."""
    grid, figures = np.array(list(product(PACES, SATURATIONS))), {}
    for race in PLAYABLE_RACES:
        alike = [s for s in samples if (s.race is Race.ZERG) == (race is Race.ZERG)]
        errors = sum((s.worker_errors for s in alike), np.zeros(len(grid)))
        figures[str(race)] = _among_the_best(grid, errors)
    return figures


def _among_the_best(grid: np.ndarray, errors: np.ndarray) -> list[float]:
    """An average of the good settings, which is steadier than the very best."""
    weights = np.exp((errors.min() - errors) / (0.03 * errors.min() + 1e-9))
    return (weights @ grid / weights.sum()).round(2).tolist()


def _whereabouts(samples: Sequence[Samples]) -> dict[str, Any]:
    guesses = _joined([each.guesses for each in samples])
    places = np.concatenate([each.places for each in samples])
    mobile = np.concatenate([each.mobile for each in samples])
    fits = (1 + abs(guesses.places - places[:, None]) ** 2 / MISS**2) ** -1.5
    by_cue, by_look = np.array(UNFITTED.guesses), np.array(UNFITTED.looks)
    for habit in Habit:
        rows = (guesses.habits == habit) & mobile
        given = guesses.cues[rows], guesses.looks[rows], fits[rows]
        start = np.zeros(by_cue[habit].size + 2)
        best = minimize(_surprise, start, given, jac=True, method="L-BFGS-B", tol=1e-6).x
        by_cue[habit], by_look[habit] = best[:-2].reshape(len(Guess), -1), best[-2:]

    weights = whereabouts.weigh(guesses, by_cue, by_look)
    cues = whereabouts.staying_cues(guesses, weights, middle(guesses.places, weights))
    stayed = abs(places - guesses.last) <= whereabouts.NEAR

    def log_loss(slopes: np.ndarray) -> tuple[float, Any]:
        odds = cues @ slopes
        loss = np.logaddexp(0, odds).sum() - odds @ stayed + RIDGE * slopes @ slopes
        return loss, (1 / (1 + np.exp(-odds)) - stayed) @ cues + 2 * RIDGE * slopes

    staying = minimize(log_loss, np.array(UNFITTED.staying), jac=True, method="L-BFGS-B").x
    figures = {"guesses": by_cue, "looks": by_look, "staying": staying}
    return {name: each.round(2).tolist() for name, each in figures.items()}


def _surprise(slopes: np.ndarray, cues: Any, looks: Any, fits: Any) -> tuple[float, Any]:
    """Minus the log likelihood of the true places under a mixture of the guesses, and its slope."""
    weights = np.exp(cues @ slopes[:-2].reshape(len(Guess), -1).T + looks @ slopes[-2:])
    weights /= weights.sum(axis=1, keepdims=True)
    likelihood = (weights * fits).sum(axis=1, keepdims=True)
    pull = weights - weights * fits / likelihood
    slope = np.append(pull.T @ cues, np.einsum("ug,ugl->l", pull, looks))
    return RIDGE * slopes @ slopes - np.log(likelihood).sum(), slope + 2 * RIDGE * slopes


def gather(streams: Sequence[Stream]) -> list[Samples]:
    views = Counter(stream.game for stream in streams)
    return [Samples(stream, both_players=views[stream.game] == 1) for stream in streams]


def fit(samples: Sequence[Samples]) -> Fitted:
    army_errors = np.sum([each.army_errors for each in samples], axis=0)
    return UNFITTED._replace(
        **_timings([build for each in samples for build in each.builds]),
        workers=_workers(samples),
        army=_among_the_best(np.array(ARMY_GRID), army_errors),
        **_whereabouts(samples),
    )


def save(fitted: Fitted) -> None:
    lines = [f"{json.dumps(name)}: {json.dumps(each)}" for name, each in fitted._asdict().items()]
    path = Path(fitted_module.__file__).with_suffix(".json")
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        raise SystemExit(__doc__)
    save(fit(gather([Stream(Path(name)) for name in sys.argv[1:]])))
