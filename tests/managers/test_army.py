from math import dist

from broodmind.agents.jobs import FallBack
from broodmind.beliefs.store import Status
from broodmind.engines.arena import Scenario
from broodmind.game import commands
from broodmind.game.clock import MINUTE
from broodmind.game.geometry import Box, towards
from broodmind.game.types import Race
from broodmind.managers.our_bases import OurBases
from broodmind.managers.plays import Secure
from broodmind.managers.plays.squad import Search
from support.games import FIELD, NO_SHOPPING, STAY_HOME, THEM, US, Game, base_game, east
from support.squads import ALL_OUT, sent_east, verdicts


def test_a_squad_takes_a_fight_that_it_wins():
    game = sent_east(
        Scenario().add(US, "dragoon", FIELD, count=8).add(THEM, "goliath", east(500), count=3)
    )
    game.run(700)
    assert (game.result.result, set(verdicts(game))) == ("win", {True})


def fled_from_tanks(**params):
    scenario = Scenario().add(US, "hydralisk", FIELD, count=6).add(US, "overlord", east(560), hp=1)
    scenario.add(THEM, "tank", east(640), count=5, state="sieged").add(THEM, "goliath", east(700))
    game = sent_east(scenario, **params)
    game.run(600)
    return game


def test_it_remembers_tanks_in_the_fog_and_does_not_dither():
    game = fled_from_tanks()
    assert not game.ours("overlord")
    assert verdicts(game) == [False]
    assert [type(unit.job) for unit in game.ours("hydralisk")] == [FallBack] * 6


def test_a_squad_that_fights_only_what_is_visible_goes_back_to_look():
    assert len(fled_from_tanks(fight_visible_only=True).ours("hydralisk")) < 6


def test_a_gone_unit_does_not_hold_a_squad_at_the_spot_seen_empty():
    scenario = Scenario().add(US, "zergling", FIELD, count=4).add(US, "overlord", east(450))
    game = sent_east(scenario.add(THEM, "zealot", east(500), count=8))
    game.tell_them("zealot", commands.move((3900, 3900)))
    assert game.run_until(lambda: game.farthest("zergling", east(900)) < 200, 1500)


def test_an_unscouted_mineral_line_beats_a_passing_worker():
    scenario = base_game(Race.ZERG).add(US, "zergling", FIELD, count=8).add(THEM, "scv", east(100))
    game = Game(scenario, ALL_OUT)
    game.engine.frames[THEM].send([(game.theirs("scv")[-1], commands.move((3900, 200)))])
    theirs = game.player.terrain.starts[1]
    assert game.run_until(lambda: game.farthest("zergling", theirs.centre) < 400, 800)


def test_a_raid_whose_workers_flee_destroys_the_depot():
    scenario = base_game(Race.ZERG).add(US, "zergling", (-500, -300), near=THEM, count=12)
    game = Game(scenario, ALL_OUT)
    game.run(40)
    game.tell_them("scv", commands.patrol((300, 3900)))
    game.tell_them("scv", commands.move((300, 3900)))
    assert game.run_until(lambda: game.result, 900)
    assert game.result.result == "win"


def test_a_small_raid_gets_a_guard_and_not_the_whole_army():
    scenario = base_game(Race.PROTOSS).add(US, "dragoon", (300, 300), near=US, count=10)
    game = Game(
        scenario.add(THEM, "vulture", (-100, 200), near=US), {"managers": NO_SHOPPING["managers"]}
    )
    game.tell_them("vulture", commands.HOLD)
    game.run(30)
    guard = game.manager("defend base")
    assert 1 <= len(guard.units) <= 2
    assert game.run_until(lambda: not guard.alive, 700)
    assert not game.theirs("vulture")


def test_marines_man_a_bunker():
    scenario = base_game(Race.TERRAN).add(US, "bunker", (200, 200), near=US)
    game = Game(scenario.add(US, "marine", (300, 300), near=US, count=6), NO_SHOPPING)
    game.run(200)
    assert sum(marine.body.transport >= 0 for marine in game.ours("marine")) == 4


def test_a_cloaked_attacker_is_scanned_and_killed():
    scenario = base_game(Race.TERRAN, enemy=Race.PROTOSS).add(
        US, "comsat", tile=(14, 11), energy=60
    )
    scenario.add(US, "marine", (250, 250), near=US, count=12).add(
        THEM, "dark templar", (330, 330), near=US
    )
    game = Game(scenario, NO_SHOPPING)
    assert game.run_until(lambda: not game.theirs("dark templar"), 400)
    assert len(game.commands("scan")) == 1


def test_overlords_shelter_with_the_army_from_corsairs():
    scenario = base_game(Race.ZERG, enemy=Race.PROTOSS).add(
        US, "overlord", (700, 100), near=US, count=2
    )
    game = Game(
        scenario.add(THEM, "corsair", (900, 100), near=US), {"managers": {"planner": {"rules": []}}}
    )
    game.run(200)
    box = Box.around(game.player.service(OurBases).air_rally(), 7 * 32)
    assert [box.holds(overlord.job.place) for overlord in game.ours("overlord")] == [True] * 3


