"""Fight estimates: what is left when two groups of units meet."""

from .estimate import estimate_fight, estimate_in_slices
from .sides import Fighter, Outcome, Side

__all__ = ["Fighter", "Outcome", "Side", "estimate_fight", "estimate_in_slices"]
