"""Records a short arena game against each sparring partner, in a folder of the partner's name.

python benchmarks/beliefs/record_sparring.py FOLDER --seed 11

A partner that can be any race is played as each. Our race and the map go round with the seed.
"""

from argparse import ArgumentParser
from pathlib import Path

from broodmind import Match
from broodmind.engines.recording import Recorder
from broodmind.game.clock import MINUTE
from broodmind.lab.setup import GameSetup, Side

RACES = "protoss", "terran", "zerg"
MAPS = "meadow", "ridge"
PARTNERS = {
    "rush": RACES, "worker rush": RACES, "miner": RACES, "cloak": RACES, "air": RACES,
    "4 pool": ["zerg"], "5 pool": ["zerg"], "9 pool": ["zerg"],
    "9-9 gates": ["protoss"], "proxy gates": ["protoss"], "cannon rush": ["protoss"],
    "bbs": ["terran"], "bunker rush": ["terran"],
}  # fmt: skip
TECH_RUSHES = "cloak", "air"


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, required=True)
    arguments = parser.parse_args()
    games = [(partner, race) for partner, races in PARTNERS.items() for race in races]
    for at, (partner, race) in enumerate(games):
        seed, turn = arguments.seed, arguments.seed + at + at // len(RACES)
        path = arguments.folder / partner / f"{race}-{seed}.npz"
        path.parent.mkdir(parents=True, exist_ok=True)
        sides = Side(RACES[turn % len(RACES)]), Side(race)
        engine, seats = GameSetup("arena", *sides, partner, MAPS[turn % len(MAPS)], seed).build()
        frames = (7 if partner in TECH_RUSHES else 5) * MINUTE
        with (
            Recorder(engine, path) as recorder,
            Match(recorder, seats, seed=seed, frames=frames) as match,
        ):
            print(path, match.play().result, flush=True)


if __name__ == "__main__":
    main()
