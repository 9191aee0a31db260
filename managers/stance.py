"""What the game plan, the commander and the army tell each other about the war."""

from enum import Enum
from typing import NamedTuple

STANCE, ARMY = "stance", "army orders"


class AttackOrder(Enum):
    """The game plan's word on leaving home."""

    HOLD = "stay at home"
    WAIT = "stay at home, unless the enemy is all but helpless"
    JUDGE = "attack when the combat simulation favours it"
    GO = "attack now, unless it is plainly lost"
    STRIKE = "attack now with everything, however strong the enemy is thought to be"

    def __str__(self) -> str:
        return self.value


class RunPlay(NamedTuple):
    """A play that the game plan wants running."""

    play: type
    params: tuple[tuple[str, object], ...] = ()
    """Values for the play's parameters, by name."""

    def __str__(self) -> str:
        return self.play.__name__


class Plays(NamedTuple):
    """All the plays that the game plan wants running. The first gets its units first."""

    plays: tuple[RunPlay, ...]

    def __str__(self) -> str:
        return "run " + (", ".join(map(str, self.plays)) or "no plays")


class Stance(NamedTuple):
    """The commander's view of the war."""

    attack: bool = False
    strength: float = 1.0
    """Our army over the one that we believe the enemy has; 1 is even."""
    safety: float = 1.0
    """The same, for a fight at our front with our static defence and all that is being made."""
    unreachable: bool = False
    """What is left of the enemy cannot be walked to."""
    impatience: float = 0.0
    """By how much a stalemate has lowered the margin that a fight must promise."""
    shortfall: int = 0
    """The worth by which the enemy's walkers outweigh our army, for static defence to make up."""
    striking: bool = False
    """The attack is timed by the game plan, and nobody stays behind in a bunker."""

    def __str__(self) -> str:
        stance = "attack" if self.attack else "hold"
        return f"{stance}: strength {self.strength:.1f}, safety {self.safety:.1f}"
