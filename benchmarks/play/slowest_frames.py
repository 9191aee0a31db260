"""The slowest frames of recorded games, apart from the machine's own pauses.

python benchmarks/play/slowest_frames.py RECORDING... [--repeats 2]

A virtual machine may count its pauses as a program's CPU time. They fall on other frames each time,
so the whole bot is run over each recording several times, and each frame gets its least time.
Garbage collections need not repeat either, so the longest is given apart.
"""

import argparse
import gc
from pathlib import Path
from time import thread_time

import numpy as np

from broodmind.engines.recording import RecordingEngine
from broodmind.garbage import short_collections
from broodmind.lab.observing import as_played
from broodmind.runtime import Player


def timed(path: Path) -> tuple[list[float], float]:
    """Returns the CPU seconds of each frame, and of the longest collection."""
    frames, marks = [], []

    def mark(phase: str, details: dict[str, int]) -> None:
        marks.append(thread_time())

    with RecordingEngine(path) as engine:
        played = as_played(engine)
        seat, frame = played.seat(played.side), engine.frames[0]
        player = Player(frame, seat.hierarchy, seed=played.seed, settings=seat.settings)
        with short_collections():
            gc.callbacks.append(mark)
            while frame.won is None:
                began = thread_time()
                player.step()
                frames.append(thread_time() - began)
                engine.step()
            gc.callbacks.remove(mark)
        player.close()
    return frames, max(np.diff(marks)[::2], default=0)


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("recordings", type=Path, nargs="+")
parser.add_argument("--repeats", type=int, default=2)
options = parser.parse_args()

print("recording,frames,slowest_frame,slowest_ms,longest_collection_ms")
for path in options.recordings:
    runs, collections = zip(*(timed(path) for _ in range(options.repeats)), strict=True)
    ms, name = 1000 * np.min(runs, axis=0), f"{path.parent.name}/{path.name}"
    print(
        f"{name},{len(ms)},{ms.argmax()},{ms.max():.1f},{1000 * min(collections):.1f}", flush=True
    )
