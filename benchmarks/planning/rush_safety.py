"""What the default game plans' precautions cost against an opponent that only expands.

python benchmarks/planning/rush_safety.py [--seeds 2]

Each plan plays beside a copy of itself with no `reactions` and no `defences`.
"""

import argparse
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from broodmind.game.clock import MINUTE
from broodmind.game.ids import PLAYABLE_RACES, Race
from broodmind.gameplans import default_gameplan
from broodmind.lab.match import Match
from broodmind.lab.setup import GameSetup, Side

GREEDY = {
    Race.PROTOSS: "nexus first",
    Race.TERRAN: "one rax expand",
    Race.ZERG: "three hatch spire",
}
STAY_HOME = {"managers": {"commander": {"params": {"least_supply": 500}}}}
CARELESS = """
from {plan.__module__} import {plan.__name__}

class Careless({plan.__name__}):
    reactions = defences = ()
"""


def mined(race: Race, gameplan: str, enemy: Race, seed: int) -> int:
    """Returns the minerals gathered by 7:00."""
    us = Side(str(race), gameplan=gameplan, changes=STAY_HOME)
    them = Side(str(enemy), gameplan=GREEDY[enemy], changes=STAY_HOME)
    engine, seats = GameSetup(us=us, them=them, seed=seed).build()
    with engine, Match(engine, seats, seed=seed, frames=7 * MINUTE) as match:
        match.play()
        frame = engine.frames[0]
        return int(frame.players[frame.self_id]["gatheredMinerals"])


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--seeds", type=int, default=2)
parser.add_argument("--race", action="append", choices=list(map(str, PLAYABLE_RACES)))
options = parser.parse_args()
seeds = range(1, options.seeds + 1)
races = [race for race in PLAYABLE_RACES if not options.race or str(race) in options.race]

print("race,enemy,gameplan,mined,mined_without_precautions,cost")
with TemporaryDirectory() as folder:
    for race, enemy in product(races, PLAYABLE_RACES):
        plan, careless = default_gameplan(race, enemy), Path(folder) / f"{race}_{enemy}.py"
        careless.write_text(CARELESS.format(plan=plan))
        safe, greedy = (
            sum(mined(race, each, enemy, seed) for seed in seeds) // len(seeds)
            for each in (plan.name, str(careless))
        )
        print(f"{race},{enemy},{plan.name},{safe},{greedy},{1 - safe / greedy:.3f}", flush=True)
