"""The learner, and a plain bandit (UCB1), over twenty arena games against a fixed rush.

python benchmarks/planning/learning.py [--race terran] [--enemy-race zerg] [--first-seed 0]
"""

import argparse
from math import inf, log, sqrt
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from games import play, with_interval

from broodmind.game.names import RACE_NAMES
from broodmind.lab.setup import GameSetup, Side
from broodmind.planning.openings import Opening, shipped_openings
from broodmind.planning.records import Shelf

GAMES = 20
AIM = 0.7


def games_to_learn(wins: list[bool]) -> float:
    """How many are played before a win from which the rate up to every later game is the aim."""
    for first in range(len(wins) - 4):
        rest = wins[first:]
        if rest[0] and all(
            sum(rest[:n]) >= AIM * n for n in range(min(5, len(rest)), len(rest) + 1)
        ):
            return first
    return inf


def ucb1(openings: list[Opening], played: list[tuple[Opening, bool]]) -> Opening:
    def bound(opening: Opening) -> float:
        wins = [won for each, won in played if each is opening]
        return (sum(wins) + sqrt(2 * log(len(played)) * len(wins))) / len(wins) if wins else inf

    return max(openings, key=bound)


def report(who: str, games: list[tuple[str, bool]]) -> None:
    wins = [won for _, won in games]
    print(f"{who}:", ", ".join(f"{name} {'won' if won else 'lost'}" for name, won in games))
    print(f"  games 4 to {GAMES}: {with_interval(sum(wins[3:]), len(wins[3:]))}")
    print(f"  games before it wins {AIM:.0%}: {games_to_learn(wins)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--race", default="terran")
    parser.add_argument("--enemy-race", default="zerg")
    parser.add_argument("--enemy-opening")
    parser.add_argument("--first-seed", type=int, default=0)
    options = parser.parse_args()
    us, them = Side(options.race), Side(options.enemy_race, opening=options.enemy_opening)
    seeds = range(options.first_seed, options.first_seed + GAMES)
    setups = [GameSetup(us=us, them=them, opponent="rush", seed=seed) for seed in seeds]

    with TemporaryDirectory() as folder:
        shelf = Shelf(Path(folder))
        for setup in setups:
            play(setup, records=shelf, opponent="rush")
        report("Learner", [(each.opening, each.result == "win") for each in shelf.against("rush")])

    enemy = RACE_NAMES[options.enemy_race]
    openings = [each for each in shipped_openings(RACE_NAMES[options.race]) if each.suits(enemy)]
    Random(options.first_seed).shuffle(openings)
    played: list[tuple[Opening, bool]] = []
    for setup in setups:
        opening = ucb1(openings, played)
        played.append((opening, play(setup, opening=opening).result == "win"))
    report("Plain bandit", [(opening.name, won) for opening, won in played])


if __name__ == "__main__":
    main()
