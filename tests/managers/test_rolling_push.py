"""Tanks and vultures on the march against walkers."""

from broodmind.agents.jobs import DefendBox
from broodmind.engines.arena import Scenario
from broodmind.game import commands
from broodmind.game.geometry import Box
from broodmind.game.types import Race
from broodmind.managers.plays import Secure
from broodmind.managers.plays.terran import RollingPush, TankPush
from broodmind.managers.stance import RunPlay
from support.games import FIELD, NO_ORDERS, NO_SHOPPING, THEM, US, Game, base_game, east
from support.squads import ALL_OUT, run_plays

UNLED = {"managers": NO_ORDERS["managers"] | NO_SHOPPING["managers"]}


def marching_east(play, scenario):
    class GoEast(play):
        @classmethod
        def is_called_for(cls, army):
            return True

        def choose_mission(self):
            return Secure(Box.around(east(1700), 200), east(1700), east(-1700))

    scenario.give(US, techs=["siege", "spider mines"]).add(THEM, "depot", (3800, 3800))
    game = Game(scenario, {"managers": NO_SHOPPING["managers"] | {"commander": {"rules": []}}})
    run_plays(game, RunPlay(GoEast))
    return game


def test_the_head_of_a_column_waits_for_its_tail():
    def length(play):
        scenario = Scenario()
        for place in range(9):
            scenario.add(US, "tank", east(-1500 + 110 * place))
        game = marching_east(play, scenario)
        game.run(400)
        xs = sorted(unit.body.position[0] for unit in game.ours("tank"))
        assert xs[0] > FIELD[0] - 500
        return xs[-1] - xs[0]

    assert length(RollingPush) < 0.7 * length(TankPush)


def test_a_vulture_mines_the_way_of_dragoons_that_come_and_not_of_those_that_leave():
    def lays(bound_for):
        scenario = Scenario().give(US, techs=["spider mines"])
        scenario.add(THEM, "dragoon", east(330), count=2).add(US, "vulture", FIELD)
        game = Game(scenario, UNLED)
        game.tell_them("dragoon", commands.move(bound_for))
        game.run(12)
        game.order("vulture", DefendBox.around(east(1200), 200))
        game.run(100)
        return bool(game.commands("lay_a_mine"))

    assert (lays(east(-500)), lays(east(1500))) == (True, False)


def test_a_tank_in_a_hurry_sieges_for_cannons_and_not_for_dragoons():
    def sieges(name, hurry):
        scenario = Scenario().give(US, techs=["siege"]).add(US, "tank", FIELD)
        game = Game(scenario.add(THEM, "pylon", east(600, 90)).add(THEM, name, east(520)), UNLED)
        game.order("tank", DefendBox(Box.around(east(900), 64), east(900), hurry=hurry))
        game.run(100)
        return bool(game.commands("siege_for_a_reason"))

    assert sieges("dragoon", hurry=False) and sieges("photon cannon", hurry=True)
    assert not sieges("dragoon", hurry=True)


def test_a_vulture_fights_longer_guns_only_where_our_tanks_reach_them():
    def shoots(pixels):
        scenario = Scenario().give(US, techs=["siege"]).add(US, "sieged tank", FIELD)
        scenario.add(US, "vulture", east(100)).add(THEM, "goliath", east(pixels), count=3)
        game = Game(scenario, UNLED)
        game.tell_them("goliath", commands.HOLD)
        game.order("vulture", DefendBox.around(east(pixels), 200))
        (vulture,) = game.ours("vulture")
        return game.run_until(lambda: vulture.body.cooldown, 100)

    assert shoots(340) and not shoots(500)


def test_a_push_past_half_way_is_not_called_home_and_passes_an_outlying_base_by():
    def on_the_way(play):
        player = Game(base_game(Race.TERRAN, "ridge"), UNLED).player
        terrain, home = player.terrain, player.home
        enemy = next(base for base in terrain.bases if base.is_start and base is not home)
        way = terrain.distance(home.centre, enemy.centre)
        at = terrain.step_towards(home.centre, enemy, 0.65 * way)
        inner = home, enemy, terrain.natural_of(home), terrain.natural_of(enemy)
        others = (base for base in terrain.bases if base not in inner)
        third = min(others, key=lambda base: terrain.distance(at, base.centre))
        scenario = base_game(Race.TERRAN, "ridge", Race.PROTOSS).add(US, "tank", at, count=6)
        scenario.add(THEM, "nexus", tile=third.tile).add(US, "observer", third.centre)
        scenario.add(US, "observer", enemy.centre).add(THEM, "dragoon", inner[2].centre, count=6)
        game = Game(scenario, ALL_OUT)
        game.manager("army").finish_the_job_above = 99
        game.run(4)
        run_plays(game, RunPlay(play))
        game.tell_them("dragoon", commands.move(home.centre))
        game.run(260)
        army = game.manager("army")
        push = army.main_play()
        push.anchor = at
        return bool(army.main_army.invaded_at), push.objective().box.holds(enemy.centre)

    assert on_the_way(TankPush) == (True, False)
    assert on_the_way(RollingPush) == (False, True)
