"""Shared micro: announced danger, the unreachable, and the memory of what has gone into fog."""

from dataclasses import replace
from math import dist

import pytest

from broodmind.agents.jobs import DefendBox, Escort
from broodmind.engines.arena import Scenario
from broodmind.engines.arena.maps import load_map
from broodmind.game import commands
from broodmind.game.types import TechType, UnitType
from support.games import FIELD, NO_ORDERS, NO_SHOPPING, THEM, US, Game, east

ALONE = {"managers": NO_ORDERS["managers"] | NO_SHOPPING["managers"]}


def alone(scenario, name, job, **changes):
    game = Game(scenario, ALONE | changes)
    game.order(name, job)
    return game


@pytest.mark.parametrize("name", ["marine", "mutalisk"])
def test_an_army_leaves_a_nuke_dot_and_stays_out(name):
    scenario = Scenario().add(US, name, FIELD, count=8).give(THEM, techs=["personnel cloaking"])
    scenario.add(THEM, "ghost", east(250), state="cloaked", energy=200)
    scenario.add(THEM, "command center", tile=(106, 96))
    game = alone(scenario.add(THEM, "nuclear silo", tile=(110, 97), ammo=1), name, Escort(FIELD))
    game.tell_them("ghost", commands.cast(TechType.NUCLEAR_STRIKE, FIELD))
    game.run(600)
    assert game.commands("dodge_nuke")
    assert len(game.ours(name)) == 8


def test_an_irradiated_mutalisk_is_parted_from_its_flock():
    def left(without):
        scenario = Scenario().add(US, "mutalisk", FIELD, count=6).give(THEM, techs=["irradiate"])
        scenario.add(THEM, "vessel", east(260), energy=100)
        units = {"mutalisks": {"without": ["fight", *without]}}
        game = alone(scenario, "mutalisk", Escort(FIELD), units=units)
        victim = game.ours("mutalisk")[0].unit_id
        game.tell_them("vessel", commands.cast(TechType.IRRADIATE, victim))
        game.run(400)
        return sum(unit.body.hp for unit in game.ours("mutalisk"))

    assert left([]) > left(["dodge_irradiate"])


@pytest.mark.parametrize("name", ["zergling", "zealot"])
def test_a_target_on_a_ledge_is_given_up_for_one_in_reach(name):
    flat, (x, y) = load_map("flat", 1), (axis // 8 for axis in east(150))
    walkable = flat.walkable.copy()
    walkable[x - 7 : x + 7, y - 7 : y + 7] = False
    walkable[x - 2 : x + 2, y - 2 : y + 2] = True
    scenario = Scenario(replace(flat, walkable=walkable)).add(US, name, FIELD, count=4)
    scenario.add(THEM, "scv", east(150)).add(THEM, "supply depot", east(60, 170), hp=100)
    game = alone(scenario, name, DefendBox.around(FIELD, 400))
    assert game.run_until(lambda: not game.theirs("supply depot"), 700)
    assert "no way to it" in game.notes("decision", subject="target")[0].claim


def test_a_unit_follows_a_target_that_has_just_gone_into_the_fog():
    scenario = Scenario().add(US, "zealot", FIELD).add(US, "overlord", east(280), hp=1)
    scenario.add(THEM, "turret", east(300)).add(THEM, "pylon", (3500, 3500))
    game = alone(scenario, "zealot", DefendBox.around(FIELD, 500))
    assert game.run_until(lambda: dist(game.ours("zealot")[0].body.position, east(300)) < 60, 200)


def test_a_unit_in_a_formation_is_not_drawn_beyond_its_leash():
    scenario = Scenario().add(US, "dragoon", FIELD).add(THEM, "supply depot", east(280))
    job = DefendBox.around(FIELD, 500)
    held, free = (alone(scenario, "dragoon", replace(job, leash=each)) for each in (0, 200))
    held.run(100), free.run(100)
    assert held.farthest("dragoon", FIELD) < 24 < free.farthest("dragoon", FIELD)


def test_a_hierarchy_file_sets_a_shared_rules_parameter():
    def kites(margin):
        scenario = Scenario().add(US, "dragoon", FIELD).add(THEM, "zealot", east(200))
        rules = {"kite": {"margin": margin}}
        game = alone(scenario, "dragoon", DefendBox.around(FIELD, 500), rules=rules)
        game.run(100)
        return bool(game.commands("kite"))

    assert (kites(16), kites(500)) == (True, False)


def test_a_tank_does_not_siege_in_a_choke_to_shell_a_building():
    scenario = Scenario("ridge").give(US, techs=["siege"])
    terrain = Game(Scenario("ridge").add(US, "tank", FIELD), ALONE).player.terrain
    x, y = min(terrain.chokepoints, key=lambda choke: choke.width).centre
    pylon = terrain.step_towards((x, y), terrain.base_at((x, y)), 280)
    scenario.add(US, "tank", (x, y)).add(US, "observer", pylon).add(THEM, "pylon", pylon)
    game = alone(scenario, "tank", DefendBox.around(pylon, 300))
    game.run(12)
    assert game.commands("attack")
    assert not game.commands("siege_for_a_reason")


def test_a_dragoon_stands_and_shoots_a_zealot_that_is_after_somebody_else():
    scenario = Scenario().add(US, "dragoon", FIELD).add(US, "pylon", east(176))
    game = alone(scenario.add(THEM, "zealot", east(130)), "dragoon", DefendBox.around(FIELD, 500))
    game.tell_them("zealot", commands.attack(game.engine.ids(US, UnitType.PYLON)[0]))
    game.run(60)
    assert game.commands("attack") and not game.commands("kite")
