"""The arena's frames a second, in CPU time: `python benchmarks/arena/speed.py [OPENBW_MAP]`.

With a map, also the same mining-only client on OpenBW and in the arena, by the wall clock and by
the CPU time of all the processes involved.
"""

import os
import sys
from random import Random
from time import perf_counter, process_time

import numpy as np

from broodmind.engines.arena import Arena, Scenario
from broodmind.engines.arena.maps import GameMap
from broodmind.engines.engine import Engine
from broodmind.engines.openbw import OpenBWEngine
from broodmind.game import commands
from broodmind.game.geometry import centre_of
from broodmind.game.types import Race, per_type
from broodmind.game.types import UnitType as U

FRAMES = 3000
ARMIES = (
    (U.ZERGLING, U.HYDRALISK, U.MUTALISK, U.ULTRALISK),
    (U.MARINE, U.VULTURE, U.GOLIATH, U.WRAITH),
)
IS_WORKER = per_type(lambda kind: kind.is_worker, bool)


def mine(frame) -> None:  # noqa: ANN001
    units = frame.units[:2000]
    patches = np.flatnonzero(units["exists"] & (units["type"] == U.MINERAL_FIELD))
    idle = units["exists"] & units["isIdle"] & (units["player"] == frame.self_id)
    for worker in np.flatnonzero(idle & IS_WORKER[units["type"]]) if len(patches) else ():
        offsets = (
            units[axis][patches] - units[axis][worker] for axis in ("positionX", "positionY")
        )
        frame.send([(int(worker), commands.gather(int(patches[np.hypot(*offsets).argmin()])))])


def crowd(units: int, activity: str, seed: int = 0) -> float:
    """Microseconds a frame. A fifth mine, and none can die, so that the count holds."""
    scenario, random = Scenario("crossroads", starting_units=True), Random(seed)
    for seat, (worker, army) in enumerate(zip((U.DRONE, U.SCV), ARMIES, strict=True)):
        scenario.add(seat, worker, near=seat, count=units // 10 - 4)
        for kind in army:
            scenario.add(seat, kind, near=seat, count=units // 10)
    arena = Arena(scenario=scenario, seed=seed)
    arena.start()
    armies = [[unit for kind in ARMIES[seat] for unit in arena.ids(seat, kind)] for seat in (0, 1)]
    everyone = arena.ids(0) + arena.ids(1)
    homes = [centre_of(U.HATCHERY, entrant.start) for entrant in arena.entrants]
    spent, goals = 0.0, homes[::-1]
    for second in range(FRAMES // 24):
        arena.simulation.units["hp"][everyone] = 10_000
        for seat, frame in enumerate(arena.frames):
            mine(frame)
            if activity == "fighting":
                frame.send(
                    (unit, commands.attack(goals[seat])) for unit in armies[seat][second % 8 :: 8]
                )
            elif activity == "marching":
                squad = armies[seat][second % 8 :: 8]
                goal = random.randrange(4096), random.randrange(4096)
                frame.send((unit, commands.move(goal)) for unit in squad)
        began = process_time()
        for _ in range(24):
            arena.step()
        spent += process_time() - began
    return spent / FRAMES * 1e6


def mining_client(engine: Engine, frames: int) -> float:
    """Frames a second, by the wall clock."""
    frame, began = engine.frames[0], perf_counter()
    while frame.number < frames:
        if frame.number % 24 == 1:
            for each in engine.frames:
                mine(each)
        engine.step()
    return frames / (perf_counter() - began)


def cpu_seconds(map_name: str, frames: int) -> tuple[float, float, GameMap]:
    """For a whole game on OpenBW, with its frames a second and its map."""
    began = sum(os.times()[:4])
    with OpenBWEngine(map_name, Race.ZERG) as engine:
        engine.start()
        game_map = GameMap.from_frame(engine.frames[0])
        rate = mining_client(engine, frames)
    return sum(os.times()[:4]) - began, rate, game_map


def side_by_side(map_name: str, frames: int = 10_000) -> None:
    start_up = cpu_seconds(map_name, 1)[0]
    whole, rate, game_map = cpu_seconds(map_name, frames)
    print(f"OpenBW: {rate:,.0f} frames a second, {frames / (whole - start_up):,.0f} by CPU time")
    with Arena(game_map, (Race.ZERG, Race.TERRAN)) as arena:
        arena.start()
        began = process_time()
        rate = mining_client(arena, frames)
        by_cpu = frames / (process_time() - began)
        print(f"arena: {rate:,.0f} frames a second, {by_cpu:,.0f} by CPU time")


if __name__ == "__main__":
    for activity in "standing", "marching", "fighting":
        few, many = crowd(200, activity), crowd(800, activity)
        print(f"{activity}: {1e6 / few:,.0f} frames a second with 200 units,", end=" ")
        print(f"{1e6 / many:,.0f} with 800 ({many / few:.1f} times the cost)", flush=True)
    if len(sys.argv) > 1:
        side_by_side(sys.argv[1])
