"""The bot's CPU for a frame with 200 units and with 400, in the arena.

A quarter are workers that mine. The rest march across the map and fight as many enemies.

    python benchmarks/play/scaling.py
"""

from broodmind.agents.hierarchy_files import load_hierarchy
from broodmind.engines.arena import Arena, Scenario
from broodmind.game.types import Race
from broodmind.lab.match import Match, Seat

FRAMES = 900
NO_SHOPPING = {"managers": {"planner": {"rules": []}}}
ARMY = {"zergling": 0.45, "hydralisk": 0.3}


def frame_cpu_ms(units: int, seed: int) -> dict[str, float]:
    scenario = Scenario("flat", starting_units=True)
    for side, middle in enumerate((1500, 2600)):
        scenario.give(side, race=Race.ZERG, start=side)
        scenario.add(side, "drone", (0, 200 - 400 * side), near=side, count=units // 4)
        for at, (kind, share) in enumerate(ARMY.items()):
            scenario.add(side, kind, (middle, middle + 350 * at), count=round(share * units))
    seats = [Seat(load_hierarchy("default", NO_SHOPPING)) for _ in range(2)]
    with Match(Arena(None, seed=seed, scenario=scenario), seats, frames=FRAMES) as match:
        return match.play().frame_cpu_ms


def main() -> None:
    for seed in range(3):
        small, large = frame_cpu_ms(200, seed), frame_cpu_ms(400, seed)
        ratio = large["mean"] / small["mean"]
        print(f"200 units: {small}; 400 units: {large}; the means' ratio: {ratio:.2f}", flush=True)


if __name__ == "__main__":
    main()
