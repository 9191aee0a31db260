"""What a map's raw grids mean: bases, areas, chokepoints, blockers and ground distances."""

from .areas import Area
from .bases import Base
from .chokepoints import Chokepoint
from .neutrals import Blocker, Resource
from .terrain import Terrain

__all__ = ["Area", "Base", "Blocker", "Chokepoint", "Resource", "Terrain"]
