"""Game plans in short games."""

# ruff: noqa: F403, F405
import pytest

from broodmind.engines.arena import Arena, Scenario
from broodmind.game import commands
from broodmind.game.types import BASICS
from broodmind.gameplans import GamePlan, load_gameplan
from broodmind.gameplans.protoss import ProtossPlan
from broodmind.gameplans.terran import TerranPlan
from broodmind.gameplans.words import *
from broodmind.gameplans.zerg import ZergPlan
from broodmind.lab.match import Match, Seat
from broodmind.managers.stance import AttackOrder
from support.games import THEM, US, Game, base_game
from support.solo import PEACE

FAR = (2048, 2048)


def developed(race, enemy=TERRAN, **gifts):
    scenario = base_game(race, "meadow", enemy, **gifts)
    return scenario.add(US, str(BASICS[race].worker), (0, 90), near=US, count=12)


def playing(scenario, *rules, plan=None, changes=PEACE, **fields):
    """Plays a shipped plan by its name, or else just these rules."""
    race = scenario.sides[US].race
    if not isinstance(plan, str):
        plan = type("Tested", (plan or GamePlan,), {"race": race, "rules": rules} | fields)
    return Game(scenario, changes, gameplan=plan)


def shown(scenario, name, count=1):
    return scenario.add(US, "observer", FAR).add(THEM, name, (FAR[0], FAR[1] + 150), count=count)


def wanted(game):
    return [str(goal.item) for goal in game.manager("planner").agenda.goals]


def causes(game, note):
    notes, found, todo = {n.id: n for n in game.player.journal.notes}, [], [note]
    while todo:
        found.append(each := todo.pop())
        todo += [notes[id] for id in each.because if id in notes and notes[id] not in found]
    return found


def test_a_unit_brings_its_tech_and_add_on():
    game = playing(developed(TERRAN, minerals=2000, gas=500), get(SIEGE_TANK))
    assert game.run_until(lambda: game.started("tank"), 4200)


def test_a_lurker_is_made_out_of_a_hydralisk_that_is_made_for_it():
    scenario = developed(ZERG, minerals=900, gas=900, techs=["lurker aspect"])
    scenario.add(US, "overlord", (0, 0), near=US, count=3).add(
        US, "hydra den", (160, -100), near=US
    )
    game = playing(scenario, pump(LURKER, upto=2), changes={})
    assert game.run_until(lambda: game.started("lurker") == 2, 900)


def test_an_add_on_gets_its_turn_at_a_hall_that_is_never_idle():
    scenario = developed(TERRAN, minerals=600, gas=100).add(US, "academy", (0, 260), near=US)
    game = playing(
        scenario.add(US, "depot", (300, 100), near=US, count=2), pump(SCV), get(COMSAT_STATION)
    )
    assert game.run_until(lambda: game.started("comsat"), 400)


def test_one_lair_is_wanted_and_one_is_made():
    scenario = base_game(ZERG, minerals=2000, gas=2000).add(US, "hatchery", tile=(20, 20))
    game = playing(scenario.add(US, "pool", tile=(14, 11)), get(LAIR))
    game.run(60)
    assert len(game.ours("lair")) == 1


def test_insurance_is_finished_in_time_and_no_sooner():
    game = playing(developed(TERRAN, minerals=500), fortify(MISSILE_TURRET, by="2:00"))
    assert game.run_until(lambda: game.finished("turret"), 2880)
    assert game.frame > 2880 - 600


def test_a_colony_for_a_spore_waits_for_the_evolution_chamber():
    game = playing(developed(ZERG, minerals=600), fortify(SPORE_COLONY, at=MINERALS))
    assert game.run_until(lambda: game.started("spore"), 1400)
    game.run(100)
    assert game.started("spore") == 1 and not game.started("creep colony")


