"""Which fights a squad takes, when forts, flyers or artillery have a part in them."""

from math import dist

import pytest

from broodmind.agents.jobs import DefendBox, FallBack
from broodmind.beliefs.clusters import FAINT, Cluster, EnemyClusters, presence
from broodmind.beliefs.store import Status
from broodmind.engines.arena import Scenario
from broodmind.game import commands
from broodmind.game.clock import MINUTE
from broodmind.game.geometry import Box
from broodmind.game.types import Race
from broodmind.managers.plays import Secure
from broodmind.managers.plays.squad.engage import Contact
from support.games import FIELD, NO_SHOPPING, THEM, US, Game, base_game, east
from support.squads import ALL_OUT, sent_east, verdicts


def first_margin(game):
    game.run(30)
    return game.notes("decision", subject="battle")[0].claim.margin


@pytest.mark.parametrize(("away", "helps"), [(200, True), (330, False)])
def test_static_defence_counts_only_against_enemies_in_their_range(away, helps):
    scenario = Scenario().add(US, "zealot", east(-40), count=2).add(US, "observer", east(away))
    scenario.add(US, "pylon", tile=(60, 63))
    for y in (61, 63, 65):
        scenario.add(US, "cannon", tile=(63, y))
    for south in (-30, 10, 50):
        scenario.add(THEM, "goliath", east(away, south))
    assert (first_margin(sent_east(scenario)) > 0.3) == helps


def test_flyers_pass_up_a_costly_win_that_walkers_would_take():
    scenario = Scenario().add(US, "mutalisk", FIELD, count=8).add(US, "overlord", east(300))
    game = sent_east(scenario.add(THEM, "goliath", east(560), count=6))
    assert game.manager("go east").engage_above < first_margin(game) < 0.5
    assert verdicts(game) == [False]


def test_flyers_run_all_the_way_from_flyers():
    scenario = Scenario().add(US, "mutalisk", FIELD, count=4)
    game = sent_east(scenario.add(THEM, "corsair", east(260), count=10))
    game.run(20)
    assert {unit.job for unit in game.ours("mutalisk")} == {FallBack(east(-1200))}


def test_zerglings_press_on_under_flyers_that_they_cannot_escape():
    scenario = Scenario().add(US, "zergling", FIELD, count=20)
    game = sent_east(scenario.add(THEM, "mutalisk", east(300), count=4))
    game.tell_them("mutalisk", commands.HOLD)
    assert game.run_until(lambda: game.farthest("zergling", east(900)) < 300, 400)


@pytest.mark.parametrize(("theirs", "waits"), [(8, True), (2, False)])
def test_an_outflown_flock_waits_at_the_spore_colony(theirs, waits):
    scenario = base_game(Race.ZERG, enemy=Race.ZERG).add(US, "spore", (130, 130), near=US)
    scenario.add(US, "mutalisk", near=US, count=6).add(US, "observer", FIELD)
    game = Game(scenario.add(THEM, "mutalisk", FIELD, count=theirs), ALL_OUT)
    game.run(60)
    mission, spore = game.manager("air harass").mission, game.ours("spore")[0].body.position
    assert isinstance(mission, Secure)
    assert (mission.post == spore) == waits


def test_infantry_does_not_keep_to_its_tanks_for_a_walkover():
    scenario = Scenario().give(US, techs=["tank siege mode"]).add(US, "marine", FIELD, count=30)
    scenario.add(US, "tank", east(-150), count=4).add(US, "observer", east(500))
    game = sent_east(scenario.add(THEM, "bunker", east(500)))
    game.run(20)
    job = game.ours("marine")[0].job
    assert isinstance(job, DefendBox)
    assert dist(job.post, east(500)) < 130


