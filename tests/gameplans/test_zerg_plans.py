"""What Zerg's default plans buy in particular situations."""

import pytest

from broodmind.beliefs.exposure import Exposure
from broodmind.beliefs.recognisers import BBS, FORGE_EXPAND
from broodmind.game.clock import parse_time
from broodmind.game.types import Race
from broodmind.game.types import UnitType as U
from broodmind.gameplans.buying import _can_feed
from broodmind.gameplans.conditions import enemy_has_seen
from broodmind.gameplans.zerg.defences import at_the_door
from broodmind.gameplans.zerg.overpool_muta import flood, scourged
from support.games import NO_ORDERS, STAY_HOME, THEM, US, Game, base_game

IDLE_DRONES = STAY_HOME | {"units": {"workers": {"rules": []}}}


def zerg(enemy, drones=12, **gifts):
    scenario = base_game(Race.ZERG, "meadow", enemy, **gifts).add(US, "pool", (200, 100), near=US)
    scenario.add(US, "overlord", (0, 0), near=US, count=4)
    return scenario.add(US, "drone", (0, 90), near=US, count=drones)


def wanted(game):
    return {str(goal.item) for goal in game.manager("planner").agenda.goals}


def expand_and_watch_their_main(scenario):
    terrain = Game(scenario, STAY_HOME).player.terrain
    ours, *_, theirs = (base for base in terrain.bases if base.is_start)
    scenario.add(US, "hatchery", terrain.natural_of(ours).centre).add(US, "observer", theirs.centre)


def facing(scenario, name, count):
    """Starts a game with no opening, and those enemies in sight in the middle of the map."""
    scenario.add(US, "observer", (2048, 2048)).add(THEM, name, (2048, 2200), count=count)
    return Game(scenario, STAY_HOME, "drone")


@pytest.mark.parametrize(
    ("race", "name", "count", "least", "most"),
    [(Race.TERRAN, "vulture", 4, 0, 1), (Race.PROTOSS, "zealot", 8, 2, 4)],
)
def test_sunken_colonies_go_by_what_they_must_hold(race, name, count, least, most):
    game = facing(zerg(race, minerals=1200), name, count)
    game.run(700)
    assert least <= game.started("sunken") + game.started("creep colony") <= most


@pytest.mark.parametrize(("name", "is_raider"), [("vulture", True), ("marine", False)])
def test_early_vultures_draw_a_sunken_colony_in_the_main(name, is_raider):
    game = facing(zerg(Race.TERRAN, 16, minerals=600), name, 1)
    assert game.run_until(lambda: game.started("sunken"), 700) == is_raider


@pytest.mark.parametrize(("marines", "plan"), [(1, "bunker break"), (8, "three hatch lurker")])
def test_an_early_command_center_with_few_guards_draws_zerglings(marines, plan):
    scenario = zerg(Race.TERRAN).add(THEM, "marine", (2048, 2200), count=marines)
    scenario.add(US, "observer", (2048, 2048))
    terrain = Game(scenario, STAY_HOME).player.terrain
    start = max(terrain.bases, key=lambda base: (base.is_start, base.index))
    natural = terrain.natural_of(start).centre
    scenario.add(US, "observer", start.centre).add(US, "observer", natural)
    scenario.add(THEM, "command center", natural)
    game = Game(scenario, STAY_HOME, gameplan="two hatch muta")
    game.run(150)
    assert game.manager("planner").gameplan.name == plan


@pytest.mark.parametrize(("tech", "floods"), [("hatchery", True), ("lair", False)])
def test_two_hatcheries_on_one_base_mean_a_flood_of_zerglings_unless_one_is_a_lair(tech, floods):
    scenario = zerg(Race.ZERG)
    expand_and_watch_their_main(scenario)
    game = Game(scenario.add(THEM, tech, (-200, 0), near=THEM), STAY_HOME, gameplan="overpool muta")
    game.run(150)
    assert flood(game.manager("planner")) == floods


@pytest.mark.parametrize(("zerglings", "lasts"), [(30, True), (4, False)])
def test_a_flood_that_lasts_draws_sunken_colonies_and_no_spore_colony(zerglings, lasts):
    scenario = zerg(Race.ZERG, minerals=0).add(US, "observer", (2048, 2048))
    scenario.add(THEM, "zergling", (2048, 2200), count=zerglings)
    expand_and_watch_their_main(scenario)
    scenario.add(THEM, "hatchery", (-200, 0), near=THEM)
    unpaid = IDLE_DRONES | {"managers": STAY_HOME["managers"] | {"production": {"rules": []}}}
    game = Game(scenario, unpaid, gameplan="overpool muta")
    game.run(parse_time("5:50"))
    lines = [line.name for line in game.manager("planner").line_notes]
    assert any("0.18 per expected zergling" in line for line in lines) == lasts
    assert ("evolution chamber" in wanted(game)) != lasts