def test_once_does_not_replace_the_dead_and_get_does():
    for verb, made in ((once, 2), (get, 4)):
        scenario = base_game(ZERG, minerals=600).add(US, "pool", (160, -100), near=US)
        game = playing(scenario, verb(ZERGLING, 4, when=after("0:01")))
        game.player.senses.deaths[ZERGLING] += 2
        game.run(100)
        assert game.started("ling") == made


def test_cancel_gives_up_a_site_and_silences_the_lines_below():
    rules = cancel(NEXUS, keep=1, when=after("0:30")), expand(2)
    game = playing(developed(PROTOSS, minerals=900), *rules)
    assert game.run_until(lambda: game.started("nexus") == 2, 700)
    game.run(1000 - game.frame)
    assert game.started("nexus") == 1 and "nexus" not in wanted(game)


def test_workers_leave_the_gas_that_nothing_needs():
    def gas_after(*rules):
        scenario = developed(ZERG, minerals=50).add(US, "pool", (160, -100), near=US)
        game = playing(scenario, get(EXTRACTOR), *rules, get(HATCHERY, 9, at=MAIN))
        game.run(2400)
        return game.player.frame.players["gatheredGas"][US]

    assert gas_after() < 100 and gas_after(get(LAIR), get(METABOLIC_BOOST)) >= 200


def test_the_army_is_held_until_an_attack_line_first_holds():
    game = playing(developed(PROTOSS), attack(when=after("0:02") & before("0:04")))
    orders = []
    for _ in range(3):
        orders.append(game.manager("planner").agenda.attack)
        game.run(72)
    assert orders == [AttackOrder.WAIT, AttackOrder.JUDGE, AttackOrder.JUDGE]


def test_a_waiting_army_goes_only_against_a_helpless_enemy_and_a_held_one_never():
    def attacks(line, tanks):
        scenario = developed(PROTOSS).add(US, "dragoon", (0, 200), near=US, count=6)
        if tanks:
            shown(scenario, "tank", tanks)
        game = playing(scenario, line, changes={})
        game.run(150)
        return game.manager("commander").stance.attack

    assert attacks(attack(when=after("9:00")), tanks=0)
    assert not attacks(attack(when=after("9:00")), tanks=3)
    assert not attacks(hold(), tanks=0)


@pytest.mark.parametrize(("line", "goes"), [(strike(), True), (attack(all_in=True), False)])
def test_a_strike_leaves_with_the_bunkers_crew_however_strong_the_enemy_seems(line, goes):
    scenario = developed(TERRAN, ZERG).add(US, "bunker", (200, 200), near=US)
    scenario.add(US, "marine", (250, 250), near=US, count=4)
    game = playing(shown(scenario, "sunken", 6), line, changes={})
    game.run(200)
    assert game.manager("commander").stance.attack == goes
    assert {marine.body.transport < 0 for marine in game.ours("marine")} == {goes}


def test_until_ends_a_line_for_good_and_unless_does_not():
    spell = after("0:02") & before("0:04")
    game = playing(
        developed(PROTOSS, minerals=0), get(FORGE, until=spell), get(GATEWAY, unless=spell)
    )
    game.run(150)
    assert "gateway" in wanted(game) and "forge" not in wanted(game)


def test_two_plans_cannot_take_turns():
    game = playing(developed(PROTOSS, ZERG), reactions=(switch_to("protoss safe start"),))
    game.run(100)
    switches = [note.claim for note in game.notes("decision", subject="game plan")]
    assert switches[-2:] == ["protoss safe start", "two gate corsair"]
    planner = game.manager("planner")
    assert not planner.may_switch_to(planner.gameplan_named("protoss safe start"))


