"""Plays that only Terran has."""

from .bunkers import ManBunkers
from .mine_field import MineField
from .outposts import GuardOutposts
from .rolling_push import RollingPush
from .scans import ScanForTheArmy
from .tank_line import TankLine, TankPush

__all__ = [
    "GuardOutposts",
    "ManBunkers",
    "MineField",
    "RollingPush",
    "ScanForTheArmy",
    "TankLine",
    "TankPush",
]
