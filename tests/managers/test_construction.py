import random
from math import dist

import numpy as np
import pytest
from scipy.ndimage import label

from broodmind.agents.jobs import Build, Mine
from broodmind.engines.arena import Scenario
from broodmind.engines.arena.kernel.ids import Refusal
from broodmind.game import commands
from broodmind.game.geometry import centre_of, top_left_of
from broodmind.game.types import Race
from broodmind.game.types import UnitType as U
from broodmind.managers.construction.ground_plan import GroundPlan, fits
from broodmind.managers.construction.placement import Layout
from broodmind.managers.construction.races import own_placement
from broodmind.managers.messages import CONSTRUCTION, Cancel
from support.building import ask_for, build
from support.games import NO_SHOPPING, STAY_HOME, THEM, US, Game, base_game


def rich(race, map="meadow", start=0):
    return base_game(race, map, minerals=9000).give(US, start=start).give(THEM, start=1 - start)


def start_with_minerals(side):
    """The start of the two on meadow whose minerals lie on that side: -1 left, 1 right."""
    starts = Game(rich(Race.ZERG), NO_SHOPPING).player.terrain.starts
    return next(
        at for at, b in enumerate(starts) if (b.mineral_centre[0] - b.centre[0]) * side > 64
    )


def test_a_footprint_fits_exactly_at_the_right_and_bottom_edges():
    allowed = fits(np.ones((10, 8), bool), 3, 2)
    assert (allowed[7, 6], allowed[8, 6], allowed[7, 7]) == (True, False, False)


@pytest.mark.parametrize("map", ["meadow", "crossroads"])
def test_a_crowded_base_traps_nobody_and_keeps_its_sites_and_mineral_lines(map):
    player = Game(rich(Race.TERRAN, map), NO_SHOPPING).player
    placement, plan = player.service(own_placement), player.service(GroundPlan)
    planned, chance = (
        player.organisation.managers["construction"].our_bases.planned,
        random.Random(1),
    )
    placement.layout = Layout(block_exits=False)
    regions = label(plan.survey(player.store)[0])[1]
    for _ in range(45):
        kind = chance.choice(
            [U.SUPPLY_DEPOT, U.SUPPLY_DEPOT, U.BARRACKS, U.FACTORY, U.ENGINEERING_BAY]
        )
        if tile := placement.choose(kind, player.home, None, player.store):
            box = np.s_[tile[0] : tile[0] + kind.tile_width, tile[1] : tile[1] + kind.tile_height]
            assert not (plan.sites | plan.mineral_lines)[box].any()
            planned[tile] = kind
    assert len(planned) > 15
    assert label(plan.survey(player.store)[0])[1] <= regions


def test_terran_depots_pack_along_the_edge():
    game = Game(rich(Race.TERRAN, start=start_with_minerals(-1)), STAY_HOME, "3 x depot")
    assert game.run_until(lambda: game.started("depot") >= 3, 600)
    width, height = game.player.terrain.size
    for depot in game.ours("depot")[:3]:
        x, y = top_left_of(depot.kind, depot.position)
        assert min(x, y, width - 3 - x, height - 3 - y) <= 2


@pytest.mark.parametrize(("map", "geyser_is_below"), [("ridge", False), ("meadow", True)])
def test_the_first_depot_moves_the_workers_exit_unless_it_blocks_the_gas(map, geyser_is_below):
    def exit_x(block):
        changes = {
            "managers": STAY_HOME["managers"]
            | {"construction": {"params": {"layout": {"block_exits": block}}}}
        }
        game = Game(rich(Race.TERRAN, map, start=1), changes, "depot")
        assert game.run_until(lambda: game.finished("scv") == 5, 400)
        return game.ours("scv")[-1].position[0] - game.player.home.centre[0]

    assert (exit_x(block=True) > exit_x(block=False) + 30) != geyser_is_below


