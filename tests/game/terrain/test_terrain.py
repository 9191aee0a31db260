import math
from itertools import pairwise
from random import Random

import numpy as np
import pytest

from broodmind.game.terrain import Terrain
from broodmind.game.types import UnitType as U
from support.terrains import analysed, custom, fresh, map_with_a_backyard, neutral

WEST, EAST = (300, 500), (1700, 500)


def two_rooms(doors=((14, 16),)):
    tiles = np.ones((64, 32), bool)
    tiles[28:36] = False
    for top, bottom in doors:
        tiles[28:36, top:bottom] = True
    return tiles


def mineral_line(x, y, amount=1500):
    return [neutral(U.MINERAL_FIELD, (x, y + row), amount) for row in range(6)]


def test_two_rooms_have_one_chokepoint_of_the_doors_width():
    terrain = custom(two_rooms())
    [door] = terrain.chokepoints
    assert (door.width, len(terrain.areas)) == (64, 2)
    assert set(door.areas) == {terrain.area_at(WEST), terrain.area_at(EAST)}
    assert terrain.chokepoints_between(WEST, EAST) == [door]
    assert terrain.chokepoints_between(WEST, EAST, width=65) is None
    assert terrain.chokepoints_between(WEST, (100, 100)) == []
    assert terrain.area_at((1024, 100)) is None


def test_a_missing_path_is_an_answer():
    terrain = analysed("isles")
    home, other = terrain.starts
    a, b = home.centre, other.centre
    assert terrain.distance(a, b) == math.inf
    assert terrain.path(a, b) is terrain.chokepoints_between(a, b) is None
    assert terrain.blockers_between(a, b) is None
    assert not terrain.connected(a, b)
    assert terrain.field_to(other)[home.tile] == math.inf
    assert terrain.step_towards(a, other, 100) == a
    assert [base.is_island for base in terrain.bases].count(False) == 4


def test_a_mineral_on_a_site_is_its_blocker_until_mined_out():
    terrain = fresh("isles")
    base = next(base for base in terrain.bases if base.blockers)
    [blocker] = base.blockers
    assert (blocker.amount, len(base.minerals)) == (8, 8)
    terrain.reopen(blocker.id)
    assert base.blockers == ()
    assert blocker not in terrain.blockers
    assert terrain.passable[blocker.tile]


def test_terrain_reopens_once_the_last_of_a_stack_is_gone():
    terrain = custom(two_rooms(((14, 15),)), [neutral(U.MINERAL_FIELD, (31, 14))] * 3)
    [door] = terrain.chokepoints
    for left in (3, 2, 1):
        assert len(door.blockers) == left
        assert not terrain.connected(WEST, EAST)
        assert terrain.chokepoints_between(WEST, EAST) is None
        terrain.reopen(terrain.blockers_between(WEST, EAST)[0].id)
    assert terrain.distance(WEST, EAST) == pytest.approx(1400, rel=0.05)
    assert terrain.chokepoints_between(WEST, EAST) == [door]
    assert terrain.blockers_between(WEST, EAST) == []
    assert terrain.passable[31, 14]


def test_only_the_cheapest_line_through_a_wall_is_cleared():
    amounts = {13: 64, 14: 8, 15: 64, 16: 64}
    wall = [neutral(U.MINERAL_FIELD, (x, y), amounts[y]) for x in (30, 32) for y in amounts]
    terrain = custom(two_rooms(((13, 17),)), wall)
    assert [each.tile for each in terrain.blockers_between(WEST, EAST)] == [(30, 14), (32, 14)]
    assert [each.tile for each in terrain.blockers_between(EAST, WEST)] == [(32, 14), (30, 14)]


def test_what_cannot_be_destroyed_is_no_way_through():
    terrain = custom(two_rooms(), [neutral(U.VESPENE_GEYSER, (30, 14), 0)])
    assert terrain.blockers_between(WEST, EAST) is None
    terrain.reopen(0)
    terrain.reopen(4321)
    assert not terrain.connected(WEST, EAST)


def test_critters_block_nothing():
    assert custom(two_rooms(((14, 15),)), [neutral(U.CRITTER_URSADON, (31, 14))]).connected(
        WEST, EAST
    )


def test_games_share_no_state():
    first, second = fresh("gates"), fresh("gates")
    a, b = (start.centre for start in first.starts)
    first.field_to(first.starts[1])
    blockers = first.blockers_between(a, b)
    assert [each.kind for each in blockers] == [U.SPECIAL_POWER_GENERATOR] * 2
    for blocker in blockers:
        first.reopen(blocker.id)
    assert first.field_to(first.starts[1])[first.starts[0].tile] < 7000
    assert len(second.blockers_between(a, b)) == 2


def test_large_units_go_round_a_narrow_ramp():
    terrain = analysed("needle")
    for start in terrain.starts:
        a, b = start.centre, terrain.natural_of(start).centre
        assert [way.width for way in terrain.chokepoints_between(a, b)] == [24]
        assert len(terrain.chokepoints_between(a, b, width=32)) >= 2


@pytest.mark.parametrize("has_gas", [True, False])
def test_a_base_with_gas_behind_the_main_is_the_natural(has_gas):
    terrain = Terrain(map_with_a_backyard(has_gas).first_frame())
    start = terrain.starts[0]
    assert (terrain.natural_of(start).tile[0] < start.tile[0]) == has_gas


