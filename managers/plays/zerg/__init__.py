"""Zerg's own plays."""

from .bust import HydraBust
from .ground import GoRoundTheTanks, LingFlood, LurkerContain
from .muta_harass import MutaHarass

__all__ = ["GoRoundTheTanks", "HydraBust", "LingFlood", "LurkerContain", "MutaHarass"]