def test_with_minerals_on_the_left_larvae_drift_there_until_the_pool_finishes():
    def offsets(scenario):
        game = Game(scenario, NO_SHOPPING)
        game.run(120)
        return [larva.body.position[0] - game.player.home.centre[0] for larva in game.ours("larva")]

    left = start_with_minerals(-1)
    assert max(offsets(rich(Race.ZERG, start=left))) < -45
    assert max(offsets(rich(Race.ZERG, start=start_with_minerals(1)))) > -45
    assert max(offsets(rich(Race.ZERG, start=left).add(US, "pool", (160, -100), near=US))) > -45


def test_a_larva_plugs_the_gap_beside_its_hatchery_when_zealots_come():
    scenario = base_game(Race.ZERG, enemy=Race.PROTOSS, minerals=50)
    scenario.add(US, "hatchery", tile=(40, 40), ammo=1).add(US, "evo", tile=(37, 40))
    game = Game(scenario.add(THEM, "zealot", (1270, 1560)), NO_SHOPPING)
    game.tell_them("zealot", commands.HOLD)
    assert game.run_until(lambda: game.ours("egg"), 300)
    evo, hatchery = centre_of(U.EVOLUTION_CHAMBER, (37, 40)), centre_of(U.HATCHERY, (40, 40))
    assert evo[0] + 32 < game.ours("egg")[0].position[0] < hatchery[0] - 49


def test_twenty_forges_stall_for_power_resume_and_play_goes_on():
    game = Game(rich(Race.PROTOSS), STAY_HOME, "20 x forge")
    assert game.run_until(lambda: game.started("forge") == 20, 6000)
    assert any(str(note.claim) == "no room for forge" for note in game.notes("mail"))
    assert game.run_until(lambda: game.started("gateway"), 1500)


def test_a_dead_builder_is_replaced():
    game = Game(rich(Race.TERRAN, "flat").add(THEM, "wraith", (2000, 300)), STAY_HOME, "barracks")
    assert game.run_until(lambda: game.ours("barracks"), 300)
    game.run(30)
    (builder,) = [scv for scv in game.ours("scv") if scv.body.constructing][:1]
    game.tell_them("wraith", commands.move(builder.body.position))
    game.run(260)
    game.tell_them("wraith", commands.attack(builder.unit_id))
    assert game.run_until(lambda: not builder.alive, 500)
    game.tell_them("wraith", commands.move((3500, 300)))
    assert game.run_until(lambda: game.ours("barracks")[0].body.completed, 1500)


def test_a_builder_that_misses_the_natural_is_followed_by_another_before_any_other_base():
    game = Game(rich(Race.PROTOSS), NO_SHOPPING)
    construction, sites = game.manager("construction"), []
    for _ in range(construction.natural_tries + 1):
        ask_for(game, "nexus")
        assert game.run_until(lambda: any(each.builder for each in construction.projects), 100)
        sites.append(construction.projects[0].base)
        construction.projects[0].deadline = 0
        assert game.run_until(lambda: not construction.projects, 100)
    assert set(sites[:-1]) == {construction.our_bases.natural} != {sites[-1]}


def test_a_blocked_expansion_gives_way_to_another_site():
    player = Game(rich(Race.PROTOSS), NO_SHOPPING).player
    natural = player.terrain.natural_of(player.home)
    scenario = rich(Race.PROTOSS).give(THEM, techs=["burrow"])
    game = Game(
        scenario.add(THEM, "zergling", natural.centre, state="burrowed"), STAY_HOME, "nexus"
    )
    assert game.run_until(lambda: game.started("nexus") >= 2, 2500)
    assert all(dist(nexus.position, natural.centre) > 300 for nexus in game.ours("nexus"))
    assert game.notes("decision", subject="site")
    assert game.engine.refusals.counts[US, "build", Refusal.UNBUILDABLE]


def test_terran_answers_an_unseen_blocker_with_a_comsat_and_not_a_vessel():
    player = Game(rich(Race.TERRAN), NO_SHOPPING).player
    natural = player.terrain.natural_of(player.home)
    scenario = rich(Race.TERRAN).give(THEM, techs=["burrow"])
    scenario.add(THEM, "zergling", natural.centre, state="burrowed")
    game = Game(scenario, STAY_HOME, "command center")
    planner = game.manager("planner")
    assert game.run_until(lambda: planner.units_wanted, 1500)
    assert [goal.item.unit for goal in planner.units_wanted] == [U.COMSAT_STATION]


