"""How well a player runs an economy: all that the rules of the game leave open."""

from typing import NamedTuple


class Pace(NamedTuple):
    mining: float = 0.98
    """Mineral income, as a multiple of the rates measured for undisturbed workers."""
    locked: bool = True
    """Whether workers keep to their own patches."""
    first_trip: int = 110
    """Frames from a worker's birth until its income, taken as a steady flow, begins."""
    walk: int = 90
    """Frames from the mineral line to a site in the main base."""
    expansion_walk: int = 330
    placing: int = 20
    """Frames from having the money to the start of a building. A drone takes twice as long."""
    larva_period: int = 339


TYPICAL = Pace()
FASTEST = Pace(mining=1.15, first_trip=50, walk=0, expansion_walk=0, placing=0, larva_period=333)
"""Better than any player, on any map: for bounds."""
