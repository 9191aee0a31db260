"""When things are started: a log-logistic law, whose long tail allows for "much later or never"."""

from functools import cache
from typing import Any

from ...game.economy import earliest_frames
from ...game.items import Item


@cache
def soonest(wanted: Item) -> int:
    """The frame before which no player can have completed it."""
    return earliest_frames(wanted.race)[wanted]


def share_by(frame: Any, median: Any, spread: Any) -> Any:
    """The share of games in which it has been started by that frame. Takes arrays too."""
    odds = (frame / median) ** (1 / spread)
    return odds / (1 + odds)


def median_after(frame: float, median: float, spread: float) -> float:
    """The median among the games in which it had not been started by that frame."""
    odds = (max(frame, 0) / median) ** (1 / spread)
    return median * (1 + 2 * odds) ** spread
