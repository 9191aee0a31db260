"""Continual Online Evolutionary Planning, after Justesen and Risi (2017)."""

from .coep import Coep, evolve
from .genome import Genome

__all__ = ["Coep", "Genome", "evolve"]
