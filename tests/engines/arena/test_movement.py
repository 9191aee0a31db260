import json
from dataclasses import replace
from itertools import combinations
from math import dist
from statistics import median

import pytest

from broodmind.engines.arena import Scenario
from broodmind.engines.arena.maps import MAP_NAMES, load_map
from broodmind.game import commands as c
from broodmind.game.geometry import centre_of
from broodmind.game.types import Order
from broodmind.game.types import UnitType as U
from support.bout import OPEN, Bout, stage, with_cliff
from support.shared import shared


def settle(bout, units, limit=3000):
    bout.run(5)
    return bout.until(lambda: bout.frames[0].units["isIdle"][units].all(), limit)


@pytest.mark.parametrize("name", [name for name in MAP_NAMES if name not in ("isles", "gates")])
def test_a_crowd_crosses_the_map_without_overlapping(name):
    game_map = load_map(name)
    start, goal = (centre_of(U.HATCHERY, tile) for tile in game_map.starts[:2])
    kind = U.ZERGLING if name == "needle" else U.DRAGOON
    bout = Bout(
        Scenario().add(0, kind, start, count=12).add(0, "zergling", start, count=12), game_map
    )
    bout.frames[0].send((unit, c.move(goal)) for unit in bout.all(0))
    settle(bout, bout.all(0), 5000)
    assert max(dist(bout.at(unit), goal) for unit in bout.all(0)) < 200
    for one, other in combinations(map(bout.at, bout.all(0, kind)), 2):
        assert max(abs(one[0] - other[0]), abs(one[1] - other[1])) > kind.left + kind.right


def corridor(tiles):
    """A wall across the map, but for that many tiles from row 20."""
    walkable = OPEN.walkable.copy()
    walkable[112:144, :80] = walkable[112:144, 80 + 4 * tiles :] = False
    return replace(OPEN, walkable=walkable)


def test_two_groups_pass_each_other_in_a_corridor():
    scenario = (
        stage().add(0, "dragoon", (600, 660), count=9).add(0, "dragoon", (1500, 660), count=9)
    )
    bout = Bout(scenario, corridor(2))
    units = bout.all(0, U.DRAGOON)
    bout.frames[0].send(
        (unit, c.move((1500 if at < 9 else 600, 660))) for at, unit in enumerate(units)
    )
    settle(bout, units)
    assert [bout.at(unit)[0] > 1000 for unit in units] == [True] * 9 + [False] * 9


@pytest.mark.parametrize(("kind", "passes"), [(U.ZERGLING, True), (U.MARINE, True), (U.SCV, False)])
def test_a_gap_between_buildings_counts_to_the_pixel(kind, passes):
    """A pool above a bunker leaves 21 pixels. A marine is 20 tall, and an SCV 23."""
    scenario = stage().add(1, "spawning pool", tile=(30, 20)).add(1, "bunker", tile=(30, 22))
    bout = Bout(scenario.add(0, kind, (700, 600)), corridor(4))
    unit = bout.one(0, kind)
    bout.do(unit, c.move((1400, 700)))
    settle(bout, [unit])
    assert (bout.at(unit) == (1400, 700)) == passes


def test_workers_walk_through_units_to_minerals():
    scenario = stage().add(0, "drone", (700, 656)).add(1, "dark archon", (1000, 656))
    bout = Bout(
        scenario.add(2, "mineral", (1250, 656)).add(0, "observer", (1250, 600)), corridor(1)
    )
    drone = bout.one(0, U.DRONE)
    bout.do(bout.one(1, U.DARK_ARCHON), c.HOLD)
    bout.do(drone, c.move((1200, 656)))
    bout.run(300)
    assert bout.at(drone)[0] < 1000
    bout.do(drone, c.gather(bout.one(2, U.MINERAL_FIELD)))
    bout.until(lambda: bout.row(drone)["order"] == Order.MINING_MINERALS, 200)


