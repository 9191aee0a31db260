"""The ladder's bot under strain, in arena games served over BWAPI's protocol. Linux only.

python benchmarks/ladder.py crowded [FRAMES] [RACE] [--record]: frame times and memory
python benchmarks/ladder.py matches [COUNT] [FRAMES]: memory and disk, match after match
python benchmarks/ladder.py faults [SEEDS]: errors in 1% of steps, at each latency
"""

import logging
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from subprocess import Popen
from tempfile import TemporaryDirectory
from time import clock_gettime

import numpy as np

from broodmind.agents.hierarchy_files import load_hierarchy
from broodmind.agents.kernel import Agent
from broodmind.engines.arena import Arena
from broodmind.engines.bwapi.server import BwapiServer
from broodmind.game.ids import PLAYABLE_RACES
from broodmind.game.names import RACE_NAMES
from broodmind.game.types import UNIT_TYPES, Race, per_type
from broodmind.lab.match import Match, Seat

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from support.referee import copy_write_over_read, serve, size_of

IS_BUILDING = per_type(lambda kind: kind.is_building, bool)
MAX_HP = np.array([kind.max_hp for kind in UNIT_TYPES])


@contextmanager
def ladder_bot(*options: str) -> Iterator[tuple[BwapiServer, int, Path]]:
    with TemporaryDirectory() as folder:
        with BwapiServer(patience=600) as server:
            command = [sys.executable, "-m", "broodmind.ladder", "--data", folder, *options]
            bot = Popen(command, env=os.environ | server.environment)
            yield server, bot.pid, Path(folder)
        bot.wait()


def megabytes(pid: int, figure: str = "VmRSS") -> float:
    return int(re.findall(rf"{figure}:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) / 1000


def cpu_ms(pid: int) -> float:
    """From the clock that `clock_getcpuclockid` would name."""
    return 1000 * clock_gettime(~pid << 3 | 2)


def crowded(frames: str = "30000", race: str = "protoss", *options: str) -> None:
    """Both sides have endless money and buildings that mend, so they fight at full supply."""
    ours, times, supplies = RACE_NAMES[race], [], []
    with ladder_bot(*options) as (server, pid, data):

        def watch(arena: Arena) -> None:
            frame, world = arena.frames[0], arena.simulation
            times.append(cpu_ms(pid))
            supplies.append(int(frame.players["supplyUsed"][0, ours]) // 2)
            if frame.number % 8 == 0:
                world.players["minerals"][:2] = world.players["gas"][:2] = 3000
                units = world.world["active"][: world.world["count"]]
                built = units[IS_BUILDING[world.units["kind"][units]]]
                world.units["hp"][built] = MAX_HP[world.units["kind"][built]]
            if frame.number % (int(frames) // 10) == 0:
                print(f"{frame.number}: {supplies[-1]} supply, {megabytes(pid):.0f} MB", flush=True)

        arena = Arena(None, (ours, Race.TERRAN), seed=1)
        serve(server, int(frames), arena=arena, opponent="default", watch=watch)
        print(f"Saving: {cpu_ms(pid) - times[-1]:.0f} ms")
        print(f"Peak memory, saving included: {megabytes(pid, 'VmHWM'):.0f} MB")
        print((data / "write" / "broodmind.log").read_text()[-3000:])
    ms = np.diff(times)[10:]
    print(f"Frames at 180 supply or more: {np.count_nonzero(np.array(supplies) >= 180)}")
    print(f"CPU ms a frame: mean {ms.mean():.2f}, p99 {np.percentile(ms, 99):.1f}")
    print("Slowest:", ", ".join(f"{ms[at]:.1f} on {at + 11}" for at in ms.argsort()[:-9:-1]))


def matches(count: str = "200", frames: str = "300") -> None:
    most = {"read": 0, "write": 0}
    with ladder_bot("--record") as (server, pid, data):
        for game in range(1, int(count) + 1):
            races = PLAYABLE_RACES[game % 3], Race.TERRAN
            arena = Arena(None, races, seed=game, names=("Us", f"Opponent {game % 20}"))
            serve(server, int(frames), loser=game % 2, arena=arena, opponent=None)
            most["write"] = max(most["write"], size_of(data / "write"))
            copy_write_over_read(data)
            most["read"] = max(most["read"], size_of(data / "read"))
            if game <= 5 or game % 50 == 0:
                sizes = ", ".join(f"{name} {size / 1e6:.1f} MB" for name, size in most.items())
                print(f"After {game}: memory {megabytes(pid):.0f} MB; {sizes}", flush=True)


def faults(seeds: str = "1") -> None:
    logging.disable()
    step, random, miner = Agent.step, Random(1), Seat(load_hierarchy("miner"))

    def unreliable_step(agent: Agent) -> None:
        if agent.model.frame.self_id == 0 and random.random() < 0.01:
            raise RuntimeError("injected")
        step(agent)

    Agent.step = unreliable_step
    for seed in range(int(seeds)):
        for race in PLAYABLE_RACES:
            for latency in (2, 3, 6):
                arena = Arena(None, (race, Race.TERRAN), seed, latency)
                with arena, Match(arena, [Seat(), miner], seed=seed, frames=30_000) as match:
                    game = match.play()
                outcome = f"{game.result} on frame {game.frames}, {game.agent_errors} errors"
                print(f"{race}, latency {latency}: {outcome}", flush=True)


if __name__ == "__main__":
    {"crowded": crowded, "matches": matches, "faults": faults}[sys.argv[1]](*sys.argv[2:])
