from math import dist

import numpy as np
import pytest
from scipy.ndimage import binary_erosion, label

from broodmind.engines.arena.maps import load_map
from broodmind.game import commands
from broodmind.game.geometry import centre_of
from broodmind.game.types import Race
from broodmind.game.types import UnitType as U
from broodmind.managers.construction.ground_plan import GroundPlan
from broodmind.managers.construction.races import own_placement
from broodmind.managers.our_bases import OurBases
from support.building import build
from support.games import NO_SHOPPING, US, Game, base_game
from support.shared import shared
from support.terrains import map_with_a_backyard


def rich(race, map="meadow"):
    return base_game(race, map, minerals=9000, gas=2000)


def passes(terrain, buildings, size, a, b):
    """Whether a square unit can walk between two points, by a flood fill of every pixel."""
    x, y = np.maximum(np.minimum(a, b) - 450, 0) // 8
    free = terrain.walkable[x : x + 170, y : y + 170].repeat(8, 0).repeat(8, 1)
    for kind, (cx, cy) in buildings:
        cx, cy = cx - 8 * x, cy - 8 * y
        free[
            max(cx - kind.left, 0) : cx + kind.right + 1, max(cy - kind.up, 0) : cy + kind.down + 1
        ] = 0
    room = binary_erosion(binary_erosion(free, np.ones((size, 1))), np.ones((1, size)))
    parts, spots = label(room)[0], np.argwhere(room)
    ends = [
        spots[np.abs(spots - (px - 8 * x, py - 8 * y)).sum(axis=1).argmin()] for px, py in (a, b)
    ]
    return parts[tuple(ends[0])] == parts[tuple(ends[1])]


@pytest.mark.parametrize("race", [Race.PROTOSS, Race.TERRAN])
@pytest.mark.parametrize("map", ["(4)Fighting Spirit.scx", "(3)Tau Cross.scx"])
def test_a_wall_lets_a_dragoon_out_and_stops_zealots_once_its_door_is_held(race, map):
    scenario = rich(race, load_map(shared(f"maps/{map}_frame0_buffer.bin")))
    player = Game(scenario, NO_SHOPPING).player
    terrain, placement = player.terrain, player.service(own_placement)
    natural = terrain.natural_of(player.home)
    assert placement.choose(player.basics.supply, natural, "wall", player.store)
    wall = placement.walls[natural]
    standing = [(kind, centre_of(kind, tile)) for kind, tile in wall.slots]
    outside = terrain.step_towards(wall.door, terrain.starts[1], 260)
    assert passes(terrain, standing, 32, wall.inside, outside)
    held = [*standing, (U.HATCHERY, wall.door)]
    assert not passes(terrain, held, 19, natural.centre, outside)


def test_a_cramped_main_finds_room_past_its_narrowing():
    player = Game(rich(Race.TERRAN, map_with_a_backyard()), NO_SHOPPING).player
    placement, ours = player.service(own_placement), player.service(OurBases)
    for _ in range(6):
        tile = placement.choose(U.FACTORY, player.home, None, player.store)
        assert tile
        ours.planned[tile] = U.FACTORY


def test_a_forge_expansion_is_powered_covered_and_walked_out_of():
    game = Game(rich(Race.PROTOSS).add(US, "dragoon", (100, 100), near=US), NO_SHOPPING)
    pylon = build(game, "pylon", "wall")
    assert game.run_until(lambda: pylon.completed, 600)
    forge, gateway = build(game, "forge", "wall"), build(game, "gateway", "wall")
    assert game.run_until(lambda: forge.completed, 800)
    cannons = [build(game, "cannon", "wall") for _ in range(2)]
    build(game, "nexus")
    our_bases = game.manager("construction").our_bases
    door = our_bases.doors[our_bases.natural]
    assert our_bases.choke(our_bases.natural) == door
    assert all(dist(each.position, door) < 7 * 32 for each in (*cannons, forge, gateway))
    (dragoon,), far = game.ours("dragoon"), game.player.terrain.starts[1]
    goal = game.player.terrain.step_towards(door, far, 400)
    dragoon.program = dragoon.program.without([rule.name for rule in dragoon.program.rules])
    game.player.frame.send([(dragoon.unit_id, commands.move(goal))])
    assert game.run_until(lambda: dist(dragoon.body.position, goal) < 64, 700)


