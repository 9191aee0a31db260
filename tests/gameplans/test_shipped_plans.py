"""What the default game plans do in particular situations."""

import pytest

from broodmind.game.types import BASICS, Race
from broodmind.game.types import UnitType as U
from broodmind.gameplans import library
from support.games import NO_SHOPPING, STAY_HOME, THEM, US, Game, base_game


def developed(race, enemy=Race.TERRAN, map="meadow", **gifts):
    scenario = base_game(race, map, enemy, **gifts)
    return scenario.add(US, str(BASICS[race].worker), (0, 90), near=US, count=16)


def after_the_opening(scenario):
    return Game(scenario, STAY_HOME, str(BASICS[scenario.sides[US].race].worker))


def shown(scenario, name, count=1):
    """Enemies that stand in sight of a distant observer of ours."""
    return scenario.add(US, "observer", (2048, 2048)).add(THEM, name, (2048, 2200), count=count)


def test_air_raiders_bring_static_defence():
    game = after_the_opening(shown(developed(Race.TERRAN, Race.ZERG, minerals=1500), "muta", 5))
    assert game.run_until(lambda: game.started("turret"), 1800)


def test_a_random_enemy_gets_an_opening_and_then_a_race():
    game = Game(shown(base_game(Race.PROTOSS, enemy=Race.RANDOM), "observer"), STAY_HOME)
    assert game.player.announced_enemy_race is Race.UNKNOWN
    assert game.notes("decision", subject="opening")
    assert game.run_until(lambda: game.started("pylon"), 1500)
    assert game.player.store.enemy_race is not Race.UNKNOWN


@pytest.mark.parametrize(("map", "unreachable"), [("meadow", False), ("isles", True)])
def test_an_unscouted_enemy_is_out_of_reach_only_across_water(map, unreachable):
    game = after_the_opening(developed(Race.PROTOSS, map=map))
    game.run(100)
    assert game.manager("planner").stance.unreachable is unreachable


def test_the_opening_counts_the_fighters_that_died():
    scenario = base_game(Race.ZERG, minerals=600).add(US, "pool", (160, -100), near=US)
    game = Game(scenario, STAY_HOME, "pool\n4 x ling")
    assert game.run_until(lambda: game.started("ling") == 6, 200)
    game.player.senses.deaths[U.ZERGLING] += 2
    assert game.run_until(lambda: game.manager("planner").run.over, 200)
    assert game.started("ling") == 6


def test_the_enemy_natural_is_no_place_to_expand():
    game = Game(base_game(Race.TERRAN, "meadow").add(US, "observer", near=THEM), NO_SHOPPING)
    game.run(60)
    our_bases, store = game.manager("army").our_bases, game.player.store
    offered = []
    while base := our_bases.next_expansion(store):
        offered.append(base)
        our_bases.shunned[base] = 10_000
    assert len(offered) > 1
    assert game.player.terrain.natural_of(store.enemy_start) not in offered


def test_a_named_plan_costs_the_first_frame_no_import_of_other_races(monkeypatch):
    asked, by_name = [], library._by_name
    monkeypatch.setattr(library, "_by_name", lambda races: asked.extend(races) or by_name(races))
    game = Game(base_game(Race.PROTOSS, enemy=Race.PROTOSS), gameplan="proxy gates")
    assert game.manager("planner").gameplan.name == "proxy gates"
    assert set(asked) == {Race.PROTOSS}
