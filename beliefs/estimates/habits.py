"""What an opponent did in past games."""

from typing import TYPE_CHECKING, NamedTuple

from ...game.types import UnitType

if TYPE_CHECKING:
    from .plans import Plan


class Habits(NamedTuple):
    plans: "dict[Plan, float]"
    first_seen: dict[UnitType, int]
    games: float
    note: int

    @property
    def weight(self) -> float:
        """Against what is usual for the race, which counts as two games."""
        return self.games / (self.games + 2)
