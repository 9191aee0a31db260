"""What Protoss's plans buy in particular situations."""

import pytest

from broodmind.beliefs.recognisers import PROXY_GATES
from broodmind.game import commands
from broodmind.game.clock import parse_time
from broodmind.game.types import Race
from broodmind.game.types import UnitType as U
from broodmind.gameplans.protoss.dark_templar_storm import their_gas_is_unaccounted_for
from broodmind.managers.our_bases import OurBases
from broodmind.managers.stance import AttackOrder
from support.games import NO_SHOPPING, STAY_HOME, THEM, US, Game, base_game


def developed(enemy, **gifts):
    scenario = base_game(Race.PROTOSS, "meadow", enemy, **{"minerals": 1500, "gas": 600} | gifts)
    for at, name in enumerate(("pylon", "gateway", "core", "stargate")):
        scenario.add(US, name, (230 + 130 * (at // 2), 100 + 100 * (at % 2)), near=US)
    return scenario.add(US, "probe", (0, 90), near=US, count=16)


def having_seen(name, count=1):
    scenario = developed(Race.ZERG).add(US, "observer", (2048, 2048))
    return Game(scenario.add(THEM, name, (2048, 2200), count=count), STAY_HOME, "probe")


def most_wanted(game, name, frames=150):
    planner, most = game.manager("planner"), 0
    for _ in range(frames // 24):
        game.run(24)
        most = max([most, *(g.total for g in planner.agenda.goals if str(g.item) == name)])
    return most


def test_more_mutalisks_draw_more_corsairs_and_hydralisks_none():
    assert most_wanted(having_seen("hydralisk", 6), "corsair") == 0
    few, many = (most_wanted(having_seen("mutalisk", count), "corsair") for count in (3, 16))
    assert 5 <= few < many


def test_dark_templar_are_feared_until_dragoons_account_for_the_gas():
    def fears(dragoons):
        scenario = developed(Race.PROTOSS).add(US, "observer", (2048, 2048))
        game = Game(scenario.add(THEM, "dragoon", (2048, 2200), count=dragoons), STAY_HOME)
        game.run(48)
        return their_gas_is_unaccounted_for(game.manager("planner"))

    assert (fears(1), fears(3)) == (True, False)


def test_a_surprise_that_the_enemy_has_seen_is_reconsidered():
    def dark_templar(*spies):
        scenario = developed(Race.TERRAN).add(US, "archives", (230, 20), near=US)
        scenario.add(US, "dragoon", (-100, -100), near=US, hp=1)
        for spy in spies:
            scenario.add(THEM, spy, (280, -40), near=US)
        game = Game(scenario, STAY_HOME, gameplan="dark templar expand")
        return most_wanted(game, "dark templar", 1200)

    assert (dark_templar(), dark_templar("scv")) == (2, 1)


def test_each_nexus_gets_a_pylon_and_gateways_have_a_limit():
    player = Game(developed(Race.TERRAN), NO_SHOPPING).player
    natural = player.terrain.natural_of(player.home)
    scenario = developed(Race.TERRAN, minerals=60_000).add(US, "nexus", tile=natural.tile)
    game = Game(scenario.add(US, "probe", natural.centre, count=40), STAY_HOME, "probe")
    assert game.run_until(lambda: game.started("gateway") >= 10, 5000)
    game.run(500)
    assert game.started("gateway") <= 14
    base = game.player.terrain.bases[natural.index]
    assert game.player.service(OurBases).count_at(base, U.PYLON)


@pytest.mark.parametrize(("enemy", "alarmed"), [("proxy gates", True), ("default", False)])
def test_a_main_with_no_gateway_draws_a_forge_before_the_proxy_is_found(enemy, alarmed):
    game = Game(base_game(Race.PROTOSS, "ridge", Race.PROTOSS), enemy=enemy)
    game.run(parse_time("2:22"))
    assert not game.player.store.recognised(PROXY_GATES)
    lines = [str(note.claim) for note in game.notes("decision", subject="plan line")]
    assert ("get forge" in lines) == alarmed


def test_a_base_without_power_does_not_hold_up_the_cannons_of_another(tmp_path):
    plan = tmp_path / "cannons.py"
    plan.write_text(
        "from broodmind.gameplans.protoss import *\n"
        "class Cannons(ProtossPlan):\n"
        "    rules = (fortify(PHOTON_CANNON, at=NATURAL), fortify(PHOTON_CANNON, at=MAIN,"
        " when=started(PYLON, 2)))\n"
        "    late_game = ()\n"
    )
    scenario = developed(Race.ZERG).add(US, "forge", (130, -130), near=US)
    game = Game(scenario, STAY_HOME, gameplan=str(plan))
    construction = game.manager("construction")
    assert game.run_until(lambda: game.started("cannon") == 2 or construction.stalled, 1500)
    assert not construction.stalled


@pytest.mark.parametrize(("cannons", "grows"), [(0, False), (2, True)])
def test_cannons_are_added_before_waiting_zealots_only_under_cover(tmp_path, cannons, grows):
    plan = tmp_path / "cannons.py"
    plan.write_text(
        "from broodmind.gameplans.protoss import *\n"
        "class Cannons(ProtossPlan):\n"
        "    rules = (fortify(PHOTON_CANNON, 4, at=MAIN),)\n"
        "    late_game = defences = ()\n"
    )
    scenario = developed(Race.PROTOSS).add(US, "forge", (130, -130), near=US)
    for at in range(cannons):
        scenario.add(US, "cannon", (130, 100 + 64 * at), near=US)
    scenario.add(THEM, "zealot", (200, -260), near=US, count=6)
    game = Game(scenario, STAY_HOME, gameplan=str(plan))
    game.tell_them("zealot", commands.HOLD)
    assert bool(most_wanted(game, "photon cannon", 48)) == grows


@pytest.mark.parametrize(("building", "expands"), [("forge", True), ("core", False)])
def test_an_early_forge_lets_the_natural_come_before_dark_templar(building, expands):
    scenario = developed(Race.PROTOSS, minerals=100).add(US, "citadel", (100, 300), near=US)
    scenario.add(US, "observer", (-150, -150), near=THEM).add(
        THEM, building, (-200, -100), near=THEM
    )
    game = Game(scenario.add(THEM, "gateway", (-200, -230), near=THEM), STAY_HOME)
    game.run(24)
    game.manager("planner").run.abandon()
    assert bool(most_wanted(game, "nexus", 96)) == expands


@pytest.mark.parametrize(("enemy", "attacks"), [("marine", True), ("sieged tank", False)])
def test_a_lead_is_no_reason_to_attack_siege_mode(enemy, attacks):
    scenario = developed(Race.TERRAN).add(US, "dragoon", (100, 300), near=US, count=10)
    scenario.add(US, "observer", (2048, 2048)).add(THEM, enemy, (2048, 2200))
    game = Game(scenario, STAY_HOME)
    game.run(240)
    assert (game.manager("planner").agenda.attack is AttackOrder.JUDGE) == attacks


@pytest.mark.parametrize(("shown", "switches"), [("medic", True), ("vulture", False)])
def test_infantry_turns_carriers_into_gateway_units(shown, switches):
    scenario = base_game(Race.PROTOSS, "meadow", Race.TERRAN).add(US, "observer", (2048, 2048))
    game = Game(scenario.add(THEM, shown, (2048, 2200)), STAY_HOME)
    game.run(240)
    assert (game.manager("planner").gameplan.name == "speedlot storm") == switches


@pytest.mark.parametrize(("spies", "builds"), [((), True), (("scv",), False)])
def test_the_archives_waits_for_their_scout_to_leave(spies, builds):
    scenario = developed(Race.TERRAN).add(US, "citadel", (100, 300), near=US)
    for spy in spies:
        scenario.add(THEM, spy, (280, -40), near=US)
    game = Game(scenario, STAY_HOME, gameplan="speedlot storm")
    game.run(24)
    game.manager("planner").run.abandon()
    assert bool(most_wanted(game, "templar archives", 96) or game.started("archives")) == builds


@pytest.mark.parametrize(("tanks", "holds"), [(2, False), (16, True)])
def test_gateway_units_attack_terran_only_when_far_ahead(tanks, holds):
    scenario = developed(Race.TERRAN).add(US, "dragoon", (100, 300), near=US, count=36)
    scenario.add(US, "observer", (2048, 2048)).add(THEM, "sieged tank", (2048, 2200), count=tanks)
    game = Game(scenario, STAY_HOME, gameplan="speedlot storm")
    game.run(240)
    assert (game.manager("planner").agenda.attack is AttackOrder.HOLD) == holds


@pytest.mark.parametrize(("zerglings", "leave"), [(0, False), (4, False), (24, True)])
def test_probes_stay_under_two_cannons_unless_the_raid_walks(zerglings, leave):
    player = Game(developed(Race.ZERG), NO_SHOPPING).player
    home, natural = player.home, player.terrain.natural_of(player.home)
    scenario = developed(Race.ZERG).add(US, "nexus", tile=natural.tile)
    scenario.add(US, "cannon", (130, 130), near=US).add(US, "cannon", (130, 200), near=US)
    scenario.add(THEM, "mutalisk", home.mineral_centre, count=6)
    if zerglings:
        scenario.add(THEM, "zergling", home.mineral_centre, count=zerglings)
    game = Game(scenario, NO_SHOPPING)
    game.run(24)
    assert bool(game.manager("economy").unsafe_until) is leave
