"""Things that are given by a shipped name or by a file's path."""

from collections.abc import Callable
from importlib.resources import files
from pathlib import Path
from typing import Generic, Protocol, TypeVar

from ..game.errors import InputError
from ..game.ids import PLAYABLE_RACES, Race
from ..game.names import Names
from ..game.text_files import read_text


class _OfARace(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def race(self) -> Race: ...


T = TypeVar("T", bound=_OfARace)


def name_of(file_name: str) -> str:
    return Path(file_name).stem.replace("_", " ")


class Library(Generic[T]):
    """The files in a package's `data/RACE` folders. `parse` takes text, name, race and source."""

    def __init__(
        self, what: str, package: str, parse: Callable[[str, str, Race | None, str], T], limit: int
    ) -> None:
        self._what, self._package, self._parse, self._limit = what, package, parse, limit
        self._loaded: dict[Race, tuple[T, ...]] = {}
        self._names: dict[tuple[Race, ...], Names[T]] = {}

    def shipped(self, race: Race) -> tuple[T, ...]:
        if race not in self._loaded:
            folder = files(self._package).joinpath("data").joinpath(str(race))
            self._loaded[race] = tuple(
                self._parse(file.read_text("utf-8"), name_of(file.name), race, file.name)
                for file in sorted(folder.iterdir(), key=lambda file: file.name)
            )
        return self._loaded[race]

    def load(self, name_or_path: str | Path, race: Race | None = None) -> T:
        """`race`, if given, is the one that will play it."""
        path, name = Path(name_or_path), str(name_or_path)
        races = (race,) if race is not None and race in PLAYABLE_RACES else PLAYABLE_RACES
        if not (isinstance(name_or_path, Path) or path.suffix or path.name != name):
            if found := self._by_name(races).get(name):
                return found
            if other := self._by_name(PLAYABLE_RACES).get(name):
                raise InputError(f"the {self._what} {other.name!r} is for {other.race}, not {race}")
            if len(name) > 100 or not path.is_file():
                return self._by_name(races)[name]
        return self._parse(read_text(path, self._limit), name_of(path.name), race, name)

    def _by_name(self, races: tuple[Race, ...]) -> Names[T]:
        if races not in self._names:
            things = {each.name: each for race in races for each in self.shipped(race)}
            self._names[races] = Names(self._what, things)
        return self._names[races]