def test_spent_templar_merge():
    scenario = base_game(Race.PROTOSS).add(
        US, "high templar", (300, 300), near=US, count=2, energy=0
    )
    game = Game(scenario, NO_SHOPPING)
    assert game.run_until(lambda: game.ours("archon"), 300)


def test_dark_templar_are_dropped_in_the_mineral_line():
    scenario = base_game(Race.PROTOSS, "meadow").add(US, "shuttle", (100, 100), near=US)
    game = Game(scenario.add(US, "dark templar", (100, 150), near=US, count=2), NO_SHOPPING)
    assert game.run_until(lambda: all(dt.body.transport >= 0 for dt in game.ours("dt")), 600)
    assert game.run_until(lambda: len(game.theirs("scv")) < 4, 1800)


def test_an_army_is_ferried_to_an_island():
    scenario = base_game(Race.TERRAN, "isles").add(US, "dropship", (100, 100), near=US, count=2)
    game = Game(scenario.add(US, "goliath", (100, 150), near=US, count=8), ALL_OUT)
    game.run(6000)
    assert game.result.result == "win"


def test_a_builder_is_ferried_to_an_island_base():
    scenario = base_game(Race.PROTOSS, "isles", minerals=2000).add(
        US, "shuttle", (100, 100), near=US
    )
    game = Game(scenario, {"managers": {"scouting": {"rules": []}}}, "nexus\nnexus")
    home, terrain = game.player.home.centre, game.player.terrain
    assert game.run_until(
        lambda: any(not terrain.connected(home, n.position) for n in game.ours("nexus")), 3000
    )


def test_the_last_building_is_hunted_down():
    scenario = base_game(Race.ZERG).add(THEM, "supply depot", tile=(100, 20))
    game = Game(scenario.add(US, "hydralisk", (-300, -300), near=THEM, count=16), ALL_OUT)
    game.run(7000)
    assert game.result.result == "win"


def test_a_scout_finds_the_enemy_among_four_starts():
    scenario = base_game(Race.PROTOSS, "crossroads").add(US, "probe", (0, 90), near=US, count=8)
    game = Game(scenario, {"managers": {"planner": {"rules": []}}})
    store = game.player.store
    assert game.run_until(lambda: store.buildings(), 3500)
    assert dist(store.enemy_start.centre, game.their_place(game.theirs("cc")[0])) < 32


def test_large_units_take_the_long_way_round_a_narrow_ramp():
    scenario = base_game(Race.PROTOSS, "needle").add(US, "dragoon", (200, 300), near=US, count=3)
    game = Game(scenario, ALL_OUT)
    assert game.run_until(lambda: len(game.theirs("scv")) < 4, 2500)


def test_a_neutral_building_in_the_way_is_destroyed():
    scenario = base_game(Race.ZERG, "gates").add(US, "hydralisk", (200, 300), near=US, count=16)
    game = Game(scenario, ALL_OUT)
    game.run(5000)
    assert game.result.result == "win"
    assert game.commands("demolish")


def test_an_army_with_several_observers_keeps_marching_past_mines():
    scenario = base_game(Race.PROTOSS).add(US, "dragoon", (300, 300), near=US, count=12)
    scenario.add(US, "observer", (300, 300), near=US, count=3)
    game = Game(scenario.add(THEM, "spider mine", (420, 420), near=US), ALL_OUT)
    theirs = game.player.terrain.starts[1]
    assert game.run_until(lambda: game.farthest("dragoon", theirs.centre) < 800, 2400)


def test_a_squad_recalled_from_a_stand_off_goes_all_the_way_home():
    scenario = Scenario().add(US, "zealot", FIELD, count=3).add(US, "observer", east(400))
    game = sent_east(scenario.add(THEM, "sunken", tile=(76, 62), count=4))
    game.run(200)
    assert verdicts(game) == [False]
    home = east(-1500)
    game.manager("go east").goal = Secure(Box.around(home, 200), home, home, hold=True)
    assert game.run_until(lambda: game.farthest("zealot", home) < 300, 700)


def test_only_what_shoots_up_answers_an_air_raid_and_it_stays_for_the_next():
    scenario = base_game(Race.PROTOSS, enemy=Race.ZERG)
    scenario.add(US, "dragoon", (300, 300), near=US, count=6)
    scenario.add(US, "zealot", (400, 400), near=US, count=4)
    game = Game(scenario.add(THEM, "mutalisk", (0, 100), near=US, count=4), NO_SHOPPING)
    game.run(30)
    game.tell_them("mutalisk", commands.move((3900, 100)))
    game.run(500)
    guard = game.manager("defend base")
    assert {str(unit.kind) for unit in guard.units.values()} == {"dragoon"}


