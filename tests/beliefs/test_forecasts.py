"""The joint estimate, and what follows from it: probabilities, the next attack, where to look."""

import pytest

from broodmind.beliefs import recognisers as r
from broodmind.beliefs.store import Status
from broodmind.game.clock import MINUTE, SECOND
from broodmind.game.errors import InputError
from broodmind.game.items import value
from broodmind.game.types import Race
from broodmind.game.types import UnitType as U
from broodmind.traces.journal import Kind
from support.stage import FIELD, Stage


def settled(stage):
    stage.store.estimates.refresh()
    return stage.store


def price(army):
    return sum(value(kind) * count for kind, count in army.items())


def rests_on_a_sighting(stage, note):
    return any(each.kind is Kind.SIGHTING for each in stage.chain(note))


def test_an_early_pool_lowers_the_count_of_drones():
    usual = settled(Stage(Race.ZERG, start=3400)).workers.best
    stage = Stage(Race.ZERG, start=3300)
    for _ in range(6):
        stage.theirs(U.ZERGLING, stage.home.centre)
    stage.run(100)
    store = settled(stage)
    assert store.workers.best < min(7, 0.7 * usual)
    assert store.chance(r.FOUR_POOL) > 0.8 and store.threat("rush").probability > 0.8


def test_few_drones_at_the_minerals_suggest_an_early_pool():
    chances = []
    for drones in (4, 11):
        stage = Stage(Race.ZERG, start=2300)
        main = stage.their_home
        stage.theirs(U.HATCHERY, main.centre)
        for _ in range(drones):
            stage.theirs(U.DRONE, main.mineral_centre)
        stage.run(1)
        for patch in main.minerals:
            stage.change(patch.id, resources=patch.amount - (30 + 4 * drones))
        stage.glimpse(main.mineral_centre, 100, U.OVERLORD)
        chances.append(settled(stage).chance(r.FOUR_POOL))
    assert chances[0] > 0.4 > 0.1 > chances[1]


def test_one_marine_is_no_rush():
    stage = Stage(start=4300)
    stage.theirs(U.MARINE, stage.their_home.centre)
    stage.glimpse(stage.their_home.centre)
    assert settled(stage).threat("rush").probability < 0.3


def test_against_random_each_races_builds_have_a_chance():
    store = settled(Stage(Race.UNKNOWN, start=1000))
    assert all(0 < store.chance(build) < 0.25 for build in (r.FOUR_POOL, r.BBS, r.PROXY_GATES))
    assert settled(Stage(Race.ZERG, start=1000)).chance(r.BBS) == 0


@pytest.mark.parametrize("race", [Race.ZERG, Race.TERRAN, Race.PROTOSS])
def test_an_army_that_is_never_scouted_goes_on_growing(race):
    stores = [settled(Stage(race, start=minutes * MINUTE)) for minutes in (5, 8, 12)]
    early, middle, late = (price(store.army()) for store in stores)
    assert 100 < early < middle < late and late > 2500
    assert price(stores[1].army(fear=1)) > 1.15 * middle


def test_a_habit_by_the_name_of_a_build_moves_the_forecast():
    stage = Stage(Race.ZERG, start=1900)
    usual = settled(stage).next_attack.frame
    stage.store.add_prior("past games", {"4 Pool": 1}, games=10)
    assert settled(stage).chance(r.FOUR_POOL) > 0.6
    assert stage.store.next_attack.frame < usual - 20 * SECOND
    assert stage.store.next_attack.frame < 2 * MINUTE + 20 * SECOND
    greedy = Stage(Race.ZERG, start=1900)
    greedy.store.add_prior("past games", {"12 hatch": 1}, games=10)
    assert settled(greedy).next_attack.frame > usual + 20 * SECOND
    with pytest.raises(InputError, match="did you mean"):
        stage.store.add_prior("a slip", {"4 pol": 1})


@pytest.mark.parametrize("race", [Race.ZERG, Race.TERRAN, Race.PROTOSS])
def test_an_attack_that_is_overdue_is_still_expected(race):
    stage = Stage(race, start=13 * MINUTE)
    assert settled(stage).next_attack.frame < stage.now + 2 * MINUTE


def test_an_unseen_army_has_no_type_that_nobody_makes():
    for frame in (1900, 3000, 9000):
        assert U.INFESTED_TERRAN not in settled(Stage(Race.ZERG, start=frame)).army(fear=1)


