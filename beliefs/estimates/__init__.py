"""Best guesses, with bounds, at what has not been seen."""

from .estimates import Estimates
from .habits import Habits
from .plans import Plan
from .threats import Threat

__all__ = ["Estimates", "Habits", "Plan", "Threat"]
