"""The arena's mining against OpenBW's: `python benchmarks/arena/mining.py SHARED_FOLDER`."""

import json
import sys
from dataclasses import replace
from pathlib import Path
from statistics import mean

from broodmind.engines.arena import Arena, Scenario
from broodmind.engines.arena.maps import GameMap, load_map
from broodmind.game import commands
from broodmind.game.geometry import centre_of
from broodmind.game.types import BASICS, Order, Race

WARM_UP, COUNTED, SEEDS = 1500, 6000, 5
_SEEKING = Order.MOVE_TO_MINERALS, Order.WAIT_FOR_MINERALS


def rate(
    game_map: GameMap, data: dict, race: Race, workers: int, mode: str, seed: int = 0
) -> float:
    """Delivered per 1,000 frames, by the calibration's method. `mode` may be locked or gas."""
    basics = BASICS[race]
    x, y = centre_of(basics.depot, data["depot_tile"])
    scenario = Scenario().add(0, basics.depot, (x, y))
    scenario.add(0, basics.worker, (x, y + 110), count=workers)
    if mode == "gas":
        scenario.add(0, basics.refinery, tuple(data["geyser_centre"]))
    arena = Arena(game_map, scenario=scenario, seed=seed)
    arena.start()
    frame, crew = arena.frames[0], arena.ids(0, basics.worker)
    places = {tuple(frame.units[["positionX", "positionY"]][i]): i for i in arena.ids(2)}
    targets = arena.ids(0, basics.refinery) or [
        places[tuple(centre)] for centre in data["patch_centres_nearest_first"]
    ]
    homes = {worker: targets[at % len(targets)] for at, worker in enumerate(crew)}
    starts = {1 + at * (2 + seed % 3): worker for at, worker in enumerate(crew)}
    rows = frame.units[crew[0] : crew[-1] + 1][["order", "orderTarget"]]
    sent = dict.fromkeys(crew, 1 << 30)
    stock, before = "gatheredGas" if mode == "gas" else "gatheredMinerals", 0
    for now in range(WARM_UP + COUNTED):
        due = [starts[now]] if now in starts else []
        if mode == "locked":
            for worker, (order, target) in zip(crew, rows.tolist(), strict=True):
                if order in _SEEKING and target != homes[worker] and now > sent[worker] + 3:
                    due.append(worker)
        for worker in due:
            frame.send([(worker, commands.gather(homes[worker]))])
            sent[worker] = now
        if now == WARM_UP:
            before = frame.players[stock][0]
        arena.step()
    return float(frame.players[stock][0] - before) * 1000 / COUNTED


def endless_map(shared: Path, data: dict) -> GameMap:
    game_map = load_map(shared / "maps" / f"{data['map']}_frame0_buffer.bin")
    neutrals = tuple(each._replace(resources=50_000) for each in game_map.neutrals)
    return replace(game_map, neutrals=neutrals)


def main(shared: Path, seeds: int) -> None:
    data = json.loads((shared / "calibration/mining.json").read_text())
    game_map, errors = endless_map(shared, data), []
    for name, tables in data["races"].items():
        for mode, table in ("left_alone", "minerals"), ("locked", "minerals"), ("gas", "gas"):
            cells = []
            for row in tables[table]:
                race, workers = Race[name.upper()], row["workers"]
                ours = mean(rate(game_map, data, race, workers, mode, s) for s in range(seeds))
                errors.append(ours / row[mode] - 1)
                cells.append(f"{workers}: {ours:.0f} ({errors[-1]:+.1%})")
            print(f"{name:8}{mode:11}", "  ".join(cells), flush=True)
    print(f"worst {max(errors, key=abs):+.1%}, mean {mean(map(abs, errors)):.1%}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else SEEDS)
