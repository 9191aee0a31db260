"""Plays: what they ask for, who gets units first, and how they end."""

from math import dist

import pytest

from broodmind import Match, Need, Play
from broodmind.agents.kernel import Failed
from broodmind.engines.arena import Scenario
from broodmind.game import commands
from broodmind.game.types import Race
from broodmind.game.types import UnitType as U
from broodmind.managers.messages import UnitsWanted
from broodmind.managers.our_bases import OurBases
from broodmind.managers.plays import Contain, Drop, HoldRamp, RaidExpansions, WatchExit, WorkerRush
from broodmind.managers.plays.contain import their_exit
from broodmind.managers.site_blocked import SiteBlocked
from broodmind.managers.stance import ARMY, RunPlay
from support.games import FIELD, NO_SHOPPING, THEM, US, Game, base_game, east
from support.shared import ROOT
from support.squads import ALL_OUT, run_plays, sent_east, verdicts

AT_HOME = {"managers": NO_SHOPPING["managers"] | {"commander": {"params": {"least_supply": 500}}}}


class Takes(Play):
    count = 2
    fails_at = 10_000

    def needs(self):
        if self.now > self.fails_at:
            self.fail("it is too late")
        return [Need((U.DRAGOON,), self.count, make=True)]


def dragoons(count, map="flat"):
    scenario = base_game(Race.PROTOSS, map, enemy=Race.PROTOSS)
    return scenario.add(US, "dragoon", (250, 250), near=US, count=count)


def mail(game, kind):
    return [note.claim for note in game.notes("mail") if isinstance(note.claim, kind)]


def test_the_first_play_gets_its_units_first_and_the_main_army_the_rest():
    game = Game(dragoons(5), AT_HOME)
    run_plays(game, RunPlay(Takes, (("count", 3),)), RunPlay(Takes, (("count", 4),)))
    game.run(40)
    sizes = [len(game.manager(name).units) for name in ("takes", "takes 2", "defend front")]
    assert sizes == [3, 2, 0]
    assert [goal.total for goal in mail(game, UnitsWanted)[-1].goals] == [4]


def test_a_play_that_fails_says_why_gives_its_units_back_and_is_not_restarted_at_once():
    game = Game(dragoons(5), AT_HOME)
    run_plays(game, RunPlay(Takes, (("fails_at", 60),)))
    game.run(200)
    assert [news.reason for news in mail(game, Failed)] == ["it is too late"]
    assert len(game.manager("defend front").units) == 5


def test_a_concave_rings_the_ramp_from_above_and_leaves_a_lane():
    game = Game(dragoons(8, "ridge"), AT_HOME)
    run_plays(game, RunPlay(HoldRamp))
    game.run(600)
    terrain, home = game.player.terrain, game.player.home
    choke = game.player.service(OurBases).choke(home)
    places = [unit.body.position for unit in game.ours("dragoon")]
    assert {terrain.base_at(place) for place in places} == {home}
    assert all(110 < dist(place, choke) < 270 for place in places)
    assert min(dist(place, game.manager("hold ramp").post) for place in places) > 20


def test_a_strung_out_squad_forms_up_before_a_close_fight():
    def depth_at_contact(**params):
        scenario = Scenario().add(US, "observer", east(600))
        for at in range(10):
            scenario.add(US, "dragoon", east(200 - 60 * at))
        game = sent_east(
            scenario.add(THEM, "dragoon", east(620), count=10),
            engage_above=-1,
            disengage_below=-1,
            **params,
        )
        game.tell_them("dragoon", commands.HOLD)
        assert game.run_until(lambda: any(u.body.health < 1 for u in game.ours("dragoon")), 400)
        xs = sorted(unit.body.position[0] for unit in game.ours("dragoon"))
        return xs[-1] - xs[3]

    assert depth_at_contact() < 0.6 * depth_at_contact(battle_rules={"forming_least": 99})


def test_the_army_seen_earlier_counts_behind_the_part_that_is_in_view():
    def verdict(rest):
        scenario = base_game(Race.PROTOSS).add(US, "dragoon", FIELD, count=8)
        scenario.add(THEM, "goliath", east(1100), count=4).add(US, "observer", east(1100))
        scenario.add(THEM, "goliath", east(1200, 560), count=rest)
        game = sent_east(scenario.add(US, "overlord", east(1200, 560), hp=1))
        game.run_until(lambda: verdicts(game), 400)
        return verdicts(game)[0]

    assert (verdict(1), verdict(12)) == (True, False)


def test_dragoons_keep_with_reavers_on_foot():
    scenario = Scenario().add(US, "dragoon", FIELD, count=8).add(US, "reaver", east(-60), count=2)
    game = sent_east(scenario.add(THEM, "pylon", (3500, 3500)))
    game.run(300)
    reaver = game.ours("reaver")[0].body.position
    assert reaver[0] > FIELD[0] + 300
    assert game.farthest("dragoon", reaver) < 300


def test_a_shuttle_flies_reavers_to_the_fight_and_drops_them_in_range():
    scenario = Scenario().add(US, "dragoon", FIELD, count=4).add(US, "reaver", east(-400), count=2)
    scenario.add(US, "shuttle", east(-400)).give(US, minerals=500)
    game = sent_east(scenario.add(THEM, "hatchery", east(900)))
    assert game.run_until(lambda: all(u.body.transport >= 0 for u in game.ours("reaver")), 150)
    assert game.run_until(lambda: any(u.body.cooldown for u in game.ours("reaver")), 400)


