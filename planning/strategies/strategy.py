from dataclasses import dataclass

from ...game.items import Item
from ...game.types import Race, UnitType


@dataclass(frozen=True)
class Strategy:
    """What to aim for, but not in which order. Timing is counted in workers, which holds in any
    game, where a frame number would not."""

    name: str
    race: Race
    mix: tuple[tuple[UnitType, float], ...]
    """The army, in proportion by number."""
    bases: int = 1
    workers: int = 20
    buildings: tuple[tuple[UnitType, int], ...] = ()
    """How many producers, refineries and defences."""
    tech: tuple[Item, ...] = ()
    """Buildings and research, in order. What the mix needs follows by itself."""
    build_at: int = 9
    """Workers before the first building."""
    expand_at: int = 16
    """Workers before the second base."""
    guard: float = 0.5
    """Army supply kept for each worker made after the first building."""
    attack_at: int = 0
    """The army's displayed supply before which it stays at home."""
    about: str = ""
