"""The managers that plan ahead and learn between games."""

from .coep_planner import CoepPlanner
from .historian import Historian
from .strategy_planner import StrategyPlanner

__all__ = ["CoepPlanner", "Historian", "StrategyPlanner"]