@pytest.mark.parametrize(
    ("race", "partner", "halls"),
    [(Race.ZERG, "5 pool", 1), (Race.PROTOSS, "proxy gates", 1), (Race.ZERG, "miner", 2)],
)
def test_the_natural_is_given_up_against_the_earliest_attacks(race, partner, halls):
    game = Game(base_game(Race.ZERG, "meadow", race), enemy=partner)
    game.run(parse_time("3:15"))
    assert len(game.manager("planner").our_bases.depots) == halls
    assert bool(game.finished("sunken")) == (halls == 1)


@pytest.mark.parametrize(("tech", "plan"), [("core", "lurker expand"), ("gateway", "muta ling")])
def test_a_core_on_one_base_draws_lurkers(tech, plan):
    scenario = zerg(Race.PROTOSS).add(THEM, tech, (-200, 0), near=THEM)
    expand_and_watch_their_main(scenario)
    game = Game(scenario, IDLE_DRONES, gameplan="muta ling")
    game.run(parse_time("3:50"))
    assert game.manager("planner").gameplan.name == plan


@pytest.mark.parametrize(("name", "flies"), [("zealot", True), ("dragoon", False)])
def test_zealots_with_no_core_put_the_lair_before_more_sunken_colonies(name, flies):
    scenario = zerg(Race.PROTOSS, minerals=150, gas=100)
    scenario.add(US, "sunken", (220, 0), near=US).add(US, "sunken", (300, 0), near=US)
    terrain = Game(scenario, STAY_HOME).player.terrain
    home = next(base for base in terrain.bases if base.is_start)
    scenario.add(US, "extractor", home.geysers[0].position)
    game = facing(scenario, name, 16)
    assert game.run_until(lambda: game.started("lair") + game.started("creep colony"), 700)
    assert bool(game.started("lair")) == flies


@pytest.mark.parametrize(("name", "grounded"), [("scourge", True), ("zergling", False)])
def test_scourge_in_a_long_mirror_draw_hydralisks(name, grounded):
    scenario = zerg(Race.ZERG, 16, minerals=0).add(US, "observer", (2048, 2048))
    scenario.add(THEM, name, (2048, 2200), count=4)
    game = Game(scenario, IDLE_DRONES, "drone", gameplan="overpool muta")
    game.run(parse_time("10:25"))
    assert not scourged(game.manager("planner"))
    game.run(parse_time("0:10"))
    assert scourged(game.manager("planner")) == grounded


@pytest.mark.parametrize(("minerals", "adds"), [(500, False), (4000, True)])
def test_a_sixth_hatchery_needs_the_money_to_feed_it(minerals, adds):
    scenario = zerg(Race.TERRAN, 8, minerals=minerals)
    for x in 1000, 1200, 1400, 1600:
        scenario.add(US, "hatchery", (x, 2048))
    planner = Game(scenario, STAY_HOME).manager("planner")
    assert _can_feed(planner, U.HATCHERY) == adds


def test_medics_draw_more_sunken_colonies_than_as_many_marines():
    def colonies(name):
        scenario = zerg(Race.TERRAN, minerals=1500).add(THEM, name, (1900, 2200), count=4)
        game = facing(scenario, "marine", 8)
        game.run(900)
        return game.started("sunken") + game.started("creep colony")

    assert colonies("medic") > colonies("marine")


@pytest.mark.parametrize(("name", "plan"), [("gateway", "muta switch"), ("forge", "lair hydra")])
def test_a_forge_expand_with_two_early_gateways_draws_mutalisks(name, plan):
    scenario = zerg(Race.PROTOSS).add(US, "observer", (2048, 2048))
    for x in (1950, 2150):
        scenario.add(THEM, name, (x, 2200))
    game = Game(scenario, STAY_HOME, gameplan="lair hydra")
    game.run(150)
    assert game.manager("planner").gameplan.name == plan


def test_marines_draw_lurkers():
    scenario = zerg(Race.TERRAN, 20, minerals=2000, gas=600).add(US, "lair", (0, 250), near=US)
    game = facing(scenario, "marine", 12)
    assert game.run_until(lambda: "lurker" in wanted(game), 200)


