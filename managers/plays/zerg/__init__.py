"""Zerg's own plays."""

from .bust import HydraBust
from .ground import LingFlood, LurkerContain
from .muta_harass import MutaHarass

__all__ = ["HydraBust", "LingFlood", "LurkerContain", "MutaHarass"]
