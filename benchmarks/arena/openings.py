"""An opening's milestones on OpenBW and in the arena: `python benchmarks/arena/openings.py MAP...`.

The bot plays each opening on both engines, from the same start, against a base that does nothing.
A milestone is a unit or building being finished.
"""

import sys

import numpy as np

from broodmind.engines.arena import Arena
from broodmind.engines.arena.maps import GameMap
from broodmind.engines.engine import Engine
from broodmind.engines.openbw import OpenBWEngine
from broodmind.game.types import Race, UnitType
from broodmind.lab.match import Match
from broodmind.lab.setup import Side

OPENINGS = {"zerg": "overpool", "terran": "2 fact vulture", "protoss": "2 gate dragoon"}
FRAMES = 5600

Milestones = dict[tuple[UnitType, int], int]


def milestones(match: Match) -> Milestones:
    """The frame on which the nth of each type was finished, in order."""
    frame = match.engine.frames[0]
    counts = frame.players["completedUnitCount"][frame.self_id, : UnitType.NONE]
    before, made, found = counts.copy(), np.zeros_like(counts), {}
    while not match.result:
        match.step()
        for kind in map(UnitType, np.flatnonzero(counts > before)):
            if kind is not UnitType.LARVA:
                made[kind] += 1
                found[kind, int(made[kind])] = frame.number
        before[:] = counts
    return found


def play(engine: Engine, race: str) -> tuple[Milestones, Arena]:
    """The milestones, and an arena set up as this game was."""
    seat = Side(race, opening=OPENINGS[race]).resolve()[1]
    with engine, Match(engine, [seat], frames=FRAMES) as match:
        frame = engine.frames[0]
        game_map = GameMap.from_frame(frame)
        start = frame.players[["startLocationX", "startLocationY"]][frame.self_id].tolist()
        starts = start, next(tile for tile in game_map.starts if tile != start)
        twin = Arena(game_map, (Race[race.upper()], Race.TERRAN), 0, frame.latency, starts)
        return milestones(match), twin


def compare(map_name: str, race: str) -> None:
    real, arena = play(OpenBWEngine(map_name, Race[race.upper()]), race)
    ours = play(arena, race)[0]
    for title, keys in (
        ("all", list(real)[:10]),
        ("not workers", [key for key in real if not key[0].is_worker][:10]),
    ):
        errors = {key: ours.get(key, FRAMES) / real[key] - 1 for key in keys}
        cells = ", ".join(f"{kind} {real[kind, n]} {e:+.1%}" for (kind, n), e in errors.items())
        print(f"{map_name}, {race}, {title}: worst {max(errors.values(), key=abs):+.1%}: {cells}")


if __name__ == "__main__":
    for name in sys.argv[1:]:
        for each in OPENINGS:
            compare(name, each)
