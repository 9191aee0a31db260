"""Scores recordings with the shipped models, and with models fitted without each opponent.

python benchmarks/beliefs/accuracy.py FOLDER... --apart FOLDER --fit-to FOLDER... --out FOLDER

--fit-to has the shipped models' recordings, so the shipped models are not scored on those. The
left-out models are fitted to them, and the arena's opponents are left out all together. --apart is
a group of its own, and --script score_beliefs.py is run on those with Steamhammer's beliefs.
"""

import csv
import json
import subprocess
import sys
from argparse import ArgumentParser
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from broodmind.beliefs.estimates.fitted import Fitted
from broodmind.beliefs.store import BeliefStore
from broodmind.lab.belief_models.evaluation import POOLED, by_opponent, score_game
from broodmind.lab.belief_models.fitting import fit
from broodmind.lab.belief_models.replays import Replay, recordings_in
from broodmind.lab.belief_models.samples import gather
from broodmind.lab.experiments.game_process import RECORDING
from broodmind.lab.scoring import Scorer, belief_line

Row = dict[str, object]


def has_peer(path: Path) -> bool:
    with np.load(path) as arrays:
        return "peer_types" in arrays and len(arrays["peer_types"]) > 0


def group_of(path: Path, apart: Sequence[Path]) -> str:
    return "apart" if path in apart else "arena" if Replay(path).sparring else "openbw"


def name_of(path: Path) -> str:
    """Returns the file's name, or the game's id if an experiment kept it."""
    return path.parent.name if path.name == RECORDING else path.stem


def left_out(paths: Sequence[Path], fit_to: Sequence[Path]) -> Iterator[tuple[Path, Fitted]]:
    """Yields each recording with models fitted to the other opponents' games in `fit_to`."""
    games, by_voice = [gather(path) for path in fit_to], defaultdict(list)
    for path in paths:
        replay = Replay(path)
        by_voice["arena" if replay.sparring else replay.opponent].append(path)
    for voice, members in sorted(by_voice.items()):
        fitted = fit([game for game in games if game.voice != voice])
        yield from ((path, fitted) for path in members)


def scored(path: Path, fitted: Fitted | None) -> tuple[str, Scorer, list[str]]:
    """Returns the opponent, the scores and, if Steamhammer's beliefs are there, lines of ours."""
    lines, wanted = [], has_peer(path)

    def keep_line(store: BeliefStore) -> None:
        if wanted:
            lines.append(json.dumps(belief_line(store, store.knowledge.clock.frame)))

    return *score_game(path, fitted, keep_line), lines


def compared(script: Path, models: str, lines: dict[Path, list[str]]) -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        pairs = []
        for at, (path, beliefs) in enumerate(lines.items()):
            pairs += [path, Path(folder, f"{at}.jsonl")]
            pairs[-1].write_text("\n".join(beliefs), "utf-8")
        printed = subprocess.check_output([sys.executable, script, *pairs])
    ours, theirs = json.loads(printed).values()
    for scores in (ours, theirs):
        scores["likely_missed"] = round(1 - scores["likely_recall"], 4)
    for name, figure in ours.items():
        row = {"models": models, "games": len(lines), "figure": name, "broodmind": figure}
        yield row | {"steamhammer": theirs[name], "ratio": round(figure / theirs[name], 3)}


def write(path: Path, rows: Sequence[Row]) -> None:
    columns = list(dict.fromkeys(name for row in rows for name in row))
    with path.open("w", newline="", encoding="utf-8") as file:
        table = csv.DictWriter(file, columns, lineterminator="\n")
        table.writeheader()
        table.writerows(rows)
    print(path)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("recordings", type=Path, nargs="*")
    parser.add_argument("--apart", type=Path, nargs="+", default=[])
    parser.add_argument("--fit-to", type=Path, nargs="+", default=[])
    parser.add_argument("--script", type=Path)
    parser.add_argument("--out", type=Path, required=True)
    arguments = parser.parse_args()
    paths, apart = recordings_in(arguments.recordings), recordings_in(arguments.apart)
    fit_to = recordings_in(arguments.fit_to)
    arguments.out.mkdir(parents=True, exist_ok=True)
    groups = {path: group_of(path, apart) for path in [*paths, *apart]}
    trials: dict[str, Iterator[tuple[Path, Fitted | None]]] = {
        "shipped": ((path, None) for path in groups if path not in fit_to)
    }
    if fit_to:
        trials["left out"] = left_out(list(groups), fit_to)
    tables: defaultdict[str, list[Row]] = defaultdict(list)
    for models, trial in trials.items():
        scorers, lines = defaultdict(list), {}
        for path, fitted in trial:
            opponent, scorer, beliefs = scored(path, fitted)
            lines |= {path: beliefs} if beliefs and path in apart else {}
            scorers[groups[path]].append((opponent, scorer))
            row = {"models": models, "group": groups[path], "opponent": opponent}
            row |= {"game": name_of(path), "fresh": path not in fit_to}
            tables["games"].append(row | scorer.results())
        scorers[POOLED] = [member for members in scorers.values() for member in members]
        for group, members in scorers.items():
            pooled, row = by_opponent(members), {"models": models, "group": group}
            tables["opponents"] += [
                row | {"opponent": name, "games": each.games} | each.results()
                for name, each in pooled.items()
                if group != POOLED or name == POOLED
            ]
            tables["calibration"] += [
                row | {"of": what, "believed": round(p, 3), "came_true": round(rate, 3), "times": n}
                for what, fifths in pooled[POOLED].calibration().items()
                for p, rate, n in fifths
            ]
        if arguments.script and lines:
            tables["steamhammer"] += compared(arguments.script, models, lines)
    for name, rows in tables.items():
        write(arguments.out / f"{name}.csv", rows)


if __name__ == "__main__":
    main()