def test_banked_gas_becomes_mutalisks():
    scenario = zerg(Race.ZERG, 16, minerals=400, gas=300).add(US, "spire", (160, -100), near=US)
    game = Game(scenario.add(US, "lair", (0, 250), near=US), STAY_HOME, "extractor")
    assert game.run_until(lambda: game.started("mutalisk") == 3, 700)


def test_a_zerg_that_is_only_watched_goes_on_making_drones():
    scenario = base_game(Race.ZERG, "meadow", Race.PROTOSS).add(US, "pool", (0, 200), near=US)
    game = facing(scenario, "dragoon", 12)
    assert game.run_until(lambda: game.player.census.total(U.DRONE) >= 15, 9000)


def test_vultures_draw_hydralisks_and_no_zerglings():
    scenario = zerg(Race.TERRAN, 24, minerals=400).add(US, "observer", (2048, 2048))
    scenario.add(THEM, "vulture", (2048, 2200), count=6)
    game = Game(scenario, STAY_HOME, gameplan="two hatch muta")
    game.run(100)
    game.manager("planner").run.abandon()
    game.run(50)
    assert "hydralisk" in wanted(game) and "zergling" not in wanted(game)


def test_a_mirror_has_a_sunken_colony_before_an_unseen_pools_zerglings_can_break_in():
    game = Game(base_game(Race.ZERG, "meadow", Race.ZERG), NO_ORDERS, gameplan="nine pool muta")
    assert game.run_until(lambda: game.started("sunken"), parse_time("2:40"))


@pytest.mark.parametrize(("spires", "plan"), [(0, "lair hydra"), (1, "muta ling")])
def test_a_forge_expand_draws_hydralisks_unless_the_spire_is_begun(spires, plan):
    scenario = base_game(Race.ZERG, "meadow", Race.PROTOSS)
    planner = Game(scenario, NO_ORDERS).manager("planner")
    terrain, home = planner.terrain, planner.our_bases.home
    x, y = terrain.natural_of(next(b for b in terrain.starts if b is not home)).centre
    scenario.add(THEM, "forge", (x, y)).add(US, "observer", (x, y))
    if spires:
        scenario.add(US, "spire", (160, -100), near=US)
    game = Game(scenario.add(US, "observer", near=THEM), STAY_HOME)
    game.run(200)
    assert game.manager("planner").gameplan.name == plan


def test_against_dragoons_gas_is_spent_before_zerglings_are_made():
    scenario = zerg(Race.PROTOSS, 26, minerals=300, gas=300).add(US, "lair", (0, 250), near=US)
    scenario.add(US, "spire", (160, -100), near=US).add(US, "mutalisk", (0, 0), near=US, count=7)
    scenario.add(US, "observer", (2048, 2048)).add(THEM, "dragoon", (2048, 2200), count=12)
    game = Game(scenario, STAY_HOME, gameplan="muta ling")
    game.manager("planner").run.abandon()
    game.run(100)
    goals = [str(goal.item) for goal in game.manager("planner").agenda.goals]
    assert "zergling" not in goals[: goals.index("mutalisk")]


@pytest.mark.parametrize(
    ("race", "name", "count", "counts"),
    [
        (Race.PROTOSS, "corsair", 4, False),
        (Race.PROTOSS, "zealot", 1, True),
        (Race.ZERG, "zergling", 1, False),
        (Race.ZERG, "zergling", 4, True),
    ],
)
def test_only_what_threatens_the_drones_is_at_the_door(race, name, count, counts):
    game = Game(zerg(race).add(THEM, name, (0, 260), near=US, count=count), NO_ORDERS)
    game.run(30)
    assert at_the_door(game.manager("planner")) is counts


@pytest.mark.parametrize("lair", [False, True])
def test_corsairs_draw_a_den_only_while_there_is_no_lair(lair):
    scenario = zerg(Race.PROTOSS, 16, minerals=100)
    if lair:
        scenario.add(US, "lair", (0, 250), near=US)
    scenario.add(US, "observer", (2048, 2048)).add(THEM, "corsair", (2048, 2200))
    game = Game(scenario, STAY_HOME, gameplan="muta ling")
    game.run(100)
    assert ("hydralisk" in wanted(game)) is not lair


