"""A step of the simulation costs its number of numpy calls, more than its arithmetic.

A call with a Python number takes twice as long as one with an array, hence these constants.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]


def constant(value: float) -> Floats:
    return np.array(value, np.float32)


ZERO, ONE, TINY, FAR = map(constant, (0, 1, 1e-6, 2**20))
