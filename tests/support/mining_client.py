"""The smallest bot: it mines. As a script it joins a game, and may fail on purpose."""

import sys
import time

import numpy as np

from broodmind.engines.bwapi.client import BwapiEngine
from broodmind.game.commands import gather
from broodmind.game.types import per_type

IS_WORKER = per_type(lambda kind: kind.is_worker, bool)
MINERAL_FIELD = 176


def mine(frame):
    units = frame.units[:1000]
    ours = units["exists"] & (units["player"] == frame.self_id)
    patches = np.flatnonzero(units["exists"] & (units["type"] == MINERAL_FIELD))
    for worker in np.flatnonzero(ours & IS_WORKER[units["type"]] & units["isIdle"]):
        offsets = (
            units[axis][patches] - units[axis][worker] for axis in ("positionX", "positionY")
        )
        if len(patches):
            frame.send([(int(worker), gather(int(patches[np.hypot(*offsets).argmin()])))])


def play(engine, frames=10**6):
    """Returns the result, or None if the frames ran out."""
    engine.start()
    frame = engine.frames[0]
    while frame.won is None and frame.number < frames:
        if frame.number % 24 == 1:
            mine(frame)
        engine.step()
    return frame.won


if __name__ == "__main__":
    ending, at = sys.argv[1:] or ("leave", 10**6)
    with BwapiEngine(timeout=30) as engine:
        won = play(engine, int(at))
        if ending == "crash":
            sys.exit("out of cheese")
        if ending == "stall":
            time.sleep(60)
        engine.finish()
        print("won" if won else "lost")
