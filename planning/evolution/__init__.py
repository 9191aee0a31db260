"""Continual Online Evolutionary Planning, after Justesen and Risi (2017)."""

from .coep import Coep
from .genome import Genome
from .offline import evolve_opening

__all__ = ["Coep", "Genome", "evolve_opening"]