def test_a_blocker_that_is_mined_out_or_destroyed_opens_the_way():
    scenario = stage().add(2, "mineral", tile=(29, 20), resources=0).add(0, "probe", (700, 656))
    bout = Bout(scenario.add(2, "pylon", tile=(33, 20), hp=5, shields=0), corridor(2))
    probe = bout.one(0, U.PROBE)
    bout.do(probe, c.gather(bout.one(2, U.MINERAL_FIELD)))
    bout.until(lambda: not bout.all(2, U.MINERAL_FIELD))
    bout.do(probe, c.move((1400, 656)))
    settle(bout, [probe])
    assert bout.at(probe)[0] < 1072
    bout.do(probe, c.attack(bout.one(2, U.PYLON)))
    bout.do(probe, c.move((1400, 656)).queued())
    bout.until(lambda: bout.at(probe) == (1400, 656))


def test_an_unreachable_goal_ends_at_the_cliff():
    bout = Bout(stage().add(0, "zealot", (300, 1500)), with_cliff())
    zealot = bout.one(0, U.ZEALOT)
    bout.do(zealot, c.move((1600, 600)))
    settle(bout, [zealot], 700)
    assert dist(bout.at(zealot), (1012, 600)) < 30


def test_patrol_and_follow():
    bout = Bout(stage().add(0, "marine", (300, 600)).add(0, "observer", (300, 300)))
    marine, observer = bout.one(0, U.MARINE), bout.one(0, U.OBSERVER)
    bout.do(marine, c.patrol((700, 600)))
    bout.do(observer, c.follow(marine))
    for x in 700, 300, 700:
        bout.until(lambda: bout.at(marine) == (x, 600), 200)  # noqa: B023
    assert dist(bout.at(observer), bout.at(marine)) < 220


@pytest.mark.parametrize("transport", [U.DROPSHIP, U.SHUTTLE, U.OVERLORD])
def test_a_transport_carries_eight_over_a_cliff(transport):
    scenario = stage().give(0, upgrades=["ventral sacs"]).add(0, transport, (800, 500))
    bout = Bout(scenario.add(0, "zealot", (800, 700), count=5), with_cliff())
    carrier, zealots = bout.one(0, transport), bout.all(0, U.ZEALOT)
    for zealot in zealots:
        bout.do(zealot, c.right_click(carrier))
    bout.run(250)
    aboard = [zealot for zealot in zealots if bout.row(zealot)["transport"] == carrier]
    assert len(aboard) == 4
    bout.do(carrier, c.unload((1300, 600)))
    settle(bout, [carrier])
    assert all(dist(bout.at(zealot), (1300, 600)) < 80 for zealot in aboard)
    assert (bout.frames[0].units["transport"][aboard] == -1).all()


def test_a_nydus_canal_joins_two_creeps():
    scenario = stage().add(0, "hive", tile=(10, 10)).add(0, "nydus", tile=(15, 10))
    bout = Bout(
        scenario.add(0, "hatchery", tile=(50, 10)).add(0, "hydra", (400, 500)), with_cliff()
    )
    canal, hydralisk = bout.one(0, U.NYDUS_CANAL), bout.one(0, U.HYDRALISK)
    bout.do(canal, c.build(U.NYDUS_CANAL, (46, 10)))
    bout.finished(U.NYDUS_CANAL, 2)
    assert bout.row(canal)["nydusExit"] == bout.one(0, U.NYDUS_CANAL)
    bout.do(hydralisk, c.right_click(canal))
    bout.until(lambda: bout.at(hydralisk)[0] > 1400, 200)


def test_lone_units_cross_a_real_map_as_fast_as_in_openbw():
    route = json.loads(shared("calibration/travel.json").read_text())["routes"][2]
    game_map = load_map(shared(f"maps/{route['map']}_frame0_buffer.bin"))
    for kind in U.SCV, U.ZERGLING, U.VULTURE, U.MUTALISK:
        bout = Bout(Scenario().add(0, kind, tuple(route["start"])), game_map)
        unit = bout.one(0, kind)
        bout.do(unit, c.move(tuple(route["goal"])))
        frames = bout.until(lambda: dist(bout.at(unit), route["goal"]) <= 32)  # noqa: B023
        assert frames == pytest.approx(median(route["lone"][kind.bwapi_name]["frames"]), rel=0.07)
