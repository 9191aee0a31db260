import json
from random import Random

import pytest

from broodmind.game.economy import (
    FASTEST,
    NEVER,
    TYPICAL,
    EconomyState,
    earliest_frames,
    gas_rate,
    mineral_rate,
)
from broodmind.game.ids import PLAYABLE_RACES, Race
from broodmind.game.items import ITEMS, item
from broodmind.game.tech_tree import prerequisites
from broodmind.game.types import BASICS, TechType, UpgradeType
from broodmind.game.types import UnitType as U
from support.shared import shared


def rich(race, units, **more):
    basics = BASICS[race]
    everything = {basics.worker: 10, basics.supply: 10} | units
    return EconomyState.from_game(race, 1000, 9000, 9000, everything, **more)


@pytest.mark.parametrize("race", PLAYABLE_RACES)
def test_income_is_what_the_engine_measured(race):
    measured = json.loads(shared("calibration/mining.json").read_text())["races"][str(race).title()]
    for row in measured["minerals"]:
        assert 1000 * mineral_rate(race, row["workers"], 9) == pytest.approx(row["locked"], abs=1)
        unlocked = mineral_rate(race, 2 * row["workers"], 18, locked=False)
        assert 500 * unlocked == pytest.approx(row["left_alone"], abs=1)
    for row in measured["gas"]:
        assert 1000 * gas_rate(race, row["workers"], 1) == pytest.approx(row["gas"], abs=1.5)


def test_a_purchase_waits_for_its_money():
    state = EconomyState.from_game(Race.PROTOSS, 0, 0, 0, {U.NEXUS: 1, U.PROBE: 4})
    assert state.buy(item(U.PROBE)) == pytest.approx(50 / (0.205 * state.pace.mining), abs=1)
    assert (state.count(U.PROBE), state.completed(U.PROBE)) == (5, 4)
    state.advance(state.frame + item(U.PROBE).frames)
    assert state.completed(U.PROBE) == 5


def test_a_hatchery_keeps_three_larvae_and_then_makes_one_a_period():
    state = rich(Race.ZERG, {U.HATCHERY: 1})
    state.advance(5000)
    assert state.larvae == 3
    starts = [state.buy(item(U.DRONE)) - 5000 for _ in range(5)]
    assert starts == [0, 0, 0, TYPICAL.larva_period, 2 * TYPICAL.larva_period]


def test_a_drone_is_used_up_an_scv_is_busy_and_a_probe_goes_back():
    miners = {}
    for race, building in zip(PLAYABLE_RACES, (U.SPAWNING_POOL, U.BARRACKS, U.PYLON), strict=True):
        state = rich(race, {BASICS[race].depot: 1})
        state.buy(item(building))
        state.advance(1400)
        early = state.miners
        state.advance(3000)
        miners[race] = early, state.miners, state.supply_used
    assert list(miners.values()) == [(9, 9, 18), (9, 10, 20), (10, 10, 20)]


def test_supply_holds_a_unit_until_its_provider_is_complete():
    state = EconomyState.from_game(Race.TERRAN, 0, 900, 0, {U.COMMAND_CENTER: 1, U.SCV: 10})
    assert state.buy(item(U.SCV)) == NEVER
    depot = state.buy(item(U.SUPPLY_DEPOT))
    assert state.buy(item(U.SCV)) == depot + item(U.SUPPLY_DEPOT).frames


def test_supply_stops_at_200():
    state = rich(Race.TERRAN, {U.BARRACKS: 1, U.SUPPLY_DEPOT: 40, U.MARINE: 189})
    assert state.buy(item(U.MARINE)) < NEVER
    assert state.buy(item(U.MARINE)) == NEVER


def test_only_a_factory_with_a_shop_makes_tanks_and_the_shop_researches_meanwhile():
    state = rich(Race.TERRAN, {U.FACTORY: 2, U.MACHINE_SHOP: 1})
    assert state.buy(item(U.VULTURE)) == state.buy(item(U.SIEGE_TANK)) == 1000
    assert state.buy(item(TechType.TANK_SIEGE_MODE)) == 1000
    assert state.when(item(U.MACHINE_SHOP)) == 1000 + item(U.VULTURE).frames
    assert state.buy(item(U.SIEGE_TANK)) == 1000 + item(U.SIEGE_TANK).frames