def test_the_building_base_moves_to_one_where_placing_fails_less():
    player = Game(rich(Race.TERRAN), NO_SHOPPING).player
    natural = player.terrain.natural_of(player.home)
    game = Game(rich(Race.TERRAN).add(US, "cc", tile=natural.tile), STAY_HOME, "6 x depot")
    construction = game.manager("construction")
    choose = construction.placement.choose
    construction.placement.choose = lambda k, base, *r: (
        None if base.is_start else choose(k, base, *r)
    )
    assert game.run_until(lambda: construction.building_base.tile == natural.tile, 900)
    assert any(type(scv.job) is Build for scv in game.ours("scv")) or game.started("depot")


def test_a_site_blocked_by_something_unseen_is_reported_and_the_army_clears_it():
    player = Game(rich(Race.PROTOSS), NO_SHOPPING).player
    natural = player.terrain.natural_of(player.home)
    scenario = rich(Race.PROTOSS).give(THEM, techs=["burrow"])
    scenario.add(US, "observer", (0, 0), near=US).add(US, "dragoon", (100, 100), near=US, count=2)
    scenario.add(THEM, "zergling", natural.centre, state="burrowed")
    game = Game(scenario, {"managers": NO_SHOPPING["managers"] | STAY_HOME["managers"]})
    ask_for(game, "nexus")
    assert game.run_until(lambda: not game.theirs("zergling"), 1500)
    assert any("something unseen blocks" in str(note.claim) for note in game.notes("mail"))
    assert game.run_until(lambda: not game.manager("construction").blocked, 300)
    assert dist(build(game, "nexus").position, natural.centre) < 32


def test_terran_answers_a_blocked_natural_with_a_comsat_and_builds_no_hall_farther_out():
    player = Game(rich(Race.TERRAN), NO_SHOPPING).player
    natural = player.terrain.natural_of(player.home)
    scenario = rich(Race.TERRAN).give(THEM, techs=["burrow"])
    scenario.add(THEM, "zergling", natural.centre, state="burrowed")
    game = Game(scenario, {"managers": NO_SHOPPING["managers"] | STAY_HOME["managers"]})
    construction = game.manager("construction")
    ask_for(game, "cc")
    assert game.run_until(lambda: construction.blocked, 1000)
    ask_for(game, "cc")
    assert game.run_until(lambda: U.COMMAND_CENTER in construction.stalled, 50)
    game.run(150)
    assert [goal.item.unit for goal in game.manager("planner").units_wanted] == [U.COMSAT_STATION]


@pytest.mark.parametrize(("race", "name"), [(Race.PROTOSS, "pylon"), (Race.ZERG, "extractor")])
def test_an_unfinished_building_is_cancelled_for_most_of_its_price(race, name):
    game = Game(rich(race), NO_SHOPPING)
    site = build(game, name)
    game.run(30)
    before = game.player.ledger.banked_minerals
    game.manager("production").inform(CONSTRUCTION, Cancel(site.kind))
    assert game.run_until(lambda: not game.started(name), 30)
    assert game.player.ledger.banked_minerals >= before + site.kind.minerals * 3 // 4


def test_a_probe_is_back_on_its_way_to_the_minerals_at_once():
    game = Game(rich(Race.PROTOSS), NO_SHOPPING)
    build(game, "pylon")
    assert game.run_until(lambda: all(type(p.job) is Mine for p in game.ours("probe")), 2)


def test_with_no_hall_left_the_next_goes_where_the_workers_are():
    scenario = Scenario("meadow").give(US, race=Race.PROTOSS, start=0, minerals=400)
    scenario.add(US, "pylon", (200, 200), near=US).add(US, "probe", (0, 90), near=US, count=5)
    game = Game(scenario.give(THEM, start=1).add(THEM, "cc", (0, 0), near=THEM), NO_SHOPPING)
    assert build(game, "nexus").position == game.player.home.centre