def test_a_twelve_hatch_meets_two_barracks_with_sunken_colonies_at_its_natural():
    scenario = base_game(Race.ZERG, "meadow", Race.TERRAN)
    game = Game(scenario, STAY_HOME)
    game.run(parse_time("2:05"))
    planner = game.manager("planner")
    store, ours = planner.store, planner.our_bases
    recognised = store.recognised
    store.recognised = lambda build: 1 if build is BBS else recognised(build)
    game.run(parse_time("1:30"))
    assert ours.count_at(ours.natural, U.SUNKEN_COLONY) >= 2
    assert not ours.count_at(ours.main, U.SUNKEN_COLONY) and game.started("hatchery") == 2


def test_no_drone_scouts_in_a_mirror():
    game = Game(base_game(Race.ZERG, "meadow", Race.ZERG))
    game.run(parse_time("2:10"))
    assert not game.manager("scouting").sent


def test_a_sunken_colony_keeps_off_the_ground_where_eggs_lie():
    for seed in range(2):
        game = Game(base_game(Race.ZERG, "meadow", Race.ZERG), NO_ORDERS, seed=seed)
        construction = game.manager("construction")
        game.run(300)
        ground = construction.placement.ground_for(U.CREEP_COLONY)
        assert ground.any() and game.ours("larva") + game.ours("egg")
        for unit in game.ours("larva") + game.ours("egg"):
            (x, y), (hall_x, hall_y) = unit.body.position, construction.our_bases.home.centre
            for corner in (x - 15, y + 15), (x + 15, y + 15):
                under_the_hall = abs(corner[0] - hall_x) <= 64 and abs(corner[1] - hall_y) <= 48
                assert under_the_hall or not ground[corner[0] // 32, corner[1] // 32]


def test_the_scouting_drone_comes_home_from_a_forge_expand():
    game = Game(base_game(Race.ZERG, "meadow", Race.PROTOSS))
    scouting = game.manager("scouting")
    assert game.run_until(lambda: scouting.errands, parse_time("2:00"))
    recognised = scouting.store.recognised
    scouting.store.recognised = lambda build: 1 if build is FORGE_EXPAND else recognised(build)
    game.run(72)
    assert not scouting.errands


def test_a_lair_that_was_seen_as_a_hatchery_has_not_been_seen():
    game = Game(zerg(Race.PROTOSS).add(US, "lair", (0, 250), near=US), NO_ORDERS)
    planner = game.manager("planner")
    for seen_as in U.HATCHERY, U.LAIR:
        planner.store.seen_by_enemy = lambda id, kind=seen_as: Exposure(0, 0, int(kind))
        assert enemy_has_seen(U.LAIR)(planner) is (seen_as is U.LAIR)


def test_dragoons_draw_fast_zerglings_before_more_drones():
    scenario = zerg(Race.PROTOSS, 26, minerals=300).add(US, "lair", (0, 250), near=US)
    scenario.add(US, "spire", (160, -100), near=US).add(US, "observer", (2048, 2048))
    scenario.add(THEM, "dragoon", (2048, 2200), count=8)
    game = Game(scenario, STAY_HOME, gameplan="muta ling")
    game.manager("planner").run.abandon()
    game.run(100)
    goals = game.manager("planner").agenda.goals
    zerglings = next(at for at, goal in enumerate(goals) if str(goal.item) == "zergling")
    assert 20 <= goals[zerglings].total <= 40 and "metabolic boost" in wanted(game)
    assert all(goal.total <= 28 for goal in goals[:zerglings] if str(goal.item) == "drone")


def test_the_mirror_has_spore_colonies_at_both_bases_before_one_hatch_mutalisks_come():
    game = Game(base_game(Race.ZERG, "meadow", Race.ZERG), NO_ORDERS)
    game.run(parse_time("5:55"))
    ours = game.manager("planner").our_bases
    assert [ours.finished_at(base, U.SPORE_COLONY) for base in (ours.main, ours.natural)] == [1, 1]


@pytest.mark.parametrize("behind", [False, True])
def test_sunken_colonies_go_to_the_main_if_the_natural_lies_behind_it(behind):
    player = Game(zerg(Race.PROTOSS), STAY_HOME).player
    natural = player.terrain.natural_of(player.home)
    scenario = zerg(Race.PROTOSS, minerals=1200).add(US, "hatchery", tile=natural.tile)
    scenario.add(THEM, "gateway", (0, 250), near=THEM)
    game = facing(scenario, "zealot", 8)
    ours = game.manager("planner").our_bases
    assert not ours.natural_is_behind
    ours.natural_is_behind = behind
    assert game.run_until(lambda: game.finished("sunken"), 1200)
    assert ours.count_at(ours.main if behind else ours.natural, U.SUNKEN_COLONY)
