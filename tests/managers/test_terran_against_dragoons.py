"""Terran against dragoons: the first tanks, the bunker's crew, the back door, and the way out."""

from math import dist

from broodmind.agents.units.worker.jobs import Tend
from broodmind.engines.arena import Scenario
from broodmind.game import commands
from broodmind.game.geometry import Box, centre_of, towards
from broodmind.game.types import Race
from broodmind.game.types import UnitType as U
from broodmind.managers.construction.back_door import BACK_DOOR, BY_THE_TANKS, BackDoor
from broodmind.managers.our_bases import OurBases
from broodmind.managers.plays import Secure
from broodmind.managers.plays.terran import RollingPush, TankLine
from broodmind.managers.plays.terran.tank_nest import NestShape, TankNest
from broodmind.managers.stance import STANCE, RunPlay, Stance
from support.games import FIELD, NO_SHOPPING, THEM, US, Game, base_game, east
from support.squads import run_plays

LEFT_TO_IT = {"managers": NO_SHOPPING["managers"] | {"commander": {"rules": []}}}
NO_REPAIRS = {"managers": LEFT_TO_IT["managers"] | {"economy": {"rules": []}}}


def behind_a_bunker(map_name, hp=None):
    """Returns a scenario with a manned bunker before the natural, that bunker, and the door."""
    player = Game(base_game(Race.TERRAN, map_name), LEFT_TO_IT).player
    ours, natural = player.service(OurBases), player.terrain.natural_of(player.home)
    bunker, door = ours.front(natural, 5 * 32), ours.choke(natural)
    scenario = base_game(Race.TERRAN, map_name, Race.PROTOSS, minerals=500)
    scenario.add(US, "cc", tile=natural.tile).add(US, "bunker", bunker, hp=hp)
    scenario.add(US, "marine", towards(bunker, door, 64), count=4)
    return scenario.give(US, techs=["siege"]), bunker, door


def test_the_first_tanks_reach_those_who_outrange_the_bunker_from_well_behind_it():
    scenario, bunker, door = behind_a_bunker("ridge")
    game = Game(scenario.add(US, "tank", (300, 200), near=US, count=2), LEFT_TO_IT)
    run_plays(game, RunPlay(TankLine))
    assert game.run_until(lambda: len(game.ours("sieged tank")) == 2, 900)
    shooter = towards(bunker, door, 7 * 32)
    assert all(10.5 * 32 < dist(t.position, shooter) < 13.5 * 32 for t in game.ours("sieged tank"))


def test_the_first_tanks_keep_their_places_when_the_bunker_falls():
    scenario, _, _ = behind_a_bunker("ridge", hp=80)
    game = Game(scenario.add(US, "tank", (300, 200), near=US, count=2), NO_REPAIRS)
    run_plays(game, RunPlay(TankLine))
    assert game.run_until(lambda: len(game.ours("sieged tank")) == 2, 900)
    places = [tank.position for tank in game.ours("sieged tank")]
    assert game.ours("bunker") and game.run_until(lambda: not game.ours("bunker"), 1200)
    game.run(300)
    assert [tank.position for tank in game.ours("sieged tank")] == places


def test_the_nest_moves_to_reach_dragoons_that_shoot_the_bunker_from_beyond_its_range():
    scenario, bunker, door = behind_a_bunker("ridge")
    beyond = towards(bunker, door, 7 * 32)
    scenario.add(US, "observer", beyond).add(THEM, "dragoon", beyond, count=3)
    game = Game(scenario.add(US, "tank", (300, 200), near=US), LEFT_TO_IT)
    game.tell_them("dragoon", commands.HOLD)
    game.run(24)
    wrong_way = towards(bunker, door, -32)
    nest = TankNest(game.manager("army"), NestShape(settles_for=0), bunker, wrong_way)

    def gap():
        (place,) = nest.places(game.ours("tank")).values()
        return min(dist(place, game.their_place(id)) for id in game.theirs("dragoon"))

    assert gap() > 13 * 32
    nest.aim()
    assert gap() < 13 * 32