def test_cannons_at_the_minerals_cover_every_patch_and_the_hall():
    game = Game(rich(Race.PROTOSS).add(US, "forge", (200, 200), near=US), NO_SHOPPING)
    pylon, home = build(game, "pylon", "minerals"), game.player.home
    assert game.run_until(lambda: pylon.completed, 600)
    cannons = [build(game, "cannon", "minerals").position for _ in range(2)]
    for place in (home.centre, *(patch.position for patch in home.minerals)):
        assert min(dist(place, cannon) for cannon in cannons) < 7 * 32


def test_a_bunker_at_the_ramp_covers_it():
    game = Game(rich(Race.TERRAN).add(US, "barracks", (200, 200), near=US), NO_SHOPPING)
    ramp = game.manager("construction").our_bases.choke(game.player.home)
    bunker = build(game, "bunker", "ramp")
    assert dist(bunker.position, ramp) < 8 * 32
    assert game.player.terrain.base_at(bunker.position) is game.player.home


def test_a_proxy_stands_near_the_enemy_and_its_builder_stays_for_the_next():
    game = Game(rich(Race.PROTOSS), NO_SHOPPING)
    terrain, pylon = game.player.terrain, build(game, "pylon", "proxy")
    ours, theirs = (terrain.distance(pylon.position, s.centre) for s in terrain.starts)
    assert 30 * 32 < theirs < ours
    assert game.run_until(lambda: pylon.completed, 600)
    for _ in range(3):
        assert dist(build(game, "gateway", "proxy", frames=200).position, pylon.position) < 8 * 32


def test_a_pylon_goes_where_buildings_have_lost_their_power():
    game = Game(rich(Race.PROTOSS).add(US, "gateway", (420, 200), near=US), NO_SHOPPING)
    gateway, pylon = game.ours("gateway")[0].body, build(game, "pylon", "unpowered")
    assert not gateway.powered
    assert game.run_until(lambda: pylon.completed and gateway.powered, 600)


def test_a_hall_is_built_at_home_and_floated_to_the_natural():
    game = Game(rich(Race.TERRAN), NO_SHOPPING)
    hall, our_bases = build(game, "cc", "float"), game.manager("construction").our_bases
    assert game.player.terrain.base_at(hall.position) is our_bases.home
    assert game.run_until(lambda: our_bases.natural in our_bases.working_bases(), 3500)


def test_a_spare_barracks_flies_ahead_of_the_tanks():
    scenario = (
        rich(Race.TERRAN, "flat")
        .add(US, "barracks", (200, 200), near=US)
        .add(US, "tank", (300, 60), near=US, count=3)
    )
    for x in range(3):
        scenario.add(US, "factory", tile=(40 + 7 * x, 36))
    still = {"army": {"rules": []}} | NO_SHOPPING["managers"]
    game = Game(scenario, {"managers": still, "rules": {"spot_for_the_tanks": {"idle_frames": 0}}})
    barracks, tank = game.ours("barracks")[0].body, game.ours("tank")[0].position
    way, enemy = game.player.terrain.distance, game.player.terrain.starts[1].centre
    assert game.run_until(
        lambda: (
            barracks.lifted
            and not barracks.moving
            and way(barracks.position, enemy) < way(tank, enemy) - 100
        ),
        900,
    )


@pytest.mark.parametrize("map", ["meadow", "ridge"])
def test_cannons_at_the_natural_leave_the_army_a_road(map):
    player = Game(rich(Race.PROTOSS, map), NO_SHOPPING).player
    natural = player.terrain.natural_of(player.home)
    scenario = rich(Race.PROTOSS, map).add(US, "nexus", tile=natural.tile)
    site = player.service(own_placement).choose(U.PYLON, natural, "front", player.store)
    player = Game(scenario.add(US, "pylon", tile=site), NO_SHOPPING).player
    natural, ours = player.terrain.natural_of(player.home), player.service(OurBases)
    for _ in range(6):
        site = player.service(own_placement).choose(U.PHOTON_CANNON, natural, "front", player.store)
        ours.planned[site] = U.PHOTON_CANNON
    road = player.service(GroundPlan).road
    assert road.any() and not any(road[x : x + 2, y : y + 2].all() for x, y in ours.planned)
