"""What recording and the BWAPI client cost, in this process's CPU time.

python benchmarks/engines.py RECORDING [OPENBW_MAP]
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter, process_time

from broodmind.engines.engine import Engine
from broodmind.engines.openbw import OpenBWEngine
from broodmind.engines.recording import Recorder, RecordingEngine


def ms_a_frame(engine: Engine, frames: int) -> float:
    frame = engine.frames[0]
    began = process_time()
    while frame.won is None and frame.number < frames:
        engine.step()
    return (process_time() - began) * 1000 / frame.number


def time_recording(path: str) -> None:
    began = process_time()
    replay = RecordingEngine(path)
    replay.start()
    print(f"{replay.length:,} frames load in {process_time() - began:.2f} s")
    reading = ms_a_frame(replay, replay.length)
    print(f"replaying: {reading:.3f} ms a frame")
    with TemporaryDirectory() as folder, Recorder(replay, Path(folder, "copy.npz")) as recorder:
        recorder.start()
        print(f"recording: {ms_a_frame(recorder, replay.length) - reading:.3f} ms a frame")
        began = process_time()
        recorder.finish()
        megabytes = recorder.saved[0].stat().st_size / 1e6
        print(f"saving: {process_time() - began:.1f} s for {megabytes:.1f} MB")


def time_openbw(map_name: str, frames: int = 5000) -> None:
    with OpenBWEngine(map_name) as engine:
        engine.start()
        began = perf_counter()
        print(f"the client: {ms_a_frame(engine, frames):.3f} ms a frame")
        print(f"OpenBW, idle: {frames / (perf_counter() - began):,.0f} frames a wall second")


if __name__ == "__main__":
    if not 2 <= len(sys.argv) <= 3:
        raise SystemExit(__doc__)
    time_recording(sys.argv[1])
    if len(sys.argv) == 3:
        time_openbw(sys.argv[2])
