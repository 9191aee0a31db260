"""When things are started: a log-logistic law, whose long tail allows for "much later or never"."""

from typing import Any


def share_by(frame: Any, median: Any, spread: float) -> Any:
    """The share of games in which it has been started by that frame. Takes arrays too."""
    odds = (frame / median) ** (1 / spread)
    return odds / (1 + odds)


def median_after(frame: float, median: float, spread: float) -> float:
    """The median among the games in which it had not been started by that frame."""
    odds = (max(frame, 0) / median) ** (1 / spread)
    return median * (1 + 2 * odds) ** spread
