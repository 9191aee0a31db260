"""What Terran's default plans buy in particular situations."""

import pytest

from broodmind.game import commands
from broodmind.game.types import Race, UnitType
from broodmind.gameplans.library import load_gameplan
from support.games import STAY_HOME, THEM, US, Game, base_game


def having_seen(name, count=1, enemy=Race.PROTOSS):
    scenario = base_game(Race.TERRAN, "meadow", enemy, minerals=1000, gas=500)
    scenario.add(US, "scv", (0, 90), near=US, count=16).add(US, "observer", (2048, 2048))
    return Game(scenario.add(THEM, name, (2048, 2200), count=count), STAY_HOME, "scv")


def comes_to_want(game, name):
    planner = game.manager("planner")
    return game.run_until(lambda: name in [str(goal.item) for goal in planner.agenda.goals], 150)


def test_detection_starts_on_an_inferred_threat_before_the_unit_is_seen():
    assert comes_to_want(having_seen("high templar"), "missile turret")
    assert not comes_to_want(having_seen("zealot"), "missile turret")


def test_carriers_draw_goliaths_and_dragoons_do_not():
    assert comes_to_want(having_seen("carrier", 4), "goliath")
    assert not comes_to_want(having_seen("dragoon", 4), "goliath")


def test_early_vultures_draw_goliaths_before_siege_mode():
    def wanted(name):
        scenario = base_game(Race.TERRAN, "meadow", Race.TERRAN, minerals=1000, gas=500)
        scenario.add(US, "scv", (0, 90), near=US, count=16).add(US, "observer", (2048, 2048))
        scenario.add(US, "factory", (400, 200), near=US).add(US, "tank", (300, 400), near=US)
        scenario.add(THEM, name, (2048, 2200))
        game = Game(scenario, STAY_HOME, gameplan=load_gameplan("one factory expand"))
        game.run(100)
        return {str(goal.item) for goal in game.manager("planner").agenda.goals}

    assert {"armory"} == wanted("vulture") & {"armory", "tank siege mode"}
    assert "tank siege mode" in wanted("tank")


@pytest.mark.parametrize(("hatcheries", "plan"), [(2, "sunken break"), (1, "goliath expand")])
def test_a_hatchery_before_the_pool_draws_marines_and_medics(hatcheries, plan):
    scenario = base_game(Race.TERRAN, "meadow", Race.ZERG)
    terrain = Game(scenario, STAY_HOME).player.terrain
    start = max(terrain.bases, key=lambda base: (base.is_start, base.index))
    natural = terrain.natural_of(start)
    scenario.add(US, "observer", start.centre).add(US, "observer", natural.centre)
    if hatcheries == 2:
        scenario.add(THEM, "hatchery", tile=natural.tile)
    game = Game(scenario, STAY_HOME, gameplan=load_gameplan("goliath expand"))
    game.run(300)
    assert game.manager("planner").gameplan.name == plan


def goals_of(game):
    return game.manager("planner").agenda.goals


def wanted_by(game):
    return [str(goal.item) for goal in goals_of(game)]


def holding_a_four_pool(marines):
    """Returns what is wanted, in order, behind a bunker and with an academy."""
    scenario = base_game(Race.TERRAN, "meadow", Race.ZERG, minerals=0, gas=0)
    scenario.add(US, "scv", (0, 90), near=US, count=14).add(US, "observer", (2048, 2048))
    for at, name in enumerate(("barracks", "barracks", "academy", "bunker")):
        scenario.add(US, name, (260 + 160 * at, 200), near=US)
    scenario.add(US, "marine", (300, 330), near=US, count=marines)
    scenario.add(THEM, "zergling", (2048, 2200), count=6)
    game = Game(scenario, STAY_HOME, gameplan=load_gameplan("goliath expand"))
    game.run(150)
    return wanted_by(game)


def test_zerglings_from_one_base_draw_stim_firebats_and_medics_and_no_natural():
    wanted = holding_a_four_pool(8)
    assert {"stim packs", "firebat", "medic"} <= set(wanted)
    assert "command center" not in wanted


def test_the_natural_follows_once_there_is_enough_infantry():
    assert "command center" in holding_a_four_pool(18)


def facing(name, count, shop=True):
    scenario = base_game(Race.TERRAN, "meadow", Race.PROTOSS, minerals=0, gas=300)
    scenario.add(US, "scv", (0, 90), near=US, count=18).add(US, "observer", (2048, 2048))
    scenario.add(US, "factory", (400, 200), near=US)
    if shop:
        scenario.add(US, "machine shop", (400, 400), near=US)
    plan = type("NoOpening", (load_gameplan("six factory"),), {"opening": ""})
    game = Game(scenario.add(THEM, name, (2048, 2200), count=count), STAY_HOME, gameplan=plan)
    game.run(150)
    return game


def test_dragoons_put_siege_mode_and_tanks_before_workers():
    wanted = wanted_by(facing("dragoon", 1))
    assert wanted.index("tank siege mode") < wanted.index("siege tank") < wanted.index("scv")
    wanted = wanted_by(facing("probe", 1))
    assert wanted.index("scv") < wanted.index("tank siege mode")


def test_dragoons_put_the_machine_shop_before_a_vulture():
    wanted = wanted_by(facing("dragoon", 6, shop=False))
    assert wanted.index("machine shop") < wanted.index("vulture")


def test_an_arbiter_draws_goliaths():
    assert comes_to_want(having_seen("arbiter"), "goliath")


def test_a_shuttle_draws_goliaths_once_there_are_tanks_to_drop_on():
    def wants_goliaths(name):
        scenario = base_game(Race.TERRAN, "meadow", Race.PROTOSS, minerals=0, gas=0)
        scenario.add(US, "scv", (0, 90), near=US, count=14).add(US, "observer", (2048, 2048))
        scenario.add(US, "tank", (300, 400), near=US, count=3).add(THEM, name, (2048, 2200))
        plan = type("NoOpening", (load_gameplan("six factory"),), {"opening": ""})
        return comes_to_want(Game(scenario, STAY_HOME, gameplan=plan), "goliath")

    assert wants_goliaths("shuttle") and not wants_goliaths("dragoon")


def test_a_lost_comsat_is_not_started_again_under_the_guns_of_those_we_can_see():
    def wants_a_comsat(dragoons_at, lost=1):
        scenario = base_game(Race.TERRAN, "meadow", Race.PROTOSS, minerals=0, gas=0)
        scenario.add(US, "scv", (0, 90), near=US, count=18).add(US, "observer", (2048, 2048))
        scenario.add(THEM, "high templar", (2048, 2200)).add(THEM, "dark templar", (2048, 2100))
        game = Game(scenario.add(THEM, "dragoon", dragoons_at, near=US), STAY_HOME, "scv")
        game.tell_them("dragoon", commands.HOLD)
        game.player.senses.deaths[UnitType.COMSAT_STATION] = lost
        game.run(100)
        return "comsat station" in wanted_by(game)

    assert wants_a_comsat((900, 900)) and not wants_a_comsat((250, 0))
    assert wants_a_comsat((250, 0), lost=0)
