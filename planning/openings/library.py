"""The shipped openings, and finding one by its name or path."""

from functools import cache
from importlib.resources import files
from pathlib import Path

from ...game.errors import InputError
from ...game.ids import PLAYABLE_RACES
from ...game.names import Names
from ...game.text_files import read_text
from ...game.types import Race
from .opening import Opening
from .text import parse_opening

SIZE_LIMIT = 200_000

_DEFAULTS = {  # Against Zerg, Terran, Protoss and an unknown race.
    Race.ZERG: ("9 pool speed", "overpool", "overpool", "9 pool speed"),
    Race.TERRAN: ("2 rax academy", "1 fact siege", "1 fact siege", "2 rax academy"),
    Race.PROTOSS: ("2 gate zealot", "1 gate core", "2 gate dragoon", "2 gate zealot"),
}


@cache
def shipped_openings(race: Race) -> tuple[Opening, ...]:
    folder = files(__package__ or "").joinpath("data", str(race))
    return tuple(
        parse_opening(file.read_text("utf-8"), _name_of(file.name), race)
        for file in sorted(folder.iterdir(), key=lambda file: file.name)
    )


def _name_of(file_name: str) -> str:
    return Path(file_name).stem.replace("_", " ")


def default_opening(race: Race, enemy_race: Race) -> Opening:
    """A safe one."""
    column = PLAYABLE_RACES.index(enemy_race) if enemy_race in PLAYABLE_RACES else -1
    return next(each for each in shipped_openings(race) if each.name == _DEFAULTS[race][column])


def load_opening(name_or_path: str | Path, race: Race | None = None) -> Opening:
    """A shipped opening or a file. `race`, if given, is the one that will play it."""
    path, name = Path(name_or_path), str(name_or_path)
    looks_like_path = isinstance(name_or_path, Path) or path.suffix or path.name != name
    races = (race,) if race is not None and race in PLAYABLE_RACES else PLAYABLE_RACES
    if not looks_like_path:
        if found := _by_name(races).get(name):
            return found
        if other := _by_name(PLAYABLE_RACES).get(name):
            raise InputError(f"{other.name} is an opening for {other.race}, not {race}")
        if len(name) > 200 or not path.is_file():
            return _by_name(races)[name]
    return parse_opening(read_text(path, SIZE_LIMIT), _name_of(path.name), race, name)


def _by_name(races: tuple[Race, ...]) -> Names[Opening]:
    return Names("opening", {each.name: each for race in races for each in shipped_openings(race)})
