import numpy as np
import pytest

from broodmind.beliefs.estimates import economy
from broodmind.beliefs.estimates.books import expansion_order
from broodmind.beliefs.estimates.fitted import shipped
from broodmind.beliefs.estimates.hypotheses import misfits_of, weigh
from broodmind.beliefs.estimates.plans import FAMILIES
from broodmind.beliefs.store import Plan
from broodmind.game.clock import MINUTE
from broodmind.game.errors import InputError
from broodmind.game.slices import at_once
from broodmind.game.types import BASICS, Race
from broodmind.game.types import UnitType as U
from broodmind.traces.journal import Kind
from support.stage import FIELD, Stage


def settled(stage):
    stage.store.estimates.refresh()
    return stage.store


def with_mineral_line(workers, frame=6000, mined=0):
    stage = Stage(Race.PROTOSS, start=frame)
    main, natural = stage.their_home, stage.terrain.natural_of(stage.their_home)
    stage.theirs(U.NEXUS, main.centre)
    ids = [stage.theirs(U.PROBE, main.mineral_centre) for _ in range(workers)]
    stage.run(2)
    for patch in main.minerals:
        stage.change(patch.id, resources=patch.amount - mined // len(main.minerals))
    stage.glimpse(natural.centre)
    stage.glimpse(main.mineral_centre, 100, U.OVERLORD)
    return stage, ids


def test_an_unscouted_economy_grows_with_the_clock():
    early = settled(Stage())
    assert early.workers.best == pytest.approx(4, abs=0.1)
    stage = Stage()
    stage.skip_to(7200)
    late = settled(stage)
    assert late.workers.low < 19 < late.workers.best < 27 < late.workers.high
    assert 2500 < late.mined.best < 5000 and 900 < late.income.best < 1800
    assert late.likely(U.BARRACKS) and not late.has_existed(U.BARRACKS)
    assert not late.likely(U.PHYSICS_LAB) and not late.likely(U.GATEWAY)


def test_until_it_is_scouted_the_bounds_allow_for_an_enemy_that_never_mined():
    stage = Stage(start=4000)
    store = settled(stage)
    assert store.workers.low <= 4 and store.mined.low == store.income.low == 0
    stage.theirs(U.VULTURE)
    stage.glimpse()
    assert settled(stage).mined.low > 500


def test_a_look_at_the_mineral_line_corrects_the_guess():
    few, many = (settled(with_mineral_line(count)[0]).workers for count in (8, 26))
    assert few.best < 16 and few.low >= 8
    assert 26 <= many.low <= many.best < 30


def test_patch_readings_correct_what_has_been_mined():
    little, much = (settled(with_mineral_line(18, mined=n)[0]).mined.best for n in (1800, 3600))
    assert much - little == pytest.approx(1800, rel=0.1)


def test_dead_workers_count_at_once():
    stage, ids = with_mineral_line(20)
    stage.ours(U.MUTALISK, stage.their_home.mineral_centre)
    stage.run(2)
    before = settled(stage).workers.best
    for id in ids[:10]:
        stage.kill(id)
    stage.run(1)
    assert stage.store.workers.best == pytest.approx(before - 10, abs=0.5)


def test_an_enemy_with_no_workers_left_cannot_pay_for_more():
    stage, ids = with_mineral_line(20)
    stage.ours(U.MUTALISK, stage.their_home.mineral_centre)
    stage.run(2)
    for id in ids:
        stage.kill(id)
    stage.run(500)
    stage.skip_to(9000)
    assert settled(stage).workers.best < 2


def with_late_bases(race, count):
    """The enemy has no natural at 6:00, is seen with that many bases at 9:00, and it is 13:00."""
    stage = Stage(race, start=6 * MINUTE)
    sites = expansion_order(stage.store.knowledge, stage.their_home)
    stage.theirs(BASICS[race].depot, stage.their_home.centre)
    for base in (stage.their_home, sites[0]):
        stage.glimpse(base.centre, 30, U.ZERGLING)
    stage.skip_to(9 * MINUTE)
    for base in sites[: count - 1]:
        stage.theirs(BASICS[race].depot, base.centre)
        stage.glimpse(base.centre, 30, U.ZERGLING)
    stage.skip_to(13 * MINUTE)
    return stage


@pytest.mark.parametrize("race", [Race.TERRAN, Race.PROTOSS, Race.ZERG])
def test_late_in_a_game_more_bases_mean_more_workers(race):
    two, four = (settled(with_late_bases(race, count)).workers.best for count in (2, 4))
    assert four > 1.2 * two


@pytest.mark.parametrize(
    ("race", "bases", "least"),
    [
        (Race.TERRAN, 2, 30),
        (Race.TERRAN, 3, 45),
        (Race.PROTOSS, 2, 30),
        (Race.PROTOSS, 3, 45),
        (Race.ZERG, 3, 30),
    ],
)
def test_no_one_hypothesis_holds_down_the_workers_of_late_bases(race, bases, least):
    seen, books, _, _ = at_once(with_late_bases(race, bases).store.estimates.evidence(race))
    library, trust = shipped().libraries[race], shipped().trust
    misfits = misfits_of(library, seen, books, -1)
    on_one_base = np.flatnonzero(library.expansions[:, 0] > 12 * MINUTE)
    assert len(on_one_base) > 20
    for winner in on_one_base:
        others = np.arange(len(library.prior)) != winner
        posterior = weigh(library, library.prior, misfits + 20 * others, trust, seen.now)
        assert posterior.weights[winner] > 0.95
        assert at_once(economy.run(books, posterior)).workers > least, library.names[winner]


def test_an_army_is_expected_of_an_enemy_never_seen():
    stage = Stage(Race.PROTOSS)
    stage.skip_to(12_000)
    store = settled(stage)
    assert store.army()[U.DRAGOON] > 3 and store.count(U.DRAGOON).low == 0
    assert store.count(U.MARINE) == (0, 0, 0)
    assert settled(Stage(Race.PROTOSS, start=2000)).count(U.CARRIER).high == 0


@pytest.mark.parametrize(("marines", "least"), [(4, 1), (6, 2)])
def test_more_marines_than_one_barracks_could_make_mean_two(marines, least):
    stage = Stage(start=3000)
    stage.theirs(U.BARRACKS, stage.their_home.centre, isCompleted=False, hitPoints=900)
    stage.glimpse(stage.their_home.centre)
    stage.skip_to(4700)
    for _ in range(marines):
        stage.theirs(U.MARINE)
    stage.glimpse()
    store = settled(stage)
    assert store.producers(U.BARRACKS).low == store.producers(U.MARINE).low == least


def test_ground_seen_empty_makes_a_building_less_likely():
    chances = []
    for scouted in (False, True):
        stage = Stage(start=5500)
        x, y = stage.their_home.centre
        stage.theirs(U.COMMAND_CENTER, (x, y))
        stage.theirs(U.MARINE)
        stage.theirs(U.REFINERY, stage.their_home.geysers[0].position)
        for dx in (-250, 0, 250) if scouted else ():
            for dy in (-250, 0, 250):
                stage.ours(U.OVERLORD, (x + dx, y + dy))
        stage.glimpse()
        chances.append(settled(stage).chance(U.FACTORY))
    assert chances[1] < chances[0] - 0.2


def test_a_threat_comes_later_when_the_enemy_is_seen_to_have_no_gas():
    unscouted = settled(Stage(Race.PROTOSS, start=4000)).threat("cloak")
    stage = Stage(Race.PROTOSS, start=4000)
    stage.theirs(U.NEXUS, stage.their_home.centre)
    stage.glimpse(stage.their_home.geysers[0].position)
    scouted = settled(stage).threat("Cloak")
    assert 7000 < unscouted.earliest < 7500 < 7900 < scouted.earliest
    assert scouted.probability < 0.1
    with pytest.raises(InputError, match="did you mean cloak"):
        stage.store.threat("cloack")


def test_a_threat_names_its_evidence():
    stage = Stage(Race.ZERG, start=7000)
    before = settled(stage).threat("air").probability
    stage.theirs(U.SPIRE)
    stage.glimpse()
    air = settled(stage).threat("air")
    assert before < 0.4 < 0.8 < air.probability
    assert any(note.kind is Kind.SIGHTING for note in stage.chain(air.note))


@pytest.mark.parametrize(
    ("frame", "kinds", "place", "plan"),
    [
        (1500, [U.SCV] * 4, "our main", Plan.WORKER_RUSH),
        (3000, [U.ZERGLING] * 6, "our main", Plan.FAST_RUSH),
        (2500, [U.GATEWAY], "the field", Plan.PROXY),
        (4000, [U.PHOTON_CANNON] * 2, "our natural", Plan.CONTAIN),
        (4500, [U.NEXUS], "their natural", Plan.FAST_EXPANSION),
        (4300, [U.GATEWAY] * 2, "their main", Plan.HEAVY_RUSH),
        (7000, [U.TEMPLAR_ARCHIVES], "their main", Plan.CLOAK),
        (7000, [U.SPIRE], "their main", Plan.AIR),
        (9000, [U.DROPSHIP], "the field", Plan.DROP),
    ],
)
def test_plans_are_recognised(frame, kinds, place, plan):
    stage = Stage(kinds[0].race, start=frame)
    mains = {"our": stage.home, "their": stage.their_home}
    places = {f"{whose} main": main.centre for whose, main in mains.items()}
    places |= {f"{whose} natural": stage.terrain.natural_of(m).centre for whose, m in mains.items()}
    at = places.get(place, FIELD)
    for kind in kinds:
        stage.theirs(kind, at)
    stage.glimpse(at, 150)
    assert stage.store.plan is plan
    assert sum(stage.store.plans.values()) == pytest.approx(1)
    assert any(note.kind is Kind.SIGHTING for note in stage.chain(stage.store.plan_note))


def test_habits_move_likelihoods_and_never_certainties():
    stage = Stage(Race.PROTOSS, start=7500)
    stage.theirs(U.DRAGOON)
    stage.glimpse()
    before = settled(stage).chance(U.TEMPLAR_ARCHIVES)
    stage.store.add_prior("past games", {"cloak": 9, Plan.AIR: 1}, {U.DARK_TEMPLAR: 8000}, games=10)
    store = settled(stage)
    assert store.plan is Plan.CLOAK and store.chance(U.TEMPLAR_ARCHIVES) > before + 0.3
    assert not store.has_existed(U.TEMPLAR_ARCHIVES)
    assert "past games" in [note.rule for note in stage.chain(store.plan_note)]
    with pytest.raises(ValueError, match="negative"):
        store.add_prior("a slip", games=-1)


def test_a_glimpse_of_many_zealots_speaks_against_gas_later_too():
    stage = Stage(Race.PROTOSS, start=8000)
    assert settled(stage).likely(U.ASSIMILATOR)
    for _ in range(10):
        stage.theirs(U.ZEALOT)
    stage.glimpse()
    assert not settled(stage).likely(U.ASSIMILATOR)


def test_an_army_of_zealots_speaks_against_gas():
    stage = Stage(Race.PROTOSS, start=6400)
    assert settled(stage).likely(U.ASSIMILATOR)
    for _ in range(10):
        stage.theirs(U.ZEALOT, stage.home.centre)
    stage.run(60)
    assert not settled(stage).likely(U.ASSIMILATOR)


@pytest.mark.parametrize("race", [Race.TERRAN, Race.PROTOSS])
def test_only_a_zerg_without_a_pool_is_expanding(race):
    stage = Stage(race, start=2900)
    assert settled(stage).plans[Plan.FAST_EXPANSION] < 0.35
    x, y = stage.their_home.centre
    stage.theirs(BASICS[race].depot, (x, y))
    for dx in (-300, -100, 100, 300):
        for dy in (-300, -100, 100, 300):
            stage.ours(U.OVERLORD, (x + dx, y + dy))
    stage.run(100)
    assert stage.store.timings.absent_until(U.STARPORT if race is Race.TERRAN else U.STARGATE)
    assert FAMILIES[Plan.FAST_EXPANSION].evidence(stage.store.timings) is None
