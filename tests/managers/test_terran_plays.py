"""Terran's plays: tank lines, mine fields and bunker crews."""

from itertools import combinations, product
from math import dist
from types import SimpleNamespace

import pytest

from broodmind.agents.jobs import Board, DefendBox
from broodmind.engines.arena import Scenario
from broodmind.game import commands
from broodmind.game.geometry import Box
from broodmind.game.types import Race
from broodmind.managers.plays import Secure
from broodmind.managers.plays.squad.combat_simulation import Prediction
from broodmind.managers.plays.terran import GuardOutposts, MineField, TankLine
from broodmind.managers.plays.terran.line_battles import FightsAsALine
from broodmind.managers.stance import STANCE, RunPlay, Stance
from support.games import FIELD, NO_ORDERS, NO_SHOPPING, THEM, US, Game, base_game, east
from support.squads import GoEast, run_plays

AT_HOME = {"managers": NO_SHOPPING["managers"] | {"commander": {"params": {"least_supply": 500}}}}
LEFT_TO_IT = {"managers": NO_SHOPPING["managers"] | {"commander": {"rules": []}}}


class PushEast(FightsAsALine):
    def needs(self):
        return GoEast.needs(self)

    def choose_mission(self):
        return Secure(Box.around(east(1500), 200), east(1500), east(-1200))


def tanks_of(game):
    return game.ours("tank") + game.ours("sieged tank")


def pushing(scenario):
    game = Game(scenario.give(US, techs=["siege"]), LEFT_TO_IT)
    run_plays(game, RunPlay(PushEast))
    return game


def test_a_line_moves_up_on_a_waiting_army_with_some_tanks_always_sieged():
    scenario = Scenario().add(US, "tank", FIELD, count=8).add(US, "vulture", east(60), count=4)
    scenario.add(US, "observer", east(700)).add(THEM, "dragoon", east(640), count=11)
    game = pushing(scenario.add(THEM, "pylon", (3800, 3800)))
    game.tell_them("dragoon", commands.HOLD)
    assert game.run_until(lambda: len(game.ours("sieged tank")) >= 4, 400)
    fewest = 8
    while len(game.theirs("dragoon")) == 11:
        game.step()
        fewest = min(fewest, len(game.ours("sieged tank")))
        assert game.frame < 1200
    assert fewest >= 4
    assert game.run_until(lambda: not game.theirs("dragoon"), 1500)
    assert len(tanks_of(game)) == 8


def test_a_line_sieges_just_outside_the_range_of_tanks_that_it_cannot_break():
    scenario = Scenario().add(US, "tank", east(-100), count=6).add(US, "observer", east(700))
    game = pushing(scenario.add(THEM, "tank", east(600), count=5, state="sieged"))
    game.run(500)
    theirs = [game.their_place(id) for id in game.theirs("sieged tank")]
    ours = game.ours("sieged tank")
    assert [tank.body.health for tank in ours] == [1] * 6
    assert all(min(dist(tank.position, at) for at in theirs) < 560 for tank in ours)


def test_a_tank_drives_on_through_a_choke_past_a_few_enemies():
    terrain = Game(Scenario("ridge").add(US, "tank", FIELD), NO_ORDERS).player.terrain
    choke = min(terrain.chokepoints, key=lambda choke: choke.width).centre
    beyond = terrain.step_towards(choke, terrain.base_at(choke), 300)
    scenario = Scenario("ridge").give(US, techs=["siege"]).add(US, "observer", beyond)
    scenario.add(US, "tank", choke, state="sieged").add(THEM, "dragoon", beyond, count=2)
    game = Game(scenario, {"managers": NO_ORDERS["managers"] | NO_SHOPPING["managers"]})
    game.tell_them("dragoon", commands.HOLD)
    game.order("sieged tank", DefendBox.around(beyond, 300))
    assert game.run_until(lambda: game.ours("tank"), 150)


