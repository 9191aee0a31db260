"""A small neural network that predicts by how much the simulation's margin is wrong."""

from typing import IO, NamedTuple

import numpy as np

from .arrays import Floats
from .tuning import FITTED


class Correction(NamedTuple):
    """It scores each side against the other, so swapping the sides only changes the sign."""

    lowest: Floats
    highest: Floats
    """Features are held within what it was fitted to."""
    first: Floats
    first_bias: Floats
    second: Floats
    second_bias: Floats
    last: Floats

    def __call__(self, features: Floats) -> float:
        sides = np.minimum(np.maximum(features, self.lowest), self.highest)
        hidden = np.concatenate([sides, sides[::-1]], axis=1).dot(self.first) + self.first_bias
        hidden = np.maximum(hidden, 0).dot(self.second) + self.second_bias
        a, b = np.maximum(hidden, 0).dot(self.last).tolist()
        return a - b

    @classmethod
    def read(cls, file: IO[bytes]) -> "Correction":
        with np.load(file, allow_pickle=False) as arrays:
            return cls(*(arrays[name].astype(np.float32) for name in cls._fields))


with (FITTED / "correction.npz").open("rb") as _file:
    CORRECTION = Correction.read(_file)
