"""COEP against the rule-based planner in the arena, in mirror matchups.

Each seed is played twice, with the seats swapped. A draw counts as half a win.

    python benchmarks/planning/coep.py [--pairs 100] [--first-seed 0]
"""

import argparse

from games import play, with_interval

from broodmind.game.ids import PLAYABLE_RACES
from broodmind.lab.setup import GameSetup, Side
from broodmind.planning.records.record import SCORES


def side(race: str, planner: str) -> Side:
    changes = {"managers": {"planner": {"class": f"broodmind.managers.strategy:{planner}"}}}
    return Side(race, changes=changes)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, default=100)
    parser.add_argument("--first-seed", type=int, default=0)
    options = parser.parse_args()
    score = games = 0
    for seed in range(options.first_seed, options.first_seed + options.pairs):
        race = str(PLAYABLE_RACES[seed % len(PLAYABLE_RACES)])
        coep, rules = side(race, "CoepPlanner"), side(race, "StrategyPlanner")
        first = play(GameSetup(us=coep, them=rules, seed=seed))
        second = play(GameSetup(us=rules, them=coep, seed=seed))
        pair = SCORES[first.result], 1 - SCORES[second.result]
        score, games = score + sum(pair), games + 2
        print(
            f"seed {seed} {race}: {pair}, frames {first.frames} and {second.frames},",
            f"ms a frame {first.frame_ms['mean']} against {second.frame_ms['mean']},",
            f"{first.agent_errors + second.agent_errors} errors; {with_interval(score, games)}",
            flush=True,
        )


if __name__ == "__main__":
    main()