def test_a_guard_against_dark_templar_gets_a_detector():
    scenario = base_game(Race.PROTOSS, enemy=Race.PROTOSS)
    scenario.add(US, "dragoon", (300, 300), near=US, count=8)
    scenario.add(US, "observer", (900, 900), near=US)
    game = Game(scenario.add(THEM, "dark templar", (-150, -150), near=US), NO_SHOPPING)
    game.tell_them("dark templar", commands.HOLD)
    assert game.run_until(lambda: not game.theirs("dark templar"), 900)


def test_an_army_is_called_home_against_dark_templar_only_if_it_could_see_them():
    def is_called_home(*helpers):
        scenario = base_game(Race.PROTOSS, "meadow", Race.PROTOSS)
        scenario.add(US, "dragoon", (2048, 2048), count=2)
        for helper in helpers:
            scenario.add(US, helper, (2048, 2048))
        game = Game(scenario.add(THEM, "dark templar", (150, 150), near=US, count=3), NO_SHOPPING)
        return game.run_until(lambda: game.manager("army").main_army.invaded_at, 100)

    assert is_called_home("observer") and not is_called_home()


def test_corsairs_hunt_an_unguarded_overlord():
    scenario = base_game(Race.PROTOSS, enemy=Race.ZERG).add(US, "corsair", FIELD, count=3)
    game = Game(scenario.add(THEM, "overlord", east(250)), NO_SHOPPING)
    assert game.run_until(lambda: len(game.theirs("overlord")) == 1, 700)


def test_goliaths_wait_for_their_tanks_before_they_charge_sieged_ones():
    scenario = Scenario().give(US, techs=["tank siege mode"]).add(US, "goliath", east(60), count=6)
    scenario.add(US, "tank", east(-160), count=8, state="sieged").add(US, "observer", east(700))
    game = sent_east(scenario.add(THEM, "tank", east(620), count=2, state="sieged"))
    game.run(120)
    assert verdicts(game) == [True]
    assert [unit.body.health for unit in game.ours("goliath")] == [1] * 6
    game.run(900)
    assert not game.theirs("sieged tank")


def test_what_cannot_shoot_up_does_not_frighten_mutalisks():
    scenario = Scenario().add(US, "mutalisk", FIELD, count=5).add(US, "overlord", east(330))
    scenario.add(THEM, "goliath", east(560)).add(THEM, "ultralisk", east(600), count=10)
    game = sent_east(scenario)
    game.run(200)
    assert set(verdicts(game)) == {True}
    assert game.run_until(lambda: not game.theirs("goliath"), 300)
    assert len(game.ours("mutalisk")) == 5


def test_mutalisks_leave_a_guarded_base_for_unguarded_walkers():
    scenario = base_game(Race.ZERG).add(US, "mutalisk", FIELD, count=6)
    scenario.add(THEM, "goliath", (0, 120), near=THEM, count=8).add(US, "observer", near=THEM)
    scenario.add(THEM, "tank", east(0, 900), count=2).add(US, "observer", east(0, 900))
    game = Game(scenario, ALL_OUT)
    assert game.run_until(lambda: not game.theirs("tank"), 900)


def test_an_army_does_not_wait_within_reach_of_artillery():
    scenario = base_game(Race.PROTOSS, "meadow").add(US, "zealot", (0, 120), near=US, count=3)
    our_bases = Game(scenario, NO_SHOPPING).player.service(OurBases)
    natural = our_bases.natural
    tanks = towards(our_bases.front(natural, 6 * 32), our_bases.choke(natural), 13 * 32)
    scenario.add(US, "nexus", tile=natural.tile).add(US, "observer", tanks)
    game = Game(scenario.add(THEM, "tank", tanks, count=4, state="sieged"), STAY_HOME)
    game.run(100)
    mission = game.manager("defend front").mission
    assert min(dist(tanks, mission.post), dist(tanks, mission.refuge)) > 17 * 32


def test_the_army_searches_once_their_last_known_building_has_long_been_gone():
    scenario = Scenario().add(US, "goliath", FIELD, count=6).add(THEM, "barracks", east(200))
    game = Game(scenario, ALL_OUT)
    game.run(100)
    store, attack = game.player.store, game.manager("attack")
    store.last_seen[:], store.enemy_bases = game.frame, list
    (barracks,) = store.buildings()
    barracks.status = Status.GONE
    assert isinstance(attack.objective(), Secure)
    barracks.last = barracks.last._replace(frame=-2 * MINUTE)
    assert isinstance(attack.objective(), Search)


def test_a_long_retreat_is_explained_by_the_enemy_where_it_now_is():
    scenario = Scenario().add(US, "dragoon", FIELD, count=2)
    for step in range(0, 1200, 300):
        scenario.add(US, "observer", east(step, step))
    game = sent_east(scenario.add(THEM, "dragoon", east(-170, -170), count=9))
    game.tell_them("dragoon", commands.move(east(1200, 1200)))
    game.run(260)
    first, *_, last = game.notes("decision", subject="battle")
    assert set(verdicts(game)) == {False}
    assert dist(first.claim.place, last.claim.place) > 500
