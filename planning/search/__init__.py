"""Finding openings away from a game: a better order for one, or a new one against an opponent."""

from .counter import invent_counter
from .optimiser import optimise

__all__ = ["invent_counter", "optimise"]
