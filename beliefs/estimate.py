"""A figure that cannot be known exactly."""

from typing import NamedTuple


class Estimate(NamedTuple):
    low: float
    best: float
    high: float

    def __str__(self) -> str:
        digits = 2 if 0 < self.high < 10 and self.best % 1 else 0
        return f"{self.best:.{digits}f} ({self.low:.{digits}f} to {self.high:.{digits}f})"


NOTHING = Estimate(0, 0, 0)
