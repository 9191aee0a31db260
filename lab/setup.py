"""Turns the names and paths that describe a game into an engine and its seats."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..agents.hierarchy_files import load_hierarchy
from ..engines.engine import Engine
from ..game.errors import InputError
from ..game.names import RACE_NAMES, Names, normalise
from ..game.types import Race
from ..planning.openings import Opening, load_opening
from .match import Seat

SPARRING_PARTNERS = ("miner", "rush", "cloak", "air")
ENGINES = Names("engine", {name: name for name in ("arena", "openbw", "bwapi", "pybrood")})


@dataclass(frozen=True)
class Side:
    """Each is a shipped name or a file. With no race, it is the opening's, or else Zerg."""

    race: str | None = None
    hierarchy: str = "default"
    opening: str | None = None
    changes: Mapping[str, Any] = field(default_factory=dict)
    """Laid over the hierarchy, in the form of its file."""

    def resolve(self, usual: Race = Race.ZERG) -> tuple[Race, Seat]:
        race = RACE_NAMES[self.race] if self.race else None
        opening: Opening | None = None
        if self.opening:
            if race is Race.RANDOM:
                raise InputError("an opening is for one race, so it cannot go with a random one")
            opening = load_opening(self.opening, race)
        seat = Seat(load_hierarchy(self.hierarchy, self.changes), {"opening": opening})
        return race or (opening.race if opening else usual), seat


@dataclass(frozen=True)
class GameSetup:
    engine: str = "arena"
    us: Side = Side()
    them: Side = Side()
    opponent: str | None = None
    """A sparring partner, which takes the place of their hierarchy, or a bot for OpenBW."""
    map: str | None = None
    seed: int = 0
    scenario: Path | None = None
    latency: int = 3
    """In the arena."""

    def build(self) -> tuple[Engine, list[Seat]]:
        engine = ENGINES[self.engine]
        if self.scenario and engine != "arena":
            raise InputError(f"{self.scenario}: a scenario needs the arena")
        if engine == "arena":
            return self._arena()
        race, seat = self.us.resolve()
        if engine == "openbw":
            return self._openbw(race), [seat]
        if self.map or self.opponent or self.them != Side():
            raise InputError(f"with {engine}, the map and the opponent are chosen in StarCraft")
        from ..engines.bwapi.client import BwapiEngine

        return BwapiEngine(), [seat]

    @property
    def sparring_partner(self) -> str | None:
        name = normalise(self.opponent or "")
        return name if name in SPARRING_PARTNERS else None

    def _their_side(self) -> Side:
        if partner := self.sparring_partner:
            if self.them.hierarchy != Side.hierarchy:
                raise InputError("give the enemy a sparring partner or a hierarchy, not both")
            return Side(self.them.race, partner, self.them.opening, self.them.changes)
        return self.them

    def _arena(self) -> tuple[Engine, list[Seat]]:
        if self.opponent and not self.sparring_partner:
            if Path(self.opponent).exists():
                raise InputError(f"{self.opponent}: another bot can only play with --engine openbw")
            Names("sparring partner", dict.fromkeys(SPARRING_PARTNERS))[self.opponent]
        (race, seat), (their_race, their_seat) = self.us.resolve(), self._their_side().resolve()
        from ..engines.arena import Arena, load_scenario
        from ..engines.arena.maps import DEFAULT_MAP, load_map

        scenario = load_scenario(self.scenario) if self.scenario else None
        game_map = load_map(self.map or DEFAULT_MAP)
        arena = Arena(game_map, (race, their_race), self.seed, self.latency, scenario=scenario)
        return arena, [seat, their_seat]

    def _openbw(self, race: Race) -> Engine:
        from ..engines.openbw import ClientBot, HostedBot, Installation, OpenBWEngine

        them = self._their_side()
        their_race, _ = them.resolve()
        if self.opponent and not self.sparring_partner:
            if them.opening or them.hierarchy != Side.hierarchy:
                raise InputError(
                    f"{self.opponent} is another bot; it takes no hierarchy or opening"
                )
            opponent = HostedBot(self.opponent, their_race)
        else:
            command = [sys.executable, "-m", "broodmind", "play", "--engine", "bwapi", "--no-trace"]
            command += ["--hierarchy", them.hierarchy, "--seed", str(self.seed + 1)]
            command += ["--opening", them.opening] if them.opening else []
            opponent = ClientBot(command, their_race, self.sparring_partner or "Broodmind 2")
        installation = Installation()
        installation.check()
        maps = installation.map_files() if not self.map else []
        if not (self.map or maps):
            raise InputError("name a map, since OpenBW's map folder holds none")
        game_map = self.map or maps[self.seed % len(maps)]
        return OpenBWEngine(game_map, race, opponent, installation=installation)
