"""Trains the correction, by Adam on a smoothed absolute error."""

import math

import numpy as np

from broodmind.game.fights.correction import Correction

WIDTHS = 160, 48
EPOCHS, BATCH, RATE, DECAY, DROPOUT, SMOOTHING = 45, 256, 3e-3, 1.2, 0.25, 0.08
LEAST_SCALE = 0.5


def train(
    features: np.ndarray, margins: np.ndarray, truths: np.ndarray, seed: int = 0
) -> Correction:
    """`features` is [fight][side][feature], and `margins` are the simulation's."""
    random = np.random.default_rng(seed)
    rows = features.reshape(-1, features.shape[2])
    lowest, highest = np.percentile(rows, [0.05, 99.95], axis=0).astype(np.float32)
    rows = rows.clip(lowest, highest)
    mean, scale = (
        np.tile(rows.mean(axis=0), 2),
        np.tile(np.maximum(rows.std(axis=0), LEAST_SCALE), 2),
    )
    sides = rows.reshape(features.shape)
    inputs = (np.concatenate([sides, sides[:, ::-1]], axis=2) - mean) / scale
    shapes = (len(mean), WIDTHS[0]), WIDTHS[:1], WIDTHS, WIDTHS[1:], WIDTHS[1:]
    weights = [(random.normal(size=shape) * 0.05).astype(np.float32) for shape in shapes]
    speeds, squares = ([np.zeros_like(each) for each in weights] for _ in range(2))
    batches = [
        batch
        for _ in range(EPOCHS)
        for batch in np.array_split(random.permutation(len(truths)), len(truths) // BATCH + 1)
    ]
    for step, batch in enumerate(batches, 1):
        rate = RATE * min(step / 200, (1 + math.cos(math.pi * step / len(batches))) / 2)
        awake = random.random((len(batch), WIDTHS[0]), np.float32) > DROPOUT
        awake = awake.repeat(2, axis=0) / np.float32(1 - DROPOUT)
        slopes = _slopes(weights, inputs[batch], awake, margins[batch], truths[batch])
        for weight, slope, speed, square in zip(weights, slopes, speeds, squares, strict=True):
            speed += 0.1 * (slope - speed)
            square += max(0.01, 1 / step) * (slope * slope - square)
            weight -= rate * (speed / (np.sqrt(square) + 1e-6) + DECAY * (weight.ndim > 1) * weight)
            if step % 50 == 0:  # Denormal numbers are very slow.
                weight *= abs(weight) > 1e-9
                speed *= abs(speed) > 1e-12
    first = weights[0] / scale[:, None]
    return Correction(lowest, highest, first, weights[1] - mean @ first, *weights[2:])


def _slopes(
    weights: list, inputs: np.ndarray, awake: np.ndarray, margins: np.ndarray, truths: np.ndarray
) -> tuple:
    first, first_bias, second, second_bias, last = weights
    inputs = inputs.reshape(-1, inputs.shape[2])
    one = np.maximum(inputs @ first + first_bias, 0) * awake
    two = np.maximum(one @ second + second_bias, 0)
    scores = (two @ last).reshape(-1, 2)
    miss = np.clip(margins + scores[:, 0] - scores[:, 1], -1, 1) - truths
    pull = miss / np.sqrt(miss * miss + SMOOTHING**2) / len(miss)
    at_score = np.stack([pull, -pull], axis=1).ravel().astype(np.float32)
    at_two = at_score[:, None] * last * (two > 0)
    at_one = at_two @ second.T * (one > 0) * awake
    return inputs.T @ at_one, at_one.sum(axis=0), one.T @ at_two, at_two.sum(axis=0), at_score @ two
