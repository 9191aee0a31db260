from dataclasses import dataclass
from typing import Literal, NamedTuple

from ...game.economy.mining import GAS_WORKERS
from ...game.ids import PLAYABLE_RACES
from ...game.items import Item
from ...game.types import BASICS, Race

Where = Literal["main", "natural", "expansion", "front"]


class Step(NamedTuple):
    item: Item
    supply: int | None = None
    """In displayed supply. Until this much is used, workers are made."""
    where: Where | None = None
    """With no place, a depot takes the next base and anything else goes where it belongs."""
    line: int = 0

    @property
    def away(self) -> bool:
        """Outside the main base."""
        unit = self.item.unit
        return self.where != "main" if self.where else unit is BASICS[self.item.race].depot


@dataclass(frozen=True)
class Opening:
    """Steps start in order."""

    name: str
    race: Race
    steps: tuple[Step, ...]
    then: str | None = None
    """The abstract strategy to go on with."""
    scout: int | None = None
    """The displayed supply at which a worker leaves to scout; with None, the bot decides."""
    gas_workers: int = GAS_WORKERS
    """For each refinery."""
    against: tuple[Race, ...] = (*PLAYABLE_RACES, Race.RANDOM)
    """The enemies against which the bot may choose it."""
    about: str = ""
    attack: int | None = None
    """The army's displayed supply before which it stays at home."""

    def suits(self, enemy: Race) -> bool:
        return (enemy if enemy in PLAYABLE_RACES else Race.RANDOM) in self.against
