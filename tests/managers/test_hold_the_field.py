"""The army that waits outside its natural."""

from math import dist

import pytest

from broodmind.game import commands
from broodmind.game.geometry import TILE
from broodmind.game.types import Race
from broodmind.managers.plays import HoldTheField
from broodmind.managers.stance import RunPlay
from support.games import NO_SHOPPING, THEM, US, Game, base_game
from support.squads import run_plays

AT_HOME = {"managers": NO_SHOPPING["managers"] | {"commander": {"params": {"least_supply": 500}}}}


@pytest.fixture(scope="module")
def ground():
    player = Game(base_game(Race.PROTOSS, "ridge", Race.TERRAN), NO_SHOPPING).player
    enemy = next(b for b in player.terrain.bases if b.is_start and b is not player.home)
    return player.terrain, player.terrain.natural_of(player.home), enemy


def on_two_bases(ground, dragoons):
    _, natural, _ = ground
    scenario = base_game(Race.PROTOSS, "ridge", Race.TERRAN).add(US, "nexus", tile=natural.tile)
    return scenario.add(US, "dragoon", (250, 250), near=US, count=dragoons)


def holding(scenario):
    game = Game(scenario.add(US, "observer", near=THEM), AT_HOME)
    run_plays(game, RunPlay(HoldTheField))
    return game


@pytest.mark.parametrize(("dragoons", "goes_out"), [(4, False), (14, True)])
def test_only_a_real_army_leaves_the_natural(ground, dragoons, goes_out):
    terrain, natural, _ = ground
    game = holding(on_two_bases(ground, dragoons))
    game.run(200)
    post = game.manager("hold the field").post
    assert (terrain.distance(post, natural.centre) > 16 * TILE) == goes_out


@pytest.mark.parametrize(("tiles", "intercepts"), [(34, True), (70, False)])
def test_it_goes_for_an_army_that_nears_a_base(ground, tiles, intercepts):
    terrain, natural, enemy = ground
    place = terrain.step_towards(natural.centre, enemy, tiles * TILE)
    scenario = on_two_bases(ground, 14).add(THEM, "goliath", place, count=5)
    game = holding(scenario.add(US, "observer", place))
    game.tell_them("goliath", commands.HOLD)
    game.run(200)
    mission = game.manager("hold the field").mission
    assert (dist(mission.post, place) < 5 * TILE and not mission.hold) == intercepts