def test_a_second_bunker_and_a_turret_stand_behind_the_first_bunker():
    scenario, bunker, _ = behind_a_bunker("ridge")
    game = Game(scenario, LEFT_TO_IT)
    game.run(24)
    player, construction = game.player, game.manager("construction")
    enemy, walk = player.store.enemy_start.centre, player.terrain.distance
    for kind in U.BUNKER, U.MISSILE_TURRET:
        natural = construction.our_bases.natural
        place = centre_of(kind, construction.placement.choose(kind, natural, "front", player.store))
        assert dist(place, bunker) < 5 * 32 and walk(place, enemy) > walk(bunker, enemy)


def test_a_repairer_under_the_guns_goes_round_to_the_back_unless_the_bunker_is_falling():
    def goes_round(hp):
        scenario = Scenario().add(US, "bunker", FIELD, hp=hp).add(US, "scv", east(20, 44))
        scenario.add(US, "observer", east(230)).add(THEM, "dragoon", east(230))
        scenario.give(THEM, upgrades={"singularity charge": 1})
        game = Game(scenario, NO_REPAIRS)
        game.tell_them("dragoon", commands.HOLD)
        game.order("scv", Tend(game.ours("bunker")[0].unit_id, east(-80)))
        game.run(12)
        return game.commands("repair")[0].claim == commands.move(east(-80))

    assert goes_round(300) and not goes_round(100)


def test_the_back_door_turret_stands_at_an_edge_of_the_main_far_from_the_ramp():
    game = Game(base_game(Race.TERRAN, "ridge", Race.PROTOSS), LEFT_TO_IT)
    player, construction = game.player, game.manager("construction")
    door, ramp = player.service(BackDoor).place, construction.our_bases.choke(player.home)
    assert player.terrain.base_at(door) is player.home and dist(door, ramp) > 10 * 32
    tile = construction.placement.choose(U.MISSILE_TURRET, player.home, BACK_DOOR, player.store)
    assert dist(centre_of(U.MISSILE_TURRET, tile), door) < 4 * 32


class RollEast(RollingPush):
    def choose_mission(self):
        return Secure(Box.around(east(1500), 200), east(1500), east(-1200))


def rolling(strength, scenario):
    game = Game(scenario.add(THEM, "pylon", (3800, 3800)), LEFT_TO_IT)
    game.manager("commander").inform(STANCE, Stance(attack=True, strength=strength))
    run_plays(game, RunPlay(RollEast))
    game.run(60)
    return game


def test_a_strong_push_that_gets_nowhere_counts_as_stalled_and_a_weak_one_does_not():
    def stalls(strength):
        game = rolling(strength, Scenario().add(US, "tank", FIELD, count=4))
        push = game.manager("roll east")
        game.run(300)
        assert not push.is_stalled()
        return game.run_until(push.is_stalled, 600)

    assert stalls(1.0) and not stalls(0.6)


def test_vultures_do_not_wait_for_tanks_once_the_enemy_is_beaten():
    def sent_to(strength):
        scenario = Scenario().add(US, "tank", FIELD, count=4).add(US, "vulture", east(80))
        return rolling(strength, scenario).ours("vulture")[0].job.post

    assert dist(sent_to(9), east(1500)) < 64 < 600 < dist(sent_to(2), east(1500))


def test_a_turret_stands_by_tanks_that_are_sieged_in_the_main():
    scenario = base_game(Race.TERRAN, "ridge", Race.PROTOSS)
    game = Game(scenario.add(US, "sieged tank", (350, 250), near=US, count=2), LEFT_TO_IT)
    player, placement = game.player, game.manager("construction").placement
    tile = placement.choose(U.MISSILE_TURRET, player.home, BY_THE_TANKS, player.store)
    assert dist(centre_of(U.MISSILE_TURRET, tile), game.ours("sieged tank")[0].position) < 4 * 32


def test_most_of_a_crew_mines_on_while_tanks_cover_a_bunker_that_nobody_shoots_at():
    def crew(behind):
        scenario, bunker, door = behind_a_bunker("ridge")
        scenario.add(US, "scv", towards(bunker, door, -200), count=14)
        scenario.add(US, behind, towards(bunker, door, -300))
        far = towards(bunker, door, 9 * 32)
        game = Game(
            scenario.add(US, "observer", far).add(THEM, "dragoon", far, count=4), LEFT_TO_IT
        )
        game.tell_them("dragoon", commands.HOLD)
        game.run(300)
        return sum(type(scv.assigned) is Tend for scv in game.ours("scv"))

    assert crew("medic") >= 4 and crew("sieged tank") == 2