def test_research_is_bought_once_and_levels_in_order():
    state = rich(Race.PROTOSS, {U.NEXUS: 1, U.FORGE: 2, U.TEMPLAR_ARCHIVES: 1})
    first, second = (item(UpgradeType.PROTOSS_GROUND_WEAPONS, level) for level in (1, 2))
    assert state.buy(second) == NEVER
    assert state.buy(first) == 1000
    assert state.buy(first) == NEVER
    assert state.buy(second) == 1000 + first.frames


def test_morphs_and_merges_use_up_their_makers():
    state = rich(Race.PROTOSS, {U.HIGH_TEMPLAR: 3})
    assert [state.buy(item(U.ARCHON)) for _ in range(2)] == [1000, NEVER]
    state = rich(Race.ZERG, {U.HYDRALISK: 1}, researched=[item(TechType.LURKER_ASPECT)])
    assert [state.buy(item(U.LURKER)) for _ in range(2)] == [1000, NEVER]
    assert (state.count(U.HYDRALISK), state.supply_used) == (0, 24)


def test_a_game_in_progress_keeps_its_producers_busy_and_a_morphing_lair_is_a_hatchery():
    state = rich(Race.PROTOSS, {U.GATEWAY: 1}, underway=[(item(U.ZEALOT), 250)])
    assert state.buy(item(U.ZEALOT)) == 1250
    state = rich(Race.ZERG, {}, underway=[(item(U.LAIR), 700)], larvae=1, patches=9)
    assert state.buy(item(U.DRONE)) == 1000
    assert state.when(item(U.EVOLUTION_CHAMBER)) == 1000 + 2 * TYPICAL.placing
    assert state.when(item(U.SPIRE)) == 1700 + 2 * TYPICAL.placing


def test_only_a_new_base_brings_patches_and_a_geyser():
    for away, patches, refinery in ((True, 16, True), (False, 9, False)):
        state = rich(Race.ZERG, {U.HATCHERY: 1, U.EXTRACTOR: 1})
        state.buy(item(U.HATCHERY), away)
        state.advance(4000)
        assert (state.patches, state.when(item(U.EXTRACTOR)) < NEVER) == (patches, refinery)


@pytest.mark.parametrize("race", PLAYABLE_RACES)
def test_random_builds_keep_the_rules_and_never_beat_the_bounds(race):
    random, bounds = Random(1), earliest_frames(race)
    ours = [each for each in ITEMS if each.race is race]
    basics = BASICS[race]
    for _ in range(150):
        goal, state = random.choice(ours), EconomyState.at_start(race, FASTEST)
        build = [*(each for each in prerequisites(goal) if each.unit is not basics.depot), goal]
        for extra in [basics.worker] * random.randint(0, 9) + [basics.supply, basics.refinery]:
            build.insert(random.randint(0, min(len(build), 4)), item(extra))
        for wanted in build:
            before = state.copy()
            start = state.buy(wanted)
            if start == NEVER:
                assert (state.frame, state.minerals) == (before.frame, before.minerals)
                continue
            assert start == before.when(wanted) >= before.frame
            assert state.minerals >= 0 and state.gas >= 0
            assert state.supply_used <= state.supply_total or not wanted.supply
            assert start + wanted.frames >= bounds[wanted]


def test_the_bound_on_zerglings_is_near_a_four_pool():
    state = EconomyState.at_start(Race.ZERG, FASTEST)
    state.buy(item(U.SPAWNING_POOL))
    four_pool = state.buy(item(U.ZERGLING)) + item(U.ZERGLING).frames
    assert earliest_frames(Race.ZERG)[item(U.ZERGLING)] == pytest.approx(four_pool, rel=0.02)