def at_home(*units):
    scenario = base_game(Race.TERRAN, "meadow", Race.PROTOSS, techs=["siege", "mines"])
    for name, count in units:
        scenario.add(US, name, (250, 250), near=US, count=count)
    game = Game(scenario, AT_HOME)
    run_plays(game, RunPlay(MineField), RunPlay(TankLine))
    return game


def test_tanks_at_home_siege_at_their_places_and_mines_lie_well_before_them():
    game = at_home(("tank", 4), ("vulture", 3))
    assert game.run_until(lambda: len(game.ours("spider mine")) == 9, 1800)
    mines, tanks = ([u.position for u in game.ours(n)] for n in ("spider mine", "sieged tank"))
    assert len(tanks) == 4
    assert all(dist(tank.position, tank.job.post) < 64 for tank in game.ours("sieged tank"))
    assert min(dist(mine, tank) for mine in mines for tank in tanks) > 128
    assert min(dist(*pair) for pair in combinations(mines, 2)) > 48
    assert not game.commands("unsiege_reluctantly")


def raided_by(zealots):
    scenario = base_game(Race.TERRAN, enemy=Race.PROTOSS).add(US, "bunker", (200, 200), near=US)
    scenario.add(US, "marine", (250, 250), near=US, count=4)
    scenario.add(US, "depot", (560, 200), near=US)
    game = Game(scenario.add(THEM, "zealot", (1300, 200), near=US, count=zealots), AT_HOME)
    game.tell_them("zealot", commands.attack(game.ours("depot")[0].position))
    assert game.run_until(lambda: all(m.body.transport >= 0 for m in game.ours("marine")), 150)
    return game


def test_a_crew_comes_out_for_a_raider_beyond_its_range_and_goes_back():
    game = raided_by(1)
    assert game.run_until(lambda: not game.theirs("zealot"), 900)
    assert game.run_until(lambda: all(m.body.transport >= 0 for m in game.ours("marine")), 400)


@pytest.mark.parametrize("turrets", [0, 1])
def test_scvs_stay_under_a_turret_however_many_mutalisks_come(turrets):
    player = Game(base_game(Race.TERRAN, "meadow", Race.ZERG), NO_SHOPPING).player
    natural = player.terrain.natural_of(player.home)
    scenario = base_game(Race.TERRAN, "meadow", Race.ZERG).add(US, "cc", tile=natural.tile)
    if turrets:
        scenario.add(US, "turret", (0, 130), near=US)
    game = Game(scenario.add(THEM, "mutalisk", player.home.mineral_centre, count=11), NO_SHOPPING)
    game.run(24)
    assert len(game.manager("economy").unsafe_until) == 1 - turrets


def test_a_crew_stays_in_against_many():
    game = raided_by(5)
    assert not game.run_until(lambda: any(m.body.transport < 0 for m in game.ours("marine")), 400)


def test_a_vessel_drains_templar_and_leaves_a_lone_dragoon():
    def shields_left(name):
        scenario = Scenario().add(US, "vessel", FIELD, energy=110).give(US, techs=["emp"])
        game = Game(scenario.add(THEM, name, east(260)), LEFT_TO_IT)
        game.tell_them(name, commands.HOLD)
        game.run(90)
        return game.their_unit(game.theirs(name)[0])["shields"]

    assert shields_left("high templar") < 5
    assert shields_left("dragoon") == 80


def test_a_hall_that_cannot_land_for_a_mine_has_it_scanned_and_shot():
    scenario = base_game(Race.TERRAN, "meadow")
    player = Game(scenario, LEFT_TO_IT).player
    x, y = site = player.terrain.natural_of(player.home).centre
    scenario.add(US, "cc", (x + 288, y)).add(THEM, "spider mine", site, state="burrowed")
    scenario.add(US, "comsat", tile=(player.home.tile[0] + 4, player.home.tile[1] + 1), energy=60)
    game = Game(scenario.add(US, "vulture", (250, 250), near=US, count=3), AT_HOME)
    hall = min(game.ours("cc"), key=lambda unit: dist(unit.position, site))
    assert game.run_until(lambda: hall.body.lifted, 300)
    assert game.run_until(lambda: not hall.body.lifted, 2000)
    assert hall.position == site and not game.theirs("spider mine")


