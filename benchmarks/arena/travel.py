"""The arena's travel against OpenBW's: `python benchmarks/arena/travel.py SHARED_FOLDER`."""

import json
import sys
from collections import defaultdict
from pathlib import Path
from statistics import mean, median

import numpy as np

from broodmind.engines.arena import Arena, Scenario
from broodmind.engines.arena.maps import GameMap, load_map
from broodmind.game import commands
from broodmind.game.names import UNIT_NAMES

LIMIT = 7000
_CHECK_PERIOD = 2


def arrivals(
    game_map: GameMap, name: str, starts: list, goal: list, within: int, seed: int
) -> list[int]:
    """The frame on which each unit came that near the goal, after one Move."""
    scenario = Scenario()
    for start in starts:
        scenario.add(0, UNIT_NAMES[name], tuple(start))
    arena = Arena(game_map, scenario=scenario, seed=seed, latency=0)
    arena.start()
    ids, frame = arena.ids(0), arena.frames[0]
    frame.send((unit, commands.move(tuple(goal))) for unit in ids)
    rows, arrived = frame.units[ids[0] : ids[-1] + 1], np.full(len(ids), LIMIT)
    while frame.number < LIMIT == arrived.max():
        for _ in range(_CHECK_PERIOD):
            arena.step()
        near = np.hypot(rows["positionX"] - goal[0], rows["positionY"] - goal[1]) <= within
        arrived[near] = np.minimum(arrived[near], frame.number)
    return arrived.tolist()


def main(shared: Path) -> None:
    errors = defaultdict(list)
    for route in json.loads((shared / "calibration/travel.json").read_text())["routes"]:
        game_map = load_map(shared / "maps" / f"{route['map']}_frame0_buffer.bin")
        for name, real in route["lone"].items():
            if frames := [each for each in real["frames"] if each]:
                ours = arrivals(game_map, name, [route["start"]], route["goal"], 32, 0)[0]
                errors[name].append(ours / median(frames) - 1)
        for name, real in route["groups"].items():
            runs = [
                arrivals(game_map, name, real["starts"], route["goal"], 160, s) for s in range(3)
            ]
            for which, pick in ("first", min), ("last", max):
                frames = median(each for each in real[which] if each)
                errors[f"{which} of {real['count']} {name}"].append(
                    median(map(pick, runs)) / frames - 1
                )
    for name, each in errors.items():
        routes = " ".join(f"{error:+.0%}" for error in each)
        print(f"{name:28} mean {mean(each):+.1%}, worst {max(each, key=abs):+.1%}: {routes}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
