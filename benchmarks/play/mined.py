"""Prints what each side had mined by 10:00, or by the end if that came first, in recorded games.

python benchmarks/play/mined.py RESULTS/games/*/game.npz
"""

import argparse
import sys
from pathlib import Path
from statistics import median

from broodmind.engines.recording import RecordingEngine
from broodmind.game.clock import MINUTE, clock
from broodmind.traces.true_figures import STARTING_MINERALS


def mined(path: Path) -> tuple[int, int, int]:
    """Returns the frame, and the minerals and gas that we and the opponent had gathered by it."""
    with RecordingEngine(path) as engine:
        engine.start()
        rows = engine.truth_tables().enemy_player
        theirs = rows[rows["frame"] <= min(10 * MINUTE, engine.length - 1)][-1]
        while engine.frames[0].number < theirs["frame"]:
            engine.step()
        frame = engine.frames[0]
        ours = frame.players[frame.self_id]
        gathered = ours["gatheredMinerals"] + ours["gatheredGas"]
    their_gathered = theirs["gathered_minerals"] + theirs["gathered_gas"]
    return theirs["frame"], gathered - STARTING_MINERALS, their_gathered - STARTING_MINERALS


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("recordings", nargs="+", type=Path)
shares = []
print("id,time,mined,opponent_mined,share")
for path in parser.parse_args().recordings:
    frame, ours, theirs = mined(path)
    shares.append(ours / theirs)
    print(f"{path.parent.name},{clock(frame)},{ours},{theirs},{shares[-1]:.3f}")
print(f"The median share is {median(shares):.1%}, in minerals and gas.", file=sys.stderr)