def test_a_line_with_twice_their_weight_storms_tanks_whatever_may_be_behind_them():
    def survivors(strength):
        scenario = Scenario().add(US, "tank", east(-100), count=9).add(US, "observer", east(700))
        scenario.add(US, "goliath", east(-50, 100), count=4)
        game = pushing(scenario.add(THEM, "tank", east(600), count=4, state="sieged"))
        game.run(2)
        play = game.manager("push east")
        play.stance = Stance(attack=True, strength=strength)
        play.simulation = SimpleNamespace(predict=lambda *_: Prediction(-0.3))
        game.run(600)
        return len(game.theirs("sieged tank"))

    assert (survivors(1.5), survivors(1.0)) == (0, 4)


def test_a_few_guards_go_to_a_third_base_and_the_rest_stay():
    scenario = base_game(Race.TERRAN, "meadow")
    player = Game(scenario, LEFT_TO_IT).player
    home, terrain = player.home, player.terrain
    others = (b for b in terrain.bases if b not in (home, terrain.natural_of(home)))
    third = min(others, key=lambda base: terrain.distance(base.centre, home.centre))
    scenario.add(US, "cc", tile=third.tile).add(US, "goliath", (250, 250), near=US, count=8)
    game = Game(scenario, AT_HOME)
    run_plays(game, RunPlay(GuardOutposts))
    game.run(800)
    assert sum(dist(unit.position, third.centre) < 256 for unit in game.ours("goliath")) == 2


def test_a_few_tanks_shell_static_defence_down_while_their_escort_keeps_out_of_its_range():
    scenario = Scenario().add(US, "tank", FIELD, count=3).add(US, "goliath", east(-90), count=9)
    for x, y in product((600, 664, 728), (-96, -32, 32, 96)):
        scenario.add(THEM, "sunken colony", east(x, y))
    game = pushing(scenario.add(THEM, "hatchery", (3800, 3800)))
    game.run(2)
    game.manager("push east").stance = Stance(attack=True, strength=1.0)
    assert game.run_until(lambda: not game.theirs("sunken colony"), 2300)
    assert len(tanks_of(game)) == 3 and len(game.ours("goliath")) >= 7


def test_flyers_over_turrets_draw_only_a_small_guard_from_an_army_on_the_attack():
    def guard(attack, turrets):
        scenario = base_game(Race.TERRAN, "meadow", Race.ZERG)
        scenario.add(US, "goliath", (700, 700), near=US, count=14)
        if turrets:
            scenario.add(US, "turret", (200, -150), near=US)
        game = Game(scenario.add(THEM, "mutalisk", (0, 150), near=US, count=10), LEFT_TO_IT)
        game.run(2)
        game.manager("commander").inform(STANCE, Stance(attack=attack))
        game.run(90)
        return len(game.manager("defend base").units)

    assert 0 < guard(attack=True, turrets=True) <= 3
    assert guard(attack=True, turrets=False) == guard(attack=False, turrets=True) == 14


def test_marines_go_out_to_a_bunker_past_zealots_and_not_past_zerglings():
    def go_out(name):
        player = Game(base_game(Race.TERRAN, "meadow"), AT_HOME).player
        natural = player.terrain.natural_of(player.home)
        scenario = base_game(Race.TERRAN, "meadow").add(US, "bunker", natural.centre)
        scenario.add(US, "marine", (0, 90), near=US, count=2).add(US, "observer", (500, 0), near=US)
        game = Game(scenario.add(THEM, name, (500, 0), near=US, count=8), AT_HOME)
        game.tell_them(name, commands.HOLD)
        return game.run_until(lambda: any(type(m.job) is Board for m in game.ours("marine")), 72)

    assert go_out("zealot") and not go_out("zergling")
