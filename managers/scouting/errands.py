"""What a scout is out for."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from math import inf


class Purpose(StrEnum):
    OPENING = "scouting the opening"
    PROXY = "hunting a proxy"
    LOOK = "another look"


@dataclass(eq=False)
class Errand:
    purpose: Purpose
    began: int
    leg_began: int = 0
    entered: float = inf
    """When it first got into the enemy's main."""
    driven_out: bool = False
    """Whether it has had to leave the enemy's main."""
