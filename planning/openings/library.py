"""The shipped openings, and finding one by its name or path."""

from ...game.ids import PLAYABLE_RACES, Race
from ..shipped import Library
from .opening import Opening
from .text import parse_opening

SIZE_LIMIT = 200_000

_LIBRARY = Library("opening", __package__ or "", parse_opening, SIZE_LIMIT)
shipped_openings = _LIBRARY.shipped
load_opening = _LIBRARY.load

_DEFAULTS = {  # Against Zerg, Terran, Protoss and an unknown race.
    Race.ZERG: ("9 pool speed", "hatch lair", "pool hatch", "overpool speed"),
    Race.TERRAN: ("2 rax academy", "siege expand", "1 fact siege", "2 rax academy"),
    Race.PROTOSS: ("2 gate zealot", "1 gate core", "3 gate dragoon", "2 gate zealot"),
}


def default_opening(race: Race, enemy_race: Race) -> Opening:
    """A safe one."""
    column = PLAYABLE_RACES.index(enemy_race) if enemy_race in PLAYABLE_RACES else -1
    return next(each for each in shipped_openings(race) if each.name == _DEFAULTS[race][column])
