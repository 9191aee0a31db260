"""Prints what each side had mined by 10:00, or by the end if that came first, in traced games.

python benchmarks/play/mined.py RESULTS/games/*/game.trace
"""

import argparse
import sys
from pathlib import Path
from statistics import median

from broodmind.game.clock import MINUTE
from broodmind.traces import Trace
from broodmind.traces.review import review

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("traces", nargs="+", type=Path)
shares = []
print("id,time,mined,opponent_mined,share")
for path in parser.parse_args().traces:
    minute = [each for each in review(Trace(path)).pace if each.frame <= 10 * MINUTE][-1]
    ours, theirs = minute.ours.mined, minute.theirs.mined
    shares.append(ours / theirs)
    print(f"{path.parent.name},{minute.time},{ours},{theirs},{shares[-1]:.3f}")
print(f"The median share is {median(shares):.1%}, in minerals and gas.", file=sys.stderr)
