"""The forward model against the bot playing each shipped opening alone on OpenBW.

A milestone is the frame that completes one of an opening's first ten steps.

    python benchmarks/planning/forward_model.py [--map NAME]... [--verbose] [OPENING...]
"""

import argparse
from collections import defaultdict
from statistics import mean, median

from broodmind.engines.openbw import OpenBWEngine
from broodmind.game.economy import EconomyState
from broodmind.game.economy.recipes import RECIPES
from broodmind.game.ids import PLAYABLE_RACES
from broodmind.game.items import Item
from broodmind.lab.match import Match, Seat
from broodmind.planning.openings import Entry, Opening, load_opening, shipped_openings, simulate

MILESTONES = 10
TOLERANCE = 0.04
MAPS = ("fighting spirit", "python", "destination")


def play(opening: Opening, map_name: str) -> list[tuple[Entry, int | None]]:
    """Each milestone as modelled, with the frame on which it was reached."""
    reached: dict[Item, list[int]] = defaultdict(list)
    with (
        OpenBWEngine(map_name, opening.race) as engine,
        Match(engine, [Seat(settings={"opening": opening})]) as match,
    ):
        player = match.player
        start = EconomyState.at_start(opening.race, patches=len(player.home.minerals))
        entries = [entry for entry in simulate(opening, start).entries if entry.step]
        entries = entries[:MILESTONES]
        wanted = [entry.item for entry in entries]
        match.step()
        counted = {(id, body.kind) for id, body in player.senses.own.items()}

        def all_reached() -> bool:
            for id, body in player.senses.own.items():
                if body.completed and (id, body.kind) not in counted:
                    counted.add((id, body.kind))
                    for each in set(wanted):
                        if each.unit is body.kind:
                            reached[each].append(match.frame)
            for each in wanted:
                if not each.unit and not reached[each] and player.census.has(each):
                    reached[each].append(match.frame)
            return all(len(frames(each)) >= wanted.count(each) for each in wanted)

        def frames(each: Item) -> list[int]:
            return reached[each][:: RECIPES[each.index].number]

        match.run_until(all_reached, max(entry.finish for entry in entries) + 1500)
        # A worker that is a step comes after those that the triggers imply.
        places = [
            sum(e.item is entry.item for e in timeline[: timeline.index(entry)])
            for timeline in [simulate(opening, start).entries]
            for entry in entries
        ]
    return [
        (entry, next(iter(frames(entry.item)[place:]), None))
        for entry, place in zip(entries, places, strict=True)
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("openings", nargs="*")
    parser.add_argument("--map", action="append", dest="maps")
    parser.add_argument("--verbose", action="store_true")
    options = parser.parse_args()
    openings = [load_opening(name) for name in options.openings]
    openings = openings or [each for race in PLAYABLE_RACES for each in shipped_openings(race)]
    single: list[float] = []
    typical: list[float] = []
    for opening in openings:
        games = [play(opening, name) for name in options.maps or MAPS]
        misses = [[entry.finish / real - 1 if real else 1.0 for entry, real in g] for g in games]
        single += [abs(miss) for game in misses for miss in game]
        worst = max((median(milestone) for milestone in zip(*misses, strict=False)), key=abs)
        typical.append(abs(worst))
        each = ", ".join(f"{max(game, key=abs):+.1%}" for game in misses)
        print(f"{opening.name:18} worst {worst:+6.1%}; in each game {each}", flush=True)
        for rows in games if options.verbose else ():
            print("   ", ", ".join(f"{e.item} {e.finish} {(r or 0) - e.finish:+}" for e, r in rows))
    passed, within = (sum(error <= TOLERANCE for error in each) for each in (typical, single))
    print(f"By each milestone's median game: {passed} of {len(typical)} openings", end=" ")
    print(f"are within {TOLERANCE:.0%} throughout, and the worst is {max(typical):.1%}")
    print(f"In single games: {within} of {len(single)} milestones are within it", end=", ")
    print(f"the mean error is {mean(single):.1%} and the worst {max(single):.1%}")


if __name__ == "__main__":
    main()
