"""Terran against mech: mines, vultures, wraiths, and room for factories."""

from math import dist

from broodmind.agents.jobs import DefendBox, Mine, Repair
from broodmind.agents.units.worker.jobs import Tend
from broodmind.engines.arena import Scenario
from broodmind.game import commands
from broodmind.game.fights import strength_ratio
from broodmind.game.geometry import centre_of
from broodmind.game.types import Race, TechType
from broodmind.game.types import UnitType as U
from broodmind.managers.our_bases import OurBases
from broodmind.managers.plays.terran.blockade import blockade
from support.building import build
from support.games import FIELD, NO_ORDERS, NO_SHOPPING, THEM, US, Game, base_game, east

UNLED = {"managers": NO_ORDERS["managers"] | NO_SHOPPING["managers"]}


def natural_of_meadow():
    player = Game(base_game(Race.TERRAN, "meadow"), UNLED).player
    return player.terrain.natural_of(player.home)


def test_more_units_beside_the_tanks_make_a_mirror_army_stronger():
    levels, siege = [0] * 64, (TechType.TANK_SIEGE_MODE,)
    theirs = {U.SIEGE_TANK: 16, U.VULTURE: 8, U.GOLIATH: 3}
    ratios = [
        strength_ratio({U.SIEGE_TANK: 16, U.GOLIATH: n}, levels, theirs, levels, siege, siege)
        for n in (0, 8, 24)
    ]
    assert ratios[0] < 1 < ratios[2] and ratios == sorted(ratios)


def test_goliaths_shoot_the_mines_on_their_way():
    scenario = Scenario().add(US, "goliath", FIELD, count=4).add(US, "observer", east(450))
    for south in (-50, 0, 50):
        scenario.add(THEM, "spider mine", east(450, south), state="burrowed")
    game = Game(scenario.add(THEM, "depot", (3800, 3800)), UNLED)
    game.order("goliath", DefendBox.around(east(900), 64))
    assert game.run_until(lambda: not game.theirs("spider mine"), 400)
    assert game.commands("shoot_mines")
    assert [unit.body.health for unit in game.ours("goliath")] == [1] * 4


def test_a_tank_on_the_march_sieges_for_goliaths_and_not_for_vultures():
    def sieges(name):
        scenario = Scenario().give(US, techs=["siege"]).add(US, "tank", FIELD)
        game = Game(scenario.add(THEM, name, east(300), count=4), UNLED)
        game.tell_them(name, commands.HOLD)
        game.run(48)
        return bool(game.commands("siege_for_a_reason"))

    assert (sieges("goliath"), sieges("vulture")) == (True, False)


def test_scvs_mine_on_under_one_wraith_and_leave_five():
    def stay(wraiths):
        natural = natural_of_meadow()
        scenario = base_game(Race.TERRAN, "meadow").add(US, "cc", tile=natural.tile)
        game = Game(scenario.add(THEM, "wraith", (0, 0), near=US, count=wraiths), UNLED)
        game.run(40)
        patches = {patch.id for patch in game.player.home.minerals}
        return any(type(u.job) is Mine and u.job.patch in patches for u in game.ours("scv"))

    assert (stay(1), stay(5)) == (True, False)


def test_a_crew_waits_at_a_far_bunker_while_dragoons_are_about():
    natural = natural_of_meadow()
    (x, y), (across, down) = natural.centre, natural.tile
    scenario = base_game(Race.TERRAN, "meadow", Race.PROTOSS).add(
        US, "scv", (0, 90), near=US, count=8
    )
    scenario.add(US, "bunker", tile=(across, down)).add(US, "marine", (x, y + 80), count=2)
    scenario.add(US, "observer", (x + 480, y)).add(THEM, "dragoon", (x + 480, y))
    game = Game(scenario, NO_SHOPPING)
    game.tell_them("dragoon", commands.HOLD)
    assert game.run_until(lambda: sum(type(u.job) is Tend for u in game.ours("scv")) == 2, 300)


def test_vultures_at_our_door_are_a_blockade_and_far_ones_are_not():
    def is_shut_in(offset):
        scenario = base_game(Race.TERRAN, "meadow").add(US, "observer", offset, near=US)
        game = Game(scenario.add(THEM, "vulture", offset, near=US, count=10), UNLED)
        game.run(24)
        return bool(blockade(game.manager("construction")))

    assert (is_shut_in((700, 700)), is_shut_in((2200, 2200))) == (True, False)


def test_factories_find_room_before_a_full_natural():
    natural = natural_of_meadow()
    game = Game(base_game(Race.TERRAN, "meadow").add(US, "cc", tile=natural.tile), UNLED)
    construction, terrain = game.manager("construction"), game.player.terrain
    natural, planned = construction.our_bases.natural, construction.our_bases.planned
    while tile := construction.placement.choose(U.FACTORY, natural, None, game.player.store):
        planned[tile] = U.FACTORY
    places = [centre_of(U.FACTORY, tile) for tile in planned]
    assert any(dist(place, natural.centre) > 16 * 32 for place in places)
    assert all(terrain.connected(place, natural.centre) for place in places)


def test_a_rushed_main_keeps_its_factory_and_second_bunker_by_the_first():
    game = Game(base_game(Race.TERRAN, "ridge", Race.PROTOSS, minerals=900, gas=100), UNLED)
    barracks = build(game, "barracks")
    game.run(1300)
    first = build(game, "bunker", "minerals").position
    factory, second = build(game, "factory").position, build(game, "bunker", "front").position
    assert dist(factory, first) < 9 * 32
    assert dist(second, barracks.position) < 5 * 32


def test_a_bunker_goes_to_the_ramp_only_while_no_enemy_is_there():
    def to_the_ramp(marines):
        player = Game(base_game(Race.TERRAN, "ridge"), UNLED).player
        ramp = player.service(OurBases).choke(player.home)
        scenario = base_game(Race.TERRAN, "ridge", minerals=100).add(US, "observer", ramp)
        scenario.add(US, "barracks", (250, 100), near=US)
        game = Game(scenario.add(THEM, "marine", ramp if marines else FIELD, count=3), UNLED)
        game.run(24)
        return dist(build(game, "bunker", "front").position, ramp) < 8 * 32

    assert to_the_ramp(marines=False) and not to_the_ramp(marines=True)


def test_no_scv_is_sent_to_repair_a_depot_under_fire():
    def sent(gap):
        scenario = base_game(Race.TERRAN, "meadow", minerals=100)
        scenario.add(US, "depot", (500, 300), near=US, hp=200)
        game = Game(scenario.add(THEM, "marine", (500 + gap, 300), near=US, count=3), UNLED)
        return game.run_until(lambda: any(type(u.job) is Repair for u in game.ours("scv")), 48)

    assert sent(900) and not sent(140)