ANSWERS = [  # Our plan, the enemy, and two things seen, each with what it alone draws.
    ("four gate dragoon", PROTOSS, ("dark templar", "observer"), ("zealot", "get 2 gateway")),
    ("range expand", TERRAN, ("spider mine", "observer"), ("marine", "once zealot")),
    ("forge expand", ZERG, ("mutalisk", "photon cannon"), ("zergling", "get 2 gateway")),
    ("siege expand", PROTOSS, ("dark templar", "missile turret"), ("zealot", "bunker")),
    ("one factory expand", TERRAN, ("wraith", "missile turret"), ("marine", "bunker")),
    ("bio expand", ZERG, ("mutalisk", "missile turret"), ("zergling", "bunker")),
    ("overpool hydra", PROTOSS, ("corsair", "hydralisk"), ("zealot", "pump zergling")),
    ("two hatch muta", TERRAN, ("wraith", "hydralisk"), ("marine", "pump zergling")),
    ("twelve pool muta", ZERG, ("mutalisk", "spore colony"), ("zergling", "zergling")),
]


def answers(plan, enemy, seen):
    """Returns the plan's lines that act because of a sighting of that unit."""
    race = load_gameplan(plan).race
    game = playing(shown(developed(race, enemy, minerals=0), seen, 4), plan=plan)
    game.run(130)
    return {
        note.claim
        for note in game.notes("decision", subject="plan line")
        if any(each.kind == "sighting" for each in causes(game, note))
    }


@pytest.mark.parametrize("plan, enemy, first, second", ANSWERS)
def test_two_builds_draw_two_answers_that_lead_to_sightings(plan, enemy, first, second):
    drawn = [answers(plan, enemy, seen) for seen, _ in (first, second)]
    assert drawn[0] - drawn[1] and drawn[1]
    for lines, (_, answer) in zip(drawn, (first, second), strict=True):
        assert any(answer in line for line in lines), lines


@pytest.mark.parametrize("plan", [ProtossPlan, TerranPlan, ZergPlan])
def test_the_last_hall_comes_back_before_anything_else(plan):
    basics = BASICS[plan.race]
    scenario = Scenario("meadow").give(
        US, race=plan.race, start=0, minerals=basics.depot.minerals + 20
    )
    scenario.add(US, str(basics.worker), (240, 340), count=8).give(THEM, race=TERRAN, start=1)
    scenario.add(US, str(basics.refinery), near=US).add(THEM, "command center", tile=(116, 100))
    game = playing(scenario, pump(basics.worker), get(basics.supply, 3), plan=plan)
    assert game.run_until(lambda: game.started(str(basics.depot)), 600)


def test_a_lost_pylon_and_lost_tech_come_back():
    scenario = developed(PROTOSS, minerals=400).add(US, "pylon", tile=(24, 22), hp=1, shields=0)
    scenario.add(US, "gateway", tile=(26, 21)).add(THEM, "wraith", (24 * 32, 26 * 32))
    game = playing(
        scenario.add(US, "pylon", tile=(4, 18)), get(ZEALOT, when=after("0:05")), plan=ProtossPlan
    )
    game.tell_them("wraith", commands.attack(game.ours("pylon")[0].unit_id))
    assert game.run_until(lambda: game.finished("pylon") == 1, 100)
    game.tell_them("wraith", commands.move((3900, 200)))
    assert game.run_until(lambda: game.started("zealot"), 1500)


def test_a_restarted_planner_buys_only_what_its_opening_still_lacks():
    game = playing(base_game(PROTOSS, minerals=500), opening="pylon, forge, 12 gate")
    assert game.run_until(lambda: game.started("forge"), 1200)
    game.manager("planner").setup()
    assert game.run_until(lambda: game.started("gateway"), 1500)
    assert game.started("forge") == 1


def test_a_broken_plan_on_a_ladder_gives_way_to_the_default(tmp_path):
    (tmp_path / "mine.py").write_text("class")
    arena = Arena(None, (ZERG, ZERG))
    with arena, Match(arena, [Seat(settings={"gameplans": (str(tmp_path / "mine.py"),)})]) as match:
        match.step()
        assert match.player.settings["played"] == {"gameplan": "overpool muta"}
