"""Abstract strategies, and the production goals and build orders that they become."""

from .files import format_strategy, load_strategy, shipped_strategies
from .goals import Goal, build_order, production_goals
from .strategy import Strategy

__all__ = [
    "Goal", "Strategy", "build_order", "format_strategy", "load_strategy", "production_goals",
    "shipped_strategies",
]  # fmt: skip