def test_a_lurker_that_has_left_its_hole_is_mobile_and_fades_from_the_picture():
    scenario = Scenario().add(US, "marine", east(-500), count=30).add(US, "observer", east(200))
    game = sent_east(scenario.add(THEM, "lurker", east(200), state="burrowed"))
    lurker = game.player.store.units[game.theirs("lurker")[0]]
    lurker.status, lurker.confidence = Status.GONE, 0.5
    assert Cluster([lurker], [lurker.position], game.player.store.levels).is_mobile
    lurker.last = lurker.last._replace(frame=-5 * MINUTE)
    assert presence(lurker) < FAINT


def test_walkers_are_not_sent_into_a_cliff_after_an_enemy():
    game = sent_east(Scenario("meadow").add(US, "zealot", FIELD, count=4))
    squad, terrain = game.manager("go east"), game.player.terrain
    x, y = min(zip(*(~terrain.passable).nonzero(), strict=True), key=lambda t: dist(t, (62, 62)))
    cliff = int(x) * 32 + 16, int(y) * 32 + 16
    seen = Game(Scenario().add(US, "observer", FIELD).add(THEM, "zealot", east(100)))
    foes = Cluster(list(seen.player.store.units.values()), [cliff], seen.player.store.levels)
    order = squad.battle_rules.meet(
        squad, squad.goal, Contact(game.ours("zealot"), foes, [0] * 4, cliff)
    )
    assert order.post == terrain.nearest_passable(order.post) != cliff


def test_attackers_do_not_turn_back_for_an_enemy_that_is_lost_in_the_fog():
    scenario = Scenario().add(US, "zealot", FIELD, count=4).add(THEM, "marine", east(-420))
    game = sent_east(scenario.add(US, "observer", east(-700), hp=1))
    game.order("observer", FallBack(east(-1900)))
    game.tell_them("marine", commands.move(east(-420, 1500)))
    assert game.run_until(lambda: game.farthest("zealot", east(900)) < 200, 480)


def test_dark_templar_walk_past_an_army_that_cannot_see_them():
    scenario = base_game(Race.PROTOSS, enemy=Race.PROTOSS)
    scenario.add(US, "dark templar", FIELD, count=2).add(THEM, "dragoon", east(-160, 100), count=4)
    game = Game(scenario, NO_SHOPPING)
    game.tell_them("dragoon", commands.HOLD)
    assert game.run_until(lambda: len(game.theirs("probe")) < 4, 1500)
    assert len(game.theirs("dragoon")) == 4


@pytest.mark.parametrize(("away", "leash"), [(300, 32), (180, 160)])
def test_a_fortified_line_steps_out_only_against_those_who_come_on(away, leash, monkeypatch):
    scenario = Scenario().add(US, "zealot", east(90), count=3).add(US, "observer", east(away))
    game = sent_east(scenario.add(THEM, "dragoon", east(away), count=4))
    squad = game.manager("go east")
    monkeypatch.setattr(squad, "is_fortified", lambda: True)
    line = Secure(Box.around(FIELD, 256), FIELD, FIELD, True, east(192), 160)
    foes = EnemyClusters.of(squad).clusters[0]
    contact = Contact(game.ours("zealot"), foes, [0] * 3, foes.nearest_to(FIELD))
    assert squad.battle_rules.meet(squad, line, contact).leash == leash


def test_marines_that_went_into_a_bunker_count_once():
    scenario = Scenario().add(US, "dragoon", FIELD, count=3).add(US, "observer", east(700))
    game = sent_east(
        scenario.add(THEM, "bunker", tile=(86, 63)).add(THEM, "marine", east(760), count=4)
    )
    game.tell_them("marine", commands.right_click(game.theirs("bunker")[0]))
    squad = game.manager("go east")
    assert game.run_until(lambda: len(game.player.store.visible) == 1, 200)
    game.run(12)
    foes = max(EnemyClusters.of(squad).clusters, key=lambda cluster: cluster.value)
    counted = squad.simulation.predict(squad, foes, False).theirs
    assert len(foes.units) == 5
    assert sum(each.weight for each in counted if not each.kind.is_building) < 1
