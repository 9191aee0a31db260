"""Plays sets of whole games, and prints a line for each and the totals.

python benchmarks/play/games.py mirror                  20 arena games of Zerg against Zerg
python benchmarks/play/games.py matchups                5 of each matchup, and of Random
python benchmarks/play/games.py hard-maps               each race on islands and behind blockers
python benchmarks/play/games.py miner --races zerg      OpenBW's maps, against a miner
python benchmarks/play/games.py bot --races zerg --opponent steamhammer:zerg --games 10
"""

import argparse
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from multiprocessing import get_context

from broodmind.engines.openbw import Installation
from broodmind.game.clock import SECOND, clock
from broodmind.game.types import UnitType
from broodmind.lab.match import Match
from broodmind.lab.setup import GameSetup, Side
from broodmind.runtime import Player

RACES = ("zerg", "terran", "protoss")
MAPS = ("meadow", "causeway", "ridge", "crossroads", "basin")


class Digging:
    """Counts sieges and burrows, and those undone within three seconds without a shot."""

    def __init__(self, player: Player) -> None:
        self.counts: Counter[str] = Counter()
        self._down: dict[int, tuple[int, bool]] = {}
        player.observers.append(self._watch)

    def _watch(self, player: Player) -> None:
        for id, body in player.senses.own.items() if player.now % 4 == 0 else ():
            if body.kind not in (UnitType.SIEGE_TANK, UnitType.SIEGED_TANK, UnitType.LURKER):
                continue
            if body.burrowed or body.kind is UnitType.SIEGED_TANK:
                self.counts["dug in"] += id not in self._down
                since, fired = self._down.get(id, (player.now, False))
                self._down[id] = since, fired or body.cooldown > 0
            elif id in self._down:
                since, fired = self._down.pop(id)
                changing = 2 * 65 * (body.kind is UnitType.SIEGE_TANK)
                self.counts["undone"] += not fired and player.now - since - changing < 3 * SECOND


def play(setup: GameSetup, frames: int) -> tuple[str, Counter[str]]:
    started = time.process_time()
    engine, seats = setup.build()
    with engine, Match(engine, seats, seed=setup.seed, frames=frames) as match:
        diggings = [Digging(player) for player in match.players]
        result = match.play()
    outcome = "opponent's fault" if result.opponent_fault else result.result
    counts = Counter({outcome: 1, "agent errors": result.agent_errors})
    for digging in diggings:
        counts.update(digging.counts)
    sides = f"{setup.us.race} v {setup.opponent or ''} {setup.them.race}"
    line = f"{sides} on {match.map_name}, seed {setup.seed}: {outcome} at {clock(result.frames)}"
    return f"{line}, {result.agent_errors} errors, {time.process_time() - started:.0f} s", counts


def setups(options: argparse.Namespace) -> Iterator[GameSetup]:
    def arena(us: str, them: str, seed: int) -> GameSetup:
        return GameSetup("arena", Side(us), Side(them), None, MAPS[seed % len(MAPS)], seed)

    seeds = range(options.seed, options.seed + 1000)
    if options.set == "mirror":
        yield from (arena("zerg", "zerg", seed) for seed in seeds[: options.games or 20])
    elif options.set == "matchups":
        pairs = [*product(options.races, RACES), ("random", "random")]
        games = [pair for pair in pairs for _ in range(options.games or 5)]
        yield from (arena(*pair, seed) for pair, seed in zip(games, seeds, strict=False))
    elif options.set == "hard-maps":
        for race, name in product(options.races, ("isles", "gates")):
            yield GameSetup("arena", Side(race), Side("terran"), "miner", name, options.seed)
    else:
        opponent, _, their_race = options.opponent.partition(":")
        maps = Installation().map_files()
        for race, seed in product(options.races, seeds[: options.games or len(maps)]):
            them, name = Side(their_race or RACES[seed % 3]), str(maps[seed % len(maps)])
            yield GameSetup("openbw", Side(race), them, opponent, name, seed)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("set", choices=["mirror", "matchups", "hard-maps", "miner", "bot"])
    parser.add_argument("--races", nargs="+", default=RACES)
    parser.add_argument("--opponent", default="miner")
    parser.add_argument("--games", type=int)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--frames", type=int, default=86_400)
    parser.add_argument("--workers", type=int, default=2)
    options = parser.parse_args()
    games, totals = list(setups(options)), Counter()
    with ProcessPoolExecutor(options.workers, get_context("spawn")) as pool:
        for line, counts in pool.map(play, games, [options.frames] * len(games)):
            print(line, flush=True)
            totals.update(counts)
    print(dict(totals))


if __name__ == "__main__":
    main()
