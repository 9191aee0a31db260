"""Fits the fight estimate: python benchmarks/fight_fitting/fit.py [constants] [correction]

`margins.npz` holds the margin of one OpenBW run of each of `armies.py`'s first fights, in
hundredths. The runs follow the protocol in docs/fights.md.
"""

import json
import sys
import zlib
from dataclasses import asdict
from pathlib import Path

import numpy as np
from armies import random_fight
from constants import fit_constants
from network import train

from broodmind.game.fights.features import features
from broodmind.game.fights.simulation import simulate
from broodmind.game.fights.tuning import FITTED, TUNING, Tuning

FOR_CONSTANTS, HELD_OUT = 1500, 1500
NO_RESULT = -128
"""The engine found no room for a unit."""


def fingerprint() -> int:
    units = [unit[:5] for number in range(30) for side in random_fight(number) for unit in side[0]]
    return zlib.crc32(np.array(units, "<i4").tobytes())


def measured_margins() -> dict[int, float]:
    with np.load(Path(__file__).with_name("margins.npz")) as file:
        if file["fingerprint"] != fingerprint():
            sys.exit("armies.py no longer makes the fights that margins.npz holds the results of")
        rows = enumerate(file["margins"].tolist())
        return {number: margin / 100 for number, margin in rows if margin != NO_RESULT}


def write_constants(truths: dict[int, float]) -> Tuning:
    numbers = list(truths)[:FOR_CONSTANTS]
    tuning = fit_constants(list(map(random_fight, numbers)), np.array([truths[n] for n in numbers]))
    Path(str(FITTED / "tuning.json")).write_text(json.dumps(asdict(tuning), indent=1) + "\n")
    return tuning


def write_correction(truths: dict[int, float], tuning: Tuning) -> None:
    endings = (simulate(*random_fight(number), tuning) for number in truths)
    rows, margins = zip(*((features(each), each.margin) for each in endings), strict=True)
    correction = train(np.array(rows), np.array(margins), np.array(list(truths.values())))
    arrays = {name: array.astype(np.float16) for name, array in correction._asdict().items()}
    np.savez_compressed(str(FITTED / "correction.npz"), **arrays)


def main(parts: list[str]) -> None:
    if not set(parts) <= {"constants", "correction"}:
        sys.exit(__doc__)
    truths = dict(list(measured_margins().items())[:-HELD_OUT])
    tuning = write_constants(truths) if "constants" in parts else TUNING
    if "correction" in parts:
        write_correction(truths, tuning)


if __name__ == "__main__":
    main(sys.argv[1:] or ["constants", "correction"])