def test_stacked_patches_are_all_listed_but_make_no_base_of_their_own():
    line = mineral_line(4, 10)
    stack = [neutral(U.MINERAL_FIELD, (50, 20), 1500)] * 8
    terrain = custom(np.ones((64, 32)), line + line + stack)
    [base] = terrain.bases
    assert (base.tile[0], len(base.minerals), len(terrain.blockers)) == (9, 12, 8)


def test_a_base_is_on_its_minerals_side_of_a_cliff():
    tiles = np.ones((64, 32), bool)
    tiles[22:24] = False
    [base] = custom(tiles, mineral_line(19, 12)).bases
    assert base.tile[0] == 12


def test_ground_belongs_to_its_base():
    terrain = analysed("meadow")
    for base in terrain.bases:
        assert terrain.base_at(base.centre) is terrain.base_at(base.mineral_centre) is base
    assert terrain.base_at((30 * 32, 5 * 32)) is terrain.starts[0]
    assert terrain.base_at((56 * 32, 56 * 32)) is None


@pytest.mark.parametrize("name", ["meadow", "causeway", "crossroads"])
def test_distances_paths_and_fields_agree(name):
    terrain, random = analysed(name), Random(1)
    goal = terrain.starts[0]
    field = terrain.field_to(goal)
    for x, y in random.sample(np.argwhere((field > 600) & (field < math.inf)).tolist(), 100):
        point = terrain.nearest_passable((x * 32 + 16, y * 32 + 16))
        distance, path = terrain.distance(point, goal.centre), terrain.path(point, goal.centre)
        assert distance == pytest.approx(field[x, y], rel=0.15)
        assert distance == pytest.approx(terrain.distance(goal.centre, point))
        assert (path[0], path[-1]) == (point, goal.centre)
        assert sum(math.dist(*leg) for leg in pairwise(path)) == pytest.approx(distance, rel=0.15)
        to_x, to_y = terrain.step_towards(point, goal, 400)
        assert field[x, y] - field[to_x // 32, to_y // 32] == pytest.approx(400, abs=64)
        assert terrain.step_towards(point, goal, 1e6) == goal.centre


@pytest.mark.parametrize("seed", range(24))
def test_analysis_finishes_on_any_map(seed):
    """Noise, no ground at all, and neutral units on top of each other and on the edges."""
    random = np.random.default_rng(seed)
    width, height = random.integers(4, 48, 2).tolist()
    tiles = random.random((width, height)) < (0, 0.5, 0.7, 0.85, 0.95, 1)[seed % 6]
    kinds = U.MINERAL_FIELD, U.VESPENE_GEYSER, U.SPECIAL_PROTOSS_TEMPLE, U.EGG, U.UNKNOWN
    neutrals = [
        neutral(kinds[kind], (x, y), (0, 1500)[rich])
        for kind, x, y, rich in random.integers(0, (5, width, height, 2), (seed * 2, 4)).tolist()
    ]
    starts = ((0, 0), (width - 4, height - 3))[: seed % 3]
    terrain = custom(tiles, neutrals, starts)
    assert [start.tile for start in terrain.starts] == list(starts)
    for a, b in random.integers(-200, 1800, (12, 2, 2)).tolist():
        check_answers_agree(terrain, tuple(a), tuple(b))


def check_answers_agree(terrain: Terrain, a, b):
    if not terrain.passable.any():
        return terrain.distance(a, b), terrain.path(a, b), terrain.nearest_passable(a)
    x, y = terrain.nearest_passable(a)
    assert terrain.walkable[x // 8, y // 8]
    connected = terrain.connected(a, b)
    assert (terrain.distance(a, b) < math.inf) == (terrain.path(a, b) is not None) == connected
    for base in terrain.bases:
        terrain.step_towards(a, base, 100)
    if blockers := terrain.blockers_between(a, b):
        a, b = terrain.nearest_passable(a), terrain.nearest_passable(b)
        for blocker in blockers:
            terrain.reopen(blocker.id)
        assert terrain.connected(a, b)
        assert terrain.chokepoints_between(a, b) is not None


def test_a_way_can_be_reopened_a_little_at_a_time():
    terrain = custom(two_rooms(((14, 15),)), [neutral(U.MINERAL_FIELD, (31, 14))])
    terrain.reopen(terrain.blockers[0].id, wait=False)
    slices = 0
    while terrain.catch_up():
        slices += 1
        assert terrain.distance(WEST, EAST) == math.inf
    assert slices > 5
    assert terrain.distance(WEST, EAST) == pytest.approx(1400, rel=0.05)


def test_small_patches_are_resources_only_where_a_start_has_no_others():
    starts, token = ((8, 8), (50, 8)), neutral(U.MINERAL_FIELD, (20, 26), 8)
    poor = custom(two_rooms(), [*mineral_line(2, 7, 40), *mineral_line(58, 7, 40), token], starts)
    assert [len(base.minerals) for base in poor.starts] == [6, 6]
    assert [each.amount for each in poor.blockers] == [8]
    rich = [*mineral_line(2, 7), *mineral_line(58, 7), *mineral_line(2, 24, 40)]
    assert len(custom(two_rooms(), rich, starts).bases) == 2


def test_a_start_for_observers_is_no_start():
    starts = (8, 8), (30, 2), (50, 8), (20, 27)
    terrain = custom(two_rooms(), [*mineral_line(2, 7), *mineral_line(58, 7)], starts)
    assert [base.tile for base in terrain.starts] == [(8, 8), (50, 8)]
