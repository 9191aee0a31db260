"""The economy's forward model: when each purchase can start, under the rules of the game."""

from .earliest import earliest_frames
from .mining import gas_rate, mineral_rate
from .pace import FASTEST, TYPICAL, Pace
from .state import NEVER, EconomyState

__all__ = [
    "FASTEST", "NEVER", "TYPICAL", "EconomyState", "Pace", "earliest_frames", "gas_rate",
    "mineral_rate",
]  # fmt: skip
