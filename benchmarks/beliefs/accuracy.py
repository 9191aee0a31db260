"""Scores the store beside Steamhammer with score_beliefs.py, which SCRIPT names.

python benchmarks/beliefs/accuracy.py SCRIPT RECORDING... [--leave-out]

With --leave-out, each game is scored with figures fitted to the other games alone. Without it, the
shipped figures are used, so give it games that they were not fitted to.
"""

import json
import subprocess
import sys
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

from fit import fit, gather
from streams import Stream

from broodmind.beliefs.estimates.fitted import FITTED
from broodmind.engines.recording import RecordingEngine
from broodmind.lab.scoring import Scorer, belief_line


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("script", type=Path)
    parser.add_argument("recordings", type=Path, nargs="+")
    parser.add_argument("--leave-out", action="store_true")
    arguments = parser.parse_args()
    streams = [Stream(path) for path in arguments.recordings]
    samples = gather(streams) if arguments.leave_out else []
    scorer, pairs = Scorer(), []
    with TemporaryDirectory() as folder:
        for at, stream in enumerate(streams):
            if not len(RecordingEngine(stream.path).table("peer_types")):
                continue
            others = [each for each in samples if each.game != stream.game]
            store = stream.new_store(fit(others) if others else FITTED)
            scorer.next_game()
            pairs += [stream.path, Path(folder, f"{at}.jsonl")]
            with pairs[-1].open("w") as lines:
                for frame, truth in stream.feed(store):
                    print(json.dumps(belief_line(store, frame)), file=lines)
                    if frame % 120 == 0:
                        scorer.add(store, truth)
        printed = subprocess.check_output([sys.executable, arguments.script, *pairs])
    ours, theirs = json.loads(printed).values()
    for scores in (ours, theirs):
        scores["likely_missed"] = 1 - scores["likely_recall"]
    print(f"{'':26}{'ours':>9}{'theirs':>9}{'ratio':>7}")
    for name, figure in ours.items():
        print(f"{name:26}{figure:9.4g}{theirs[name]:9.4g}{figure / theirs[name]:7.2f}")
    for name, figure in scorer.results().items():
        if name not in ours:
            print(f"{name:26}{figure:9.4g}")


if __name__ == "__main__":
    main()
