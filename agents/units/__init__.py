"""The agents of units and buildings, and the jobs that they take."""

from .buildings import Building, Larva, Site
from .fighter import Fighter
from .protoss import Carrier, HighTemplar, Reaver
from .support import Support, Transport
from .terran import Infantry, Medic, Tank, Vessel, Vulture, Wraith
from .worker import Worker
from .zerg import Defiler, Lurker, Scourge

__all__ = [
    "Building", "Carrier", "Defiler", "Fighter", "HighTemplar", "Infantry", "Larva", "Lurker",
    "Medic", "Reaver", "Scourge", "Site", "Support", "Tank", "Transport", "Vessel", "Vulture",
    "Worker", "Wraith",
]  # fmt: skip
