"""When each kind of danger can reach our base."""

from typing import NamedTuple


class Threat(NamedTuple):
    name: str
    earliest: int
    """The frame before which it cannot arrive."""
    probability: float
    """That the enemy has it, or has started on what makes it."""
    note: int