def test_a_contain_waits_outside_their_exit():
    scenario = dragoons(10, "ridge").add(THEM, "dragoon", (0, 150), near=THEM, count=8)
    game = Game(scenario.add(US, "observer", near=THEM), ALL_OUT)
    game.tell_them("dragoon", commands.HOLD)
    run_plays(game, RunPlay(Contain))
    game.run(1800)
    assert game.farthest("dragoon", their_exit(game.manager("army"))) < 12 * 32
    assert (len(game.ours("dragoon")), len(game.theirs("probe"))) == (10, 4)


@pytest.mark.parametrize("cargo", ["reaver", "dark templar"])
def test_a_drop_kills_workers(cargo):
    scenario = base_game(Race.PROTOSS, "meadow", minerals=500).add(US, "shuttle", near=US)
    game = Game(scenario.add(US, cargo, (100, 150), near=US, count=2), AT_HOME)
    run_plays(game, RunPlay(Drop))
    assert game.run_until(lambda: len(game.theirs("scv")) < 4, 2200)


def test_a_raid_finds_an_outlying_base():
    scenario = base_game(Race.TERRAN, "crossroads").add(US, "vulture", (200, 200), near=US, count=6)
    terrain = Game(scenario, AT_HOME).player.terrain
    outlying = next(b for b in terrain.bases if b.is_start and b not in terrain.starts[:2])
    scenario.add(THEM, "command center", tile=outlying.tile).add(US, "observer", outlying.centre)
    game = Game(scenario.add(US, "observer", near=THEM), AT_HOME)
    run_plays(game, RunPlay(RaidExpansions))
    near = lambda: sum(dist(u.body.position, outlying.centre) < 400 for u in game.ours("vulture"))  # noqa: E731
    assert game.run_until(lambda: near() == 4, 1500)


def test_one_unit_watches_their_exit():
    scenario = base_game(Race.ZERG, "meadow").add(US, "zergling", (200, 200), near=US, count=4)
    game = Game(scenario, AT_HOME)
    run_plays(game, RunPlay(WatchExit))
    game.run(1300)
    exit = their_exit(game.manager("army"))
    assert sum(dist(unit.body.position, exit) < 400 for unit in game.ours("zergling")) == 1


def test_a_worker_rush_borrows_its_workers():
    game = Game(base_game(Race.TERRAN), AT_HOME)
    run_plays(game, RunPlay(WorkerRush, (("count", 3),)))
    game.run(300)
    assert len(game.manager("worker rush").units) == 3


def test_a_blocked_site_is_scanned_and_cleared():
    scenario = base_game(Race.TERRAN, enemy=Race.ZERG).add(US, "comsat", tile=(14, 11), energy=60)
    scenario.add(US, "marine", (250, 250), near=US, count=4).give(THEM, techs=["burrow"])
    game = Game(scenario.add(THEM, "zergling", (1200, 1200), state="burrowed"), AT_HOME)
    for _ in range(5):
        game.manager("construction").inform(ARMY, SiteBlocked((1200, 1200), hidden=True))
        game.run(120)
    assert not game.theirs("zergling")


def test_spare_zerglings_ring_the_spot_where_marines_come_out():
    scenario = base_game(Race.ZERG).add(THEM, "barracks", (-300, -300), near=THEM)
    game = Game(scenario.add(US, "zergling", (-500, -300), near=THEM, count=14), ALL_OUT)
    game.run(150)
    x, y = game.their_place(game.theirs("barracks")[0])
    campers = game.manager("camp spawn").units.values()
    assert len(campers) == 5
    assert sum(dist(u.body.position, (x - 40, y + 45)) < 100 for u in campers) >= 3


def test_raiding_flyers_go_round_air_defence():
    scenario = base_game(Race.ZERG).add(US, "mutalisk", east(-700, -700), count=6)
    scenario.add(THEM, "turret", east(200, 200), count=6).add(US, "observer", east(50, 50))
    game = Game(scenario, AT_HOME)
    assert game.run_until(lambda: len(game.theirs("scv")) < 4, 1500)
    assert sum(unit.body.health for unit in game.ours("mutalisk")) > 5.7


def test_the_example_play_has_its_zealots_made_and_sent():
    with Match(gameplan=ROOT / "examples" / "play.py", opponent="miner", seed=1) as match:
        match.run_until(bool, 7800)
        campers = match.player.organisation.managers["camp the natural"]
        assert [dist(u.position, campers.mission.post) < 200 for u in campers.units.values()] == [
            True
        ] * 2


def test_defenders_do_not_go_out_through_a_choke_that_only_favours_them_while_they_wait():
    scenario = dragoons(12, "ridge")
    bases = Game(scenario, AT_HOME).player.service(OurBases)
    below = bases.natural.centre
    game = Game(scenario.add(US, "observer", below).add(THEM, "dragoon", below, count=13), AT_HOME)
    game.tell_them("dragoon", commands.HOLD)
    run_plays(game, RunPlay(HoldRamp, (("ramp_leash", 160),)))
    game.run(700)
    decisions = game.manager("hold ramp").decisions.values()
    assert all(each.going_out < 0 < each.margin for each in decisions)
    assert (bool(decisions), len(game.ours("dragoon"))) == (True, 12)


@pytest.mark.parametrize(("energy", "comes_forward"), [(0, False), (200, True)])
def test_a_templar_waits_in_the_rear_for_its_energy(energy, comes_forward):
    scenario = base_game(Race.PROTOSS, "flat", enemy=Race.PROTOSS)
    scenario.add(US, "dragoon", FIELD, count=10).add(US, "high templar", FIELD, energy=energy)
    game = Game(scenario.add(THEM, "dragoon", east(520), count=5), ALL_OUT)
    game.tell_them("dragoon", commands.HOLD)
    (templar,) = game.ours("high templar")
    assert game.run_until(lambda: len(game.theirs("dragoon")) <= 2, 700)
    assert (dist(templar.body.position, east(520)) < 380) == comes_forward
