"""One agent for each tactic. A game plan runs them with `run`, and the army runs some unasked."""

from .attack import Attack
from .camp_spawn import CampSpawn
from .clear_site import ClearSite
from .contain import Contain
from .defend_base import DefendBase
from .defend_front import DefendFront
from .deny_scout import DenyScout
from .detection import DetectAtHome
from .drop import Drop
from .ferry import Ferry
from .harass import AirHarass, CloakedHarass, Harass
from .hold_ramp import HoldRamp
from .hold_the_field import HoldTheField
from .hunt_flyers import HuntFlyers
from .mop_up import MopUp
from .play import Need, Play
from .protoss import MergeTemplar
from .raid_expansions import RaidExpansions
from .squad import Secure, Squad
from .stay_home import StayHome
from .terran import ManBunkers, ScanForTheArmy
from .watch_exit import WatchExit
from .worker_rush import WorkerRush

FIRST_PLAYS: tuple[type[Play], ...] = (ManBunkers, ScanForTheArmy, MergeTemplar, HuntFlyers)
"""Those that run unasked, and get their units before a base's defence does."""
USUAL_PLAYS: tuple[type[Play], ...] = (
    StayHome, DenyScout, AirHarass, CloakedHarass, DetectAtHome, CampSpawn,
)  # fmt: skip
"""Those that run unasked, and get their units after the game plan's."""
MAIN_PLAYS: tuple[type[Play], ...] = (Attack, MopUp, DefendFront)
"""The first that is called for takes the rest, unless the game plan names another."""

__all__ = [
    "FIRST_PLAYS", "MAIN_PLAYS", "USUAL_PLAYS", "AirHarass", "Attack", "CampSpawn", "ClearSite",
    "CloakedHarass", "Contain", "DefendBase", "DefendFront", "DenyScout", "DetectAtHome", "Drop",
    "Ferry", "Harass", "HoldRamp", "HoldTheField", "HuntFlyers", "ManBunkers", "MergeTemplar",
    "MopUp", "Need", "Play", "RaidExpansions", "ScanForTheArmy", "Secure", "Squad", "StayHome",
    "WatchExit", "WorkerRush",
]  # fmt: skip
