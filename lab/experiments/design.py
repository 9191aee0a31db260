"""Turns an experiment file into its games, having checked all that can be checked beforehand."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path
from typing import Any

from ...agents.hierarchy_files import user_code
from ...agents.hierarchy_files.building import build_hierarchy
from ...agents.hierarchy_files.reading import CHANGES, changed, find, read
from ...agents.hierarchy_files.schema import Table, at
from ...game.clock import LONGEST_GAME, parse_time
from ...game.errors import InputError
from ...game.names import RACE_NAMES, Names, normalise
from ...game.types import Race
from ...planning.openings import load_opening
from .files import MOST_GAMES, read_experiment
from .game import LEADS, Game, Setting, code_digest
from .inputs import Files, Inputs
from .venues import Venue, arena_venues, bot_digest, openbw_venues

USUAL_SEEDS = 10
USUAL_TIMEOUT = 3600

_ENGINES = Names("engine", {name: name for name in ("arena", "openbw")})


@dataclass
class _Contestant:
    setup: dict[str, Any]
    files: Files = field(default_factory=dict)
    software: dict[str, str] = field(default_factory=dict)
    race: str = ""
    """The only one that it plays."""


class Design:
    def __init__(self, path: Path) -> None:
        self.name = path.stem
        self._table = table = read_experiment(path)
        self.description: str = table.get("description", "")
        self.inputs = Inputs(path.parent)
        with at(path):
            self.engine = _ENGINES[table.get("engine", "arena")]
            self.timeout: int = table.get("timeout", USUAL_TIMEOUT)
            self.keep: bool = table.get("keep", self.engine == "openbw")
            self._variants = self._read_variants()
            self.variants = list(self._variants)
            with at("baseline"):
                exact = table.get("baseline", self.variants[0])
                names = Names("variant", {name: name for name in self.variants})
                self.baseline: str = exact if exact in self.variants else names[exact]
            self.games = list(self._games())
            """A setting's games are together, so that an unfinished experiment is still paired."""

    def _read_variants(self) -> dict[str, _Contestant]:
        variants: dict[str, _Contestant] = {}
        first_with: dict[str, str] = {}
        for name, entries in self._table["variants"].items():
            with at(f"variants.{name}"):
                variants[name] = new = self._contestant(name, entries, "")
                play = repr([*new.files.values(), new.setup["opening"]])
                if first_with.setdefault(play, name) != name and self.engine == "arena":
                    raise InputError(
                        f"is the same as {first_with[play]}; give it a hierarchy or a change"
                    )
        return variants

    def _contestant(self, name: str, entries: list[Table], prefix: str) -> _Contestant:
        given = {key: value for entry in entries for key, value in entry.items()}
        inputs, files = self.inputs, {}
        table = read(find(given.get("hierarchy", "default"), inputs.folder))
        for entry in entries:
            table = changed(table, {k: v for k, v in entry.items() if k in CHANGES}, inputs.folder)
        place = f"{prefix.replace('_', '-')}{normalise(name)[:60]}-hierarchy.toml"
        with user_code.afresh():
            build_hierarchy(name, table)
            hierarchy, opening, race = inputs.add_hierarchy(place, table, files), None, ""
        if typed := given.get("opening"):
            opening = inputs.add_name_or_file(typed, files)
            race = str(load_opening(inputs.path(typed) if opening in files else typed).race)
        return _Contestant(
            {f"{prefix}hierarchy": hierarchy, f"{prefix}opening": opening}, files, race=race
        )

    def _opponent(self, name: str, entry: Table) -> _Contestant:
        is_ours = bool(entry.keys() - {"bot", "race"})
        if "bot" in entry and is_ours:
            raise InputError("another bot takes no hierarchy, opening or changes")
        if "bot" in entry and self.engine == "arena":
            if not self.inputs.path(entry["bot"]).suffix:
                find(entry["bot"])
            raise InputError('another bot can only play with engine = "openbw"')
        if is_ours or self.engine == "arena":
            opponent = self._contestant(name, [entry], "enemy_")
        else:
            if not ("race" in entry or self._table.get("enemy_races")):
                raise InputError('another bot needs a race = "..." of its own, or enemy_races')
            bot, digest = bot_digest(entry.get("bot", name), self.inputs)
            opponent = _Contestant({"bot": bot}, software={f"the bot {name}": digest})
        if "race" in entry:
            race = str(RACE_NAMES[entry["race"]])
            if opponent.race not in ("", race):
                raise InputError(f"its opening is for {opponent.race}, not {race}")
            opponent.race = race
        return opponent

    def _races(self, key: str) -> list[str]:
        with at(key):
            return list(dict.fromkeys(str(RACE_NAMES[name]) for name in self._table.get(key, ())))

    def _matchups(self, opponent: _Contestant, venue: Venue) -> Iterator[tuple[str, str]]:
        """With no race, a side has its opening's or its scenario's."""
        bound = {name: each.race for name, each in self._variants.items() if each.race}
        usual = next(iter(bound.values()), "" if venue.scenario else str(Race.ZERG))
        for race in self._races("races") or [usual]:
            for name, its_race in bound.items():
                if its_race != race:
                    raise InputError(f"variants.{name}: its opening is for {its_race}, not {race}")
            theirs = [opponent.race] if opponent.race else self._races("enemy_races")
            yield from ((race, other) for other in theirs or ["" if venue.scenario else race])

    def _settings(self, seeds: list[int]) -> Iterator[tuple[Setting, _Contestant, Venue]]:
        table, arena = self._table, self.engine == "arena"
        for key in ("scenarios", "latency", "swap_starts", *LEADS):
            if table.get(key) and not arena:
                raise InputError(f"{key} needs the arena")
        opponents = {}
        for name, entry in table["opponents"].items():
            with at(f"opponents.{name}"):
                opponents[name] = self._opponent(name, entry)
        venues = (arena_venues if arena else openbw_venues)(table, self.inputs)
        for seed, (name, opponent) in product(seeds, opponents.items()):
            for venue in venues if arena or table.get("maps") else [venues[seed % len(venues)]]:
                swaps = arena and table.get("swap_starts", True) and not venue.scenario
                for races, swapped in product(
                    self._matchups(opponent, venue), (False, True)[: 1 + swaps]
                ):
                    setting = Setting(name, venue.map, venue.scenario, *races, seed, swapped)
                    yield setting, opponent, venue

    def _games(self) -> Iterator[Game]:
        table = self._table
        seeds, frames = table.get("seeds", USUAL_SEEDS), table.get("frames", LONGEST_GAME)
        seeds = list(range(1, seeds + 1) if isinstance(seeds, int) else dict.fromkeys(seeds))
        with at("frames"):
            frames = parse_time(frames) if isinstance(frames, str) else frames
        rules = {"engine": self.engine, "frames": frames, "latency": table.get("latency", 3)}
        rules["strict"] = table.get("strict", True)
        rules |= {key: table[key] for key in LEADS if key in table}
        extras: Files = {}
        with at("files"):
            for typed in table.get("files", ()):
                self.inputs.add_file(self.inputs.path(typed), extras)
        software = {"Broodmind's code": code_digest()}
        for count, (setting, them, venue) in enumerate(self._settings(seeds), 1):
            if count * len(self.variants) > MOST_GAMES:
                raise InputError(f"more than the limit of {MOST_GAMES:,} games")
            for name, us in self._variants.items():
                setup = rules | us.setup | them.setup | venue.setup
                files = us.files | them.files | venue.files | extras
                yield Game(name, setting, setup, files, software | them.software)
