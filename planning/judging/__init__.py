"""How good a build is: its armies against the threats, its economy and its tech, over time."""

from .judge import Judge, Verdict
from .threats import Threat

__all__ = ["Judge", "Threat", "Verdict"]