def test_a_cloaked_unit_that_is_never_met_in_a_long_game_is_unlikely():
    stage = Stage(Race.PROTOSS, start=13 * MINUTE)
    for _ in range(12):
        stage.theirs(U.DRAGOON)
    stage.glimpse()
    assert settled(stage).threat("cloak").probability < 0.25


def test_a_threat_whose_tech_is_seen_fades_while_its_units_are_not():
    stage = Stage(Race.PROTOSS, start=7 * MINUTE)
    stage.theirs(U.ROBOTICS_SUPPORT_BAY, stage.their_home.centre)
    stage.glimpse(stage.their_home.centre)
    stage.skip_to(8 * MINUTE)
    assert settled(stage).threat("siege").probability > 0.6
    stage.skip_to(16 * MINUTE)
    for _ in range(12):
        stage.theirs(U.DRAGOON)
    stage.glimpse()
    assert settled(stage).threat("siege").probability < 0.4


def test_a_hidden_walker_is_placed_where_it_can_stand():
    stage = Stage(Race.PROTOSS, map="ridge", start=9000)
    terrain, (x, y) = stage.terrain, stage.their_home.centre
    for place in terrain.path(stage.home.centre, (x, y))[1:-1]:
        stage.theirs(U.DRAGOON, place, targetPositionX=x, targetPositionY=y)
        stage.glimpse(place)
    for _ in range(10):
        stage.run(72)
        for unit in stage.store.units.values():
            assert terrain.nearest_passable(unit.position) == unit.position


def test_an_army_seen_on_its_way_brings_the_attack_forward():
    stage = Stage(Race.PROTOSS, start=6500)
    unwarned = settled(stage).next_attack
    x, y = stage.home.centre
    ids = [stage.theirs(U.DRAGOON, targetPositionX=x, targetPositionY=y) for _ in range(6)]
    stage.glimpse()
    attack = settled(stage).next_attack
    assert attack.frame < stage.now + 45 * SECOND < unwarned.frame
    assert attack.army[U.DRAGOON] >= len(ids) and attack.value >= 6 * 175
    assert attack.place == stage.home.centre and not attack.under_way
    assert rests_on_a_sighting(stage, attack.note)


def test_unknown_starts_are_worth_a_look_until_they_are_seen():
    stage = Stage(map="crossroads", start=1500)
    starts = {each.base for each in settled(stage).worth_a_look()[:3]}
    assert starts == set(stage.terrain.starts[1:])
    stage.glimpse(stage.terrain.starts[2].centre)
    assert stage.terrain.starts[2] not in {each.base for each in settled(stage).worth_a_look()}


def test_a_main_is_worth_a_look_while_its_tech_is_in_doubt():
    stage = Stage(Race.PROTOSS, start=6000)
    x, y = stage.their_home.centre
    stage.theirs(U.NEXUS, (x, y))

    def main():
        return next(e for e in settled(stage).worth_a_look() if e.base is stage.their_home)

    before = main()
    assert before.question in str(stage.chain(before.note)[0].claim)
    for dx in (-250, 0, 250):
        for dy in (-250, 0, 250):
            stage.ours(U.OVERLORD, (x + dx, y + dy))
    stage.run(60)
    left = [e.worth for e in settled(stage).worth_a_look() if e.base is stage.their_home]
    assert before.worth > 150 and sum(left) < before.worth / 4


def test_a_lurker_whose_hole_is_seen_empty_loses_its_confidence():
    stage = Stage(Race.ZERG, start=9000)
    lurker = stage.theirs(U.LURKER, isBurrowed=True)
    stage.glimpse(kind=U.OVERLORD)
    unit = stage.store.units[lurker]
    stage.change(lurker, stage.their_home.centre)
    stage.glimpse(frames=120, kind=U.OVERLORD)
    stage.run(30 * SECOND)
    assert unit.status is Status.GONE and unit.confidence < 0.2


def test_a_nukes_dot_implies_a_silo():
    stage = Stage(start=12_000)
    stage.frame.data["nukeDots"][0], stage.frame.data["nukeDotCount"] = stage.home.centre, 1
    stage.run(24)
    silo = stage.store.has_existed(U.NUCLEAR_SILO)
    assert silo.certain and rests_on_a_sighting(stage, silo.note)


def test_a_unit_in_contact_sees_fresh_places_on_every_frame():
    stage = Stage()
    ours, theirs = stage.ours(U.HYDRALISK, FIELD), stage.theirs(U.MARINE)
    for step in range(7):
        place = FIELD[0] + 5 * step, FIELD[1]
        stage.change(theirs, place)
        stage.run(1)
        assert [seen.position for seen in stage.senses.look.seen_by(ours)] == [place]
