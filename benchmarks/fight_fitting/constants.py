"""Fits the simulation's constants, by damped Gauss-Newton steps on their logarithms."""

from dataclasses import astuple

import numpy as np

from broodmind.game.fights import Side
from broodmind.game.fights.simulation import simulate
from broodmind.game.fights.tuning import Tuning

ROUNDS, NUDGE, PULL_TO_DEFAULTS = 2, 0.25, 1.5


def fit_constants(fights: list[tuple[Side, Side]], truths: np.ndarray) -> Tuning:
    defaults = np.array(astuple(Tuning()))
    random, each = np.random.default_rng(0), np.eye(len(defaults))

    def tuning_at(logs: np.ndarray) -> Tuning:
        return Tuning(*(float(f"{value:.3g}") for value in defaults * np.exp(logs)))

    def misses_at(logs: np.ndarray) -> np.ndarray:
        tuning = tuning_at(logs)
        return np.array([simulate(a, b, tuning).margin for a, b in fights]) - truths

    def cost(trial: tuple[np.ndarray, np.ndarray]) -> float:
        logs, misses = trial
        return np.hypot(misses, 0.03).sum() + PULL_TO_DEFAULTS / 2 * logs @ logs

    logs = np.zeros(len(defaults))
    misses = misses_at(logs)
    for _ in range(ROUNDS):
        nudges = each * random.choice([-NUDGE, NUDGE], len(logs))
        slopes = np.array([(misses_at(logs + nudge) - misses) / nudge.sum() for nudge in nudges])
        weighted = slopes / np.hypot(misses, 0.08)
        curvature = weighted @ slopes.T + (PULL_TO_DEFAULTS + 1) * each
        step = np.linalg.solve(curvature, weighted @ misses + PULL_TO_DEFAULTS * logs)
        trials = [(logs - far * step, misses_at(logs - far * step)) for far in (0.7, 1.4, 2.4)]
        logs, misses = min([(logs, misses), *trials], key=cost)
        print(f"simulation's error on {len(fights)} fights: {abs(misses).mean():.4f}", flush=True)
    return tuning_at(logs)
