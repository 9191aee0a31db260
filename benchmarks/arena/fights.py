"""The arena's fights against OpenBW's: `python benchmarks/arena/fights.py CALIBRATION_FOLDER`.

Mechanisms were checked on every other fight. The rest are held out, and only their totals shown.
"""

import argparse
import json
from collections import defaultdict
from pathlib import Path
from statistics import mean

from broodmind.engines.arena.fights import play_fight


def real_margin(fight: dict) -> float:
    return mean(run["margin"] for run in fight["runs"])


def score(fights: list[dict], margins: list[float]) -> str:
    pairs = list(zip(fights, margins, strict=True))
    error = mean(abs(margin - real_margin(fight)) for fight, margin in pairs)
    right = [
        margin * real_margin(fight) > 0
        for fight, margin in pairs
        if len({run["winner"] for run in fight["runs"]}) == 1
    ]
    return f"error {error:.3f}, right winner {mean(right):.1%} ({sum(right)}/{len(right)})"


def show_bias(fights: list[dict], margins: list[float]) -> None:
    """The mean signed error for the side that alone has a type."""
    errors = defaultdict(list)
    for fight, margin in zip(fights, margins, strict=True):
        a, b = ({unit[0] for unit in fight[side]["units"]} for side in "ab")
        for name in a ^ b:
            errors[name].append((margin - real_margin(fight)) * (1 if name in a else -1))
    for name, each in sorted(errors.items(), key=lambda pair: mean(pair[1])):
        print(f"  {name:30} {mean(each):+.3f} +-{mean(map(abs, each)):.3f} in {len(each)} fights")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--bias", action="store_true", help="by unit type, on the checked half")
    options = parser.parse_args()
    fights = json.loads((options.folder / "fights.json").read_text())["fights"]
    for name, half in ("checked", fights[::2]), ("held out", fights[1::2]):
        runs = [[play_fight(f, seed)["margin"] for seed in range(options.runs)] for f in half]
        print(f"{name}, one run: {score(half, [each[0] for each in runs])}")
        print(f"{name}, mean of {options.runs}: {score(half, [mean(each) for each in runs])}")
        if options.bias and name == "checked":
            show_bias(half, [mean(each) for each in runs])


if __name__ == "__main__":
    main()
